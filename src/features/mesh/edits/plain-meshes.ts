import type { GlElement } from '../../../kernel/element/gl-element.js';
import type { Scene } from '../../../kernel/graph/scene.js';
import { registry } from '../../../kernel/registry.js';
import { hasDrawState } from '../draw-state-attributes.js';
import type { MeshNode } from '../mesh-node.js';
import { MOST_COMPARED } from '../ordering/draw-order.js';
import type { Space } from '../space/space.js';
import type { SpatialObject } from '../space/spatial-object.js';

/** The elements whose nodes have just the contents that the page gives them. */
const CONTAINERS = ['gl-canvas', 'gl-group', 'gl-mesh'];

/** An add-on that serves every mesh gets its list of them from a walk. */
const areMeshesServed = (): boolean =>
  ['passes', 'controllers'].some((kind) =>
    registry<{ tag?: string }>(kind).ask(({ tag }) => tag === 'gl-mesh'),
  );

/** Whether an element is a mesh that nothing but its own batch has to hear of. */
export function isPlainMesh(element: Element): boolean {
  const node = (element as GlElement).node as MeshNode | undefined;
  return (
    element.localName === 'gl-mesh' &&
    !!node &&
    !(element.firstElementChild || node.children.length || node.resources.length) &&
    !(node.readiness || node.label || node.propertyUniforms || hasDrawState({ node })) &&
    !areMeshesServed()
  );
}

/** The render object that a container's meshes hang from, if it draws some, in one scene, among a crowd. */
export function crowdedParent({ localName, isConnected, node }: GlElement): SpatialObject | undefined {
  const object = node.renderObject;
  const space = object?.layer?.space as Space | undefined;
  if (!space || object!.next || (object!.scene as Scene).needsWalk) return undefined;
  if (!isConnected || !CONTAINERS.includes(localName) || space.meshes.length <= MOST_COMPARED)
    return undefined;
  const parent = space.objectOf(node)!;
  return parent.children.length ? parent : undefined;
}
