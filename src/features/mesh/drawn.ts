import type { Side } from '../../gpu/state.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { Geometry } from '../geometry/index.js';
import type { MeshNode, MeshObject } from './mesh-node.js';

/** The geometry that a mesh is drawn with, if it is drawn at all. */
export function drawnGeometry({ material, geometry: wanted }: MeshObject): Geometry | undefined {
  // Only the built-in vertex shader can give lines a width.
  const geometry = (material?.code?.vertex && wanted?.thin) || wanted;
  if (!geometry?.vertexCount || geometry.indices?.array.length === 0 || geometry.instanceCount === 0)
    return undefined;
  // A mesh can still be picked while its shader has its text and only waits for the shader chunk.
  return !material || (material.shader && !material.code && material.shader.readiness < Readiness.Blocking)
    ? undefined
    : geometry;
}

export function drawnSide({ side }: MeshNode, { shape, isTriangles, isClosed }: Geometry): Side {
  return shape === 'screen' || !isTriangles ? 'both' : (side ?? (isClosed ? 'front' : 'both'));
}
