import { expect } from 'chai';
import { isWebKit } from '../../support/browser.js';
import { HTML_PAGE, letGo, requestLog, serveFile } from '../../support/files.js';
import { liveContexts, recordCalls } from '../../support/gl-spy.js';
import { frames, scene, stage, takeError, takeErrors, until } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { encode, png, swatches, turnedJpeg } from '../../support/media-files.js';
import {
  BLACK,
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  GREEN,
  imageUrl,
  pictureOf,
  pixelAt,
  pixelAtClip,
  RED,
  shown,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';
import { expectQuarters, QUARTERS, sampling, textured, textureOf } from '../../support/textures.js';

const solid = async (color, options) => serveFile('solid.png', await encode(swatches([[color]])), options);
const pictureFrom = async (name, blob, attributes = 'filter="nearest"') =>
  pictureOf(await textured(`src="${await serveFile(name, blob)}" ${attributes}`));

describe('an image', () => {
  it('is upright, whatever its size', async () => {
    expectQuarters(await pictureFrom('odd.png', await encode(swatches(QUARTERS, 37)), ''));
  });

  it('has its first row at v = 0 with flip-y="off"', async () => {
    const canvas = await textured(`src="${imageUrl(QUARTERS)}" flip-y="off"`);
    expectQuarters(await pictureOf(canvas), [BLUE, YELLOW, RED, GREEN]);
  });

  for (const [wrap, expected] of [
    ['clamp', GREEN],
    ['repeat', RED],
    ['mirror', YELLOW],
    ['repeat mirror', BLUE],
  ]) {
    it(`wraps by "${wrap}"`, async () => {
      const texture = `<gl-texture src="${imageUrl(QUARTERS)}" wrap="${wrap}" filter="nearest"></gl-texture>`;
      expectColor(
        await colorAt(await scene(texture + sampling('texture2D(image, vec2(1.25, 1.75))'))),
        expected,
      );
    });
  }

  it('is filtered as asked, with mipmaps unless told', async () => {
    const url = imageUrl([['black', 'white', 'white', 'white']]);
    // Every pixel lands a quarter of the way from the first texel to the second, at a footprint of many repeats.
    const canvas = await scene(
      `<gl-texture src="${url}" wrap="repeat"></gl-texture>${sampling('texture2D(image, vec2(.1875 + 2. * floor(gl_FragCoord.x), .5))')}`,
    );
    for (const [filter, grey] of [
      [null, 191],
      ['linear', 64],
      ['nearest', 0],
    ]) {
      textureOf(canvas).filter = filter;
      expectColor(await colorAt(canvas), [grey, grey, grey], 2);
    }
  });

  it('leaves no fringe of the colour that its clear pixels hide', async () => {
    const picture = await pictureFrom(
      'cut.png',
      await png({ width: 2, rows: [[255, 0, 0, 255, 0, 255, 0, 0]] }),
      '',
    );
    expect(
      countPixels(picture, (red) => red > 50 && red < 200),
      'blended pixels',
    ).to.be.above(500);
    expect(countPixels(picture, (_, green) => green > 0)).to.equal(0);
  });

  it('reaches a shader untouched', async () => {
    const url = await serveFile('data.png', await png({ width: 2, rows: [[10, 200, 30, 0, 201, 99, 7, 3]] }));
    const canvas = await scene(
      `<gl-texture src="${url}" filter="nearest"></gl-texture>${sampling('vec4(texture2D(image, uv).rgb, 1)')}`,
    );
    expectQuarters(
      await pictureOf(canvas),
      [
        [10, 200, 30],
        [201, 99, 7],
      ],
      0,
    );
  });

  it('shows what is behind one clear pixel among millions', async () => {
    const big = swatches([['red']], 2100);
    big.getContext('2d').clearRect(2050, 2090, 1, 1);
    const [u, v] = [2050.5 / 2100, 1 - 2090.5 / 2100];
    const texture = `<gl-texture src="${await serveFile('big.png', await encode(big))}" filter="nearest"></gl-texture>`;
    const canvas = await scene(
      `<gl-mesh vertices="-1 -1 .5, 3 -1 .5, -1 3 .5" uvs="${`${u} ${v}, `.repeat(3)}">${texture}</gl-mesh>${square('color="lime"')}`,
    );
    expectColor(await colorAt(canvas), GREEN);
  });

  it('is turned as its EXIF says', async () => {
    const wide = swatches(
      [
        ['red', 'red', 'lime', 'lime'],
        ['blue', 'blue', 'yellow', 'yellow'],
      ],
      32,
    );
    const picture = await pictureFrom('photo.jpg', await turnedJpeg(wide, 6), 'fit="contain"');
    for (const [x, y, color] of [
      [-0.25, 0.5, BLUE],
      [0.25, 0.5, RED],
      [-0.25, -0.5, YELLOW],
      [0.75, 0.5, BLACK],
    ])
      expectColor(pixelAtClip(picture, x, y), color, 4);
  });

  for (const [kind, description, expected] of [
    [
      'grey',
      { colorType: 0, rows: [[40, 200]] },
      [
        [40, 40, 40],
        [200, 200, 200],
      ],
    ],
    ['1-bit', { colorType: 0, depth: 1, rows: [[0b01000000]] }, [BLACK, WHITE]],
    [
      '16-bit',
      { colorType: 2, depth: 16, rows: [[255, 255, 64, 64, 0, 0, 0, 0, 0, 0, 128, 128]] },
      [
        [255, 64, 0],
        [0, 0, 128],
      ],
    ],
    [
      'a palette with alpha',
      { colorType: 3, rows: [[1, 0]], chunks: { PLTE: [...RED, ...BLUE], tRNS: [128] } },
      [BLUE, [128, 0, 0]],
    ],
  ]) {
    it(`may be ${kind}`, async () => {
      expectQuarters(await pictureFrom('kind.png', await png({ width: 2, ...description })), expected);
    });
  }

  for (const size of ['width="40" height="40"', 'viewBox="0 0 40 40"']) {
    for (const name of ['drawing.svg', 'drawing']) {
      it(`may be an SVG with only ${size}, named "${name}"`, async () => {
        const rectangles = QUARTERS.flat().map(
          (color, i) =>
            `<rect x="${(i % 2) * 20}" y="${(i >> 1) * 20}" width="20" height="20" fill="${color}"/>`,
        );
        const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${rectangles.join('')}</svg>`;
        expectQuarters(await pictureFrom(name, new Blob([svg], { type: 'image/svg+xml' })));
      });
    }
  }

  it('is scaled to fit if it is past the size that the GPU takes', async () => {
    const canvas = await textured('');
    const [gl] = liveContexts();
    const half = gl.getParameter(gl.MAX_TEXTURE_SIZE) / 2 + 50;
    const row = [...Array(half).fill(0), ...Array(half).fill(1)];
    const blob = await png({
      width: 2 * half,
      colorType: 3,
      rows: [row, row],
      chunks: { PLTE: [...RED, ...GREEN] },
    });
    textureOf(canvas).src = await serveFile('wide.png', blob);
    expectQuarters(await pictureOf(canvas), [RED, GREEN, RED, GREEN]);
  });

  it('keeps its proportions with fit', async () => {
    const canvas = await textured(
      `src="${imageUrl([['red', 'lime', 'blue', 'yellow']])}" filter="nearest" fit="cover"`,
    );
    expectQuarters(await pictureOf(canvas), [GREEN, BLUE, GREEN, BLUE]);
    textureOf(canvas).fit = 'contain';
    const picture = await pictureOf(canvas);
    expect(countPixels(picture, (red, green, blue) => red + green + blue > 0)).to.equal(64 * 16);
    expectColor(pixelAt(picture, 2, 32), RED);
  });

  it('covers a screen by the proportions of the canvas', async () => {
    const texture = `<gl-texture src="${imageUrl([['red'], ['lime'], ['blue'], ['yellow']])}" filter="nearest" fit="cover"></gl-texture>`;
    expectQuarters(await pictureOf(await scene(`<gl-mesh shape="screen">${texture}</gl-mesh>`)), [
      GREEN,
      GREEN,
      BLUE,
      BLUE,
    ]);
  });

  it('tells a shader its size', async () => {
    const url = swatches([['red', 'red', 'red']], 7).toDataURL();
    const declarations = 'uniform sampler2D image; uniform vec2 imageSize;';
    const named = await scene(
      `<gl-texture name="image" src="${url}"></gl-texture>${sampling('vec4(imageSize / 255., 0, 1)', declarations)}`,
    );
    expectColor(await colorAt(named), [21, 7, 0], 0);
    const toy = await scene(`<gl-texture name="iChannel1" src="${url}"></gl-texture>
      <gl-shader>void mainImage(out vec4 color, vec2 at) { color = vec4(iChannelResolution[1] / 255., 1); }</gl-shader>`);
    expectColor(await colorAt(toy), [21, 7, 1], 0);
  });
});

describe('an image that does not load', () => {
  for (const [what, body, options, cause] of [
    ['a 404', 'no', { status: 404 }, '404'],
    ['an HTML page', HTML_PAGE, { type: 'text/html' }, 'HTML page'],
    ['a broken file', '\x89PNG and no more', { type: 'image/png' }, 'cannot decode it as an image'],
    ['a file of no known kind', 'just some words', {}, 'cannot decode it as an image'],
    ['another origin without CORS', undefined, { isForeign: true }, 'CORS'],
  ]) {
    it(`names the URL and the cause for ${what}, and recovers`, async () => {
      const url = await serveFile('picture.png', body ?? (await encode(swatches(QUARTERS))), options);
      const canvas = await textured(`src="${url}"`);
      takeError('load-failed', url, cause);
      textureOf(canvas).src = await solid('lime', { isForeign: true, cors: true });
      expectColor(await colorAt(canvas), GREEN);
    });
  }
});

describe('loading', () => {
  it('lets the last src win, drops earlier loads, and keeps the old picture meanwhile', async () => {
    const canvas = await textured(`src="${await solid('red')}"`);
    const [slow, last] = [await solid('blue', { held: true }), await solid('lime', { held: true })];
    let loads = 0;
    canvas.addEventListener('gl-load', () => loads++);
    for (const url of [slow, last]) {
      textureOf(canvas).src = url;
      await until(async () => (await requestLog(url)).requests);
    }
    const settled = canvas.drawn();
    await frames(3);
    expectColor(pixelAtClip(shown(canvas), 0, 0), RED);
    await letGo(last);
    await settled;
    // WebKit finishes the request of any <img>, even one that no longer wants it.
    if (!isWebKit) await until(async () => (await requestLog(slow)).dropped);
    await letGo(slow);
    expectColor(await colorAt(canvas), GREEN);
    expect(loads).to.equal(1);
  });

  it('does not show a mesh before its first picture', async () => {
    const url = await solid('lime', { held: true });
    const canvas = stage(
      `<gl-canvas background="blue">${square('', `<gl-texture src="${url}"></gl-texture>`)}</gl-canvas>`,
    ).firstChild;
    await until(() => canvas.stats.frames);
    expectColor(pixelAtClip(shown(canvas), 0, 0), BLUE);
    await letGo(url);
    expectColor(await colorAt(canvas), GREEN);
  });

  it('fetches and uploads one URL once, and tells each element', async () => {
    const url = await solid('lime');
    const canvas = await scene('');
    const loaded = [];
    canvas.addEventListener('gl-load', ({ target }) => loaded.push(target.wrap));
    const { named } = await recordCalls(async () => {
      canvas.innerHTML = ['clamp', 'repeat']
        .map((wrap) => square('', `<gl-texture src="${url}" wrap="${wrap}" still></gl-texture>`))
        .join('');
      await canvas.drawn();
    });
    expect(named(/^texImage2D$/).filter(({ args }) => args.at(-1) instanceof Image)).to.have.length(1);
    expect((await requestLog(url)).requests).to.equal(1);
    expect(loaded).to.deep.equal(['clamp', 'repeat']);
  });

  it('shows the picture of another texture, and follows it', async () => {
    const canvas =
      await scene(`<gl-defs><gl-texture id="first" src="${await solid('red')}"></gl-texture></gl-defs>
      ${square('', '<gl-texture src="#first"></gl-texture>')}`);
    expectColor(await colorAt(canvas), RED);
    textureOf(canvas).src = await solid('lime');
    expectColor(await colorAt(canvas), GREEN);
  });

  it('reports textures that name each other, and recovers', async () => {
    const canvas = await scene(`<gl-defs><gl-texture id="a" src="#b"></gl-texture></gl-defs>
      ${square('', '<gl-texture id="b" src="#a"></gl-texture>')}`);
    expect(takeErrors().map(({ code }) => code)).to.deep.equal(['reference-cycle']);
    textureOf(canvas).src = await solid('lime');
    expectColor(await colorAt(canvas), GREEN);
  });

  it('names an id of the wrong kind', async () => {
    stage('<p id="words"></p>');
    await textured('src="#words"');
    takeError('wrong-reference', '#words', '<p>', '<img>');
  });
});
