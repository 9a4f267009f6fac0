import { mat4 } from 'gl-matrix';
import { drawingAfter } from '../support/on-demand.js';
import { createBoxes } from '../support/raw-boxes.js';
import { createContext, viewProjection } from '../support/raw.js';
import * as layout from './layout.js';

const { count, size, homeX, lens } = layout;

const startedAt = performance.now();
const places = new Float32Array(4 * count);
const colors = new Float32Array(3 * count);

function setBox(index, { position, scale, color }) {
  places.set(position, 4 * index);
  places[4 * index + 3] = scale;
  for (let channel = 0; channel < 3; channel++)
    colors[3 * index + channel] = parseInt(color.slice(1 + 2 * channel, 3 + 2 * channel), 16) / 255;
}

for (let index = 0; index < count; index++) setBox(index, layout.boxAt(index));
const gl = createContext(size);
const { placeBuffer, colorBuffer, draw } = createBoxes(gl, places, colors);
const model = mat4.create();
let eye = lens.position;

function upload(buffer, floats, first, length) {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferSubData(gl.ARRAY_BUFFER, 4 * first, floats, first, length);
}

function replace({ index, ...box }) {
  setBox(index, box);
  upload(placeBuffer, places, 4 * index, 4);
  upload(colorBuffer, colors, 3 * index, 3);
}

function resize(index, scale) {
  places[4 * index + 3] = scale;
  upload(placeBuffer, places, 4 * index, 4);
}

const changes = {
  moveAll(frame) {
    const shift = layout.shiftAt(frame);
    for (let index = 0; index < count; index++) places[4 * index] = homeX[index] + shift;
    upload(placeBuffer, places, 0, places.length);
  },
  moveOne(frame) {
    places.set(layout.loneBoxAt(frame));
    upload(placeBuffer, places, 0, 3);
  },
  orbit: (frame) => (eye = layout.cameraAt(frame)),
  turnGroup: (frame) => mat4.fromZRotation(model, (layout.turnAt(frame) * Math.PI) / 180),
  replaceOne: (frame) => replace(layout.replacementAt(frame)),
  removeOne: (frame) => resize(layout.removalAt(frame), 0),
  addOne: (frame) => replace(layout.additionAt(frame)),
  hideOne: (frame) => resize(0, layout.isHiddenAt(frame) ? 0 : layout.scaleOf(0)),
};

bench.enter({ actions: drawingAfter(changes, () => draw(viewProjection(eye, lens), model)), startedAt });
