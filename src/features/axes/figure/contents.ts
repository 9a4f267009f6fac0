import { NONE } from '../../../support/collections.js';
import {
  isFarForItsSpan,
  movedBy,
  type Bounds,
  type BufferNode,
  type ColumnInfo,
  type Geometry,
} from '../../geometry/index.js';
import { spaceOf, type MeshNode, type MeshObject, type SpatialObject } from '../../mesh/index.js';
import type { Span } from './figure.js';
import { glyphOf, hasGlyphMatrix, type Glyph } from './glyphs.js';
import { AXES, edgeOf, localMatrix, perAxis, product, transformed, type Matrix } from './matrices.js';

/** What a `<gl-axes>` holds, in the data's units. */
export interface Contents {
  readonly meshes: MeshObject[];
  /** With the span of each one's centres. */
  readonly glyphs: { glyph: Glyph; spans: Span[] }[];
  /** A glyph counts here by its centre. */
  readonly spans: Span[];
  readonly columns: (ColumnInfo | undefined)[];
}

/** The span along each axis of a box that is transformed. */
function spansOf({ min, max, center }: Bounds, origin: readonly number[] | undefined, to: Matrix): Span[] {
  const middle = transformed(movedBy(origin as Bounds['center'], center), to);
  return perAxis((axis): Span => {
    let half = 0;
    for (const own of AXES) half += (Math.abs(to[4 * own + axis]) * (max[own] - min[own])) / 2;
    return [middle[axis] - half, middle[axis] + half];
  });
}

export function widen(span: Span, [low, high]: Span): void {
  if (low < span[0]) span[0] = low;
  if (high > span[1]) span[1] = high;
}

/** The columns that place a mesh's points or instances, if a table does. */
function placingColumns(node: MeshNode, { roles }: Geometry): readonly ColumnInfo[] {
  const stream = roles.offset?.perInstance ? roles.offset : roles.position;
  for (const { table, hidden } of node.resources as readonly Partial<BufferNode>[]) {
    const columns = stream && !hidden && table?.columnsOf(stream.name);
    if (columns) return columns;
  }
  return NONE;
}

export function measureContents(root: SpatialObject): Contents {
  const spans = perAxis((): Span => [Infinity, -Infinity]);
  const contents: Contents = { meshes: [], glyphs: [], spans, columns: [] };

  const addMesh = (mesh: MeshObject, parentToData: Matrix, toData: Matrix): void => {
    const { node, geometry, anchor } = mesh;
    contents.meshes.push(mesh);
    if (!geometry || geometry.shape === 'screen' || node.isCompanion) return;
    const glyph = glyphOf(mesh, parentToData);
    const bounds = glyph ? glyph.centers : geometry.bounds;
    if (!bounds) return;
    if (!glyph && AXES.some((axis) => isFarForItsSpan(bounds, axis))) spaceOf(root.layer!).needAnchors();
    const own = spansOf(bounds, glyph ? glyph.origin : anchor, toData);
    if (glyph) contents.glyphs.push({ glyph, spans: own });
    for (const axis of AXES) widen(spans[axis], own[axis]);
    placingColumns(node, geometry.thin ?? geometry).forEach((column, from) => {
      // A mesh may be turned, so that a column runs along another axis.
      const direction = edgeOf(toData, from);
      const axis = direction.findIndex((part) => Math.abs(part) > 0.999999 * Math.hypot(...direction));
      if (axis >= 0) contents.columns[axis] ??= column;
    });
  };

  const visit = ({ children }: SpatialObject, parentToData: Matrix): void => {
    for (const object of children) {
      const { node } = object;
      // Axes inside axes fit their own contents.
      if (node.stretchesAxes) continue;
      const toData = product(parentToData, localMatrix(node, hasGlyphMatrix(node)));
      if (node.hasGeometry) addMesh(object as MeshObject, parentToData, toData);
      visit(object, toData);
    }
  };
  visit(root, product());
  return contents;
}
