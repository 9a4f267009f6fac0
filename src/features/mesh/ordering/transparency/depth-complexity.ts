import { CONVEX_SHAPES, planarFaces } from '../../../geometry/index.js';
import { batchOf, type Batch } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';

/** The most layers that are peeled. Whatever lies deeper at a pixel is blended in the order of its meshes. */
export const MOST_LAYERS = 16;
/** An author's shader whose alpha cannot be told from its text is most often opaque. */
const LAYERS_OF_UNKNOWN_ALPHA = 6;
/** Points and lines come in great numbers, and each covers little. */
const LAYERS_OF_POINTS_AND_LINES = 2;

/** Whether no author's vertex shader, skin or morph target moves the batch's vertices. */
function keepsItsShape({ isUnbounded, spec: { material } }: Batch): boolean {
  return !isUnbounded && !material.deformation;
}

/** Whether the batch's geometry is closed and convex, before any vertex shader moves it. */
export function isConvex({ spec: { geometry } }: Batch): boolean {
  const { isClosed, shape, instanceCount, roles } = geometry;
  return isClosed && CONVEX_SHAPES.includes(shape!) && instanceCount === undefined && !roles.offset;
}

export function isPlanar(batch: Batch): boolean {
  return batch.staysFlat || (keepsItsShape(batch) && planarFaces(batch.spec.geometry).planeCount === 1);
}

/** Whether a mesh's own triangles blend in the right order, given that a two-sided one draws back faces first. */
export const sortsItself = (batch: Batch): boolean =>
  (isConvex(batch) && keepsItsShape(batch)) || isPlanar(batch);

/** How many of a mesh's surfaces are worth peeling: as many as a ray can cross, where that is known. */
export function layersOf(mesh: MeshObject): number {
  const batch = batchOf(mesh);
  const { geometry, side } = batch.spec;
  const { isTriangles, isClosed, indices, vertexCount, instanceCount, mode } = geometry;
  if (isPlanar(batch)) return 1;
  if (!isTriangles) return LAYERS_OF_POINTS_AND_LINES;
  const most =
    batch.program.hasUnknownAlpha && !batch.isTranslucent(mesh) ? LAYERS_OF_UNKNOWN_ALPHA : MOST_LAYERS;
  if (instanceCount !== undefined || geometry.roles.offset) return most;
  if (keepsItsShape(batch) && isClosed && (isConvex(batch) || geometry.shape === 'torus'))
    return (side === 'both' ? 2 : 1) * (isConvex(batch) ? 1 : 2);
  const corners = indices?.array.length ?? vertexCount;
  const triangles = mode === 'triangles' ? corners / 3 : corners - 2;
  return Math.min(most, triangles, keepsItsShape(batch) ? planarFaces(geometry).planeCount : most);
}
