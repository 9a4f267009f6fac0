import { vec3 } from 'gl-matrix';
import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isGlElement } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { Change, type SceneNode } from '../../../kernel/graph/node.js';
import {
  IDENTITY_SLOT,
  measureExtent,
  NO_SLOT,
  slotToWorld,
  wrappedBy,
  type Space,
  type SpatialObject,
} from '../../mesh/index.js';
import type { CameraNode } from '../camera-node.js';

const extent = new Float32Array(4);
const world = new Float64Array(16);

/** The node that a camera's `frame` names. A page's own wrapper element stands for what it wraps. */
export function findFramed(camera: CameraNode, deps: Dependencies): SceneNode | undefined {
  const named = camera.frame && deps.element(camera.frame);
  const node = named ? (isGlElement(named) ? named : wrappedBy(named))?.node : undefined;
  if (node !== camera.framed) camera.markDirty(Change.Redraw);
  if (!named || node?.isSpatial) return node;
  const wanted = 'a <gl-mesh>, <gl-group>, <gl-model> or <gl-part>';
  throw new Diagnostic(
    'wrong-reference',
    `frame="#${camera.frame}" names a <${named.localName}>; expected ${wanted}.`,
  );
}

/** Writes the centre of an object's bounding sphere in world space, and returns its radius: not above 0 if it is empty. */
export function sphereOf(center: vec3, object: SpatialObject, space: Space): number {
  measureExtent(extent, space.root);
  const { table, slot, parent } = object;
  const [x, y, z, radius] = table.spheres.subarray(4 * slot);
  if (!(radius > 0)) return 0;
  slotToWorld(world, table, parent!.slot === NO_SLOT ? IDENTITY_SLOT : parent!.slot);
  vec3.transformMat4(center, [x, y, z], world);
  return radius * Math.max(...[0, 4, 8].map((at) => Math.hypot(world[at], world[at + 1], world[at + 2])));
}
