import { expect } from 'chai';
import {
  afterPaint,
  CLOCK,
  counter,
  drawAll,
  innerCanvas,
  repeat,
  shownColor,
  untilFrames,
  untilShown,
  untilStill,
} from '../support/canvases.js';
import { liveContexts, loseContext, recordCalls } from '../support/gl-spy.js';
import { ETC1S_FILE, ktx2Map } from '../support/gltf-compressed.js';
import { Gltf, SQUARE } from '../support/gltf-files.js';
import { frames, mount, stage, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import {
  BLUE,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  readPixels,
  RED,
  shown,
} from '../support/pixels.js';

const canvasesOf = (html) => [...stage(html).querySelectorAll('gl-canvas')];
const tile = (contents, size = 16, attributes = '') =>
  `<gl-canvas width="${size}" height="${size}" ${attributes}>${contents}</gl-canvas>`;
const filled = (color) => square(`scale="2" color="rgb(${color})"`);
const colorOf = (i) => [i % 256, 100 * Math.floor(i / 256), 200];
const contexts = (canvases) => canvases.map(({ stats }) => stats.context);
const SPACER = '<div style="height: 1000vh"></div>';

const OWN_CONTEXTS = 4;

/** Canvases that have taken all the direct contexts. */
async function crowd(contents = filled(RED), attributes = '') {
  const canvases = canvasesOf(repeat(OWN_CONTEXTS, () => tile(contents, 16, attributes)));
  await drawAll(canvases);
  expect(contexts(canvases)).to.deep.equal(Array(OWN_CONTEXTS).fill('own'));
  return canvases;
}

describe('many canvases', () => {
  it('shows 100 at once, keeps them live, and leaves two of a phone’s eight contexts to others', async () => {
    const others = Array.from({ length: 2 }, () => document.createElement('canvas').getContext('webgl2'));
    const canvases = canvasesOf(
      repeat(100, (i) => tile(filled(colorOf(i)), 16, i % 2 ? 'antialias="off"' : '')),
    );
    for (const [i, canvas] of canvases.entries()) await untilShown(canvas, colorOf(i));
    const before = liveContexts();
    expect(before).to.have.length(8);

    canvases.forEach((canvas, i) => (canvas.firstChild.color = `rgb(${colorOf(i + 300)})`));
    for (const [i, canvas] of canvases.entries()) await untilShown(canvas, colorOf(i + 300));
    expect(others.filter((gl) => gl.isContextLost())).to.have.length(0);
    expect(liveContexts().length).to.equal(8);
    others.forEach(loseContext);
  });

  it('holds no more for a moment: not as canvases change contexts, nor to ask which formats the GPU has', async () => {
    const canvases = canvasesOf(repeat(8, (i) => tile(filled(RED), 16, i === 7 ? '' : 'antialias="off"')));
    await drawAll(canvases);
    const file = new Gltf();
    const material = file.unlit(undefined, ktx2Map(file, ETC1S_FILE));
    file.node({ mesh: file.mesh({ ...SQUARE, material }) });
    const { getContext } = HTMLCanvasElement.prototype;
    let most = liveContexts().length;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      const context = getContext.apply(this, args);
      most = Math.max(most, liveContexts().length);
      return context;
    };
    try {
      for (const canvas of canvases.slice(0, OWN_CONTEXTS)) canvas.antialias = 'on';
      canvases[0].append(Object.assign(document.createElement('gl-model'), { source: file.glb() }));
      await drawAll(canvases);
    } finally {
      HTMLCanvasElement.prototype.getContext = getContext;
    }
    expect(most).to.equal(6);
  });

  for (const [name, style] of [
    ['page', ''],
    ['box', 'height: 100vh; overflow: auto'],
  ]) {
    it(`scrolls a ${name} of 500 with none blank`, async function () {
      this.timeout(60_000);
      const container =
        stage(`<div style="${style}"><div style="display: grid; grid: auto-flow 10vh / repeat(5, 20px)">
        ${repeat(500, (i) => tile(filled(colorOf(i))))}</div></div>`);
      const canvases = [...container.querySelectorAll('gl-canvas')];
      const scroller = style ? container.firstChild : window;
      await untilShown(canvases[0], colorOf(0));
      expect(canvases[499].stats.frames, 'frames drawn far off screen').to.equal(0);
      const within = (screens) =>
        [...canvases.entries()].filter(([, canvas]) => {
          const { top, bottom } = canvas.getBoundingClientRect();
          return bottom > 0 && top < screens * innerHeight;
        });
      // On a page they are drawn ahead of the scroll. Not every browser tells what is near in a box.
      const ahead = style ? 1 : 1.7;
      const seen = new Set();
      for (let screens = 0; screens < 10; screens += 0.6) {
        scroller.scrollTo(0, screens * innerHeight);
        await afterPaint();
        for (const [i, canvas] of within(1)) {
          if (screens && !style) expectColor(shownColor(canvas), colorOf(i));
          seen.add(i);
        }
        for (const [i, canvas] of within(ahead)) await untilShown(canvas, colorOf(i));
        expect(liveContexts().length).to.be.at.most(6);
      }
      expect(seen.size).to.equal(500);
    });
  }

  it('draws a first picture shortly before it scrolls in, and no more', async () => {
    const [canvas] = canvasesOf(`<div style="height: 150vh"></div>${tile(CLOCK)}`);
    await untilShown(canvas, BLUE);
    await untilStill(canvas);
    expect(canvas.stats.frames).to.equal(1);
  });

  it('draws a lone canvas directly', async () => {
    const canvas = await mount(tile(filled(RED)));
    expect(liveContexts().map((gl) => gl.canvas)).to.have.members([innerCanvas(canvas)]);
  });

  it('gives the largest a context of its own, and the one that yields never shows blank', async () => {
    const small = await crowd();
    const [large] = canvasesOf(tile(filled(GREEN), 100));
    do {
      await afterPaint();
      for (const canvas of small) expectColor(shownColor(canvas), RED);
    } while (!large.stats.frames);
    expect(large.stats.context).to.equal('own');
    expect(contexts(small).filter((kind) => kind === 'shared')).to.have.length(1);
  });

  it('gives the busiest a context of its own, with no blank frame on the way', async () => {
    await crowd();
    const busy = await mount(tile(CLOCK, 16, 'paused'));
    expect(busy.stats.context).to.equal('shared');
    busy.paused = false;
    await until(async () => {
      await afterPaint();
      expect(shownColor(busy).slice(1)).to.deep.equal([0, 255, 255]);
      return busy.stats.context === 'own';
    });
  });

  it('does not trade contexts between equals', async () => {
    const canvases = canvasesOf(repeat(12, () => tile(CLOCK)));
    await drawAll(canvases);
    await untilFrames(canvases[11], 10);
    const before = canvases.map(innerCanvas);
    await untilFrames(canvases[11], 40);
    expect(canvases.filter((canvas, i) => innerCanvas(canvas) !== before[i])).to.have.length(0);
  });

  it('leaves a captured canvas its context, until the track stops', async () => {
    const small = await crowd();
    const tracks = small.map((canvas) => canvas.captureStream().getVideoTracks()[0]);
    const large = await mount(tile(filled(GREEN), 100));
    expect(contexts([...small, large])).to.deep.equal([...Array(OWN_CONTEXTS).fill('own'), 'shared']);
    tracks[3].stop();
    large.background = 'blue';
    await large.drawn();
    expect(contexts([small[3], large])).to.deep.equal(['shared', 'own']);
  });

  it('carries a simulation to a shared context and back', async () => {
    const simulations = await crowd(counter(), 'paused');
    for (const canvas of simulations) for (let i = 0; i < 4; i++) await canvas.step();
    const large = await mount(tile(filled(GREEN), 150));
    const moved = simulations.find(({ stats }) => stats.context === 'shared');
    expectColor(shownColor(moved), [5, 0, 0], 0);
    large.remove();
    await until(() => large.stats.context === 'none');
    await moved.step();
    expect(moved.stats.context).to.equal('own');
    expectColor(shownColor(moved), [6, 0, 0], 0);
  });

  it('does no work off screen, and catches up on return', async () => {
    const [animated, edited] = canvasesOf(tile(CLOCK) + tile(filled(RED)) + SPACER);
    await untilFrames(animated, 3);
    scrollTo(0, 5 * innerHeight);
    await untilStill(animated, edited);
    const { time } = animated;
    const { calls } = await recordCalls(async () => {
      edited.firstChild.color = 'lime';
      await frames(5);
    });
    expect([calls.length, animated.time]).to.deep.equal([0, time]);
    scrollTo(0, 0);
    await untilShown(edited, GREEN);
    await untilFrames(animated, 3);
  });

  it('does no work when it is shown again out of sight in a scrolling box', async () => {
    const [canvas] = canvasesOf(
      `<div style="height: 20px; overflow: auto"><p style="height: 50px"></p>${tile(CLOCK)}</div>`,
    );
    await canvas.drawn();
    for (const display of ['none', '']) {
      await untilStill(canvas);
      canvas.style.display = display;
    }
    await untilStill(canvas);
  });
});

