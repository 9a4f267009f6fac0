import { serveFile } from '../../support/files.js';
import { scene } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';

export const POINTS = '-.5 -.5 .25, .5 -.5 .25, .5 .5 .75, -.75 .5 .5, .25 .125 .5, -.25 .75 .125'
  .split(', ')
  .map((point) => point.split(' '));

/** The points under a header, with each row as `write` gives it. */
export const table = (header, write = (cells) => cells.join()) => [header, ...POINTS.map(write)].join('\n');

export const points = (buffer, more = '') =>
  scene(`${more}<gl-mesh mode="points" point-size="3">${buffer}</gl-mesh>`);

export async function cloud(body, attributes = 'layout="position:3"', name = 'points.csv', options) {
  return points(`<gl-buffer ${attributes} src="${await serveFile(name, body, options)}"></gl-buffer>`);
}

const pictures = new Map();

/** Compares a canvas with the same points as a mesh's `vertices`. */
export async function expectPoints(canvas, wanted = POINTS) {
  const vertices = wanted.flat().join(' ');
  const picture = await pictureOf(canvas);
  if (!pictures.has(vertices))
    pictures.set(
      vertices,
      await pictureOf(await scene(`<gl-mesh mode="points" point-size="3" vertices="${vertices}"></gl-mesh>`)),
    );
  expectSamePicture(picture, pictures.get(vertices));
}

/** The hit on a point of the scene. */
export function hitAt(canvas, point) {
  const { x, y } = canvas.project(point.map(Number));
  return canvas.pick(x, y);
}
