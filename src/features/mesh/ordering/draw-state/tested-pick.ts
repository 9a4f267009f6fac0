import type { FragmentTests } from '../../../../gpu/fragment-tests.js';
import { afterAction, passes } from '../../../../values/draw-state.js';
import { hasDrawState } from '../../draw-state-attributes.js';
import type { MeshObject } from '../../mesh-node.js';
import type { Space } from '../../space/space.js';
import { paints, testsOf } from './mesh-tests.js';

type Accepts = (mesh: MeshObject) => boolean;

/** Two hits whose depths differ by less than this are at one depth, as they are in a 24-bit depth buffer. */
const SAME_DEPTH = 2 ** -23;

const PLAIN: FragmentTests = {
  depthTest: 'less-equal',
  writesDepth: true,
  channels: [true],
  stencil: undefined,
};
const BACKDROP: FragmentTests = { ...PLAIN, depthTest: 'always', writesDepth: false };

const known = new WeakMap<Space, { version: number; hasTests: boolean }>();

function hasTests(space: Space): boolean {
  const version = space.layer.membersVersion;
  if (known.get(space)?.version !== version)
    known.set(space, { version, hasTests: space.meshes.some(hasDrawState) });
  return known.get(space)!.hasTests;
}

/**
 * The hit that shows under a ray. Each mesh's nearest hit goes through the stencil and depth tests in the order of
 * drawing, as its fragment does. `cast` gives the nearest hit on the meshes that it is told to accept.
 */
export function pickThroughTests<Hit extends { depth: number }>(
  space: Space,
  cast: (accepts: Accepts | undefined) => Hit | undefined,
  accepts: Accepts | undefined,
): Hit | undefined {
  if (!hasTests(space)) return cast(accepts);
  const crossed: { mesh: MeshObject; tests: FragmentTests }[] = [];
  cast((mesh) => {
    crossed.push({ mesh, tests: testsOf(mesh) ?? (mesh.geometry!.shape === 'screen' ? BACKDROP : PLAIN) });
    return false;
  });
  crossed.sort((a, b) => +(b.tests === BACKDROP) - +(a.tests === BACKDROP) || a.mesh.order - b.mesh.order);

  let [depth, stencil] = [1, 0];
  let shown: Hit | undefined;
  for (const { mesh, tests } of crossed) {
    const isWanted = accepts?.(mesh) ?? true;
    // A mesh that lets events through still marks the stencil.
    const hit = isWanted || tests.stencil ? cast((other) => other === mesh) : undefined;
    if (!hit) continue;
    const rule = tests.stencil;
    const isInside = !rule || passes(rule.test, rule.reference & rule.mask, stencil & rule.mask);
    const isSeen =
      isInside &&
      passes(tests.depthTest, Math.abs(hit.depth - depth) < SAME_DEPTH ? depth : hit.depth, depth);
    if (rule)
      stencil = afterAction(rule, isSeen ? rule.pass : isInside ? rule['depth-fail'] : rule.fail, stencil);
    if (!isSeen || !isWanted) continue;
    if (tests.writesDepth) depth = hit.depth;
    if (paints(tests)) shown = hit;
  }
  return shown;
}
