import { expect } from 'chai';
import { atRest, press } from '../../support/camera-input.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, record, scene, takeError, until } from '../../support/harness.js';
import { expectSamePicture, matchingShare, pictureOf } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';
import { square } from '../../support/sample-models.js';
import { distance } from '../../support/three-scenes.js';

const BOX = '<gl-mesh id="box" shape="box" face-colors="red lime blue yellow cyan magenta"></gl-mesh>';
const BALL =
  '<gl-group scale="2" position="3 0 0"><gl-mesh id="ball" shape="sphere" scale=".2"></gl-mesh></gl-group>';

async function withCamera(attributes, contents = BOX) {
  const canvas = await scene(`<gl-camera ${attributes}></gl-camera>${contents}`);
  return [canvas, canvas.firstChild];
}

/** Turns, pans and zooms as a user would. */
function wander(canvas) {
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowUp', '-']) press(canvas, key);
  press(canvas, 'ArrowUp', { shiftKey: true });
  return atRest(canvas);
}

const expectAt = (found, wanted) =>
  expect(distance(found, wanted), `${found} for ${wanted}`).to.be.below(1e-4);

describe('yaw, pitch and distance', () => {
  for (const [angles, up, position] of [
    ['yaw="90" pitch="0"', '0 1 0', [4, 0, 0]],
    ['yaw="-135deg" pitch="30"', '0 1 0', [-Math.sqrt(6), 2, -Math.sqrt(6)]],
    ['yaw="0" pitch="30"', '0 0 1', [0, -Math.sqrt(12), 2]],
  ]) {
    it(`${angles} with up ${up} show what the same position does`, async () => {
      const [canvas, camera] = await withCamera(`${angles} up="${up}" distance="4"`);
      const [plain, placed] = await withCamera(`position="${position}" up="${up}"`);
      expectAt(camera.getView().position, position);
      const { yaw, pitch, distance: far } = placed.getView();
      expectAt([yaw, pitch, far], [camera.yaw, camera.pitch, 4]);
      expectSamePicture(await pictureOf(canvas), await pictureOf(plain), { share: 0.998 });
    });
  }

  it('keep the automatic target, and one distance for every yaw, also when they are set later', async () => {
    const [canvas, camera] = await withCamera('', BOX + BALL);
    const before = camera.getView();
    camera.yaw = 40;
    await canvas.drawn();
    const after = camera.getView();
    expectAt([after.yaw, ...after.target], [40, ...before.target]);
    expect(after.distance).to.be.at.most(before.distance + 1e-5);
    camera.yaw = 130;
    expectAt([camera.getView().distance], [after.distance]);
  });

  for (const [width, height, lens] of [
    [240, 80, 'pitch="10"'],
    [80, 240, 'pitch="10"'],
    [240, 80, 'pitch="-20" projection="orthographic"'],
  ]) {
    it(`fit a long model tightly and whole from every yaw, at ${width} × ${height} with ${lens}`, async () => {
      const file = new Gltf();
      file.node({ mesh: file.mesh(square(1)), scale: [2, 0.3, 1] });
      const markup = `<gl-camera ${lens} margin="0"></gl-camera><gl-model src="${fileUrl(file.glb())}"></gl-model>`;
      const canvas = await scene(markup, `width="${width}" height="${height}"`);
      let farthest = 0;
      for (let yaw = 0; yaw < 360; yaw += 2) {
        canvas.firstChild.yaw = yaw;
        for (const corner of [
          [2, 0.3, 0],
          [2, -0.3, 0],
        ]) {
          const { x, y } = canvas.project(corner);
          farthest = Math.max(farthest, Math.abs((2 * x) / width - 1), Math.abs((2 * y) / height - 1));
        }
      }
      expect(farthest).to.be.within(0.998, 1.0001);
    });
  }
});

describe('frame and margin', () => {
  it('look at one element from as near as a scene of it alone', async () => {
    const [, camera] = await withCamera('frame="#ball" yaw="20"', BOX + BALL);
    const [, alone] = await withCamera('yaw="20"', BALL);
    expectAt(camera.getView().target, [3, 0, 0]);
    expectAt(camera.getView().position, alone.getView().position);
  });

  it('follow the element as it moves, and go back to the scene when frame is removed', async () => {
    const [canvas, camera] = await withCamera('frame="#ball"', BOX + BALL);
    canvas.querySelector('#ball').position = [0, 1, 0];
    expectAt(camera.getView().target, [3, 2, 0]);
    camera.removeAttribute('frame');
    const [plain] = await withCamera('', BOX + BALL);
    plain.querySelector('#ball').position = [0, 1, 0];
    expectSamePicture(await pictureOf(canvas), await pictureOf(plain));
  });

  it('scale the distance', async () => {
    const [, camera] = await withCamera('margin="0"');
    const tight = camera.getView().distance;
    camera.margin = 0.5;
    expect(camera.getView().distance / tight).to.be.closeTo(1.5, 1e-5);
  });

  it('say when the element has no place in the scene', async () => {
    await withCamera('frame="#lamp"', `${BOX}<gl-light id="lamp"></gl-light>`);
    takeError('wrong-reference', 'frame="#lamp" names a <gl-light>');
  });
});

