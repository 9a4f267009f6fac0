import { expect } from 'chai';
import { HTML_PAGE, letGo, requestLog, serveFile } from '../../support/files.js';
import { liveContexts, liveObjects, loseContext } from '../../support/gl-spy.js';
import { Gltf, imageFile, SQUARE, utf8 } from '../../support/gltf-files.js';
import { frames, scene, stage, takeError, takeErrors, takeWarnings, until } from '../../support/harness.js';
import {
  BLACK,
  BLUE,
  colorAt,
  expectColor,
  GREEN,
  imageUrl,
  RED,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';
import { arm, car, oneSquare } from '../../support/sample-models.js';

const CAR = await serveFile('car.glb', car());
const ARM = await serveFile('arm.glb', arm());
const DOOR = [-0.5, 0];
const ROOF = [0.5, 0];

async function expectCar(canvas, door, roof) {
  expectColor(await colorAt(canvas, ...DOOR), door);
  expectColor(await colorAt(canvas, ...ROOF), roof);
}

async function showModel(attributes, contents = '') {
  const canvas = await scene(`<gl-model ${attributes}>${contents}</gl-model>`, 'paused');
  return [canvas, canvas.firstChild];
}

describe('loading a model', () => {
  it('shows the file, lists its contents, and follows src', async () => {
    const [canvas, model] = await showModel(`src="${CAR}"`);
    await expectCar(canvas, RED, GREEN);
    const plain = (color) => ({ color, emissive: [0, 0, 0, 1], metalness: 1, roughness: 1 });
    expect(model.contents).to.deep.equal({
      clips: [
        { name: 'Up', duration: 2 },
        { name: 'Down', duration: 2 },
      ],
      variants: ['day', 'night'],
      parts: ['car', 'Left Door', 'roof'],
      materials: ['paint', 'dark paint', 'glass'],
      materialValues: {
        paint: plain([1, 0, 0, 1]),
        'dark paint': plain([0, 0, 1, 1]),
        glass: plain([0, 1, 0, 1]),
      },
      cameras: [],
      lights: [],
      morphTargets: [],
    });
    model.src = ARM;
    await expectCar(canvas, BLACK, BLACK);
    expectColor(await colorAt(canvas), WHITE);
    model.src = null;
    expectColor(await colorAt(canvas), BLACK);
    expect(liveObjects().WebGLProgram).to.equal(undefined);
  });

  it('takes a File, a Blob, an ArrayBuffer or a typed array as its source', async () => {
    const [canvas, model] = await showModel('');
    const padded = new Uint8Array([9, ...car()]).subarray(1);
    for (const source of [new File([car()], 'CAR.GLB'), new Blob([car()]), car().buffer, padded]) {
      model.source = source;
      await expectCar(canvas, RED, GREEN);
      model.source = null;
      await expectCar(canvas, BLACK, BLACK);
    }
    model.source = 'car.glb';
    await canvas.drawn();
    takeError('invalid-value', 'File, Blob');
  });

  it('finds what a model names among a list of files, whatever their folders and case', async () => {
    const file = new Gltf();
    const map = { index: file.texture('textures/My%20Paint.png') };
    file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 1, 1, 1], map) }) });
    const [canvas, model] = await showModel('');
    const [paint, ...rest] = [
      new File([await imageFile([['yellow']])], 'my paint.PNG'),
      new File([file.binary()], 'data.bin'),
      new File([file.gltf('./data.bin')], 'model.gltf'),
    ];
    model.source = [paint, ...rest];
    expectColor(await colorAt(canvas), YELLOW);
    model.source = rest;
    expectColor(await colorAt(canvas), WHITE);
    takeError('load-failed', 'Paint.png', 'not among the files');
  });

  it('tells a format by its bytes, and else by `format`', async () => {
    const [canvas, model] = await showModel(`src="${await serveFile('download.stl', car())}"`);
    await expectCar(canvas, RED, GREEN);
    model.src = await serveFile('42', `${'# padding\n'.repeat(500)}v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3`);
    await expectCar(canvas, RED, GREEN);
    takeError('invalid-model', 'Give it a format');
    model.format = 'OBJ';
    expect((await colorAt(canvas))[0]).to.be.above(100);
  });

  it('names the cause when a file is not a model, and keeps the one before', async () => {
    const [canvas, model] = await showModel(`src="${CAR}"`);
    for (const [body, options, code, cause] of [
      [car().subarray(0, 900), {}, 'invalid-model', 'short'],
      ['', {}, 'invalid-model', 'empty'],
      ['version https://git-lfs.github.com/spec/v1', {}, 'invalid-model', 'Git LFS'],
      [utf8('PK\x03\x04\x14\0'), {}, 'invalid-model', 'zip'],
      [utf8('Kaydara FBX Binary  \0'), {}, 'invalid-model', 'FBX'],
      [await imageFile([['red']]), {}, 'invalid-model', 'an image'],
      [HTML_PAGE, {}, 'load-failed', 'HTML page'],
      ['', { status: 404 }, 'load-failed', '404'],
    ]) {
      model.src = await serveFile('bad.glb', body, options);
      await expectCar(canvas, RED, GREEN);
      takeError(code, 'bad.glb', cause);
    }
  });

  it('asks nothing of a host that only the model names', async () => {
    const foreign = await serveFile('paint.png', await imageFile([['red']]), { isForeign: true, cors: true });
    const bytes = await oneSquare((file) => ({
      material: file.unlit([1, 1, 1, 1], { index: file.texture(foreign) }),
    }));
    const [canvas] = await showModel(`src="${await serveFile('a.glb', bytes)}"`);
    expectColor(await colorAt(canvas), WHITE);
    takeError('load-failed', foreign, 'host');
    expect((await requestLog(foreign.replace(testSettings.otherOrigin, ''))).requests).to.equal(0);
  });

  it('shows a bar and the poster while it waits, and reports progress that ends at 1 before gl-load', async () => {
    const url = await serveFile('slow.glb', car(), { held: true });
    const canvas = stage(
      `<gl-canvas poster="${imageUrl([['red']])}"><gl-model src="${url}"></gl-model></gl-canvas>`,
    ).firstChild;
    const heard = [];
    canvas.addEventListener('gl-progress', ({ detail }) => heard.push(detail));
    canvas.addEventListener('gl-load', () => heard.push('load'));
    const find = (selector) => canvas.shadowRoot.querySelector(selector);
    await until(() => find('progress') && canvas.stats.frames);
    expect(find('img').hidden).to.equal(false);
    await letGo(url);
    await canvas.drawn();
    expect([find('progress'), find('img').hidden]).to.deep.equal([null, true]);
    const { length } = car();
    expect(heard.slice(-2)).to.deep.equal([{ loaded: length, total: length, progress: 1 }, 'load']);
    expect(heard[0].progress).to.be.below(1);
  });

  for (const [where, user, holder] of [
    [
      'a drawn texture',
      'shape="screen" texture="#named"',
      `<gl-texture id="named"><gl-model src="${CAR}"></gl-model></gl-texture>`,
    ],
    [
      'the way to a mesh',
      'geometry="#named"',
      `<gl-model src="${CAR}"><gl-mesh id="named" shape="screen"></gl-mesh></gl-model>`,
    ],
  ]) {
    it(`is not waited for in ${where} that is named but switched off, until that is switched on`, async () => {
      const canvas = await scene(
        `<gl-group hidden>${holder}</gl-group><gl-mesh ${user}></gl-mesh>`,
        'style="position: fixed; top: 9999px"',
      );
      const model = canvas.querySelector('gl-model');
      expectColor(await colorAt(canvas, ...DOOR), WHITE);
      expect(model.contents.parts).to.deep.equal([]);
      canvas.firstChild.hidden = false;
      await expectCar(canvas, RED, GREEN);
    });
  }

  it('goes ahead in a hidden canvas that is asked for its picture', async () => {
    await expectCar(await scene(`<gl-model src="${CAR}"></gl-model>`, 'hidden'), RED, GREEN);
  });

  it('lets the last src win, and gives up the one before', async () => {
    const [canvas, model] = await showModel('');
    const slow = (model.src = await serveFile('slow.glb', arm(), { held: true }));
    await until(async () => (await requestLog(slow)).requests);
    model.src = CAR;
    await expectCar(canvas, RED, GREEN);
    await until(async () => (await requestLog(slow)).dropped);
  });

  it('with loading="lazy", waits until its canvas comes near the screen, or is asked for its picture', async () => {
    const urls = [await serveFile('a.glb', car()), await serveFile('b.glb', car())];
    const far = (url) =>
      `<div style="height: 500vh"></div><gl-canvas><gl-model loading="lazy" src="${url}"></gl-model></gl-canvas>`;
    const [first, second] = stage(urls.map(far).join('')).querySelectorAll('gl-canvas');
    const requests = async () => (await Promise.all(urls.map(requestLog))).map((log) => log.requests);
    await frames(10);
    expect(await requests()).to.deep.equal([0, 0]);
    window.scrollBy(0, first.getBoundingClientRect().top - 1.3 * innerHeight);
    await until(() => first.firstChild.contents.parts.length);
    expect(await requests()).to.deep.equal([1, 0]);
    expectColor(await colorAt(second, ...DOOR), RED);
  });

  it('loads one URL once, and draws 1,000 of it with one call for each primitive', async () => {
    const url = await serveFile('car.glb', car());
    const models = Array.from(
      { length: 1000 },
      (_, i) => `<gl-model src="${url}" position="0 0 ${-i}"></gl-model>`,
    );
    const canvas = await scene(`<gl-camera position="0 0 2.5"></gl-camera>${models.join('')}`);
    await expectCar(canvas, RED, GREEN);
    expect(canvas.stats).to.include({ meshes: 2000, drawCalls: 2 });
    expect((await requestLog(url)).requests).to.equal(1);
  });

  it('comes back after a lost context, and in another canvas', async () => {
    const [canvas, model] = await showModel(`src="${ARM}" animation="Reach" repeat="1"`);
    canvas.time = 1;
    await canvas.drawn();
    liveContexts().forEach(loseContext);
    expectColor(await colorAt(canvas, 0, 0.7), WHITE);
    const other = await scene('', 'paused time=".5"');
    other.append(model);
    expectColor(await colorAt(canvas), BLACK);
    expectColor(await colorAt(other, 0, 0.45), WHITE);
    expectColor(await colorAt(other, 0, 0.55), BLACK);
  });
});

