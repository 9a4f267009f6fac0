import { expect } from 'chai';
import { letGo, replaceFile, requestLog, serveFile } from '../support/files.js';
import { imageFile, squareGlb } from '../support/gltf-files.js';
import { frames, scene, stage, takeError, takeErrors, until } from '../support/harness.js';
import { square } from '../support/markup.js';
import { webm } from '../support/media-files.js';
import { colorAt, expectColor, pixelAtClip, RED, shown } from '../support/pixels.js';
import { radianceFile } from '../support/radiance.js';

const greenImage = async () => new Blob([await imageFile([['lime']])], { type: 'image/png' });
const shaderOf = (color) => `void main() { gl_FragColor = vec4(${color}, 1); }`;
const isGreen = ([red, green, blue]) => green > 100 && red < 50 && blue < 50;

/** Each kind of file, and markup that is green in the middle once that has loaded. */
const KINDS = {
  'a model': ['a.glb', () => squareGlb([0, 1, 0, 1]), (url) => `<gl-model src="${url}"></gl-model>`],
  'an image': ['a.png', greenImage, (url) => square('', `<gl-texture src="${url}"></gl-texture>`)],
  'a shader': ['a.frag', () => shaderOf('0, 1, 0'), (url) => `<gl-shader fragment-src="${url}"></gl-shader>`],
  'a buffer': [
    'a.txt',
    () => '-1 -1, 1 -1, 0 1',
    (url) => `<gl-mesh color="lime"><gl-buffer layout="position:2" src="${url}"></gl-buffer></gl-mesh>`,
  ],
  'a panorama': [
    'a.hdr',
    () => radianceFile(16, 8, () => [0, 0.8, 0]),
    (url) => `<gl-camera></gl-camera><gl-light type="environment" skybox src="${url}"></gl-light>`,
  ],
};

async function expectGreen(canvas) {
  const color = await colorAt(canvas);
  expect(isGreen(color), `found [${color}]`).to.equal(true);
}

describe('a relative URL keeps its meaning when a router changes the address', () => {
  const home = location.href;
  const goTo = (url) => history.replaceState(null, '', url);
  afterEach(() => goTo(home));

  const kinds = {
    ...KINDS,
    'an include': [
      'a.glsl',
      () => shaderOf('0, 1, 0'),
      (url) => `<gl-shader><script type="x-shader/x-fragment">#include "${url}"</script></gl-shader>`,
    ],
    'the faces of a cube': [
      'a.png',
      greenImage,
      (
        url,
      ) => `<gl-shader>uniform samplerCube sky; void main() { gl_FragColor = textureCube(sky, vec3(1, 0, 0)); }
        <gl-texture name="sky" type="cube" src="${`${url} `.repeat(6)}"></gl-texture></gl-shader>`,
    ],
  };

  for (const [kind, [name, body, markup]] of Object.entries(kinds)) {
    it(`for ${kind}, before it has loaded and after it is taken off the page`, async () => {
      goTo(await serveFile(name, await body()));
      const canvas = stage(`<gl-canvas width="32" height="32">${markup(name)}</gl-canvas>`).firstChild;
      goTo('/files/shop/item');
      await expectGreen(canvas);
      canvas.remove();
      await until(() => canvas.stats.context === 'none');
      stage().append(canvas);
      await expectGreen(canvas);
    });
  }

  it('for a poster', async () => {
    const url = await serveFile('poster.png', await greenImage());
    goTo(url);
    const canvas = Object.assign(document.createElement('gl-canvas'), { poster: 'poster.png' });
    goTo('/files/shop/item');
    stage().append(canvas);
    expect(canvas.shadowRoot.querySelector('img').src).to.equal(url);
  });

  it('and one that is set afterwards is read from the new address', async () => {
    goTo(await serveFile('red.frag', shaderOf('1, 0, 0')));
    const canvas = await scene('<gl-shader fragment-src="red.frag"></gl-shader>');
    expectColor(await colorAt(canvas), RED);
    goTo(await serveFile('green.frag', shaderOf('0, 1, 0')));
    canvas.firstChild.fragmentSrc = 'green.frag';
    await expectGreen(canvas);
  });
});

