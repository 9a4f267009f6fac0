import { mat4, vec3 } from 'gl-matrix';
import { clamp, DEGREE } from '../../support/numbers.js';
import { CONVEX_SHAPES, flatAxis } from '../geometry/index.js';
import { batchOf, worldSphere, type MeshObject } from '../mesh/index.js';
import { DEPTH_SIDE } from './glsl/shadow-pyramid.js';
import { FACE_BLEND, LARGEST_LIGHT } from './glsl/soft-shadow.js';
import type { Light } from './light.js';

/** How a light sees the meshes that cast its shadows. */
export interface ShadowCamera {
  /** One for each shadow map. */
  views: mat4[];
  projection: mat4;
  /** From world space to the light's clip space or, for a point light, to an offset from the light. */
  fromWorld: mat4;
  /** The width of a texel in world units. For a spot or point light, the width at unit distance. */
  texel: number;
}

/** The largest far / near ratio, for a light that stands among the meshes. */
const DEEPEST_RANGE = 5000;
/** How far towards the light the frustum grows to take in a roof, in multiples of the other meshes' depth. */
const HIGHEST_ROOF = 100;
const WIDEST_BEAM = Math.tan(80 * DEGREE);
/** The factor by which a vertex shader is assumed to enlarge a mesh's bounding sphere. */
const UNKNOWN_REACH = 2;

/** Leaves a rim of 8 texels free of casters. */
const MARGIN = 1 + 16 / DEPTH_SIDE;

const center = vec3.create();
const sphere = { center, radius: 0 };

/** Each mesh's bounding sphere in world space: x, y, z and radius. */
export function casterSpheres(meshes: readonly MeshObject[]): Float32Array {
  const spheres = new Float32Array(4 * meshes.length);
  for (let i = 0; i < meshes.length; i++) {
    const { center, radius } = worldSphere(meshes[i], sphere);
    for (let axis = 0; axis < 3; axis++) spheres[4 * i + axis] = center[axis];
    spheres[4 * i + 3] =
      (radius < Infinity ? radius : 1) * (batchOf(meshes[i]).isUnbounded ? UNKNOWN_REACH : 1);
  }
  return spheres;
}

/**
 * The index of the largest mesh if it cannot shadow itself (a floor, a slab or a wall), or else -1. Shadows then fall
 * only in line with the other meshes, so the shadow map need not span the floor.
 */
function findFloor(meshes: readonly MeshObject[], spheres: Float32Array): number {
  let floor = 0;
  for (let i = 1; i < meshes.length; i++) if (spheres[4 * i + 3] > spheres[4 * floor + 3]) floor = i;
  if (meshes.length < 2) return -1;
  const { isUnbounded, spec } = batchOf(meshes[floor]);
  const { shape, instanceCount } = spec.geometry;
  const isConvex =
    flatAxis(spec.geometry) >= 0 ||
    (CONVEX_SHAPES.includes(shape!) && spec.side === 'front' && !instanceCount);
  return isConvex && !isUnbounded ? floor : -1;
}

/** The spheres' AABB in a light's view space. With `spreads` (perspective), x and y are divided by depth. */
function viewBox(
  spheres: Float32Array,
  skipped: number,
  view: mat4,
  spreads: boolean,
): { min: vec3; max: vec3 } {
  const min = vec3.fromValues(Infinity, Infinity, Infinity);
  const max = vec3.negate(vec3.create(), min);
  for (let at = 0; at < spheres.length; at += 4) {
    if (at === 4 * skipped) continue;
    const radius = spheres[at + 3];
    vec3.transformMat4(center, vec3.set(center, spheres[at], spheres[at + 1], spheres[at + 2]), view);
    const nearest = Math.max(-center[2] - radius, 1e-9);
    const farthest = Math.max(-center[2] + radius, 1e-9);
    for (let axis = 0; axis < 3; axis++) {
      let low = center[axis] - radius;
      let high = center[axis] + radius;
      if (spreads && axis < 2) {
        low /= low < 0 ? nearest : farthest;
        high /= high > 0 ? nearest : farthest;
      }
      if (low < min[axis]) min[axis] = low;
      if (high > max[axis]) max[axis] = high;
    }
  }
  return min[2] < max[2] ? { min, max } : { min: vec3.set(min, -1, -1, -2), max: vec3.set(max, 1, 1, -1) };
}

