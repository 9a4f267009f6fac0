import type { FragmentTests } from '../../../../gpu/fragment-tests.js';
import type { View } from '../../../../kernel/graph/view.js';
import { getOrAdd } from '../../../../support/collections.js';
import { batchOf, type DrawState } from '../../batching/batch.js';
import { hasDrawState } from '../../draw-state-attributes.js';
import type { MeshObject } from '../../mesh-node.js';
import { drawCallsOf, type DrawCall } from '../draw-calls.js';
import { orderDraws, type BlendedOrder, type DrawOrder, type MeshList } from '../draw-order.js';
import { blendsOnce } from '../transparency/blended-order.js';
import { paints, testsOf } from './mesh-tests.js';

/** Either meshes with tests of their own, or a run of plain meshes, which are ordered among themselves as usual. */
export interface Step {
  direct: DrawCall[];
  blended?: BlendedOrder;
}

/** What of a sequence holds wherever the meshes and the camera go. */
interface Parts {
  backdrops: MeshObject[];
  /** Runs of plain meshes, and the steps between them. */
  runs: (MeshObject[] | Step)[];
}

/** The order of a layer that has meshes with tests. Its `direct` is the backdrops, and its `blended` is the last run's. */
export interface Sequence extends DrawOrder {
  /** What comes before `blended`, and what comes after. */
  early: Step[];
  late: Step[];
  parts: Parts;
}

/** Whether a mesh is there for a light as it is for the eye: it is no mask, no overlay, and not shown only in part. */
const isOrdinary = (tests: FragmentTests): boolean =>
  paints(tests) && tests.depthTest.startsWith('less') && (tests.stencil?.test ?? 'always') === 'always';

function testedStep(meshes: readonly MeshObject[]): Step {
  const states = new Map<string, DrawState>();
  const stateOf = (mesh: MeshObject): DrawState => {
    const tests = testsOf(mesh)!;
    const batch = batchOf(mesh);
    const isScreen = batch.spec.geometry.shape === 'screen';
    const state: DrawState = {
      depth: 'write',
      blends: isScreen || batch.blends(mesh),
      fragments: 'all',
      tests,
      castsNoShadow: isScreen || !(mesh.node.castShadow ?? isOrdinary(tests)),
    };
    // Neighbours share a draw call if their states are one object.
    return getOrAdd(states, JSON.stringify(state), () => state);
  };
  return { direct: drawCallsOf(meshes, stateOf, blendsOnce) };
}

/** Cuts a layer's meshes into runs at each mesh that has tests. */
function partsOf(meshes: readonly MeshObject[]): Parts {
  const backdrops: MeshObject[] = [];
  const runs: { isPlain: boolean; meshes: MeshObject[] }[] = [];
  for (const mesh of meshes) {
    if (!mesh.batch || !batchOf(mesh).isDrawable) continue;
    const isPlain = !testsOf(mesh);
    if (isPlain && batchOf(mesh).spec.geometry.shape === 'screen') backdrops.push(mesh);
    else if (runs.at(-1)?.isPlain === isPlain) runs.at(-1)!.meshes.push(mesh);
    else runs.push({ isPlain, meshes: [mesh] });
  }
  return { backdrops, runs: runs.map((run) => (run.isPlain ? run.meshes : testedStep(run.meshes))) };
}

/** A layer in which no mesh has tests has no sequence. `old` is the last order of the same meshes. */
export function sequenceOf(
  { meshes, layer }: MeshList,
  view: View,
  old?: Partial<Sequence>,
): Sequence | undefined {
  const parts = old ? old.parts : meshes.some(hasDrawState) && partsOf(meshes);
  if (!parts) return undefined;
  const { backdrops, runs } = parts;
  const steps: (Step & Partial<DrawOrder>)[] = runs.map((run) =>
    Array.isArray(run) ? orderDraws({ meshes: run, layer }, view) : run,
  );
  const { direct } = orderDraws({ meshes: backdrops, layer }, view);
  // The ground, and an add-on's pass, can then come between the last run's opaque and blended meshes.
  const cut = runs.findLastIndex((run) => Array.isArray(run)) + 1 || runs.length;
  return {
    direct,
    early: steps.slice(0, cut).map((step, index) => (index < cut - 1 ? step : { direct: step.direct })),
    blended: steps[cut - 1]?.blended,
    late: steps.slice(cut),
    parts,
    calls: direct.concat(steps.flatMap((step) => step.calls ?? step.direct)),
    isUpsetByMoves: () => steps.some((step) => step.isUpsetByMoves?.()),
    followsCamera: steps.some((step) => step.followsCamera),
  };
}
