import { expect } from 'chai';
import { atRest, press } from '../../support/camera-input.js';
import { frames, record, scene, takeError, until } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';
import { distance } from '../../support/three-scenes.js';

const EYE = [1, 0.5, 2];
const room = (scale) =>
  `<gl-mesh shape="box" side="back" scale="${scale}" shading="unlit" face-colors="red lime blue yellow cyan magenta"></gl-mesh>`;

async function inRoom(attributes, scale = 10) {
  const camera = `<gl-camera ${attributes} position="${EYE}" target="1 .5 0" fov="70"></gl-camera>`;
  const canvas = await scene(camera + room(scale), 'width="96" height="64"');
  return [canvas, canvas.firstChild];
}

function send(canvas, Kind, type, [x, y], rest) {
  const { left, top } = canvas.getBoundingClientRect();
  const place = { clientX: left + x, clientY: top + y, bubbles: true, composed: true, cancelable: true };
  return canvas.shadowRoot.querySelector('canvas').dispatchEvent(new Kind(type, { ...place, ...rest }));
}

function drag(canvas, from, to) {
  send(canvas, PointerEvent, 'pointerdown', from, { buttons: 1, isPrimary: true });
  send(canvas, PointerEvent, 'pointermove', to, { buttons: 1 });
  send(canvas, PointerEvent, 'pointerup', to);
  return atRest(canvas);
}

/** Turns the wheel until the page gets it. */
function wheelToLimit(canvas, deltaY) {
  canvas.dispatchEvent(new FocusEvent('focusin'));
  let taken = 0;
  while (taken < 200 && !send(canvas, WheelEvent, 'wheel', [9, 9], { deltaY })) taken++;
  expect(taken).to.be.within(1, 199);
  return atRest(canvas);
}

const letGo = (canvas, code) => canvas.dispatchEvent(new KeyboardEvent('keyup', { code }));
const wayFrom = (start, camera) => camera.getView().position.map((value, axis) => value - start[axis]);

describe('controls', () => {
  it('takes a mode or a switch, and reads back true for orbit', async () => {
    const [canvas, camera] = await inRoom('');
    const inputs = ['', 'true', true, 'controls', 'orbit', 'false', 'off', false, ' Look', 'fly'];
    const values = inputs.map((controls) => Object.assign(camera, { controls }).controls);
    expect(values).to.deep.equal([true, true, true, true, true, false, false, false, 'look', 'fly']);
    camera.controls = 'fyl';
    await canvas.drawn();
    takeError('invalid-value', 'Did you mean "fly"');
  });
});

describe('controls="look"', () => {
  it('keeps what is under the pointer under it, and the eye where it is', async () => {
    const [canvas, camera] = await inRoom('controls="look"');
    const events = record(camera, 'gl-view');
    let picture;
    for (const [from, to] of [
      [
        [20, 12],
        [70, 40],
      ],
      [
        [80, 50],
        [30, 44],
      ],
    ]) {
      const { point } = canvas.pick(...from);
      picture = await drag(canvas, from, to);
      const { x, y } = canvas.project(point);
      expect(distance([x, y], to)).to.be.below(0.01);
    }
    const { position, target } = camera.getView();
    expect(distance(position, EYE)).to.be.below(1e-5);
    expect(events.at(-1).detail.byUser).to.equal(true);
    const plain = await scene(
      `<gl-camera position="${EYE}" target="${target}" fov="70"></gl-camera>${room(10)}`,
      'width="96" height="64"',
    );
    expectSamePicture(picture, await pictureOf(plain), { tolerance: 1, share: 0.999 });
  });

  it('zooms the lens within limits, and is saved, restored and reset', async () => {
    const [canvas, camera] = await inRoom('controls="look" max-yaw="5" min-yaw="-5"');
    const home = await pictureOf(canvas);
    press(canvas, 'ArrowRight');
    await wheelToLimit(canvas, -300);
    expect(camera.getView().fov).to.be.closeTo(10, 1e-6);
    const wide = await wheelToLimit(canvas, 300);
    const saved = camera.getView();
    expect(distance([saved.fov, saved.yaw, ...saved.position], [100, -5, ...EYE])).to.be.below(1e-4);
    camera.reset();
    expectSamePicture(await pictureOf(canvas), home);
    camera.setView(saved);
    expectSamePicture(await pictureOf(canvas), wide, { tolerance: 1, share: 0.999 });
  });

  it('gives way to another mode', async () => {
    const [canvas, camera] = await inRoom('controls="look"');
    camera.controls = true;
    await canvas.drawn();
    press(canvas, 'ArrowRight');
    await atRest(canvas);
    expect(distance(camera.getView().target, [1, 0.5, 0])).to.be.below(1e-5);
    expect(camera.getView().yaw).to.be.closeTo(10, 1e-4);
  });
});

describe('controls="fly"', () => {
  it('moves by the place of each key, whatever its letter', async () => {
    const [canvas, camera] = await inRoom('controls="fly"');
    const ways = { KeyW: [0, 0, -1], KeyA: [-1, 0, 0], ArrowRight: [1, 0, 0], KeyE: [0, 1, 0] };
    for (const [code, wanted] of Object.entries(ways)) {
      const start = camera.getView().position;
      press(canvas, 'ж', { code });
      letGo(canvas, code);
      await atRest(canvas);
      const way = wayFrom(start, camera);
      expect(
        distance(
          way.map((part) => part / Math.hypot(...way)),
          wanted,
        ),
        code,
      ).to.be.below(1e-4);
    }
  });

  it('goes on while a key is held, and rests when the focus leaves', async () => {
    const [canvas, camera] = await inRoom('controls="fly"');
    press(canvas, 's', { code: 'KeyS' });
    await until(() => wayFrom(EYE, camera)[2] > 1);
    canvas.dispatchEvent(new FocusEvent('blur'));
    await atRest(canvas);
    const drawn = canvas.stats.frames;
    await frames(3);
    expect(canvas.stats.frames).to.equal(drawn);
    expect(wayFrom(EYE, camera)[2]).to.be.below(5);
  });

  it('goes forward by the wheel in proportion to the scene, as far as max-distance', async () => {
    const gone = [];
    for (const scale of [10, 1000]) {
      const [canvas, camera] = await inRoom(`controls="fly" max-distance="${scale}"`, scale);
      await wheelToLimit(canvas, -100);
      gone.push(-wayFrom(EYE, camera)[2] / scale);
      expect(camera.getView().fov).to.equal(70);
    }
    expect(gone[0]).to.be.within(0.9, 1);
    expect(gone[1]).to.be.closeTo(gone[0], 1e-4);
  });
});
