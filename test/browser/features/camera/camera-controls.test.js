import { expect } from 'chai';
import { CLOSE_UP } from '../../../../src/features/camera/controls/close-up-chunk.ts';
import { atRest, press } from '../../support/camera-input.js';
import { scene, until } from '../../support/harness.js';
import {
  colorAt,
  countPixels,
  expectSamePicture,
  imageUrl,
  matchingShare,
  pictureOf,
} from '../../support/pixels.js';

const BOX = '<gl-mesh shape="box" face-colors="red lime blue yellow cyan magenta"></gl-mesh>';

/** Turns the wheel until the page gets it, and gives the number of notches that the canvas took. */
async function wheel(canvas, deltaY) {
  const picture = canvas.shadowRoot.querySelector('canvas');
  const notch = { deltaY, bubbles: true, composed: true, cancelable: true };
  canvas.dispatchEvent(new FocusEvent('focusin'));
  await until(() => CLOSE_UP.module);
  let taken = 0;
  for (; taken < 50 && !picture.dispatchEvent(new WheelEvent('wheel', notch)); taken++) await canvas.drawn();
  return taken;
}

describe('an equal vector', () => {
  it("keeps the user's orbit, which a new position or reset() undoes", async () => {
    const canvas = await scene(`<gl-camera controls position="0 0 3" target="0 0 0"></gl-camera>${BOX}`);
    const camera = canvas.querySelector('gl-camera');
    const start = await pictureOf(canvas);
    const turn = async () => {
      for (let i = 0; i < 4; i++) press(canvas, 'ArrowRight');
      canvas.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowUp', shiftKey: true }));
      return atRest(canvas);
    };
    const turned = await turn();
    expect(matchingShare(turned, start, 8)).to.be.below(0.9);
    Object.assign(camera, { position: [0, 0, 3], target: new Float32Array(3), up: [0, 1, 0] });
    camera.setAttribute('position', '0, 0, 3.0');
    expectSamePicture(await atRest(canvas), turned);
    camera.reset();
    expectSamePicture(await pictureOf(canvas), start);
    await turn();
    camera.position = [0, 0, 4];
    camera.position = [0, 0, 3];
    expectSamePicture(await pictureOf(canvas), start);
  });

  it('draws no frame', async () => {
    const canvas = await scene(
      '<gl-camera></gl-camera><gl-light type="point"></gl-light><gl-mesh shape="box"></gl-mesh>',
    );
    const [camera, light, mesh] = canvas.children;
    const render = () => {
      canvas.background = [0, 0, 0.5];
      camera.position = [0, 0, 3];
      Object.assign(light, { position: [1, 2, 3], color: [1, 1, 0] });
      Object.assign(mesh, { position: [0, 0.1], rotation: [0, 20, 0], scale: [1, 1, 2], color: [1, 0, 0] });
      return canvas.drawn();
    };
    await render();
    const before = canvas.stats.frames;
    await render();
    expect(canvas.stats.frames).to.equal(before);
  });

  it('is still told from an equal default, which leaves the colour to a map', async () => {
    const map = `<gl-texture name="emissive" src="${imageUrl([['lime']])}"></gl-texture>`;
    const canvas = await scene(`<gl-camera></gl-camera><gl-mesh shape="box" color="black">${map}</gl-mesh>`);
    for (const emissive of [[0, 0, 0], null]) {
      canvas.querySelector('gl-mesh').emissive = emissive;
      expect((await colorAt(canvas))[1] > 200).to.equal(!emissive);
    }
  });

  it('as a rotation still takes over from a quaternion', async () => {
    for (const rotation of [undefined, '0 30 0']) {
      const canvas = await scene(`<gl-camera></gl-camera>${BOX}`);
      const mesh = Object.assign(canvas.querySelector('gl-mesh'), { rotation });
      const before = await pictureOf(canvas);
      mesh.quaternion = [1, 0, 0, 1];
      mesh.rotation = [...mesh.rotation];
      expectSamePicture(await pictureOf(canvas), before);
    }
  });
});

describe('zoom without limits of its own', () => {
  const red = (picture) => countPixels(picture, (r, g) => r > 2 * g + 40);
  const ball = (attributes = '') => `<gl-mesh shape="sphere" color="red" ${attributes}></gl-mesh>`;

  it('stops before the scene is a dot, and then leaves the wheel to the page', async () => {
    const canvas = await scene(`<gl-camera controls></gl-camera>${ball()}`);
    expect(await wheel(canvas, 100)).to.be.within(4, 8);
    expect(red(await atRest(canvas))).to.be.above(200);
  });

  for (const [what, camera, contents] of [
    ['a ball', '', ball()],
    [
      'a ball on a wide floor',
      'position="0 1 3"',
      `${ball()}<gl-mesh shape="box" scale="90 .1 90" position="0 -.6 0"></gl-mesh>`,
    ],
    ['a ball, with a near plane', 'position="0 0 4" near="1"', ball()],
    ['the gap between two balls', '', ball('position="-2 0 0"') + ball('position="2 0 0"')],
  ]) {
    it(`keeps something in view on the way in to ${what}`, async () => {
      const canvas = await scene(`<gl-camera controls ${camera}></gl-camera>${contents}`);
      const before = red(await pictureOf(canvas));
      expect(await wheel(canvas, -300)).to.be.within(1, 5);
      expect(red(await atRest(canvas))).to.be.above(before / 2);
    });
  }

  it('comes close to what is flat, and goes inside where min-distance says so', async () => {
    const flat = await scene('<gl-camera controls></gl-camera><gl-mesh shape="plane" color="red"></gl-mesh>');
    expect(await wheel(flat, -300)).to.be.at.least(7);
    expect(red(await atRest(flat))).to.equal(64 * 64);
    const inside = await scene(`<gl-camera controls min-distance=".1"></gl-camera>${ball()}`);
    await wheel(inside, -300);
    expect(red(await atRest(inside))).to.equal(0);
  });
});
