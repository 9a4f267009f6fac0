import type { Side } from '../../gpu/state.js';
import type { Geometry } from '../../kernel/graph/geometry.js';
import { unreadyNodes } from '../../kernel/graph/node.js';
import type { MeshNode, MeshObject } from './mesh-node.js';

/** The geometry that a mesh is drawn with, if it is drawn at all. */
export function drawnGeometry({ material, geometry: wanted }: MeshObject): Geometry | undefined {
  // Only our own vertex stage knows how to give lines a width.
  const geometry = (material?.code?.vertex && wanted?.thin) || wanted;
  if (!geometry?.vertexCount || geometry.indices?.array.length === 0 || geometry.instanceCount === 0)
    return undefined;
  // A shader whose text is there, and only waits for the part that reads it, does not keep a mesh from being picked.
  return !material || (material.shader && !material.code && !unreadyNodes.has(material.shader))
    ? undefined
    : geometry;
}

export function drawnSide({ side }: MeshNode, { shape, isTriangles, isClosed }: Geometry): Side {
  return shape === 'screen' || !isTriangles ? 'both' : (side ?? (isClosed ? 'front' : 'both'));
}
