import { expect } from 'chai';
import { contextOf, drawAll, repeat, untilStill } from '../../support/canvases.js';
import { serveFile } from '../../support/files.js';
import { liveObjects, loseContext } from '../../support/gl-spy.js';
import { mount, scene, stage, takeError, until } from '../../support/harness.js';
import { colorAt, expectColor, pictureOf, readPixels, shown } from '../../support/pixels.js';
import { limitGpu } from '../../support/small-gpu.js';
import { plainPly } from '../../support/splat-files.js';
import {
  ball,
  cameraAt,
  difference,
  drawSplats,
  expectLike,
  FOV,
  someSplats,
  transform,
  Y_DOWN,
} from '../../support/splat-oracle.js';

const EYE = [0, 0, 5];
const SPLATS = someSplats(60, { degree: 3 });
const UPRIGHT = { splats: SPLATS, matrix: Y_DOWN };

const model = async (splats, attributes = '', inside = '') =>
  `<gl-model src="${await serveFile('a.ply', plainPly(splats))}" ${attributes}>${inside}</gl-model>`;
const upright = (matrix) => matrix.clone().multiply(Y_DOWN);
const expectDrawn = async (canvas, captures, options) =>
  expectLike(await pictureOf(canvas), drawSplats(captures, EYE, options));

/** Past the number that is sorted within a frame. Most are clear, so that they cost little to draw. */
const MANY = [
  ...SPLATS.map((splat) => ({ ...splat, harmonics: [] })),
  ...Array(33_000).fill(ball([0, 0, 0], 0.1, [1, 1, 1], 1e-5)),
];
const MANY_SEEN = { splats: MANY.slice(0, 60), matrix: Y_DOWN };

