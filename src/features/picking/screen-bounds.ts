import { mat4, vec4 } from 'gl-matrix';
import { readPoints } from '../geometry/index.js';
import { worldMatrix, type MeshNode, type SpatialObject } from '../mesh/index.js';
import type { Sight } from './ray-cast.js';

/** CSS pixels from the top left of the canvas. */
export interface ScreenBounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Up to this many vertices are projected one by one, which fits a round shape closely. Past that, the AABB is. */
const MOST_VERTICES = 3000;

const matrix = mat4.create();
const clip = vec4.create();

function outlineOf({ geometry, node }: SpatialObject, isRough: boolean): ArrayLike<number> {
  const { bounds, roles, vertexCount } = geometry?.thin ?? geometry ?? {};
  if (!bounds) return [];
  if (!isRough && !roles!.offset && vertexCount! <= MOST_VERTICES)
    return readPoints(((node as MeshNode).file?.posedGeometry()?.roles ?? roles!).position!);
  return Array.from({ length: 24 }, (_, i) => (((i / 3) >> (i % 3)) & 1 ? bounds.max : bounds.min)[i % 3]);
}

/** The rectangle around a mesh and its descendants. `left` exceeds `right` if nothing is in front of the eye. */
export function screenBounds(
  { viewProjection, width, height }: Sight,
  mesh: SpatialObject,
  isRough: boolean,
): ScreenBounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const include = (object: SpatialObject): void => {
    if (object.geometry?.shape === 'screen') mat4.identity(matrix);
    else mat4.multiply(matrix, viewProjection, worldMatrix(matrix, object));
    const points = outlineOf(object, isRough);
    for (let i = 0; i < points.length; i += 3) {
      vec4.transformMat4(clip, vec4.set(clip, points[i], points[i + 1], points[i + 2], 1), matrix);
      if (!(clip[3] > 0)) continue;
      const x = ((1 + clip[0] / clip[3]) * width) / 2;
      const y = ((1 - clip[1] / clip[3]) * height) / 2;
      if (x < bounds.left) bounds.left = x;
      if (x > bounds.right) bounds.right = x;
      if (y < bounds.top) bounds.top = y;
      if (y > bounds.bottom) bounds.bottom = y;
    }
    object.children.forEach(include);
  };
  include(mesh);
  return bounds;
}
