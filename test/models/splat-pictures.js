// The page of splat-sheet.js.
import { ourViewer } from '../bench/scenes/splats/our-viewer.js';
import { playCanvasViewer } from '../bench/scenes/splats/playcanvas-viewer.js';

const SIDE = 512;
const SIDES = { front: [0, 0.2, 1], 'back right': [0.87, 0.5, -0.5], 'back left': [-0.87, -0.2, -0.5] };

/** Adds a canvas's picture to the sheet, and gives its pixels, premultiplied. */
function keep(canvas, caption) {
  const copy = Object.assign(document.createElement('canvas'), {
    width: SIDE,
    height: SIDE,
    style: 'width: 196px',
  });
  const context = copy.getContext('2d', { willReadFrequently: true });
  context.drawImage(canvas, 0, 0);
  document.querySelector('main').appendChild(document.createElement('figure')).append(copy, caption);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  return data.map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));
}

function meanDifference(a, b) {
  let [covered, sum] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    if (!a[at + 3] && !b[at + 3]) continue;
    covered++;
    for (let i = at; i < at + 3; i++) sum += Math.abs(a[i] - b[i]) / 3;
  }
  return covered ? sum / covered : Infinity;
}

/** Compares one capture's files, of which the first is the reference. */
globalThis.compare = async (models) => {
  const ours = ourViewer(models[0].url, SIDE, [0, 0, 1]);
  const model = ours.element.querySelector('gl-model');
  await ours.drawn;
  const { min, max } = await model.getBounds();
  const distance = 2.6 * Math.hypot(...min.map((low, axis) => Math.max(-low, max[axis])));
  const peer = playCanvasViewer(models[0].url, SIDE, [distance, 0, 0]);
  await peer.drawn;
  const sides = [];
  for (const [side, way] of Object.entries(SIDES)) {
    const eye = way.map((part) => (part * distance) / Math.hypot(...way));
    await peer.lookFrom(eye);
    sides.push({ side, eye, theirs: keep(peer.element, `PlayCanvas, ${side}`) });
  }
  const results = [];
  for (const { name, url, isTurned } of models) {
    Object.assign(model, { src: url, rotation: [0, 0, isTurned ? 180 : 0] });
    for (const view of sides) {
      await ours.lookFrom(view.eye);
      const picture = keep(ours.element.shadowRoot.querySelector('canvas'), name);
      results.push({
        title: `${name}, ${view.side}:`,
        fromPeer: meanDifference(picture, view.theirs),
        fromOurs: meanDifference(picture, (view.reference ??= picture)),
      });
    }
  }
  for (const { element } of [ours, peer]) element.remove();
  return results;
};
