import { expect } from 'chai';
import { frames, scene, takeError, until } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';

const withCamera = (attributes, canvasAttributes) =>
  scene(
    `<gl-camera ${attributes}></gl-camera><gl-mesh shape="box" shading="unlit" face-colors="red lime blue yellow cyan white"></gl-mesh>`,
    canvasAttributes,
  );

/** Rounding may tip a pixel on an edge. */
const expectView = async (canvas, attributes) =>
  expectSamePicture(await pictureOf(canvas), await pictureOf(await withCamera(attributes)), { share: 0.998 });

describe('a steered camera', () => {
  for (const [camera, time, expected] of [
    ['position="0 2 3" auto-rotate', 6, 'position="3 2 0"'],
    ['position="1 2 3" target="1 0 0" auto-rotate="-90"', 1, 'position="-2 2 0" target="1 0 0"'],
    ['position="3 0 2" up="0 0 1" auto-rotate="90deg"', 1, 'position="0 3 2" up="0 0 1"'],
    [
      'position="0 2 3" projection="orthographic" auto-rotate="90"',
      2,
      'position="0 2 -3" projection="orthographic"',
    ],
    ['position="0 2 3" auto-rotate="90" min-yaw="-90" max-yaw="90"', 3, 'position="-3 2 0"'],
    ['position="0 4 0" controls', 0, 'position="0 4 0"'],
    ['up="0 0 1" controls', 0, 'up="0 0 1"'],
    ['position="0 -6 8" controls min-pitch="0" max-distance="3"', 0, 'position="0 0 3"'],
  ]) {
    it(`${camera} sees at ${time} s what ${expected} does`, async () => {
      await expectView(await withCamera(camera, `paused time="${time}"`), expected);
    });
  }

  it('turns as the clock runs, starts again with it, and rests without auto-rotate', async () => {
    const canvas = await withCamera('position="0 2 3" auto-rotate="90"');
    await until(() => canvas.time > 0.1);
    canvas.paused = true;
    const angle = (canvas.time * Math.PI) / 2;
    await expectView(canvas, `position="${3 * Math.sin(angle)} 2 ${3 * Math.cos(angle)}"`);
    canvas.time = 1;
    await expectView(canvas, 'position="3 2 0"');
    canvas.paused = canvas.firstChild.autoRotate = false;
    await expectView(canvas, 'position="0 2 3"');
    const drawn = canvas.stats.frames;
    await frames(4);
    expect(canvas.stats.frames).to.equal(drawn);
  });

  it('makes the canvas focusable only while it has controls', async () => {
    const canvas = await withCamera('controls');
    expect(canvas.tabIndex).to.equal(0);
    canvas.firstChild.hidden = true;
    await canvas.drawn();
    expect(canvas.hasAttribute('tabindex')).to.equal(false);
  });

  it('reports limits that cross', async () => {
    await withCamera('controls min-distance="5" max-distance="2"');
    takeError('invalid-value', 'min-distance="5" max-distance="2"');
  });
});
