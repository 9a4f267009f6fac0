// Frames are made late by their timestamps: each costs so much for every pixel that the canvas last drew.

import { expect } from 'chai';
import { counter, innerCanvas, untilFrames, untilStill } from '../../support/canvases.js';
import { frames, mount, until } from '../../support/harness.js';
import { paint } from '../../support/markup.js';
import {
  countPixels,
  expectColor,
  expectSamePicture,
  pictureOf,
  pixelAtClip,
  readPixels,
  shown,
} from '../../support/pixels.js';

const [WIDTH, HEIGHT] = [240, 180];
/** More frames than it takes to find that they are late. */
const ENOUGH = 14;

const { requestAnimationFrame } = window;
afterEach(() => (window.requestAnimationFrame = requestAnimationFrame));

/** Mounts a canvas whose frames take `costOf(share of its pixels)` milliseconds. `widths` has that of each frame. */
async function slow(contents, attributes = '', costOf = (share) => 110 * share) {
  const canvas = await mount(
    `<gl-canvas ${attributes} width="${WIDTH}" height="${HEIGHT}" max-pixel-ratio="1" antialias="off" background="black">${contents}</gl-canvas>`,
  );
  let [real, now] = [0, performance.now()];
  window.requestAnimationFrame = (callback) =>
    requestAnimationFrame((time) => {
      if (real !== (real = time)) now += costOf(((innerCanvas(canvas)?.width ?? 0) / WIDTH) ** 2);
      callback(now);
    });
  const widths = [];
  canvas.addEventListener('gl-frame', () => widths.push(innerCanvas(canvas).width));
  return { canvas, widths };
}

const untilCoarse = (canvas) => until(() => innerCanvas(canvas).width < WIDTH, 'a coarse frame');
const sizeOf = ({ width, height }) => [width, height];

/** Moves the camera after each frame, until the function that it gives is called. */
function keepMoving(canvas) {
  const camera = canvas.querySelector('gl-camera');
  let x = 0;
  const move = () => (camera.position = [(x += 0.001), 0, 3]);
  canvas.addEventListener('gl-frame', move);
  move();
  return () => canvas.removeEventListener('gl-frame', move);
}

const BOX = '<gl-camera position="0 0 3"></gl-camera><gl-mesh shape="box" rotation="20 30 0"></gl-mesh>';
const RAMP = paint(
  'vec4(gl_FragCoord.xy / u_resolution, .5 + u_time * 1e-9, 1)',
  'uniform vec2 u_resolution; uniform float u_time;',
);

describe('a camera that moves while frames are late', () => {
  it('draws half the pixels on each side, then one sharp frame at rest, and then no more', async () => {
    const { canvas, widths } = await slow(BOX);
    const stop = keepMoving(canvas);
    await untilCoarse(canvas);
    await untilFrames(canvas, ENOUGH);
    expect(sizeOf(shown(canvas))).to.deep.equal([WIDTH / 2, HEIGHT / 2]);
    expect([canvas.pick(120, 90)?.element, canvas.pick(60, 45)]).to.deep.equal([canvas.lastChild, null]);
    stop();
    await untilStill(canvas);
    expect(widths.filter((width, i) => width !== widths[i - 1])).to.deep.equal([WIDTH, WIDTH / 2, WIDTH]);
    expect(widths.at(-2)).to.equal(WIDTH / 2);
    const rested = shown(canvas);
    const fresh = await mount(canvas.outerHTML.replace('0 0 3', canvas.firstChild.position.join(' ')));
    expectSamePicture(rested, shown(fresh));
  });

  it('is sharp for drawn(), an export and a print, and keeps the size of a point', async () => {
    const { canvas } = await slow(
      '<gl-camera position="0 0 3"></gl-camera><gl-mesh mode="points" vertices="0 0 0" point-size="40" color="red"></gl-mesh>',
    );
    const redShare = (picture) => countPixels(picture, (red) => red > 127) / (picture.data.length / 4);
    const share = redShare(shown(canvas));
    expect(share).to.be.above(0.02);
    keepMoving(canvas);
    for (const pictureNow of [
      () => pictureOf(canvas),
      async () => readPixels(await createImageBitmap(await canvas.toBlob())),
      () => (dispatchEvent(new Event('beforeprint')), shown(canvas)),
    ]) {
      await untilCoarse(canvas);
      expect(redShare(shown(canvas))).to.be.closeTo(share, share / 10);
      expect(sizeOf(await pictureNow())).to.deep.equal([WIDTH, HEIGHT]);
    }
  });

  it('goes back to every pixel where fewer do not help', async () => {
    const { canvas, widths } = await slow(BOX, '', () => 200);
    keepMoving(canvas);
    await untilCoarse(canvas);
    await untilFrames(canvas, ENOUGH);
    expect(widths.slice(-6)).to.deep.equal(Array(6).fill(WIDTH));
  });

  it('keeps every pixel if min-pixel-ratio says so', async () => {
    const { canvas, widths } = await slow(BOX, 'min-pixel-ratio="1"');
    keepMoving(canvas);
    await untilFrames(canvas, ENOUGH);
    expect(new Set(widths)).to.have.keys(WIDTH);
  });
});

describe('a running shader whose frames are late', () => {
  it('keeps every pixel until it has min-pixel-ratio, and is sharp again when paused', async () => {
    const { canvas, widths } = await slow(RAMP, '', (share) => 1000 * share);
    await untilFrames(canvas, ENOUGH);
    expect(new Set(widths)).to.have.keys(WIDTH);
    canvas.minPixelRatio = 0.4;
    await untilCoarse(canvas);
    const picture = shown(canvas);
    expect(sizeOf(picture)).to.deep.equal([0.4 * WIDTH, 0.4 * HEIGHT]);
    expectColor(pixelAtClip(picture, 0.5, -0.5), [191, 64, 128], 3);
    canvas.paused = true;
    await untilStill(canvas);
    expect(sizeOf(shown(canvas))).to.deep.equal([WIDTH, HEIGHT]);
  });

  it('is sharp at once for drawn() and for step(), and while it is recorded', async () => {
    const { canvas, widths } = await slow(RAMP, 'min-pixel-ratio=".25"', (share) => 400 * share);
    await untilCoarse(canvas);
    expect((await pictureOf(canvas)).width).to.equal(WIDTH);
    await untilCoarse(canvas);
    widths.length = 0;
    await canvas.step();
    const [track] = canvas.captureStream().getTracks();
    await untilFrames(canvas, ENOUGH);
    track.stop();
    expect(new Set(widths)).to.have.keys(WIDTH);
  });

  it('never resizes a simulation, and draws fewer pixels around one of a fixed size', async () => {
    const { canvas, widths } = await slow(counter(), 'min-pixel-ratio=".25"');
    await untilFrames(canvas, ENOUGH);
    expect(new Set(widths)).to.have.keys(WIDTH);
    Object.assign(canvas.querySelector('gl-texture'), { width: 8, height: 8 });
    await untilCoarse(canvas);
    let frame;
    canvas.addEventListener('gl-frame', ({ detail }) => ({ frame } = detail));
    await frames(2);
    expectColor(pixelAtClip(shown(canvas), 0, 0), [frame + 1, 0, 0], 0);
  });
});
