import { expect } from 'chai';
import { contextOf, untilStill } from '../../support/canvases.js';
import { liveObjects, loseContext } from '../../support/gl-spy.js';
import { frames, mount, record, takeError, until } from '../../support/harness.js';
import {
  aim,
  connectControllers,
  EYE,
  eyeOf,
  eyePictures,
  FOV,
  installHeadset,
  xrFrames,
} from '../../support/headset.js';
import {
  countPixels,
  expectColor,
  expectSamePicture,
  matchingShare,
  pictureOf,
  pixelAt,
} from '../../support/pixels.js';
import { fileUrl, radianceFile, room } from '../../support/radiance.js';

const canvasOf = (contents, attributes = '') =>
  mount(
    `<gl-canvas ${attributes} width="${EYE}" height="${EYE}" max-pixel-ratio="1">${contents}</gl-canvas>`,
  );

/** With this camera, the scene's world is the emulated room. */
const AT_HEAD = '<gl-camera position="0 1.6 0" target="0 1.6 -1"></gl-camera>';
const box = (attributes = '') => `<gl-mesh shape="box" shading="unlit" ${attributes}></gl-mesh>`;

/** An ordinary render from where an eye is. `toWorld` takes a point of the room to the scene. */
async function ordinaryView(device, side, contents, attributes, toWorld = (point) => point) {
  const { position, target } = eyeOf(device, side);
  const camera = `<gl-camera fov="${FOV}" position="${toWorld(position)}" target="${toWorld(target)}"></gl-camera>`;
  const canvas = await canvasOf(camera + contents, attributes);
  const picture = await pictureOf(canvas);
  canvas.remove();
  return picture;
}

const NEARLY = { tolerance: 3, share: 0.995 };
const buttonsOf = (canvas) => [...canvas.shadowRoot.querySelectorAll('[part~=xr-button]')];
const statesOf = (events) => events.map(({ detail }) => `${detail.mode} ${detail.state}`);
const failureOf = (promise) =>
  promise.then(
    () => expect.fail('it did not reject'),
    (error) => error,
  );

describe('xr on a device with neither WebXR modes nor Quick Look', () => {
  it('fetches nothing and shows no button', async () => {
    const fetched = [];
    const observer = new PerformanceObserver((list) =>
      fetched.push(...list.getEntries().map(({ name }) => name)),
    );
    const device = installHeadset({ supportedSessionModes: ['inline'] });
    observer.observe({ type: 'resource' });
    const canvas = await canvasOf('<button slot="xr">Go</button>', 'xr="ar vr"');
    await frames(10);
    expect(fetched.filter((url) => /xr|scene-tools/.test(url))).to.deep.equal([]);
    expect(buttonsOf(canvas)).to.deep.equal([]);
    expect(canvas.firstElementChild.getClientRects()).to.have.length(0);
    // The observer does hear of the chunk, once that is asked for.
    expect((await failureOf(canvas.enterXr('vr'))).message).to.include('this device has no VR');
    await until(() => fetched.some((url) => url.includes('/xr/xr.')));
    await frames(2);
    expect(canvas.firstElementChild.getClientRects()).to.have.length(0);
    observer.disconnect();
    await device.remove();
  });

  it('names the modes when given another', async () => {
    const canvas = await canvasOf('', 'xr="mr"');
    takeError('invalid-value', 'ar vr');
    expect((await failureOf(canvas.enterXr('mr'))).message).to.include('vr');
  });
});