describe('splats', () => {
  it('follow transforms, opacity, hiding and an orthographic camera', async () => {
    const canvas = await scene(
      `${cameraAt(EYE)}<gl-group rotation="0 70 20">${await model(SPLATS, 'position="0.2 0 0" scale="-1 0.5 0.8"')}</gl-group>`,
    );
    const element = canvas.querySelector('gl-model');
    const matrix = upright(
      transform([0, 0, 0], [0, 70, 20]).multiply(transform([0.2, 0, 0], undefined, [-1, 0.5, 0.8])),
    );
    await expectDrawn(canvas, [{ splats: SPLATS, matrix }]);
    element.opacity = 0.5;
    canvas.firstChild.projection = 'orthographic';
    await expectDrawn(canvas, [{ splats: SPLATS, matrix, opacity: 0.5 }], { isOrthographic: true });
    element.hidden = true;
    expect(Math.max(...(await pictureOf(canvas)).data.filter((_, i) => i % 4 < 3))).to.equal(0);
  });

  it('of two captures and two copies interleave', async () => {
    const others = someSplats(40, { seed: 7 });
    const first = await model(SPLATS);
    const canvas = await scene(cameraAt(EYE) + first + (await model(others)) + first);
    canvas.lastChild.rotation = [0, 100, 0];
    const captures = [
      UPRIGHT,
      { splats: others, matrix: Y_DOWN },
      { splats: SPLATS, matrix: upright(transform([0, 0, 0], [0, 100, 0])) },
    ];
    await expectDrawn(canvas, captures);
    canvas.children[1].remove();
    await expectDrawn(canvas, captures.slice(1));
  });

  it('hide a mesh behind them, and are hidden by one in front', async () => {
    const wall =
      '<gl-mesh shape="plane" shading="unlit" color="lime" position="-5 0 0.1" scale="10"></gl-mesh>';
    const canvas = await scene(cameraAt(EYE) + (await model(SPLATS)) + wall);
    await expectDrawn(canvas, [UPRIGHT], { wall: { depth: 4.9, color: [0, 1, 0] } });
  });

  it('hide a translucent mesh behind them, and show through one in front', async () => {
    const pane =
      '<gl-mesh shape="plane" shading="unlit" color="blue" opacity="0.5" position="0 0 -1" scale="4"></gl-mesh>';
    const canvas = await scene(
      cameraAt(EYE) + (await model([ball([0, 0, 0], 0.6, [1, 0, 0], 0.999)])) + pane,
    );
    expectColor(await colorAt(canvas), [255, 0, 0, 255], 3);
    canvas.lastChild.position = [0, 0, 1];
    expectColor(await colorAt(canvas), [127, 0, 127, 255], 3);
  });

  it('are cut by clips and by stated planes, and not by fitted ones', async () => {
    const far = ball([3, 3, -60], 2, [1, 1, 1]);
    const splats = [...SPLATS.map((splat) => ({ ...splat, harmonics: [] })), far];
    const canvas = await scene(
      cameraAt(EYE) +
        (await model(splats, '', '<gl-clip normal="1 1 0" position="0.1 0 0" hidden></gl-clip>')),
    );
    await expectDrawn(canvas, [{ splats, matrix: Y_DOWN }]);
    canvas.querySelector('gl-clip').hidden = false;
    canvas.firstChild.near = 4.5;
    await expectDrawn(canvas, [{ splats, matrix: Y_DOWN, keeps: ({ x, y, z }) => x + y > 0.1 && z < 0.5 }]);
  });

  it('are framed and bounded without strays and clear splats', async () => {
    const subject = someSplats(400, { size: 0.05 });
    const strays = [ball([900, 0, 0], 0.1, [1, 1, 1]), ball([0, 4, 0], 0.001, [0, 0, 0])];
    const clear = Array.from({ length: 300 }, (_, i) => ball([2, i, 0], 1, [1, 1, 1], 1e-4));
    const [clean, messy] = [
      await scene(`<gl-camera></gl-camera>${await model(subject)}`),
      await scene(`<gl-camera></gl-camera>${await model([...strays, ...clear, ...subject])}`),
    ];
    for (const side of (await messy.lastChild.getBounds()).size) expect(side).to.be.within(2, 2.25);
    expectLike(await pictureOf(messy), await pictureOf(clean));
  });

  it('are picked where they cover half of the ray', async () => {
    const needle = {
      ...ball([0, 0, 1], 0.05, [1, 1, 1]),
      scale: [0.5, 0.05, 0.05],
      rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)],
    };
    const splats = [needle, ball([0, 0, 1.5], 0.5, [1, 1, 1], 0.2), ball([0, 0, -1], 0.5, [1, 1, 1])];
    const canvas = await scene(
      cameraAt(EYE) + (await model(splats, '', '<gl-clip position="0 0 0.5" hidden></gl-clip>')),
    );
    const pixels = 32 / 4 / Math.tan((FOV * Math.PI) / 360);
    const at = (x, y) => canvas.pick(32 + x * pixels, 32 - y * pixels);
    expect(at(0.2, 0.2).element).to.equal(canvas.lastChild);
    at(0.2, 0.2).point.forEach((value, axis) => expect(value).to.be.closeTo([0.2, 0.2, 1][axis], 0.01));
    expect(at(-0.2, 0.2).point[2]).to.be.closeTo(-1, 0.05);
    expect(at(-0.6, 0.6)).to.equal(null);
    canvas.querySelector('gl-clip').hidden = false;
    await canvas.drawn();
    expect(at(0.2, 0.2).point[2]).to.be.closeTo(-1, 0.05);
  });

  it('are drawn and picked far from the origin', async () => {
    const splats = [...someSplats(60), ball([0, 0, 1.5], 0.1, [1, 1, 1])];
    const canvas = await scene(
      cameraAt([5e6, 0, 5], 'target="5e6 0 0"') + (await model(splats, 'position="5e6 0 0"')),
    );
    await expectDrawn(canvas, [{ splats, matrix: Y_DOWN }]);
    canvas
      .pick(32, 32)
      .point.forEach((value, axis) => expect(value).to.be.closeTo([5e6, 0, 1.5][axis], 0.01));
  });

  it('are exported at another size, and come back after a lost context', async () => {
    const canvas = await scene(cameraAt(EYE) + (await model(SPLATS)));
    const exported = readPixels(await createImageBitmap(await canvas.toBlob({ width: 120, height: 80 })));
    expectLike(exported, drawSplats([UPRIGHT], EYE, { width: 120, height: 80 }));
    await loseContext(contextOf(canvas));
    await expectDrawn(canvas, [UPRIGHT]);
  });

  it('show in more canvases than have contexts, and free their textures', async () => {
    const markup = await model(SPLATS);
    const eyes = [0, 1, 2, 3, 4, 5].map((i) => [5 * Math.sin(i), 0, 5 * Math.cos(i)]);
    const canvases = [
      ...stage(
        repeat(
          6,
          (i) =>
            `<gl-canvas width="32" height="32" antialias="off" background="black">${cameraAt(eyes[i])}${markup}</gl-canvas>`,
        ),
      ).children,
    ];
    await drawAll(canvases);
    canvases.forEach((canvas, i) =>
      expectLike(shown(canvas), drawSplats([UPRIGHT], eyes[i], { width: 32, height: 32 })),
    );
    expect(liveObjects().WebGLTexture).to.be.at.least(6 * 3);
    for (const canvas of canvases) canvas.lastChild.remove();
    await drawAll(canvases);
    expect(liveObjects().WebGLTexture ?? 0).to.equal(0);
  });

  it('stand on a ground among lights and effects', async () => {
    const canvas = await mount(`<gl-canvas width="64" height="64" background="black">${cameraAt(EYE)}
      <gl-light shadows></gl-light><gl-ground></gl-ground>${await model([ball([0, 0, 0], 0.6, [1, 0, 0], 0.999)])}
      <gl-effect type="outline"></gl-effect></gl-canvas>`);
    expectColor(await colorAt(canvas), [255, 0, 0, 255], 3);
  });

  it('keep their base colours on a GPU with no room for more, and are refused past its room', async () => {
    // The instance table needs the 2,048 texels that every real GPU has.
    const restore = limitGpu({ largestSide: 64, refusedPast: 2048 });
    try {
      const padded = (count) => [...SPLATS, ...Array(count - 60).fill({ ...SPLATS[0], opacity: 1e-5 })];
      const canvas = await scene(cameraAt(EYE) + (await model(padded(1500))) + (await model(padded(600))));
      expect(takeError('limit-exceeded', '2048 splats').element).to.equal(canvas.lastChild);
      await expectDrawn(canvas, [MANY_SEEN]);
    } finally {
      restore();
    }
  });
});

