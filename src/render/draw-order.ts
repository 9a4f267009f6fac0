import type { MeshPlacement } from '../scene/placement.js';
import { getOrAdd } from '../support/collections.js';
import { Lazy } from '../support/lazy.js';
import { batchOf, type Batch } from './batch.js';
import { CoplanarMeshes, staysFlat } from './coplanar.js';
import { BACKDROP, blendedState, DEPTH_PREPASS, OPAQUE, runsOf, TIED, type Run } from './draw-runs.js';
import type { BlendedOrder } from './transparency/blended-order.js';
import type { View } from './view.js';

export const TRANSPARENCY = new Lazy('transparency', () => import('./transparency/index.js'));

export interface DrawOrder {
  /** Drawn first, one after another. */
  direct: Run[];
  /** Drawn over those, from far to near. */
  blended: BlendedOrder | undefined;
  /** The runs of both. */
  runs: Run[];
  /** Whether moving a mesh, or the camera, can change it. */
  followsMeshes: boolean;
  followsCamera: boolean;
}

const isPlaced = (batch: Batch | undefined): boolean => !!batch?.isDrawable && !batch.surface.isScreen;

/** Whether the order of blending can matter. It cannot for one flat mesh that comes after all the others. */
export function needsSorting(meshes: readonly MeshPlacement[]): boolean {
  const first = meshes.find((mesh) => batchOf(mesh)?.blends(mesh) && isPlaced(batchOf(mesh)));
  if (!first) return false;
  const { spec, refracts } = batchOf(first);
  const isLast = first === meshes.findLast((mesh) => isPlaced(batchOf(mesh)));
  return !isLast || refracts || !!spec.geometry.thin || !staysFlat(batchOf(first));
}

/** Sorts by a small whole number, and keeps the order of equals. */
function sortedBy(meshes: readonly MeshPlacement[], keyOf: (mesh: MeshPlacement) => number): MeshPlacement[] {
  const groups = new Map<number, MeshPlacement[]>();
  let [lastKey, group] = [-1, [] as MeshPlacement[]];
  for (const mesh of meshes) {
    const key = keyOf(mesh);
    if (key !== lastKey) group = getOrAdd(groups, (lastKey = key), () => []);
    group.push(mesh);
  }
  return groups.size === 1 ? group : [...groups].sort(([a], [b]) => a - b).flatMap(([, equals]) => equals);
}

/** Backdrops, then what is opaque, then what blends. At equal depth, what is later in the document shows. */
export function orderDraws(meshes: readonly MeshPlacement[], view: View, hasCamera: boolean): DrawOrder {
  const backdrops: MeshPlacement[] = [];
  const placed: MeshPlacement[] = [];
  const batches = new Set<Batch>();
  let batch: Batch | undefined;
  let list: MeshPlacement[] | undefined;
  for (const mesh of meshes) {
    if (mesh.batch !== batch) {
      list = isPlaced((batch = batchOf(mesh))) ? placed : batch?.isDrawable ? backdrops : undefined;
      if (list === placed) batches.add(batch);
    }
    list?.push(mesh);
  }

  const coplanar = new CoplanarMeshes(placed, [...batches], view, hasCamera);
  const opaque: MeshPlacement[] = [];
  const translucent: MeshPlacement[] = [];
  for (const mesh of placed)
    (batchOf(mesh).blends(mesh) || coplanar.of(mesh).liesOnBlended ? translucent : opaque).push(mesh);

  // Coplanar meshes would fight over the depth buffer. So all their depths are written first, and then each is
  // painted wherever it is within rounding of the nearest.
  const isTolerant = (mesh: MeshPlacement): boolean => coplanar.of(mesh).needsTolerance;
  const inTurn = sortedBy(opaque, (mesh) => 2 * coplanar.of(mesh).turn + +isTolerant(mesh));
  const opaqueRuns = runsOf(inTurn, (mesh) => (isTolerant(mesh) ? TIED : OPAQUE));
  const tied = opaqueRuns.flatMap(({ state, meshes }) => (state === TIED ? meshes : []));
  const blended = needsSorting(translucent)
    ? TRANSPARENCY.module?.orderBlended(translucent, coplanar, view)
    : undefined;
  const direct = [
    ...runsOf(backdrops, () => BACKDROP),
    ...runsOf(
      sortedBy(tied, (mesh) => coplanar.usualTurn(mesh)),
      () => DEPTH_PREPASS,
    ),
    ...opaqueRuns,
    ...(blended?.solids ?? runsOf(translucent, (mesh) => blendedState(mesh, isTolerant(mesh)))),
  ];
  return {
    direct,
    blended,
    runs: blended ? [...direct, ...blended.peeled, ...blended.sorted] : direct,
    followsMeshes: !!blended || coplanar.followsMeshes,
    followsCamera: !!blended || coplanar.followsCamera,
  };
}
