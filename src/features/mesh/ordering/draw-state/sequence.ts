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

/** The order of a layer that has meshes with tests. Its `direct` is the backdrops, and its `blended` is the last run's. */
export interface Sequence extends DrawOrder {
  /** What comes before `blended`, and what comes after. */
  early: Step[];
  late: Step[];
}

/** Whether a mesh is there for a light as it is for the eye: it is no mask, no overlay, and not shown only in part. */
const isOrdinary = (tests: FragmentTests): boolean =>
  paints(tests) && tests.depthTest.startsWith('less') && (tests.stencil?.test ?? 'always') === 'always';

function testedStep(meshes: readonly MeshObject[], states: Map<string, DrawState>): Step {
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

/** Cuts a layer's meshes into steps at each mesh that has tests. A layer with no such mesh has no sequence. */
export function sequenceOf({ meshes, layer }: MeshList, view: View): Sequence | undefined {
  if (!meshes.some(hasDrawState)) return undefined;
  const backdrops: MeshObject[] = [];
  const runs: { isPlain: boolean; meshes: MeshObject[] }[] = [];
  for (const mesh of meshes) {
    if (!mesh.batch || !batchOf(mesh).isDrawable) continue;
    const isPlain = !testsOf(mesh);
    if (isPlain && batchOf(mesh).spec.geometry.shape === 'screen') backdrops.push(mesh);
    else if (runs.at(-1)?.isPlain === isPlain) runs.at(-1)!.meshes.push(mesh);
    else runs.push({ isPlain, meshes: [mesh] });
  }
  const states = new Map<string, DrawState>();
  const steps: (Step & Partial<DrawOrder>)[] = runs.map((run) =>
    run.isPlain ? orderDraws({ meshes: run.meshes, layer }, view) : testedStep(run.meshes, states),
  );
  const { direct } = orderDraws({ meshes: backdrops, layer }, view);
  // The ground, and an add-on's pass, can then come between the last run's opaque and blended meshes.
  const cut = runs.findLastIndex(({ isPlain }) => isPlain) + 1 || runs.length;
  return {
    direct,
    early: steps.slice(0, cut).map((step, index) => (index < cut - 1 ? step : { direct: step.direct })),
    blended: steps[cut - 1]?.blended,
    late: steps.slice(cut),
    calls: direct.concat(steps.flatMap((step) => step.calls ?? step.direct)),
    isUpsetByMoves: () => steps.some((step) => step.isUpsetByMoves?.()),
    followsCamera: steps.some((step) => step.followsCamera),
  };
}