describe('many splats', () => {
  const BEHIND = [0.3, 0.2, -5];
  const { Worker } = window;
  let markup;
  before(async () => (markup = await model(MANY)));
  afterEach(() => (window.Worker = Worker));

  /** Turns the camera with nobody waiting, and checks that the picture comes right and then rests. */
  async function turnAndRest(canvas, eye) {
    const expected = drawSplats([MANY_SEEN], eye);
    canvas.firstChild.position = eye;
    await until(() => difference(shown(canvas), expected).worst <= 5, 'the right order');
    await untilStill(canvas);
  }

  it('are sorted in a worker, and at once for whoever waits', async () => {
    const calls = [];
    window.Worker = class extends Worker {
      postMessage(...message) {
        calls.push('sort');
        super.postMessage(...message);
      }
      terminate() {
        calls.push('end');
        super.terminate();
      }
    };
    const canvas = await scene(cameraAt(EYE) + markup);
    calls.length = 0;
    await turnAndRest(canvas, BEHIND);
    await turnAndRest(
      canvas,
      BEHIND.map((value) => 1.2 * value),
    );
    expect(calls, 'moving straight back needs no sort').to.eql(['sort']);

    canvas.firstChild.position = EYE;
    await new Promise((resolve) => canvas.addEventListener('gl-frame', resolve));
    await expectDrawn(canvas, [MANY_SEEN]);
    canvas.remove();
    await until(() => calls.includes('end'));
  });

  it('are sorted on the page where no worker can start', async () => {
    window.Worker = class {
      constructor() {
        throw new DOMException('Refused', 'SecurityError');
      }
    };
    await turnAndRest(await scene(cameraAt(EYE) + markup), BEHIND);
  });
});
