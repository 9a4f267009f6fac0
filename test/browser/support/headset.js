// A headset that iwer emulates. It draws both eyes, side by side, to the page's own WebGL canvas.

import { metaQuest3, XRDevice } from 'iwer';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { innerCanvas } from './canvases.js';
import { readPixels } from './pixels.js';

/** The side of each eye's picture. */
export const EYE = 96;
export const FOV = 60;

const WINDOW = { innerWidth: 2 * EYE, innerHeight: EYE };

/** Installs a device until its `remove()`. Its `floor` is the height of the only surface in its room, if there is one. */
export function installHeadset(config = {}) {
  const options = { stereoEnabled: true, fovy: (FOV * Math.PI) / 180, visibilityMask: null };
  const device = new XRDevice({ ...metaQuest3, ...config }, options);
  device.installRuntime({ forceInstall: true });
  device.installSEM(
    class {
      environmentCanvas = document.createElement('div');
      render() {}
      computeHitTestResults(ray) {
        const reach = (ray[13] - device.floor) / ray[9];
        const point = [0, 1, 2].map((axis) => ray[12 + axis] - reach * ray[8 + axis]);
        return reach > 0 ? [new Matrix4().makeTranslation(...point).elements] : [];
      }
    },
  );
  // iwer gives the headset the window's size.
  const sizes = Object.keys(WINDOW).map((name) => [name, Object.getOwnPropertyDescriptor(window, name)]);
  const { requestSession } = navigator.xr;
  navigator.xr.requestSession = function (...inputs) {
    Object.assign(window, WINDOW);
    return requestSession.apply(this, inputs);
  };
  device.remove = async () => {
    await device.activeSession?.end();
    device.uninstallRuntime();
    for (const [name, descriptor] of sizes) Object.defineProperty(window, name, descriptor);
  };
  return device;
}

export async function xrFrames(device, count = 3) {
  for (let i = 0; i < count; i++)
    await new Promise((resolve) => device.activeSession.requestAnimationFrame(resolve));
}

export function connectControllers(device, isConnected) {
  for (const controller of Object.values(device.controllers)) controller.connected = isConnected;
}

/** Puts the head, a controller or a hand at a point of the room, facing another. */
export function aim(thing, from, to) {
  const turn = new Matrix4().lookAt(new Vector3(...from), new Vector3(...to), new Vector3(0, 1, 0));
  thing.position.set(...from);
  thing.quaternion.set(...new Quaternion().setFromRotationMatrix(turn).toArray());
}

/** Where an eye is, `side` being -1 or 1, and a point that it looks at. */
export function eyeOf({ position, quaternion, ipd }, side) {
  const turn = new Quaternion(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
  const inRoom = (z) => new Vector3((side * ipd) / 2, 0, z).applyQuaternion(turn).add(position).toArray();
  return { position: inRoom(0), target: inRoom(-1) };
}

/** The left and right pictures of the next frame in which all that is loading has been drawn. */
export async function eyePictures(device, canvas) {
  await xrFrames(device);
  await canvas.drawn();
  await xrFrames(device, 2);
  const source = device.canvasContainer.querySelector('canvas') ?? innerCanvas(canvas);
  return [0, EYE].map((x) => {
    const half = Object.assign(document.createElement('canvas'), { width: EYE, height: EYE });
    half.getContext('2d').drawImage(source, -x, 0);
    return readPixels(half);
  });
}