describe('a file that failed', () => {
  const holderOf = (canvas) => canvas.querySelector('[src], [fragment-src]');
  const WAYS = {
    'its URL is assigned again': (element, url) => (element['src' in element ? 'src' : 'fragmentSrc'] = url),
    'the browser comes online': () => window.dispatchEvent(new Event('online')),
  };

  for (const [kind, [name, body, markup]] of Object.entries(KINDS)) {
    for (const [way, ask] of Object.entries(WAYS)) {
      it(`is fetched for ${kind} when ${way}`, async () => {
        const url = await serveFile(name, '', { status: 410 });
        const canvas = await scene(markup(url));
        takeError('load-failed', '410');
        await replaceFile(url, await body());
        ask(holderOf(canvas), url);
        await expectGreen(canvas);
      });
    }
  }

  it('is fetched again by itself after a 503, and not after a 410', async () => {
    const [name, body, markup] = KINDS['a model'];
    const missing = await serveFile(name, '', { status: 410 });
    await scene(markup(missing));
    const canvas = await scene(markup(await serveFile(name, body(), { failures: 1 })));
    await until(() => isGreen(pixelAtClip(shown(canvas), 0, 0)));
    expect(takeErrors().map(({ message }) => /answered (\d+)/.exec(message)[1])).to.deep.equal([
      '410',
      '503',
    ]);
    expect((await requestLog(missing)).requests).to.equal(1);
  });

  it('is not blamed on its contents, if it is an image that the server has only just failed to send', async () => {
    const [name, body, markup] = KINDS['an image'];
    await expectGreen(await scene(markup(await serveFile(name, await body(), { failures: 1 }))));
  });

  it('is not blamed on its contents either, if it is such a video', async () => {
    const url = await serveFile('a.webm', webm('blue', 'blue'), { failures: 1 });
    const [red, , blue] = await colorAt(await scene(square('', `<gl-texture src="${url}"></gl-texture>`)));
    expect([red < 50, blue > 200]).to.deep.equal([true, true]);
  });

  it('is not fetched again if it has loaded', async () => {
    const [name, body, markup] = KINDS['a shader'];
    const url = await serveFile(name, body());
    const canvas = await scene(markup(url));
    for (const ask of Object.values(WAYS)) ask(holderOf(canvas), url);
    await expectGreen(canvas);
    expect((await requestLog(url)).requests).to.equal(1);
  });
});

it('drawn() waits for the second file that a buffer is given', async () => {
  const [name, body, markup] = KINDS['a buffer'];
  const canvas = await scene(markup(await serveFile(name, '0 0, 0 0, 0 0')));
  const url = await serveFile(name, body(), { held: true });
  canvas.querySelector('gl-buffer').src = url;
  await Promise.all([expectGreen(canvas), frames(3).then(() => letGo(url))]);
});

it('a picture that a plain <img> has cached, with no CORS header, works as a texture', async () => {
  const [name, body, markup] = KINDS['an image'];
  const url = await serveFile(name, await body(), { isForeign: true, cached: true });
  await stage(`<img src="${url}">`).firstChild.decode();
  await expectGreen(await scene(markup(url)));
});

it('an exception that a loader does not expect is reported, and drawn() settles', async () => {
  const [name, body, markup] = KINDS['a shader'];
  const url = await serveFile(name, body());
  const { readAsText } = FileReader.prototype;
  FileReader.prototype.readAsText = () => {
    throw new TypeError('out of order');
  };
  await scene(markup(url)).finally(() => Object.assign(FileReader.prototype, { readAsText }));
  takeError('internal-error', 'TypeError: out of order');
});
