// The entry point of the extruded texts' chunk. Browsers give no glyph outlines, so they are traced from a large raster.

import { checkLimit } from '../../../diagnostics/limits.js';
import { getOrAdd } from '../../../support/collections.js';
import { Interned, nextId } from '../../../support/identity.js';
import { Data } from '../../../values/data.js';
import { assemble, MeshGeometry, type Geometry } from '../../geometry/index.js';
import { extrude, nestContours, type Point } from '../../shapes/index.js';
import { write, type Layout } from '../layout.js';
import { penFor, type TextStyle } from '../page/text-style.js';
import { TOLERANCE, trace } from './trace.js';

const MOST_CHARACTERS = 1000;
/** The pixels for each em, unless the text would then have too many in all or along a line. */
const FINEST = 512;
const MOST_PIXELS = 2 ** 23;
const WIDEST = 16_000;
/** In ems: the clear border around a line's raster. */
const BORDER = 0.05;

interface Outlines {
  /** For each line, in ems. */
  lines: Point[][][];
  tolerance: number;
}

const traced = new WeakMap<Layout, Outlines>();
const styleIds = new WeakMap<TextStyle, number>();
const solids = new Interned<Geometry>();

function outlinesOf(layout: Layout): Outlines {
  const area = layout.lines.reduce((sum, { box }) => sum + (box[2] - box[0]) * (box[3] - box[1]), 0);
  const scale = Math.min(FINEST, Math.sqrt(MOST_PIXELS / area), WIDEST / (layout.box[2] - layout.box[0]));
  const border = BORDER + 2 / scale;
  const lines = layout.lines.map((line) => {
    const { box } = line;
    const [left, top] = [
      Math.floor((box[0] - border) * scale),
      Math.ceil((box[3] - line.y + border) * scale),
    ];
    const [width, height] = [0, 1].map((axis) => Math.ceil((box[axis + 2] - box[axis] + 2 * border) * scale));
    const pen = penFor(layout.style, width, height);
    pen.rect(1, 1, width - 2, height - 2);
    pen.clip();
    write(pen, { ...layout, lines: [line] }, box, [scale, scale, -left, top + line.y * scale]);
    return trace(pen.getImageData(0, 0, width, height)).map((contour) =>
      contour.map(({ x, y }) => ({ x: (x + left) / scale, y: (top - y) / scale + line.y })),
    );
  });
  return { lines, tolerance: TOLERANCE / scale };
}

function build(layout: Layout, size: number, lift: number, depth: number, bevel: number): Geometry {
  const { lines, tolerance } = getOrAdd(traced, layout, () => outlinesOf(layout));
  const regions = lines.flatMap((contours) =>
    nestContours(
      contours.map((contour) => contour.map(({ x, y }) => ({ x: x * size, y: (y + lift) * size }))),
    ),
  );
  const { vertices, normals, uvs, indices } = extrude(regions, { depth, bevel, tolerance: tolerance * size });
  const floats = (numbers: number[]): Data => new Data(new Float32Array(numbers));
  return new MeshGeometry(
    assemble({
      vertices: floats(vertices),
      normals: floats(normals),
      uvs: floats(uvs),
      indices: new Data(new Uint32Array(indices)),
      isClosed: depth > 0,
      buffers: [],
    }),
  );
}

/** A text's letters as triangles. Equal texts share them, and so are drawn in one call. */
export function solidText(
  layout: Layout,
  size: number,
  lift: number,
  depth: number,
  bevel: number,
): Geometry {
  const { lines, style } = layout;
  checkLimit(
    'characters to extrude',
    lines.reduce((sum, { text }) => sum + text.length, 0),
    MOST_CHARACTERS,
  );
  const key = JSON.stringify([getOrAdd(styleIds, style, nextId), lines, size, lift, depth, bevel]);
  return solids.get(key, () => build(layout, size, lift, depth, bevel));
}
