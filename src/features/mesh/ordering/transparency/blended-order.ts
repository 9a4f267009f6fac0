import { vec3 } from 'gl-matrix';
import type { View } from '../../../../kernel/graph/view.js';
import { batchOf, type Batch, type DrawState } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';
import { spheresTouch, worldSphere, type Sphere } from '../../space/world-sphere.js';
import { DEPTH_PREPASS } from '../coplanar/coplanar.js';
import type { Coplanarity, CoplanarMeshes } from '../coplanar/ties.js';
import { areParallel, heightOfEye } from '../coplanar/world-faces.js';
import { blendedState, drawCallsOf, TIED_BLENDED } from '../draw-calls.js';
import { MOST_COMPARED, type BlendedOrder } from '../draw-order.js';
import { isConvex, isPlanar, layersOf, MOST_LAYERS, sortsItself } from './depth-complexity.js';

interface Entry extends Sphere {
  mesh: MeshObject;
  batch: Batch;
  coplanarity: Coplanarity;
  /** The larger, the farther. */
  distance: number;
  /** `sorted` is certain to be right. `crowded` is sorted too, but may be wrong where meshes touch. */
  order: 'sorted' | 'crowded' | 'peeled';
}

/** In a crowd, a mesh counts as small up to this share of the crowd's own radius. */
const SMALL = 1 / 16;

const SOLID_FRAGMENTS: DrawState = { depth: 'write', blends: false, fragments: 'solid' };
const PARTIAL_FRAGMENTS: DrawState = { depth: 'nearer', blends: true, fragments: 'partial' };
/** Tolerant, because the mesh's depth prepass may have been drawn by another program, which rounds differently. */
const OVER_OWN_DEPTH: DrawState = { depth: 'tolerant', blends: true, fragments: 'all' };

/**
 * Of two spheres that do not touch, the one with the greater power (distance² − radius²) never hides the other.
 * In an orthographic view the depth of the centre does the same.
 */
function distanceOf({ center, radius }: Sphere, { view, eye, isOrthographic }: View): number {
  if (isOrthographic) return -(view[2] * center[0] + view[6] * center[1] + view[10] * center[2]);
  return vec3.squaredDistance(center, eye) - (radius < Infinity ? radius * radius : 0);
}

/** Flat meshes in parallel planes, as in a 2D scene or a stack of slices, are ordered by their planes alone. */
function sortSheets(entries: Entry[], view: View): boolean {
  const first = entries[0].coplanarity.plane;
  const isSheet = ({ coplanarity: { plane }, batch }: Entry): boolean =>
    !!plane && areParallel(plane, first!) && isPlanar(batch) && !batch.refracts;
  if (!entries.every(isSheet)) return false;
  for (const entry of entries) {
    const { normal, point } = entry.coplanarity.plane!;
    const height = heightOfEye(view, normal, point);
    entry.distance = view.isOrthographic ? -Math.sign(height) * vec3.dot(normal, point) : Math.abs(height);
  }
  return true;
}

/** Additive blending gives the same result in any order, and so does multiplicative blending. */
function commute(entries: Entry[]): boolean {
  const { blend } = entries[0].batch.spec;
  return (
    (blend === 'add' || blend === 'multiply') && entries.every(({ batch }) => batch.spec.blend === blend)
  );
}

function chooseAmongFew(entries: Entry[]): void {
  // A refracting mesh samples a copy of the framebuffer, and each depth slice makes only one such copy.
  const hasSeveralGlasses = entries.filter(({ batch }) => batch.refracts).length > 1;
  const mayMeet = (a: Entry, b: Entry): boolean =>
    a !== b && (a.batch.isUnbounded || b.batch.isUnbounded || spheresTouch(a, b));
  for (const entry of entries) {
    const { batch, mesh } = entry;
    const isTangled =
      (!sortsItself(batch) && layersOf(mesh) > 1) ||
      (batch.refracts && hasSeveralGlasses) ||
      entries.some((other) => mayMeet(entry, other));
    if (isTangled) entry.order = 'peeled';
  }
}

/** Peeling thousands of small meshes would multiply the cost of the scene, to mend the few pixels where they touch. */
function chooseInCrowd(entries: Entry[]): void {
  const [min, max] = [Infinity, -Infinity].map((start): vec3 => [start, start, start]);
  for (const { center } of entries) {
    vec3.min(min, min, center);
    vec3.max(max, max, center);
  }
  const smallest = (SMALL * vec3.distance(min, max)) / 2;
  for (const entry of entries) {
    const { batch, radius, coplanarity } = entry;
    const isSimple = isConvex(batch) || (isPlanar(batch) && !coplanarity.isTied);
    entry.order = isSimple && radius <= smallest ? 'crowded' : 'peeled';
  }
}

