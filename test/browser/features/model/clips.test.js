// Several clips at once and `clip-time`, beside three.js's AnimationMixer.

import { expect } from 'chai';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { untilStill } from '../../support/canvases.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, mount, record, takeError, until } from '../../support/harness.js';
import {
  BLACK,
  colorAt,
  countPixels,
  expectColor,
  pictureOf,
  pixelAtClip,
  RED,
  shown,
  WHITE,
} from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';
import { arm, car, square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const turn = (x, y, z) => new THREE.Quaternion().setFromEuler(new THREE.Euler(x, y, z)).toArray();
const PARTS = ['body', 'hand', 'face', 'skin'];

/** Clips of unlike lengths. Some drive the same value, some a parent and its child, and some have nothing in common. */
function puppet() {
  const file = new Gltf();
  const material = file.unlit([1, 1, 1, 1], undefined, { doubleSided: true });
  const mesh = (rest) => file.mesh(square(0.1, { material, ...rest }));
  const tip = file.node({ name: 'tip', translation: [0.2, 0, 0] });
  const hand = file.node({ name: 'hand', mesh: mesh(), translation: [0.3, 0, 0] });
  const body = file.node({ name: 'body', mesh: mesh() });
  const root = file.node({ name: 'root', children: [body, hand, tip] });
  const targets = [0, 1].map((axis) => ({
    POSITION: Array.from({ length: 12 }, (_, i) => 0.3 * (i === 6 + axis)),
  }));
  const face = file.node({ name: 'face', mesh: mesh({ targets }), translation: [-0.5, 0.5, 0] });
  const JOINTS_0 = Uint8Array.from([0, 0, 1, 1].flatMap((joint) => [joint, 0, 0, 0]));
  const WEIGHTS_0 = [0, 0, 0, 0].flatMap(() => [1, 0, 0, 0]);
  file.node({ name: 'skin', mesh: mesh({ JOINTS_0, WEIGHTS_0 }), skin: file.skin([root, tip]) });
  const channel = (node, path, end, ...keys) => ({
    ...{ node, path, values: keys.flat() },
    times: keys.map((_, i) => (end * i) / (keys.length - 1)),
  });
  file.animation('Walk', channel(root, 'translation', 2, [0, 0, 0], [0.3, 0.1, 0], [0, 0, 0]));
  file.animation('Spin', channel(root, 'rotation', 3, turn(0, 0, 0), turn(0, 0, 2), turn(0.5, 0, 4)));
  file.animation(
    'Wave hand',
    channel(hand, 'translation', 0.7, [0.3, 0, 0], [0.5, 0.2, 0]),
    channel(tip, 'translation', 0.7, [0.2, 0, 0], [0.6, 0, 0]),
    channel(root, 'rotation', 0.7, turn(0.3, 0, 0), turn(0, 1, 0)),
  );
  file.animation(
    'Nod, then smile',
    channel(root, 'rotation', 1.3, turn(0, 0, -1), turn(1, 0, 0)),
    channel(root, 'translation', 1.3, [0, -0.3, 0], [0, 0, 0.2]),
    channel(face, 'weights', 1.3, [0, 1], [1, 0]),
  );
  file.animation('Walk Spin', {
    ...channel(face, 'weights', 1, [1, 1], [0, 0.5], [0, 0]),
    interpolation: 'STEP',
  });
  return file.glb();
}

const PUPPET = puppet();
const NAMED = PARTS.map((name) => `<gl-part name="${name}"></gl-part>`).join('');

/** Each part's box according to three.js, with these clips playing. */
async function mixed(indices, time, isHeld) {
  const { scene, animations } = await new GLTFLoader().parseAsync(PUPPET.slice().buffer, '');
  const mixer = new THREE.AnimationMixer(scene);
  for (const index of indices) {
    const action = mixer.clipAction(animations[index]).play();
    if (isHeld) Object.assign(action, { loop: THREE.LoopOnce, clampWhenFinished: true });
  }
  mixer.update(time);
  scene.updateMatrixWorld(true);
  return PARTS.map((name) => new THREE.Box3().setFromObject(scene.getObjectByName(name), true));
}

function expectBoxes(model, boxes, what) {
  boxes.forEach(({ min, max }, index) => {
    const own = model.children[index].getBounds();
    const errors = [...min, ...max].map((value, i) => Math.abs(value - [...own.min, ...own.max][i]));
    expect(Math.max(...errors), `${PARTS[index]} for ${what}`).to.be.below(1e-4);
  });
}

async function show(source, model, canvas = 'paused', inside = '', beside = '') {
  const shown = await showSource(source, { model, canvas, inside, beside });
  return [shown, shown.firstChild];
}

describe('several clips at once', () => {
  it('loop at their own lengths and blend as in three.js, however they are listed', async () => {
    const [canvas, model] = await show(PUPPET, '', 'paused', NAMED);
    for (const [animation, indices] of [
      ['*', [0, 1, 2, 3, 4]],
      ['Spin Walk', [1, 0]],
      ['Walk Spin', [4]],
      ['Nod, then smile', [3]],
      [' wave hand,Spin, ', [2, 1]],
      ['Walk, Spin; 4 Walk', [0, 1, 4]],
      [
        ['Nod, then smile', 'Wave hand', 1],
        [3, 2, 1],
      ],
      [[], []],
    ])
      for (const time of [0.3, 1.1, 7.45]) {
        model.animation = animation;
        canvas.time = time;
        expectBoxes(model, await mixed(indices, time), `${animation} at ${time}`);
      }
  });

  it('name the one that is missing, and play on as before', async () => {
    const [canvas, model] = await show(PUPPET, 'animation="Walk, Spin"', 'paused time="1"', NAMED);
    for (const [animation, wrong, meant] of [
      ['Walk, Wave hant', 'Wave hant', 'Wave hand'],
      ['Walk Spinn 2', 'Spinn', 'Spin'],
    ]) {
      model.animation = animation;
      await canvas.drawn();
      takeError('invalid-value', `animation="${wrong}"`, `Did you mean "${meant}"`);
      expectBoxes(model, await mixed([0, 1], 1), animation);
    }
  });

  it('may be all of none', async () => {
    const file = new Gltf();
    file.node({ mesh: file.mesh(square(1, { material: file.unlit([1, 0, 0, 1]) })) });
    const [canvas, model] = await show(file.glb(), 'animation="*"');
    expectColor(await colorAt(canvas), RED);
    model.animation = 'Walk';
    await canvas.drawn();
    takeError('invalid-value', 'has none');
  });

  it('are drawn where they are picked, by a camera that holds still and sees all of them', async () => {
    const [canvas, model] = await show(
      PUPPET,
      'animation="Walk, Spin, Wave hand"',
      'paused',
      '',
      '<gl-camera></gl-camera>',
    );
    const { position } = canvas.lastChild.getView();
    for (let time = 0; time < 42; time += 0.173) {
      canvas.time = time;
      expect(canvas.lastChild.getView().position, `at ${time}`).to.deep.equal(position);
    }
    const hit = (_, i) => canvas.pick((i % 64) + 0.5, (i >> 6) + 0.5)?.element === model;
    const picked = Array.from({ length: 64 * 64 }, hit).filter(Boolean).length;
    expect(picked).to.be.above(20);
    expect(countPixels(await pictureOf(canvas), (red) => red > 127)).to.be.closeTo(picked, picked / 5);
  });

  it('leave a framing camera still, though they cancel only while they are in step', async () => {
    const file = new Gltf();
    const child = file.node({ mesh: file.mesh(square(0.2)) });
    const swing = (node, x, length) =>
      file.animation('', {
        node,
        path: 'translation',
        times: [0, length / 2, length],
        values: [0, 0, 0, x, 0, 0, 0, 0, 0],
      });
    swing(child, 1, 1);
    swing(file.node({ children: [child] }), -1, 1.1);
    const [canvas] = await show(file.glb(), 'animation="*"', 'paused', '', '<gl-camera></gl-camera>');
    const { position } = canvas.lastChild.getView();
    for (let time = 0; time < 11; time += 0.25) {
      canvas.time = time;
      expect(canvas.lastChild.getView().position, `at ${time}`).to.deep.equal(position);
    }
  });

  it('are not culled where only together they take a mesh', async () => {
    const file = new Gltf();
    const tip = file.node({});
    const base = file.node({ children: [tip] });
    const [JOINTS_0, WEIGHTS_0] = [new Uint8Array(16), [0, 0, 0, 0].flatMap(() => [1, 0, 0, 0])];
    const mesh = file.mesh(square(0.2, { material: file.unlit([1, 1, 1, 1]), JOINTS_0, WEIGHTS_0 }));
    file.node({ mesh, skin: file.skin([tip]) });
    // Two brief jumps, which first meet at 10.5 s.
    const jump = (node, at, end) => ({
      ...{ node, path: 'translation', interpolation: 'STEP' },
      times: [0, at - 0.001, at + 0.001, end],
      values: [0, 50, 0, 0].flatMap((x) => [x, 0, 0]),
    });
    file.animation('a', jump(base, 0.5, 10));
    file.animation('b', jump(tip, 3.5, 7));
    const [canvas] = await show(file.glb(), 'animation="*" position="-100 0 0"', 'paused time="10.5"');
    expectColor(await colorAt(canvas), WHITE);
  });

  it('keep their place when another joins, and finish once, with the longest', async () => {
    const [canvas, model] = await show(PUPPET, 'animation="Walk" repeat="1" fade="0s"', 'paused', NAMED);
    const finishes = record(model, 'gl-finish');
    for (let i = 0; i < 6; i++) await canvas.step();
    model.animation = 'Walk, 4';
    model.speed = 1;
    await canvas.drawn();
    expectBoxes(model, (await mixed([0], 0.1)).slice(0, 2), 'Walk');
    for (const [time, count] of [
      [1.5, 0],
      [2.5, 1],
    ]) {
      canvas.time = time;
      await canvas.drawn();
      await frames(2);
      expect(finishes).to.have.length(count);
    }
  });
});

describe('clip-time', () => {
  /** The height of the car's door, which "Up" lifts by 0.4 a second for two seconds. */
  const heightOf = (model) => model.querySelector('gl-part').getBounds().center[1];
  const DOOR = '<gl-part name="Left Door"></gl-part>';

  it('holds the clips at a time, or at a share of the longest, and a shorter one at its end', async () => {
    const [, model] = await show(PUPPET, 'animation="*"', 'paused time="9"', NAMED);
    for (const [clipTime, time] of [
      ['0.5s', 0.5],
      [' 1200MS ', 1.2],
      [0, 0],
      ['50%', 1.5],
      ['100%', 3],
      [99, 3],
      ['-1s', 0],
    ]) {
      model.clipTime = clipTime;
      expectBoxes(model, await mixed([0, 1, 2, 3, 4], time, true), clipTime);
    }
  });

  it('refuses what is not a time', async () => {
    const [canvas, model] = await show(car(), 'animation="Up" clip-time="1s"', 'paused', DOOR);
    model.setAttribute('clip-time', 'half');
    await canvas.drawn();
    takeError('invalid-value', 'clip-time="half"');
    expect(heightOf(model)).to.be.closeTo(0.4, 1e-6);
  });

  it('lets the page rest, and does not finish', async () => {
    const [canvas, model] = await show(car(), 'animation="Up" repeat="1" clip-time="50%"', 'motion="always"');
    const finishes = record(model, 'gl-finish');
    model.clipTime = '100%';
    expectColor(await colorAt(canvas, -0.5, 0.8), RED);
    await untilStill(canvas);
    expect(finishes).to.deep.equal([]);
    model.clipTime = null;
    await until(() => finishes.length);
  });

  for (const [speed, next] of [
    [1, 0.41],
    [-1, 0.39],
  ])
    it(`plays on from there once it is removed, at a speed of ${speed}`, async () => {
      const attributes = `animation="Up" repeat="1" speed="${1.5 * speed}" clip-time="1s"`;
      const [canvas, model] = await show(car(), attributes, 'paused time="7"', DOOR);
      model.removeAttribute('clip-time');
      expect(heightOf(model)).to.be.closeTo(0.4, 1e-6);
      await canvas.step();
      expect(heightOf(model)).to.be.closeTo(next, 1e-6);
    });

  it('follows a CSS variable, whose percentage stays one', async () => {
    const [canvas, model] = await show(car(), 'animation="Up"', 'paused', DOOR);
    for (const [clipTime, value, height] of [
      ['var(--t)', '25%', 0.2],
      ['var(--t)', '250ms', 0.1],
      ['var(--t)', '1.5', 0.6],
      ['calc(var(--t) * 100%)', '1', 0.8],
      ['calc(var(--t) * 1%)', '7', 0.056],
      ['calc(var(--t) * 2s)', '.5', 0.4],
    ]) {
      canvas.style.setProperty('--t', value);
      model.clipTime = clipTime;
      await canvas.drawn();
      expect(heightOf(model), `${clipTime} of ${value}`).to.be.closeTo(height, 1e-6);
    }
  });

  it('follows <gl-animate> in the same frame, from seconds to a percentage', async () => {
    const [canvas, model] = await show(arm(), 'animation="Reach"');
    model.innerHTML = '<gl-animate attribute="clip-time" from="0s" to="100%" duration="10s"></gl-animate>';
    await canvas.drawn();
    canvas.time = 5;
    expect(model.getBounds().max[1]).to.be.closeTo(0.5, 1e-6);
    expectColor(await colorAt(canvas, 0, 0.45), WHITE);
    expectColor(await colorAt(canvas, 0, 0.55), BLACK);
  });
});

describe('a model whose file another has loaded', () => {
  it('shows its clip in its first picture', async () => {
    const markup = `<gl-canvas width="32" height="32" background="black" paused time=".9">
      <gl-model src="${fileUrl(arm())}" animation="Reach"></gl-model></gl-canvas>`;
    for (let copy = 0; copy < 2; copy++) expectColor(pixelAtClip(shown(await mount(markup)), 0, 0.6), WHITE);
  });
});
