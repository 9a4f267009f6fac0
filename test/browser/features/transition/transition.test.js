import { expect } from 'chai';
import { Euler, Quaternion } from 'three';
import { frames, record, scene, takeError, until } from '../../support/harness.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  pictureOf,
  pixelAtClip,
  shown,
} from '../../support/pixels.js';
import { preferReducedMotion } from '../../support/reduced-motion.js';
import { car } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

/** An easing that holds still at a share of the way, so that what is shown does not depend on the machine's speed. */
const heldAt = (share) => `1000s linear(${share}, ${share})`;

const square = (attributes, contents = '') =>
  `<gl-mesh shape="plane" shading="unlit" ${attributes}>${contents}</gl-mesh>`;

const expectSameAs = async (canvas, contents) =>
  expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(contents)), { tolerance: 1 });

describe('transition', () => {
  it('eases numbers, vectors and colours, set as attributes or as properties', async () => {
    const canvas = await scene(square(`color="red" transition="${heldAt(0.25)}"`));
    const mesh = canvas.firstChild;
    Object.assign(mesh, { position: [1, 0, 0], color: 'blue', opacity: 0.2 });
    mesh.setAttribute('rotation', '0 0 80');
    await expectSameAs(
      canvas,
      square('color="rgb(191.25 0 63.75)" position=".25 0 0" rotation="0 0 20" opacity=".8"'),
    );
    expect([[...mesh.position], mesh.opacity]).to.deep.equal([[1, 0, 0], 0.2]);
  });

  it('looks only at the values that were edited or are on their way', async () => {
    const canvas = await scene(square(`transition="${heldAt(0.5)}"`).repeat(2));
    const [eased, idle] = canvas.children;
    const keysReadOf = (mesh) => {
      const keys = new Set();
      const { ownValues } = mesh;
      mesh.ownValues = (key) => (keys.add(key), ownValues.call(mesh, key));
      return keys;
    };
    eased.position = [1, 0, 0];
    await frames(2);
    const read = [eased, idle].map(keysReadOf);
    await frames(3);
    expect(read.map((keys) => [...keys])).to.deep.equal([['position'], []]);
    idle.scale = 2;
    await frames(2);
    expect([...read[1]])
      .to.include('scale')
      .and.not.include('color');
  });

  it('goes on from what is shown when it is interrupted, but not for an equal value', async () => {
    const canvas = await scene(square(`transition="${heldAt(0.5)}"`));
    for (const [x, seen] of [
      [1, 0.5],
      [1, 0.5],
      [-1, -0.25],
    ]) {
      canvas.firstChild.position = [x, 0, 0];
      await expectSameAs(canvas, square(`position="${seen} 0 0"`));
      await canvas.drawn();
    }
  });

  it('turns the shortest way to a quaternion, and from one to a rotation', async () => {
    const turn = (...degrees) =>
      new Quaternion().setFromEuler(new Euler(...degrees.map((angle) => (angle * Math.PI) / 180)));
    const canvas = await scene(square(`scale="1.5 .5 1" rotation="0 0 20" transition="${heldAt(0.25)}"`));
    const still = await scene(square('scale="1.5 .5 1"'));
    const seen = turn(0, 0, 20);
    for (const [change, goal] of [
      [{ quaternion: turn(30, 20, 150).toArray() }, turn(30, 20, 150)],
      [
        {
          quaternion: turn(0, 40, -80)
            .toArray()
            .map((part) => -2 * part),
        },
        turn(0, 40, -80),
      ],
      [{ rotation: [0, 0, 120] }, turn(0, 0, 120)],
    ]) {
      Object.assign(canvas.firstChild, change);
      still.firstChild.quaternion = seen.slerp(goal, 0.25).toArray();
      expectSamePicture(await pictureOf(canvas), await pictureOf(still), { share: 0.999 });
    }
    canvas.firstChild.transition = null;
    await expectSameAs(canvas, square('scale="1.5 .5 1" rotation="0 0 120"'));
  });

  it('eases a group, a light and a part', async () => {
    const lit = (group, light) =>
      `<gl-camera position="0 0 3" target="0 0 0"></gl-camera><gl-light ${light}></gl-light>
      <gl-group ${group}><gl-mesh shape="sphere"></gl-mesh></gl-group>`;
    const eased = `transition="${heldAt(0.5)}"`;
    const canvas = await scene(lit(eased, `intensity="1" ${eased}`));
    canvas.querySelector('gl-light').intensity = 3;
    canvas.querySelector('gl-group').scale = 2;
    await expectSameAs(canvas, lit('scale="1.5"', 'intensity="2"'));
    const model = await showSource(car(), { inside: `<gl-part name="roof" color="red" ${eased}></gl-part>` });
    model.querySelector('gl-part').color = 'blue';
    expectColor(await colorAt(model, 0.5, 0), [128, 0, 128, 255]);
  });

  it('ends on the value itself with one gl-finish, even on a paused canvas, and then draws nothing', async () => {
    const canvas = await scene(square('color="red" transition="ease-out 150ms"'), 'paused');
    const ends = record(canvas.firstChild, 'gl-finish');
    Object.assign(canvas.firstChild, { color: 'lime', scale: 2 });
    await until(() => ends.length);
    expectColor(pixelAtClip(shown(canvas), 0.9, 0.9), [0, 255, 0, 255], 0);
    const before = canvas.stats.frames;
    await frames(4);
    expect([ends.length, canvas.stats.frames]).to.deep.equal([1, before]);
  });

  it('does not ease the first values of an element, and lets go when it is removed', async () => {
    const canvas = await scene('');
    canvas.innerHTML = square(`position=".5 0 0" transition="${heldAt(0.5)}"`);
    await expectSameAs(canvas, square('position=".5 0 0"'));
    canvas.firstChild.position = [-0.5, 0, 0];
    await expectSameAs(canvas, square(''));
    canvas.firstChild.removeAttribute('transition');
    await expectSameAs(canvas, square('position="-.5 0 0"'));
  });

  it('leaves an attribute to its <gl-animate>', async () => {
    const animate = '<gl-animate attribute="position" from="0 .5 0" to="0 .5 0"></gl-animate>';
    const canvas = await scene(square(`transition="${heldAt(0.5)}"`, animate), 'paused');
    canvas.firstChild.position = [1, 0, 0];
    await expectSameAs(canvas, square('position="0 .5 0"'));
    expect([...canvas.firstChild.position]).to.deep.equal([1, 0, 0]);
  });

  it('is over at once under reduced motion, for a camera too', async () => {
    preferReducedMotion();
    const canvas = await scene(`<gl-camera transition="1000s"></gl-camera>${square('transition="1000s"')}`);
    const ends = record(canvas.lastChild, 'gl-finish');
    canvas.firstChild.yaw = 50;
    canvas.lastChild.color = 'red';
    await expectSameAs(canvas, `<gl-camera yaw="50"></gl-camera>${square('color="red"')}`);
    await until(() => ends.length);
  });

  for (const [text, fragment] of [
    ['slow', 'a duration and an easing'],
    ['1s wobble', 'easing'],
  ]) {
    it(`"${text}" gives an error, and the value is shown at once`, async () => {
      const canvas = await scene(square(`transition="${text}"`));
      takeError('invalid-value', `transition="${text}"`, fragment);
      canvas.firstChild.position = [0.5, 0, 0];
      await expectSameAs(canvas, square('position=".5 0 0"'));
    });
  }
});

describe('gl-finish on a model', () => {
  it('comes once, when the last repeat of its clip has ended', async () => {
    const canvas = await showSource(car(), { model: 'animation="Up" repeat="2"', canvas: 'paused' });
    const ends = record(canvas.firstChild, 'gl-finish');
    for (const [time, count] of [
      [3.9, 0],
      [4.1, 1],
      [5, 1],
    ]) {
      canvas.time = time;
      await canvas.drawn();
      await frames(2);
      expect(ends, `at ${time}`).to.have.length(count);
    }
  });
});