function countLayers(peeled: readonly Entry[]): number {
  const planes = new Set<object>();
  let layers = 0;
  for (const { mesh, batch, coplanarity } of peeled) {
    if (coplanarity.plane && isPlanar(batch)) planes.add(coplanarity.plane);
    else layers += layersOf(mesh);
  }
  return Math.min(layers + planes.size, MOST_LAYERS);
}

/** A convex two-sided mesh that is not peeled draws its back faces, then its front faces. */
export const drawsBackFirst = (batch: Batch): boolean =>
  batch.spec.side === 'both' && batch.spec.blend === 'normal' && isConvex(batch);

/**
 * The segments of a wide line overlap at its joints, where each pixel must be blended only once. Segments that share
 * no vertices have no joints, and build up where they cross.
 */
export function blendsOnce(mesh: MeshObject): boolean {
  const { thin } = batchOf(mesh).spec.geometry;
  return !!thin && (thin.mode !== 'lines' || !!thin.indices) && batchOf(mesh).isTranslucent(mesh);
}

/** Sorts the blended meshes, and sets apart for depth peeling any that sorting whole meshes cannot get right. */
export function orderBlended(
  meshes: readonly MeshObject[],
  coplanar: CoplanarMeshes,
  view: View,
): BlendedOrder {
  const entries = meshes.map((mesh): Entry => {
    const sphere = worldSphere(mesh);
    const { center, radius } = sphere;
    const distance = distanceOf(sphere, view);
    return {
      mesh,
      batch: batchOf(mesh),
      coplanarity: coplanar.of(mesh),
      center,
      radius,
      distance,
      order: 'sorted',
    };
  });
  if (!commute(entries) && !sortSheets(entries, view))
    (entries.length > MOST_COMPARED ? chooseInCrowd : chooseAmongFew)(entries);
  entries.sort((a, b) => b.distance - a.distance || a.coplanarity.turn - b.coplanarity.turn);

  // An additive mesh is drawn slice by slice among the peeled layers, but needs no layer of its own.
  const isPeeled = ({ order, batch, coplanarity }: Entry): boolean =>
    order === 'peeled' && (batch.spec.blend !== 'add' || !!coplanarity.isTied);
  // Coplanar meshes share a depth layer, within which they are ordered by `turn`.
  const turnOf = ({ coplanarity }: Entry): number => (coplanarity.isTied ? coplanarity.turn : Infinity);
  const peeled = entries
    .filter(isPeeled)
    .sort((a, b) => turnOf(a) - turnOf(b) || (a.coplanarity.isTied ? a.mesh.order - b.mesh.order : 0));
  const sorted = peeled.length ? entries.filter((entry) => !isPeeled(entry)) : entries;

  // Where the order is uncertain, a mesh's opaque fragments write depth first, to hide whatever is behind them.
  const solids = new Map<MeshObject, DrawState>();
  const states = new Map<MeshObject, DrawState>();
  for (const { mesh, batch, order, coplanarity } of entries) {
    const { needsTolerance, isTied } = coplanarity;
    const hasSolids = !batch.isTranslucent(mesh) && !batch.refracts && (needsTolerance || order !== 'sorted');
    // Fragments at equal depth must stay in their order, so those of a flat or tied mesh are not split.
    const isSplit = hasSolids && !isTied && !isPlanar(batch);
    if (hasSolids) solids.set(mesh, isSplit ? SOLID_FRAGMENTS : DEPTH_PREPASS);
    if (needsTolerance) states.set(mesh, TIED_BLENDED);
    else if (hasSolids) states.set(mesh, isSplit ? PARTIAL_FRAGMENTS : OVER_OWN_DEPTH);
  }
  const stateOf = (mesh: MeshObject): DrawState => states.get(mesh) ?? blendedState(mesh, false);
  const meshesOf = (list: readonly Entry[]): MeshObject[] => list.map(({ mesh }) => mesh);
  return {
    solids: drawCallsOf(
      [...solids.keys()].sort((a, b) => coplanar.usualTurn(a) - coplanar.usualTurn(b)),
      (mesh) => solids.get(mesh)!,
    ),
    peeled: drawCallsOf(meshesOf(peeled), stateOf, blendsOnce),
    sorted: drawCallsOf(
      meshesOf(sorted),
      stateOf,
      (mesh) => drawsBackFirst(batchOf(mesh)) || blendsOnce(mesh),
    ),
    layers: countLayers(peeled),
  };
}