describe('a saved view', () => {
  for (const attributes of ['', 'projection="orthographic"', 'up="0 0 1"', 'pitch="90"']) {
    it(`is restored through JSON with <gl-camera controls ${attributes}>`, async () => {
      const [canvas, camera] = await withCamera(`controls ${attributes}`);
      const picture = await wander(canvas);
      const saved = JSON.stringify(camera.getView());
      expect(matchingShare(await wander(canvas), picture, 8)).to.be.below(0.99);
      camera.setView(JSON.parse(saved));
      expectSamePicture(await pictureOf(canvas), picture, { tolerance: 1, share: 0.999 });
      expectAt(camera.getView().position, JSON.parse(saved).position);
    });
  }
});

describe('gl-view', () => {
  it('comes once for each frame in which the view changes, and says who changed it', async () => {
    const [canvas, camera] = await withCamera('controls position="0 0 3" target="0 0 0"');
    const events = record(camera, 'gl-view');
    canvas.lastChild.color = 'grey';
    await atRest(canvas);
    expect(events).to.have.length(0);
    camera.position = [3, 0, 0];
    await atRest(canvas);
    expect(events.splice(0).map(({ detail }) => detail)).to.deep.equal([
      { ...camera.getView(), byUser: false },
    ]);
    const before = canvas.stats.frames;
    await wander(canvas);
    expect(events.length).to.be.within(1, canvas.stats.frames - before);
    expect(events.every(({ detail }) => detail.byUser)).to.equal(true);
    expectAt(events.at(-1).detail.position, camera.getView().position);
  });
});

describe('a fly-to', () => {
  it('starts from what is shown, and lands where it was sent whatever the user did', async () => {
    const [canvas, camera] = await withCamera('controls transition="400ms linear"', BOX + BALL);
    await wander(canvas);
    const start = camera.getView();
    const [views, ends] = [record(camera, 'gl-view'), record(camera, 'gl-finish')];
    Object.assign(camera, { frame: '#ball', yaw: 60, pitch: 10 });
    expectAt(camera.getView().position, start.position);
    await until(() => ends.length);
    const [there] = await withCamera('frame="#ball" yaw="60" pitch="10"', BOX + BALL);
    expectSamePicture(await atRest(canvas), await pictureOf(there));
    expect(ends).to.have.length(1);
    // The target and the angles are equally far along in every frame.
    for (const { detail } of views) {
      const share = (detail.target[0] - start.target[0]) / (3 - start.target[0]);
      expect(detail.yaw).to.be.closeTo(start.yaw + share * (60 - start.yaw), 0.01);
    }
  });

  it('takes the short way round, and turns back from where it is', async () => {
    const [canvas, camera] = await withCamera('yaw="170" transition="20s linear"');
    camera.yaw = -170;
    await until(() => camera.getView().yaw > 170.2);
    await canvas.drawn();
    camera.yaw = 100;
    expect(camera.getView().yaw).to.be.within(170.1, 179);
    await until(() => camera.getView().yaw < 170);
  });

  it('is what reset() does', async () => {
    const [canvas, camera] = await withCamera('controls transition="200ms"');
    const home = await pictureOf(canvas);
    await wander(canvas);
    const away = camera.getView();
    camera.reset();
    expectAt(camera.getView().position, away.position);
    expectSamePicture(await atRest(canvas), home);
  });

  it('by <gl-animate> also lands where it was sent', async () => {
    const [canvas, camera] = await withCamera('controls position="0 1 4"');
    await wander(canvas);
    camera.innerHTML = '<gl-animate attribute="position" to="0 .5 2.5" duration="100ms"></gl-animate>';
    const ends = record(camera.firstChild, 'gl-finish');
    await until(() => ends.length);
    await atRest(canvas);
    expectAt(camera.getView().position, [0, 0.5, 2.5]);
    await frames(3);
    expect(ends).to.have.length(1);
  });
});
