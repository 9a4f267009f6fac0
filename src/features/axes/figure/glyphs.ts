// Axes stretch what they hold, but a marker or a text should keep its shape. A glyph gets a matrix that undoes the
// stretch about its own centre. The offsets of its instances are stretched in the geometry instead, so that drawing,
// picking and bounds need know nothing of this.

import { quat, vec3 } from 'gl-matrix';
import type { Stream } from '../../../gpu/vertex-stream.js';
import { Change } from '../../../kernel/graph/node.js';
import { getOrAdd, sameItems } from '../../../support/collections.js';
import { Data } from '../../../values/data.js';
import type { Vector3 } from '../../../values/parsers.js';
import {
  measureBounds,
  MeshGeometry,
  plainStream,
  readFloats,
  readPoints,
  recentered,
  type Bounds,
  type Geometry,
  type TableStream,
} from '../../geometry/index.js';
import { GlyphSet } from '../../glyphs/index.js';
import { markExtentStale, spaceOf, type MeshObject, type SpatialNode } from '../../mesh/index.js';
import {
  inverted,
  localMatrix,
  product,
  scaling,
  toRows,
  withoutTranslation,
  type Matrix,
} from './matrices.js';

/** Boxes, cylinders and planes are left out: as bars and cells, their sides stand for values. */
const MARKERS = ['sphere', 'cone', 'arrow', 'torus', 'capsule', 'ring', 'circle'];

const ZERO: Vector3 = [0, 0, 0];
const AT_ORIGIN: Bounds = { min: ZERO, max: ZERO, center: ZERO, radius: 0 };

export interface Glyph {
  readonly mesh: MeshObject;
  readonly parentToData: Matrix;
  /** For a mesh with instances: its geometry before any stretch, with offsets that are measured from `origin`. */
  readonly instanced: Geometry | undefined;
  readonly origin: Vector3 | undefined;
  /** Around the centres of its instances, in its own space. */
  readonly centers: Bounds | undefined;
  /** How far it reaches from a centre, in the data's units if no axis were stretched. */
  readonly radius: number;
}

interface Stretched {
  source: Geometry;
  by: Matrix;
}

const glyphMatrices = new WeakSet<object>();
/** By the geometry that was made. */
const stretchedGeometries = new WeakMap<Geometry, Stretched>();
const instanceBounds = new WeakMap<Geometry, { centers: Bounds | undefined; reach: number }>();

export const hasGlyphMatrix = ({ matrix }: SpatialNode): boolean => glyphMatrices.has(matrix!);

const isText = (node: SpatialNode): boolean => 'billboard' in node;
const isBillboard = (node: SpatialNode): boolean => !!(node as { billboard?: boolean }).billboard;
const reachOf = ({ center, radius }: Bounds): number => Math.hypot(...center) + radius;

function measureInstances(geometry: Geometry): { centers: Bounds | undefined; reach: number } {
  const centers = measureBounds(geometry.roles.offset!);
  const { bounds } = geometry;
  // What the bounds have beyond the centres is the shapes, at whatever size and turn each instance has.
  const overhangs = ZERO.flatMap((_, axis) =>
    bounds && centers ? [bounds.max[axis] - centers.max[axis], centers.min[axis] - bounds.min[axis]] : 0,
  );
  return { centers, reach: Math.max(...overhangs) };
}

export function glyphOf(mesh: MeshObject, parentToData: Matrix): Glyph | undefined {
  const { node, geometry, children, material } = mesh;
  const [x, y, z] = node.scale.map(Math.abs);
  const { shape, streams, thin } = geometry!;
  // An ellipsoid's three sizes are in the data's units.
  const isEven =
    x === y &&
    y === z &&
    !(shape === 'sphere' && streams.some(({ name, size }) => name === 'scale' && size > 1));
  const isMarker = MARKERS.includes(shape!) && isEven && !thin;
  if (!isText(node) && (!isMarker || children.length || material?.code?.vertex)) return undefined;
  const size = x * Math.hypot(...parentToData.slice(0, 3));
  if (!geometry!.roles.offset?.perInstance) {
    const radius = isText(node) ? 0 : size * reachOf(geometry!.bounds ?? AT_ORIGIN);
    return { mesh, parentToData, instanced: undefined, origin: undefined, centers: AT_ORIGIN, radius };
  }
  const { original } = recentered(geometry!, true);
  const { geometry: instanced, origin } = recentered(
    stretchedGeometries.get(original)?.source ?? original,
    true,
  );
  const { centers, reach } = getOrAdd(instanceBounds, instanced, () => measureInstances(instanced));
  return { mesh, parentToData, instanced, origin, centers, radius: size * reach };
}