describe('changing a model from markup', () => {
  it('switches variants, and keeps the last good one', async () => {
    const [canvas, model] = await showModel(`src="${CAR}" variant="Night"`);
    await expectCar(canvas, BLUE, GREEN);
    model.variant = 'nigth';
    await expectCar(canvas, BLUE, GREEN);
    takeError('invalid-value', '"day" or "night"', 'Did you mean "night"');
    model.variant = null;
    await expectCar(canvas, RED, GREEN);
  });

  it('recolours and hides by the name of a node, of one above it, or of a material', async () => {
    const [canvas, model] = await showModel(
      `src="${CAR}"`,
      '<gl-part name="left_door" color="yellow"></gl-part>',
    );
    const part = model.firstChild;
    await expectCar(canvas, YELLOW, GREEN);
    part.name = 'glass';
    await expectCar(canvas, RED, YELLOW);
    part.name = 'car';
    await expectCar(canvas, YELLOW, YELLOW);
    model.insertAdjacentHTML('afterbegin', '<gl-part name="roof" hidden></gl-part>');
    await expectCar(canvas, YELLOW, BLACK);
    model.color = 'blue';
    part.color = null;
    await expectCar(canvas, BLUE, BLACK);
    model.replaceChildren();
    model.color = null;
    await expectCar(canvas, RED, GREEN);
  });

  it('warns of a part that is not there, and suggests one that is', async () => {
    await showModel(`src="${CAR}"`, '<gl-part name="rooof" hidden></gl-part>');
    expect(takeWarnings().join()).to.include('Did you mean "roof"');
  });

  it('lists the parts that contain a missing name, or else any', async () => {
    await showModel(`src="${CAR}"`, '<gl-part name="left"></gl-part><gl-part name="aerial"></gl-part>');
    const [left, aerial] = takeWarnings();
    expect(left).to.include('It has "Left Door"').and.not.include('"roof"');
    expect(aerial).to.include('"Left Door"').and.include('"roof"');
  });

  it('moves a part about its own origin, and pins a label there as it is animated', async () => {
    const canvas = await scene(
      `<gl-model src="${CAR}" animation="Up"><gl-part id="door" name="Left Door" scale="2"></gl-part></gl-model>
       <gl-label for="door">x</gl-label>`,
      'paused time="1"',
    );
    for (const x of [-0.85, -0.15]) expectColor(await colorAt(canvas, x, 0.75), RED);
    expectColor(await colorAt(canvas, -0.95, 0.4), BLACK);
    const [label, frame] = [canvas.lastChild, canvas].map((element) => element.getBoundingClientRect());
    expect(label.x + label.width / 2 - frame.x).to.be.closeTo(16, 1);
    expect(label.y + label.height / 2 - frame.y).to.be.closeTo(19.2, 1);
  });

  it('names what pick hits, and gives the part as the element', async () => {
    const [canvas, model] = await showModel(`src="${CAR}"`, '<gl-part name="roof"></gl-part>');
    expect(canvas.pick(16, 32)).to.include({ element: model, part: 'Left Door', material: 'paint' });
    expect(canvas.pick(48, 32)).to.include({ element: model.firstChild, part: 'roof', material: 'glass' });
    expect(canvas.pick(32, 32)).to.equal(null);
  });

  it('gives a shader the colours of the file, in a part or in the whole', async () => {
    const shader =
      '<gl-shader fragment="uniform vec3 u_color; void main() { gl_FragColor = vec4(u_color.brg, 1); }"></gl-shader>';
    const [canvas, model] = await showModel(`src="${CAR}"`, `<gl-part name="roof">${shader}</gl-part>`);
    await expectCar(canvas, RED, BLUE);
    model.append(model.querySelector('gl-shader'));
    await expectCar(canvas, GREEN, BLUE);
    model.lastChild.remove();
    await expectCar(canvas, RED, GREEN);
  });

  it("has the file's colour map upright for a shader, and a page's texture upright in its place", async () => {
    const image = await imageFile([['red'], ['blue']]);
    const bytes = await oneSquare((file) => ({
      material: file.unlit([1, 1, 1, 1], { index: file.texture(image) }),
    }));
    const [canvas, model] = await showModel(`src="${await serveFile('a.glb', bytes)}"`);
    for (const [contents, top, bottom] of [
      ['', RED, BLUE],
      [
        `<gl-shader fragment="uniform sampler2D map; varying vec2 vUv;
          void main() { gl_FragColor = texture2D(map, vUv) + vec4(0, step(.5, vUv.y), 0, 0); }"></gl-shader>`,
        YELLOW,
        BLUE,
      ],
      [
        `<gl-texture filter="nearest" src="${imageUrl([['#864'], ['lime']])}"></gl-texture>`,
        [136, 102, 68],
        GREEN,
      ],
    ]) {
      model.innerHTML = contents;
      expectColor(await colorAt(canvas, 0, 0.5), top);
      expectColor(await colorAt(canvas, 0, -0.5), bottom);
    }
  });

  it('sits among other meshes, and passes through an effect', async () => {
    const canvas = await scene(
      `<gl-model src="${CAR}"></gl-model><gl-mesh shape="plane" shading="unlit" position=".5 0 1"></gl-mesh>
       <gl-effect><gl-shader fragment="uniform sampler2D u_source; varying vec2 vUv;
         void main() { gl_FragColor = texture2D(u_source, vUv).brga; }"></gl-shader></gl-effect>`,
    );
    await expectCar(canvas, GREEN, WHITE);
  });
});