describe('shared canvases of different sizes', () => {
  const RAMP = paint('vec4(gl_FragCoord.xy / u_resolution, 0, 1)', 'uniform vec2 u_resolution;');
  const GLASS = `<gl-camera position="1 1 3"></gl-camera><gl-mesh shape="box" color="red" position="0 0 -1"></gl-mesh>
    <gl-mesh shape="sphere" transmission="1" roughness="0"></gl-mesh>`;
  const sized = (contents, width, height) =>
    `<gl-canvas width="${width}" height="${height}" max-pixel-ratio="1" background="gray" paused>${contents}</gl-canvas>`;
  const stepAll = async (canvases) => {
    for (const canvas of canvases) await canvas.step();
  };

  /** Captured canvases never yield their contexts, so these all share one. Gives them, and its canvas. */
  async function sharing(html) {
    const holders = await crowd();
    for (const holder of holders) holder.captureStream();
    const canvases = canvasesOf(html);
    await drawAll(canvases);
    expect(new Set(contexts(canvases))).to.have.keys('shared');
    return [canvases, liveContexts().find(({ canvas }) => !canvas.isConnected).canvas];
  }

  async function countResizes(buffer, work) {
    let count = 0;
    const observer = new MutationObserver((records) => (count += records.length));
    observer.observe(buffer, { attributes: true });
    await work();
    return count + observer.takeRecords().length;
  }

  it('never resize the drawing buffer in steady frames', async () => {
    const [canvases, buffer] = await sharing(repeat(8, (i) => sized(RAMP, 20 + 9 * i, 90 - 7 * i)));
    await stepAll(canvases);
    const resizes = await countResizes(buffer, async () => {
      for (let i = 0; i < 10; i++) await stepAll(canvases);
    });
    expect(resizes).to.equal(0);
  });

  for (const [name, contents] of Object.entries({ 'a shader': RAMP, 'antialiased glass': GLASS })) {
    it(`show and export ${name} as a canvas with its own context does`, async () => {
      const alone = await mount(sized(contents, 41, 30));
      const expected = await pictureOf(alone);
      alone.remove();
      const [[small, large], buffer] = await sharing(sized(contents, 41, 30) + sized(contents, 90, 77));
      await stepAll([large, small]);
      expect([buffer.width, buffer.height]).to.deep.equal([90, 77]);
      expectSamePicture(shown(small), expected, { tolerance: 1 });
      const exported = readPixels(await createImageBitmap(await small.toBlob()));
      expectSamePicture(exported, expected, { tolerance: 1 });
    });
  }

  it('give up the room of an export, of a canvas that has stopped drawing, and of one that has gone', async () => {
    const [[small, large], buffer] = await sharing(sized(RAMP, 20, 20) + sized(RAMP, 200, 100));
    await large.toBlob({ width: 600 });
    expect(buffer.width).to.equal(200);
    for (let i = 0; i < 20; i++) await small.step();
    expect(buffer.width).to.equal(20);
    await large.step();
    large.remove();
    await until(() => large.stats.context === 'none');
    expect(buffer.width).to.be.at.most(20);
  });

  it('do not make a vast buffer of a wide one and a tall one', async () => {
    const [canvases, buffer] = await sharing(sized(RAMP, 2000, 4) + sized(RAMP, 4, 2000));
    await stepAll(canvases);
    expect(buffer.width * buffer.height).to.equal(8000);
  });
});
