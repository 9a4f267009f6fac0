// A pose is computed in 32-bit floats, so the large translations of a georeferenced file must be cancelled first.
// A separate chunk, loaded only for such files.

import { mat4, quat, vec3 } from 'gl-matrix';
import type { Vector3 } from '../../../../values/parsers.js';
import { farOrigin, measuredFrom, typicalPlace } from '../../../geometry/index.js';
import type { ModelChannel, ModelClip, ModelNode } from '../../model.js';

const ORIGIN: Vector3 = [0, 0, 0];
/** Keeps the origin just off every node, since a `Part` does not pivot about a node that is exactly at the origin. */
const NUDGE = 1 + 2 ** -30;

const transformed = (point: Vector3, by: mat4): Vector3 =>
  vec3.transformMat4([0, 0, 0], point, by) as unknown as Vector3;

const localMatrix = ({ matrix, rotation, translation, scale }: ModelNode): mat4 =>
  matrix
    ? Array.from(matrix)
    : mat4.fromRotationTranslationScale([], quat.normalize([], rotation), translation, scale);

function moveChannel(channel: ModelChannel, anchor: Vector3): void {
  // A spline's tangents are not positions, so they are not shifted.
  const isPlace = (at: number): boolean =>
    channel.interpolation !== 'CUBICSPLINE' || Math.floor(at / 3) % 3 === 1;
  channel.values = channel.values.map((x, at) => (isPlace(at) ? x - anchor[at % 3] : x));
}

/** Makes the nodes' translations relative to a point among the meshes, and returns that point. */
export function recenterNodes(nodes: readonly ModelNode[], clips: readonly ModelClip[]): Vector3 | undefined {
  const worlds: mat4[] = [];
  for (const node of nodes) {
    const local = localMatrix(node);
    worlds.push(node.parent < 0 ? local : mat4.multiply(local, worlds[node.parent], local));
  }
  const [center, spread] = typicalPlace(
    nodes.flatMap(({ mesh, skin }, index) =>
      mesh ? transformed(ORIGIN, worlds[skin?.joints[0] ?? index]) : [],
    ),
  );
  const size = Math.max(spread, 4);
  const origin = farOrigin(vec3.scale([], center, NUDGE) as unknown as Vector3, size);

  const channels = clips.flatMap((clip) => clip.channels).filter(({ path }) => path !== 'property');
  const pinned = new Set([
    ...channels.map(({ node }) => node),
    ...nodes.flatMap(({ skin }) => skin?.joints ?? []),
  ]);
  /** For each node, the point of its own space that its children are now measured from. */
  const anchors: (Vector3 | undefined)[] = [];
  const parentAnchor = ({ parent }: ModelNode): Vector3 | undefined =>
    parent < 0 ? origin : anchors[parent];
  nodes.forEach((node, index) => {
    const local = localMatrix(node);
    let offset = measuredFrom(parentAnchor(node), transformed(ORIGIN, local));
    const stretch = node.parent < 0 ? 1 : vec3.length(worlds[node.parent]);
    // A node that only groups others can pass a large offset down to its children, to cancel against theirs.
    const isFree = !node.mesh && !node.light && !node.camera && !pinned.has(index);
    const inverse = isFree && farOrigin(offset, size / stretch) && mat4.invert([], local);
    if (inverse) [anchors[index], offset] = [transformed(parentAnchor(node) ?? ORIGIN, inverse), ORIGIN];
    if (node.matrix) node.matrix = [...Array.from(local).slice(0, 12), ...offset, 1];
    else node.translation = offset;
  });
  for (const channel of channels) {
    const anchor = channel.path === 'translation' && parentAnchor(nodes[channel.node]);
    if (anchor) moveChannel(channel, anchor);
  }
  return origin;
}