describe('playing a model', () => {
  /** The height of the door's middle, from the pixels of its column. */
  async function doorHeight(canvas) {
    const heights = [];
    for (let y = -63 / 64; y < 1; y += 1 / 32) if ((await colorAt(canvas, -0.5, y))[0]) heights.push(y);
    return (heights[0] + heights.at(-1)) / 2;
  }

  it('rests, and draws no frames, until it is given a clip by name or index', async () => {
    const canvas = await scene(`<gl-model src="${CAR}"></gl-model>`, 'motion="always"');
    const drawn = canvas.stats.frames;
    await frames(5);
    expect(canvas.stats.frames).to.equal(drawn);
    Object.assign(canvas, { paused: true, time: 1 });
    for (const [animation, height] of [
      ['Up', 0.4],
      [1, -0.4],
      [' up ', 0.4],
      [null, 0],
    ]) {
      canvas.firstChild.animation = animation;
      expect(await doorHeight(canvas)).to.be.closeTo(height, 0.02);
    }
    canvas.firstChild.animation = 2;
    await canvas.drawn();
    takeError('invalid-value', '"Up" or "Down"');
  });

  it('follows speed and repeat', async () => {
    const [canvas, model] = await showModel(`src="${CAR}" animation="Up"`);
    for (const [time, speed, repeat, height] of [
      [2.5, 1, null, 0.2],
      [0.5, 3, null, 0.6],
      [0.5, -1, null, 0.6],
      [0, -1, 1, 0.8],
      [9, -1, 1, 0],
      [9, 1, 1, 0.8],
      [9, 1, 1.5, 0.4],
    ]) {
      Object.assign(model, { speed, repeat });
      canvas.time = time;
      expect(await doorHeight(canvas), `${[time, speed, repeat]}`).to.be.closeTo(height, 0.02);
    }
  });

  it('fades from one clip into the next, then stops the clock once the last turn is over', async () => {
    const canvas = await scene(
      `<gl-model src="${CAR}" animation="Up" repeat="1" fade="1s"></gl-model>`,
      'motion="always" paused time="5"',
    );
    const model = canvas.firstChild;
    const seen = [];
    const doorAt = (y) => canvas.pick(16, 32 - 32 * y);
    canvas.paused = false;
    await canvas.step();
    const start = canvas.time;
    Object.assign(model, { animation: 'Down', speed: 1 });
    canvas.addEventListener('gl-frame', ({ detail: { time } }) => {
      const began = (seen.began ??= time);
      const share = Math.min(time - began, 1);
      const height = 0.8 * (1 - share) - 0.4 * Math.min(time - began, 2) * share;
      seen.push({ share, isThere: !!doorAt(height - 0.17) && !doorAt(height - 0.23) });
    });
    await until(() => canvas.time > start + 2);
    await frames(3);
    expect(seen.filter(({ share }) => share > 0.1 && share < 0.9)).to.have.length.above(0);
    expect(seen.filter(({ isThere }) => !isThere)).to.deep.equal([]);
    await until(() => canvas.time >= seen.began + 2);
    const drawn = canvas.stats.frames;
    await frames(5);
    expect(canvas.stats.frames).to.equal(drawn);
  });

  it('skins and morphs each copy by itself, for a shader and for pick too, and batches those of one clip', async () => {
    const canvas = await scene(
      `<gl-model src="${ARM}" position="-.7 0" animation="Reach"></gl-model>
       <gl-model src="${ARM}" position="0 0" animation="Widen"></gl-model>
       <gl-model src="${ARM}" position="0 -.6"></gl-model>`,
      'paused time=".5"',
    );
    const shader = `<gl-shader vertex="void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + normal, 1); }"
      fragment="void main() { gl_FragColor = vec4(1); }"></gl-shader>`;
    for (const addition of ['', shader]) {
      canvas.insertAdjacentHTML('beforeend', addition);
      for (const [x, y, isCovered] of [
        [-0.7, 0.45, true],
        [-0.7, 0.55, false],
        [0.45, 0, true],
        [0.55, 0, false],
        [0, 0.3, false],
        [0.15, -0.6, true],
        [0.25, -0.6, false],
      ]) {
        expectColor(await colorAt(canvas, x, y), isCovered ? WHITE : BLACK);
        expect(!!canvas.pick(32 + 32 * x, 32 - 32 * y)).to.equal(isCovered);
      }
      expect(canvas.stats.drawCalls).to.equal(3);
    }
    canvas
      .querySelectorAll('gl-model')
      .forEach((model, speed) => Object.assign(model, { animation: 'Reach', speed }));
    await canvas.drawn();
    expect(canvas.stats.drawCalls).to.equal(1);
    expect(takeErrors()).to.deep.equal([]);
  });

  it('holds a framing camera still while a clip plays, with all of the model in view', async () => {
    const canvas = await scene(
      `<gl-camera></gl-camera><gl-model src="${CAR}" animation="Up"></gl-model>`,
      'paused',
    );
    const places = [];
    for (const time of [0, 1, 1.99]) {
      canvas.time = time;
      await canvas.drawn();
      const parts = Array.from({ length: 64 * 64 }, (_, i) => canvas.pick(i % 64, i >> 6)?.part);
      expect(parts).to.include('Left Door');
      places.push(parts.indexOf('roof'));
    }
    expect(places).to.deep.equal([places[0], places[0], places[0]]);
  });
});