function stretchOffsets(stream: TableStream, by: Matrix): TableStream {
  const given = readPoints(stream);
  const offsets = new Float32Array(given.length);
  for (let at = 0; at < given.length; at += 3)
    for (let axis = 0; axis < 3; axis++)
      offsets[at + axis] = by[axis] * given[at] + by[4 + axis] * given[at + 1] + by[8 + axis] * given[at + 2];
  return { ...plainStream(stream.name, new Data(offsets), 3), perInstance: true, rowAt: stream.rowAt };
}

/** Turns each instance so that its y axis, along which an arrow points, is still a tangent of the stretched data. */
function turnInstances(stream: Stream, by: Matrix): Stream & Pick<Geometry, 'glyphs'> {
  const matrices = readFloats(stream).slice();
  const [from, to, turn] = [3, 3, 4].map((length) => new Float64Array(length));
  for (let at = 0; at < matrices.length; at += 9) {
    vec3.normalize(from, vec3.set(from, matrices[at + 3], matrices[at + 4], matrices[at + 5]));
    if (!vec3.length(from)) continue;
    quat.rotationTo(turn, from, vec3.normalize(to, vec3.transformMat4(to, from, by)));
    for (let column = at; column < at + 9; column += 3) {
      vec3.set(to, matrices[column], matrices[column + 1], matrices[column + 2]);
      matrices.set(vec3.transformQuat(to, to, turn), column);
    }
  }
  return { ...stream, data: new Data(matrices), glyphs: new GlyphSet(matrices) };
}

function stretchInstances(mesh: MeshObject, source: Geometry, by: Matrix): void {
  const { original } = recentered(source, true);
  const present = stretchedGeometries.get(recentered(mesh.geometry!, true).original);
  if (
    present?.source === original &&
    present.by.every((part, i) => Math.abs(part - by[i]) <= 1e-9 * Math.abs(part) + 1e-15)
  )
    return;
  const streams = source.streams.map((stream) =>
    stream === source.roles.offset
      ? stretchOffsets(stream, by)
      : 'glyphs' in stream
        ? turnInstances(stream, by)
        : stream,
  );
  setGeometry(mesh, new MeshGeometry({ ...source, streams }));
  stretchedGeometries.set(mesh.geometry!, { source: original, by });
}

function setGeometry(mesh: MeshObject, geometry: Geometry): void {
  mesh.geometry = geometry;
  mesh.rebatch();
  markExtentStale(mesh);
}

/** Undoes the axes' stretch for one glyph. `signedUnits` is how much of each axis makes a mean unit in the picture. */
export function shapeGlyph(
  { mesh, parentToData, instanced, origin }: Glyph,
  signedUnits: readonly number[],
): void {
  const { node } = mesh;
  // An axis that runs downwards turns an arrow round, but must not mirror a text.
  const units = isText(node) ? signedUnits : signedUnits.map(Math.abs);
  const growth = Math.max(...units.map(Math.abs));
  mesh.adjustSphere = (spheres, at) => (spheres[at + 3] *= growth);
  markExtentStale(mesh);
  // A billboard undoes its parents' stretch as it turns.
  if (isBillboard(node)) return;
  const written = localMatrix(node, true);
  const toData = withoutTranslation(product(parentToData, written));
  const unstretch = product(inverted(toData), scaling(units), toData);
  const rows = toRows(product(written, scaling([1, 1, 1], origin), unstretch));
  if (instanced) stretchInstances(mesh, instanced, inverted(unstretch));
  if (!node.matrix || !sameItems(rows, node.matrix)) {
    glyphMatrices.add((node.matrix = rows));
    spaceOf(mesh.layer!).apply(mesh, Change.Transform);
  }
  // The scene takes a node's mirroring from its `scale`.
  const flips = [...units, ...node.scale].filter((factor) => factor < 0).length % 2 === 1;
  if (flips === mesh.flips) return;
  Object.assign(mesh, { flips, isMirrored: !mesh.isMirrored }).rebatch();
}

/** Gives a mesh that is no longer a glyph its own matrix and geometry back. */
export function releaseGlyph(mesh: MeshObject): void {
  const { node } = mesh;
  mesh.adjustSphere = undefined;
  if (hasGlyphMatrix(node)) node.matrix = undefined;
  node.markDirty(Change.Transform | Change.Shape);
}
