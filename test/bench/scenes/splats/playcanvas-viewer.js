// PlayCanvas's gsplat component as it comes, drawn on demand, with the half turn that its examples give a capture.
import { FOV } from './views.js';

export function playCanvasViewer(url, size, eye) {
  const { pc } = globalThis;
  const element = document.body.appendChild(document.createElement('canvas'));
  const graphicsDeviceOptions = { antialias: false, alpha: true, preserveDrawingBuffer: true };
  const app = new pc.Application(element, { graphicsDeviceOptions });
  app.setCanvasFillMode(pc.FILLMODE_NONE, size, size);
  app.setCanvasResolution(pc.RESOLUTION_FIXED, size, size);
  const [camera, capture] = [new pc.Entity(), new pc.Entity()];
  camera.addComponent('camera', {
    fov: FOV,
    clearColor: new pc.Color(0, 0, 0, 0),
    toneMapping: pc.TONEMAP_NONE,
  });
  capture.setEulerAngles(0, 0, 180);
  for (const entity of [camera, capture]) app.root.addChild(entity);
  // It asks for frames only once it has drawn with the capture.
  app.scene.once('gsplat:sorted', () => (app.autoRender = false));
  const redraw = () => void (app.renderNextFrame = true);
  app.systems.gsplat.on('frame:request', redraw);

  function turnTo(position) {
    camera.setPosition(...position);
    camera.lookAt(0, 0, 0);
    redraw();
  }
  /** The frame that follows the sorter's next answer. */
  const sorted = () =>
    new Promise((resolve) =>
      app.scene.once('gsplat:sorted', () => (redraw(), app.once('frameend', resolve))),
    );
  const asset = new pc.Asset(url, 'gsplat', { url });
  app.assets.add(asset);
  capture.addComponent('gsplat', { asset });
  turnTo(eye);
  app.start();
  return { element, drawn: sorted(), turnTo, lookFrom: (position) => (turnTo(position), sorted()) };
}
