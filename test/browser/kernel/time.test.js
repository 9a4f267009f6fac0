import { expect } from 'chai';
import { CLOCK, counter, shownColor, untilFrames, untilStill } from '../support/canvases.js';
import { nextFrame, nextTask, scene, stage, takeError, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import { colorAt, expectColor } from '../support/pixels.js';

const atTime = (seconds) => [255 * seconds, 0, 255];

function framesOf(canvas) {
  const details = [];
  canvas.addEventListener('gl-frame', ({ detail }) => details.push(detail));
  return details;
}

describe('time', () => {
  it('runs only while a shader reads it', async () => {
    const canvas = await scene(paint('vec4(1.)', 'uniform float u_time;'));
    await untilStill(canvas);
    expect(canvas.time).to.equal(0);
    canvas.innerHTML = CLOCK;
    await untilFrames(canvas, 5);
    expect(canvas.time).to.be.above(0);
    canvas.firstChild.hidden = true;
    await untilStill(canvas);
  });

  it('keeps pace with the animation frames, which gl-frame counts one by one', async () => {
    const canvas = await scene(CLOCK);
    await untilFrames(canvas, 3);
    // From a task of its own, this asks for each frame after the canvas has.
    await nextTask();
    const details = framesOf(canvas);
    const stamps = [];
    while (stamps.length < 6) stamps.push((await nextFrame()) / 1000);
    for (let i = 1; i < 6; i++) {
      expect(details[i].frame).to.equal(details[i - 1].frame + 1);
      expect(details[i].time).to.be.closeTo(details[i - 1].time + details[i].delta, 1e-9);
      expect(details[i].delta).to.be.closeTo(stamps[i] - stamps[i - 1], 1e-6);
    }
  });

  it('stands still while paused, though edits are drawn', async () => {
    const canvas = await scene(CLOCK);
    await untilFrames(canvas, 3);
    canvas.paused = true;
    const { time } = canvas;
    await untilStill(canvas);
    canvas.width = 32;
    expectColor(await colorAt(canvas), atTime(time % 1));
    expect(canvas.time).to.equal(time);
    const details = framesOf(canvas);
    canvas.paused = false;
    await until(() => details.length > 2);
    expect(details[0].time, 'the pause is not counted').to.equal(time);
    expect(canvas.time).to.be.above(time);
  });

  it('is exact from markup, and when set before connecting', async () => {
    expectColor(await colorAt(await scene(CLOCK, 'paused time="0.2"')), atTime(0.2));
    const canvas = Object.assign(document.createElement('gl-canvas'), {
      time: 0.6,
      paused: true,
      innerHTML: CLOCK,
    });
    expectColor(await colorAt(stage().appendChild(canvas)), atTime(0.6));
  });

  for (const [name, set] of [
    ['property', (canvas) => (canvas.time = 0.2)],
    ['attribute', (canvas) => canvas.setAttribute('time', '0.2')],
  ]) {
    it(`goes back when the ${name} is set to the same value again`, async () => {
      const canvas = await scene(CLOCK, 'paused time="0.2"');
      for (let i = 0; i < 6; i++) await canvas.step();
      expectColor(shownColor(canvas), atTime(0.3));
      set(canvas);
      expectColor(await colorAt(canvas), atTime(0.2));
    });
  }

  it('shows frame 0 when it is set while running', async () => {
    const canvas = await scene(CLOCK);
    await untilFrames(canvas, 5);
    const details = framesOf(canvas);
    canvas.time = 7;
    await until(() => details.length);
    expect(details[0]).to.include({ time: 7, frame: 0 });
  });

  it('keeps its value when given a bad one', async () => {
    const canvas = await scene(CLOCK, 'paused time="0.2"');
    canvas.time = 'soon';
    expectColor(await colorAt(canvas), atTime(0.2));
    takeError('invalid-value', 'soon');
  });

  it('advances by exactly one frame for each step(), awaited or not', async () => {
    const canvas = await scene(counter(), 'paused');
    await untilStill(canvas);
    const details = framesOf(canvas);
    await canvas.step();
    await Promise.all([canvas.step(), canvas.step()]);
    expect(details.map(({ frame }) => frame)).to.deep.equal([1, 2, 3]);
    expect(canvas.time).to.be.closeTo(3 / 60, 1e-9);
    expectColor(await colorAt(canvas), [4, 0, 0], 0);
    canvas.time = 0;
    expectColor(await colorAt(canvas), [1, 0, 0], 0);
  });

  it('runs for a gl-frame listener that edits on every frame', async () => {
    const canvas = await scene(square());
    canvas.addEventListener('gl-frame', ({ detail }) => (canvas.firstChild.rotation = [0, 0, detail.time]));
    canvas.background = 'red';
    await until(() => canvas.time > 0.05);
  });
});

describe('a simulation keeps its state', () => {
  const changes = {
    'a resize': (canvas) => (canvas.width = 100),
    'display: none': (canvas) => (canvas.style.display = 'none'),
    'a move': (canvas) => stage().append(canvas),
    'an export at another size': (canvas) => canvas.toBlob({ width: 7 }),
  };
  for (const [name, change] of Object.entries(changes)) {
    it(`across ${name}`, async () => {
      const canvas = await scene(counter(), 'paused');
      for (let i = 0; i < 9; i++) await canvas.step();
      await change(canvas);
      await untilStill(canvas);
      expectColor(await colorAt(canvas), [10, 0, 0], 0);
      await canvas.step();
      expectColor(shownColor(canvas), [11, 0, 0], 0);
    });
  }

  it('across a scroll off screen, and takes one step for each frame of the clock', async () => {
    const canvas = await scene(counter());
    const details = framesOf(canvas);
    stage('<div style="height: 1000vh"></div>');
    await untilFrames(canvas, 5);
    scrollTo(0, 5 * innerHeight);
    await untilStill(canvas);
    scrollTo(0, 0);
    await untilFrames(canvas, 5);
    expectColor(shownColor(canvas), [details.at(-1).frame + 1, 0, 0], 0);
  });
});