describe('WebXR', () => {
  let device;
  const useDevice = async (config) => {
    await device?.remove();
    device = installHeadset(config);
    connectControllers(device, false);
  };
  beforeEach(() => useDevice());
  afterEach(async () => {
    await device.remove();
    device = undefined;
  });

  const trigger = async (value, ...hands) => {
    for (const hand of hands) device.controllers[hand].updateButtonValue('trigger', value);
    await xrFrames(device);
  };

  describe('buttons', () => {
    it('follow the attribute and the device, and enter their mode', async () => {
      const canvas = await canvasOf(box(), 'xr="ar vr" aria-label="A box"');
      const events = record(canvas, 'gl-xr');
      const modes = () =>
        buttonsOf(canvas)
          .map(({ value }) => value)
          .join(' ');
      await until(() => modes() === 'ar vr');
      expect(canvas.role).to.equal('group');
      canvas.width = 300;
      const { x, y, width, height } = buttonsOf(canvas)[1].getBoundingClientRect();
      expect(height).to.be.at.least(44);
      canvas.shadowRoot.elementFromPoint(x + width / 2, y + height / 2).click();
      await until(() => events.length);
      await canvas.exitXr();
      expect(statesOf(events)).to.deep.equal(['vr started', 'vr ended']);
      canvas.xr = 'ar';
      await until(() => modes() === 'ar');
      canvas.xr = null;
      await until(() => modes() === '');
    });

    it("are the page's own in slot=xr, each shown only if the device has its mode", async () => {
      await useDevice({ supportedSessionModes: ['immersive-vr'] });
      const own = '<button slot="xr" value="ar">A</button><button slot="xr" value="vr"><b>V</b></button>';
      const canvas = await canvasOf(own + box(), 'xr="ar vr"');
      const events = record(canvas, 'gl-xr');
      const [ar, vr] = canvas.querySelectorAll('button');
      await until(() => vr.getClientRects().length);
      expect([ar, ...buttonsOf(canvas)].filter((button) => button.getClientRects().length)).to.deep.equal([]);
      vr.firstChild.click();
      await until(() => events.length);
      expect(statesOf(events)).to.deep.equal(['vr started']);
    });
  });

  describe('VR', () => {
    it('draws each eye as an ordinary render from its pose, with glass, blending, a mirror and a sky, and no effect', async () => {
      const contents = `
        <gl-light type="environment" skybox src="${fileUrl(radianceFile(32, 16, room))}"></gl-light>
        <gl-mesh shape="box" color="tomato" position="-.4 1.4 -2" scale=".5" rotation="20 30 0"></gl-mesh>
        <gl-mesh shape="sphere" segments="16" transmission="1" roughness="0" thickness=".3" position="0 1.5 -1" scale=".3"></gl-mesh>
        ${box('color="#0f08" position=".3 1.4 -1.5" scale=".3"')}${box('color="#00f8" position=".4 1.5 -1.6" scale=".3"')}
        <gl-mesh shape="plane" shading="unlit" position="0 1.1 -2" rotation="-90 0 0" scale="2">
          <gl-texture camera="mirror"></gl-texture>
        </gl-mesh>`;
      const invert = `<gl-effect><gl-shader>uniform sampler2D source; varying vec2 vUv;
        void main() { gl_FragColor = vec4(1. - texture2D(source, vUv).rgb, 1); }</gl-shader></gl-effect>`;
      const canvas = await canvasOf(AT_HEAD + contents + invert);
      const before = await pictureOf(canvas);
      await canvas.enterXr('vr');
      await xrFrames(device);
      aim(device, [0.3, 1.7, -0.1], [0, 1.4, -1.5]);
      const eyes = await eyePictures(device, canvas);
      await canvas.exitXr();
      expectSamePicture(await pictureOf(canvas), before);
      expect(matchingShare(...eyes, 3)).to.be.below(0.95);
      for (const side of [0, 1])
        expectSamePicture(eyes[side], await ordinaryView(device, 2 * side - 1, contents), NEARLY);
    }).timeout(60_000);

    it('sorts splats for the eyes, and not for the camera', async () => {
      const splat = (z, rgb) => [
        ...new Uint8Array(Float32Array.of(0, 0, z, 0.2, 0.1, 0.1).buffer),
        ...[...rgb, 255, 255, 128, 128, 128],
      ];
      const file = Uint8Array.from([...splat(0.2, [255, 0, 0]), ...splat(-0.2, [0, 0, 255])]);
      const contents = `<gl-model format="splat" src="${fileUrl(file)}" position="0 1.6 -2"></gl-model>`;
      const canvas = await canvasOf(AT_HEAD + contents, 'background="black"');
      await canvas.enterXr('vr');
      await xrFrames(device);
      aim(device, [0.2, 1.6, -3.2], [0, 1.6, -2]);
      const eyes = await eyePictures(device, canvas);
      await canvas.exitXr();
      expect(countPixels(eyes[0], (r, g, b) => r + b > 100)).to.be.above(100);
      for (const side of [0, 1])
        expectSamePicture(
          eyes[side],
          await ordinaryView(device, 2 * side - 1, contents, 'background="black"'),
          NEARLY,
        );
    });

    it('starts on the floor before a tall scene, from the side that the camera shows, whichever axis is up', async () => {
      const contents = `${box('color="red" position="500 0 1" scale="1 1 2"')}${box('color="blue" position="500.6 0 1.6" scale=".2"')}
        <gl-mesh shape="screen" color="lime"></gl-mesh>`;
      const canvas = await canvasOf(
        `<gl-camera up="0 0 1" yaw="90"></gl-camera>${contents}`,
        'background="black"',
      );
      // The user faces elsewhere than the room's -z, and away from its origin.
      aim(device, [3, 1.6, 2], [4, 1.6, 2]);
      await canvas.enterXr('vr');
      const [left] = await eyePictures(device, canvas);
      // The blue box is at eye height, on the near side of the red one.
      expectColor(pixelAt(left, EYE / 2, EYE / 2), [0, 0, 255]);
      expectColor(pixelAt(left, EYE / 2, 70), [255, 0, 0]);
      expectColor(pixelAt(left, EYE / 2, 30), [0, 0, 0]);
    });

    it("runs the clock and edits on the headset's frames, though the canvas is off screen", async () => {
      const canvas = await canvasOf(
        AT_HEAD +
          box('color="red" position="0 1.6 -2"').replace(
            '><',
            '><gl-animate attribute="rotation" to="0 0 90" duration="9s" repeat="infinite"></gl-animate><',
          ),
        'style="position: fixed; left: -9999px"',
      );
      await canvas.enterXr('vr');
      await xrFrames(device);
      const [events, time] = [record(canvas, 'gl-frame'), canvas.time];
      await xrFrames(device, 5);
      expect(events).to.have.length(5);
      expect(canvas.time).to.be.above(time);
      canvas.querySelector('gl-mesh').color = 'blue';
      const [left] = await eyePictures(device, canvas);
      expectColor(pixelAt(left, EYE / 2, EYE / 2), [0, 0, 255]);
      expectColor(pixelAt(left, 1, 1), [128, 128, 128]);
    });

    it("sends a controller's and a hand's rays to a mesh as a mouse's events, and draws them", async () => {
      const canvas = await canvasOf(
        `${AT_HEAD.replace('>', ' controls>')}${box('id="lid" color="red" position="0 1.6 -2"')}
        ${box('color="red" position="0 1.6 -1.2" scale=".1" style="pointer-events: none"')}`,
        'background="black"',
      );
      const view = canvas.querySelector('gl-camera').getView();
      const heard = [];
      for (const type of 'pointerenter pointerover pointermove pointerdown pointerup click pointerout pointerleave'.split(
        ' ',
      ))
        canvas.querySelector('#lid').addEventListener(type, (event) => heard.push(event));
      const clicks = record(canvas, 'click');
      const isWhite = (...rgb) => rgb.slice(0, 3).every((channel) => channel > 100);
      await canvas.enterXr('vr');
      expect(countPixels((await eyePictures(device, canvas))[0], isWhite)).to.equal(0);

      const { right } = device.controllers;
      right.connected = true;
      aim(right, [0.1, 1.5, -0.3], [3, 1.5, -2]);
      await xrFrames(device);
      aim(right, [0.1, 1.5, -0.3], [-0.03, 1.63, -1.5]);
      const [left] = await eyePictures(device, canvas);
      expect(countPixels(left, isWhite)).to.be.within(20, 300);
      await trigger(1, 'right');
      await trigger(0, 'right');
      aim(right, [0.1, 1.5, -0.3], [3, 1.5, -2]);
      await xrFrames(device);
      expect(heard.map(({ type }) => type.replace('pointer', '')).join(' ')).to.equal(
        'over enter move down up click out leave',
      );
      const click = heard.find(({ type }) => type === 'click');
      click.point.forEach((value, axis) => expect(value).to.be.closeTo([-0.03, 1.63, -1.5][axis], 1e-3));
      expect(click.ray.origin[1]).to.be.closeTo(1.5, 1e-4);
      await trigger(1, 'right');
      await trigger(0, 'right');

      device.primaryInputMode = 'hand';
      aim(device.hands.left, [-0.2, 1.5, -0.3], [-0.3, 1.6, -2]);
      for (const pinch of [0, 1, 0]) {
        device.hands.left.updatePinchValue(pinch);
        await xrFrames(device);
      }
      expect(clicks.map(({ target }) => target.id || target.localName)).to.deep.equal([
        'lid',
        'gl-canvas',
        'lid',
      ]);
      await canvas.exitXr();
      expect(heard.at(-1).type).to.equal('pointerleave');
      expect(canvas.querySelector('gl-camera').getView()).to.deep.equal(view);
    });
  });

  describe('AR', () => {
    // Half a metre wide, and nowhere near the origin. Its foot is at 7 2 -3.
    const PARCEL =
      '<gl-mesh shape="box" shading="unlit" face-colors="red lime blue gold cyan magenta" position="7 2.25 -3" scale=".5"></gl-mesh>';
    const standing = (foot, scale = 1, yaw = 0) =>
      `<gl-group position="${foot}" scale="${scale}" rotation="0 ${yaw} 0"><gl-group position="-7 -2 3">${PARCEL}</gl-group></gl-group>`;

    it('stands the scene on a found surface at true size, with a shadow, and then moves, turns and pinches it', async () => {
      const canvas = await canvasOf(`<gl-camera></gl-camera>${PARCEL}`, 'background="white"');
      const events = record(canvas, 'gl-xr');
      const expectStanding = async (...place) => {
        connectControllers(device, false);
        const [left] = await eyePictures(device, canvas);
        const wanted = await ordinaryView(device, -1, `${standing(...place)}<gl-ground></gl-ground>`);
        // The shadow's map is laid out along the world's axes, so only what is opaque is alike after a turn.
        if (place[2])
          for (const { data } of [left, wanted])
            for (let i = 0; i < data.length; i += 4) if (data[i + 3] < 255) data.fill(0, i, i + 4);
        expect(countPixels(wanted, (r, g, b, a) => a === 255)).to.be.above(200);
        expectSamePicture(left, wanted, { tolerance: 4, share: 0.99 });
        connectControllers(device, true);
        return left;
      };
      aim(device, [0, 1.6, 0], [0, 0.4, -1.5]);
      await canvas.enterXr('ar');
      await xrFrames(device);
      expect(statesOf(events)).to.deep.equal(['ar started']);
      device.floor = 0.4;
      await xrFrames(device);
      expect(statesOf(events)).to.deep.equal(['ar started', 'ar placed']);
      aim(device, [0.9, 1.1, -0.2], [0, 0.5, -1.5]);
      const picture = await expectStanding([0, 0.4, -1.5]);
      expect(
        countPixels(picture, (r, g, b, a) => a > 4 && a < 255 && r + g + b < 9),
        'shadow',
      ).to.be.above(30);

      const { left, right } = device.controllers;
      const clicks = record(canvas.querySelector('gl-mesh'), 'click');
      aim(right, [0.5, 1.2, 0], [-0.6, 0.4, -1.4]);
      await trigger(1, 'right');
      await trigger(0, 'right');
      const foot = [-0.6, 0.4, -1.4];
      await expectStanding(foot);

      aim(right, [-0.6, 0.6, 0], [-0.6, 0.6, -1]);
      await trigger(1, 'right');
      aim(right, [-0.6, 0.6, 0], [-0.6 + Math.tan(Math.PI / 24), 0.6, -1]);
      await xrFrames(device);
      await trigger(0, 'right');
      await expectStanding(foot, 1, 30);

      const spread = (gap) =>
        [left, right].forEach((hand, i) => aim(hand, [(i - 0.5) * gap, 1, 0], [(i - 0.5) * gap, 1, -1]));
      spread(0.2);
      await trigger(1, 'left', 'right');
      spread(0.3);
      await xrFrames(device);
      await trigger(0, 'left', 'right');
      await expectStanding(foot, 1.5, 30);
      expect(clicks, 'a gesture is no click').to.deep.equal([]);
      await canvas.exitXr();
      expect(canvas.querySelector('gl-ground')).to.equal(null);
    }).timeout(60_000);

    it('takes a finger on the screen for a touch, which turns the scene unless the page keeps it', async () => {
      // iwer has no screen, so a controller stands in for the finger.
      const finger = device.controllers.right;
      Object.defineProperty(finger.inputSource, 'targetRayMode', { value: 'screen' });
      const canvas = await canvasOf(`<gl-camera></gl-camera>${PARCEL}`);
      const parcel = canvas.querySelector('gl-mesh');
      const clicks = record(parcel, 'click');
      /** Drags from the middle of the parcel's front, and gives the normal that a tap there then finds. */
      const dragAndTap = async (sideways) => {
        for (const [x, value] of [
          [0, 1],
          [sideways, 1],
          [sideways, 0],
          [0, 1],
          [0, 0],
        ]) {
          aim(finger, [0, 0.25, 0], [x, 0.25, -1]);
          await trigger(value, 'right');
        }
        return clicks.at(-1).normal;
      };
      aim(device, [0, 0.25, 0], [0, 0, -2]);
      await canvas.enterXr('ar');
      await xrFrames(device);
      device.floor = 0;
      finger.connected = true;
      await xrFrames(device);
      // The parcel turns by four times the finger's 15 degrees, so the side that was on its left now faces the user.
      const turned = await dragAndTap(Math.tan(Math.PI / 12));
      expect(turned.map(Math.round).join()).to.equal('-1,0,0');
      expect(clicks.map(({ pointerType }) => pointerType)).to.deep.equal(['touch']);
      parcel.addEventListener('pointerdown', (event) => event.preventDefault());
      expect(await dragAndTap(Math.tan(Math.PI / 12))).to.deep.equal(turned);
    });

    it("takes the room's light where the device estimates it, and stands on the floor without hit tests", async () => {
      await useDevice({ supportedFeatures: ['viewer', 'local', 'local-floor'] });
      // iwer has no light estimation, so its two calls are supplied as the specification gives them.
      const { requestSession } = navigator.xr;
      navigator.xr.requestSession = async (...inputs) => {
        const session = await requestSession.apply(navigator.xr, inputs);
        session.requestLightProbe = async () => ({
          probeSpace: await session.requestReferenceSpace('local-floor'),
        });
        return session;
      };
      globalThis.XRFrame.prototype.getLightEstimate = () => ({
        sphericalHarmonicsCoefficients: new Float32Array(27).fill(1, 2, 3),
        primaryLightDirection: { x: 1, y: 0, z: 0 },
        primaryLightIntensity: { x: 3, y: 0, z: 0 },
      });
      const canvas = await canvasOf(
        '<gl-camera></gl-camera><gl-mesh shape="sphere" segments="16" roughness="1"></gl-mesh>',
      );
      const before = await pictureOf(canvas);
      aim(device, [0, 0.5, 0], [1, 0.5, 0]);
      await canvas.enterXr('ar');
      const [left] = await eyePictures(device, canvas);
      // The user faces +x, so the red lamp is behind the ball. Then they walk round to its side, with the lamp on their right.
      expect(pixelAt(left, EYE / 2, EYE / 2)[0]).to.be.below(40);
      aim(device, [1.5, 0.5, 2], [1.5, 0.5, 0]);
      const [side] = await eyePictures(device, canvas);
      const [shaded, lit] = [-14, 14].map((x) => pixelAt(side, EYE / 2 + x, EYE / 2));
      expect([shaded[0] < 40, shaded[2] > 60, lit[0] > 150], `${shaded} and ${lit}`).to.deep.equal([
        true,
        true,
        true,
      ]);
      await canvas.exitXr();
      delete globalThis.XRFrame.prototype.getLightEstimate;
      expectSamePicture(await pictureOf(canvas), before);
    });
  });

  describe('returns to the page', () => {
    const SCENE = `<gl-camera></gl-camera>${box('color="red" rotation="20 30 0"')}`;

    it('when the device ends the session, holding no more than before, and rests', async () => {
      const canvas = await canvasOf(SCENE);
      const [before, objects] = [await pictureOf(canvas), liveObjects()];
      for (const mode of ['vr', 'ar']) {
        await Promise.all([canvas.enterXr(mode), canvas.enterXr(mode)]);
        await eyePictures(device, canvas);
        await device.activeSession.end();
        expectSamePicture(await pictureOf(canvas), before);
        expect(liveObjects()).to.deep.equal(objects);
      }
      await untilStill(canvas);
    });

    it('when the session is refused, or the canvas has nothing in depth', async () => {
      const canvas = await canvasOf(SCENE, 'xr="vr"');
      const [before, events] = [await pictureOf(canvas), record(canvas, 'gl-xr')];
      const { requestSession } = navigator.xr;
      navigator.xr.requestSession = () =>
        Promise.reject(new DOMException('The user said no.', 'NotSupportedError'));
      await until(() => buttonsOf(canvas).length);
      buttonsOf(canvas)[0].click();
      await until(() => events.length);
      await frames(1);
      expect(events[0].detail).to.include({ mode: 'vr', state: 'failed' });
      expect(events[0].detail.error.message).to.equal('The user said no.');
      expectSamePicture(await pictureOf(canvas), before);

      navigator.xr.requestSession = requestSession;
      canvas.innerHTML = '<gl-shader>void main() { gl_FragColor = vec4(1); }</gl-shader>';
      expect((await failureOf(canvas.enterXr())).message).to.include('full-canvas shader');
      expect(device.activeSession).to.equal(undefined);
    });

    it('when the context is lost', async () => {
      const canvas = await canvasOf(SCENE);
      const [before, events, gl] = [await pictureOf(canvas), record(canvas, 'gl-xr'), contextOf(canvas)];
      await canvas.enterXr('vr');
      await xrFrames(device);
      loseContext(gl);
      await until(() => !device.activeSession);
      expect(statesOf(events)).to.deep.equal(['vr started', 'vr ended']);
      // iwer puts the dead canvas back where it found it.
      gl.canvas.remove();
      expectSamePicture(await pictureOf(canvas), before);
    });

    it('and ends the session when the canvas is removed', async () => {
      const canvas = await canvasOf(SCENE);
      await canvas.enterXr('ar');
      await xrFrames(device);
      canvas.remove();
      await until(() => !device.activeSession);
      expect(canvas.children).to.have.length(2);
      expect(liveObjects()).to.deep.equal({});
    });
  });
});