const lookFrom = (eye: vec3, forward: vec3, up: vec3): mat4 =>
  mat4.translate(
    mat4.create(),
    mat4.lookAt(mat4.create(), [0, 0, 0], forward, up),
    vec3.negate(vec3.create(), eye),
  );

/** Six views in the order, and with the axes, that the shader's `cubeShadow` expects. */
function cubeCamera({ position, node }: Light, spheres: Float32Array, floor: number): ShadowCamera {
  // The faces overlap, so that a penumbra is whole where one fades into the next.
  const margin = MARGIN / FACE_BLEND + 2 * LARGEST_LIGHT * node.softness;
  const fromWorld = mat4.fromTranslation(mat4.create(), vec3.negate(vec3.create(), position));
  const { min, max } = viewBox(spheres, floor, fromWorld, false);
  const far = 1.01 * Math.max(...max, ...vec3.negate(min, min));
  const unit = (axis: number, sign = 1): vec3 => [0, 1, 2].map((other) => (other === axis % 3 ? sign : 0));
  return {
    views: [0, 1, 2].flatMap((axis) =>
      [1, -1].map((sign) => lookFrom(position, unit(axis, sign), unit(axis + 2))),
    ),
    projection: mat4.perspective(mat4.create(), 2 * Math.atan(margin), 1, far / DEEPEST_RANGE, far),
    fromWorld,
    texel: (2 * margin) / DEPTH_SIDE,
  };
}

/** Fits a light's shadow maps tightly around the meshes. */
export function fitCamera(
  light: Light,
  meshes: readonly MeshObject[],
  spheres: Float32Array,
  hasGround: boolean,
): ShadowCamera {
  const floor = hasGround ? -1 : findFloor(meshes, spheres);
  if (light.type === 'point') return cubeCamera(light, spheres, floor);
  const isSpot = light.type === 'spot';
  const forward = vec3.negate(vec3.create(), light.direction);
  const view = lookFrom(
    isSpot ? light.position : [0, 0, 0],
    forward,
    Math.abs(forward[1]) < 0.99 ? [0, 1, 0] : [0, 0, 1],
  );
  const { min, max } = viewBox(spheres, floor, view, isSpot);
  // The floor may really be a roof, so the near plane moves towards the light to take it in.
  const { max: whole } = viewBox(spheres.subarray(4 * floor, 4 * floor + 4), -1, view, false);
  if (floor >= 0) max[2] = Math.max(max[2], Math.min(whole[2], max[2] + HIGHEST_ROOF * (max[2] - min[2])));
  const widest = isSpot ? Math.min(Math.tan(light.node.angle * DEGREE), WIDEST_BEAM) : Infinity;
  const [left, right, bottom, top] = [min[0], max[0], min[1], max[1]].map((edge) =>
    clamp(edge, -widest, widest),
  );
  const half = (MARGIN * Math.max(right - left, top - bottom, 1e-6)) / 2;
  const edges = [
    (left + right) / 2 - half,
    (left + right) / 2 + half,
    (bottom + top) / 2 - half,
    (bottom + top) / 2 + half,
  ];
  const far = isSpot ? Math.max(-min[2], 1e-6) : -min[2];
  const near = isSpot ? clamp(-max[2], far / DEEPEST_RANGE, far / 2) : -max[2];
  const [a, b, c, d] = edges.map((edge) => edge * (isSpot ? near : 1));
  const projection = (isSpot ? mat4.frustum : mat4.ortho)(mat4.create(), a, b, c, d, near, far);
  return {
    views: [view],
    projection,
    fromWorld: mat4.multiply(mat4.create(), projection, view),
    texel: (2 * half) / DEPTH_SIDE,
  };
}
