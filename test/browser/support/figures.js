import { figuresIn } from '../../../src/features/axes/figure/figure.ts';
import { layOut } from '../../../src/features/axes/layout/lay-out.ts';
import { bringUpToDate, viewOf } from '../../../src/features/reading/present.ts';
import { mount } from './harness.js';

/** The opposite corners of a box, and a point inside it. */
export const CORNERS = '0 0 0, 10 200 3, 4 50 2';

export const points = (vertices = CORNERS, attributes = 'color="red"') =>
  `<gl-mesh mode="points" point-size="5" vertices="${vertices}" ${attributes}></gl-mesh>`;

export const tabled = (csv, columns, layout = 'position:3 value:1') =>
  `<gl-mesh mode="points" point-size="5" color-map="viridis">
    <gl-buffer src="data:text/csv,${encodeURIComponent(csv)}" layout="${layout}" columns="${columns}"></gl-buffer>
  </gl-mesh>`;

export async function mountFigure(
  contents,
  { axes = '', camera = 'controls', canvas = '', after = '' } = {},
) {
  const element = await mount(`<div style="font: 16px sans-serif; color: black">
    <gl-canvas ${canvas} width="400" height="300" max-pixel-ratio="1">
      <gl-camera ${camera}></gl-camera><gl-axes ${axes}>${contents}</gl-axes>${after}
    </gl-canvas></div>`);
  const find = (tag) => element.querySelector(tag);
  return { canvas: element, camera: find('gl-camera'), axes: find('gl-axes'), mesh: find('gl-mesh') };
}

/** The labels, tick marks and swatches that a canvas would now draw. One test holds the pixels to them. */
export function sheetOf(canvas) {
  const session = bringUpToDate(canvas);
  const [layer] = session.scene.layers;
  const { width, height } = session.cssSize;
  return layOut(figuresIn(layer), viewOf(session, layer), width, height);
}

export const textsOf = (canvas) => sheetOf(canvas).labels.map(({ text }) => text);

export const numberIn = (text) => Number(text.replaceAll('−', '-').replaceAll(',', ''));

/** The box around the pixels that are not clear and pass a test, and how many they are. */
export function blobOf({ width, height, data }, test, [fromRow, toRow] = [0, height]) {
  let [left, top, right, bottom, count] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (let i = Math.floor(fromRow) * width; i < Math.min(toRow, height) * width; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    if (!data[4 * i + 3] || !test(data.subarray(4 * i, 4 * i + 4), x, y)) continue;
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + 1),
      Math.max(bottom, y + 1),
    ];
    count++;
  }
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top, count };
}

export const isRed = ([r, g, b, a]) => a > 128 && r > 60 && r > 2 * g && r > 2 * b;
