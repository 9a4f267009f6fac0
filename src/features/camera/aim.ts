import { mat4, vec3 } from 'gl-matrix';
import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { View } from '../../kernel/graph/view.js';
import { registry } from '../../kernel/registry.js';
import { DEGREE } from '../../support/numbers.js';
import { FAR, FAR_RATIO, measuredFrom } from '../geometry/index.js';
import { measureExtent, powerOfTwoAbove, reachOf, translate, type Space } from '../mesh/index.js';
import type { CameraNode } from './camera-node.js';
import { liesFlat } from './flatness.js';

const ORIGIN = [0, 0, 0] as const;

/** Improves in place on the eye and target that the scene's sphere or `position` gave. `axis` is the one looked along. */
export type Placer = (camera: CameraNode, view: View, space: Space, aspect: number, axis?: number) => void;

const PLACERS = registry<Placer>('placers');

/** The greatest ratio of far to near. More would waste the 24 bits of the depth buffer. */
const DEEPEST_RANGE = 2 ** 13;
/** The near plane leaves this much room, as a ratio, in front of something whose nearest point is not known. */
const NEARER_THAN_EXPECTED = 16;

const extent = new Float32Array(4);

const [forward, right, top] = [0, 1, 2].map(() => new Float64Array(3));
const up = vec3.create();
const scratch = vec3.create();

const isZUp = (): boolean => Math.abs(up[2]) === 1;

/** The axis that a camera with no position looks along: a horizontal one, unless the scene would then be edge-on. */
function framingAxis(space: Space): number {
  const front = isZUp() ? 1 : 2;
  const upright = 3 - front;
  const flat = liesFlat(space, extent, upright, true)
    ? upright
    : liesFlat(space, extent, 0, false)
      ? 0
      : front;
  // A line is flat along two axes, and the front view is preferred.
  return flat === front || liesFlat(space, extent, front, false) ? front : flat;
}

/** How far from the centre of a sphere a camera must be to show all of it, with the margin. */
function framingDistance({ fov, margin, projection }: CameraNode, radius: number, aspect: number): number {
  const slope = Math.tan((fov * DEGREE) / 2) * Math.min(aspect, 1);
  return ((1 + margin) * radius) / (projection === 'perspective' ? Math.sin(Math.atan(slope)) : slope);
}

/** Fills in a camera's matrices, with whatever the camera leaves open fitted to the scene. */
export function aimCamera(
  camera: CameraNode,
  view: View,
  space: Space,
  aspect: number,
  isUnbounded: boolean,
): void {
  const isExplicit = camera.position && camera.near !== undefined && camera.far !== undefined;
  if (!isExplicit) measureExtent(extent, space.root);
  view.isOrthographic = camera.projection !== 'perspective';
  project(camera, view, aspect, lookAt(camera, view, space, aspect), isUnbounded);
  mat4.multiply(view.viewProjection, view.projection, view.view);
}

/** Sets the eye and the view matrix, and gives the distance to the target. */
function lookAt(camera: CameraNode, view: View, space: Space, aspect: number): number {
  const { eye, target } = view;
  vec3.normalize(up, camera.up);
  const { anchor } = space.root;
  const { position } = camera;
  vec3.copy(target, position || camera.target ? measuredFrom(anchor, camera.target ?? ORIGIN) : extent);
  let axis: number | undefined;
  if (position) {
    vec3.copy(eye, measuredFrom(anchor, position));
  } else {
    vec3.copy(eye, target);
    axis = framingAxis(space);
    const sign = axis === 1 && isZUp() ? -up[2] : 1;
    eye[axis] += sign * framingDistance(camera, extent[3] + vec3.distance(target, extent), aspect);
  }
  PLACERS.get('camera')?.(camera, view, space, aspect, axis);
  PLACERS.get('figures')?.(camera, view, space, aspect, axis);
  camera.steering?.steer(eye, target, up, space);
  const distance = vec3.distance(target, eye);
  if (vec3.length(eye) > Math.min(FAR, FAR_RATIO * (distance || 1))) space.needAnchors();
  // A camera at its own target looks down -z, as in raw WebGL.
  if (distance) vec3.normalize(forward, vec3.subtract(forward, target, eye));
  else vec3.set(forward, 0, 0, -1);
  // Looking straight along `up` leaves the roll open. From above, -z is the top of the picture.
  if (vec3.length(vec3.cross(scratch, forward, up)) < 1e-6) {
    if (Math.abs(forward[2]) < 0.9) vec3.set(up, 0, 0, forward[1] > 0 ? 1 : -1);
    else vec3.set(up, 0, 1, 0);
  }
  vec3.normalize(right, vec3.cross(right, forward, up));
  vec3.cross(top, right, forward);
  mat4.identity(view.view);
  for (let axis = 0; axis < 3; axis++) view.view.set([right[axis], top[axis], -forward[axis]], 4 * axis);
  translate(view.view, vec3.negate(scratch, eye));
  return distance || 1;
}

function project(
  camera: CameraNode,
  view: View,
  aspect: number,
  distance: number,
  isUnbounded: boolean,
): void {
  const reach = reachOf(extent[3], isUnbounded);
  const centerDepth = vec3.dot(vec3.subtract(scratch, extent, view.eye), forward);
  const sceneDepth = powerOfTwoAbove(Math.abs(centerDepth) + extent[3] * 1.01);
  let far = camera.far ?? Math.max(powerOfTwoAbove(Math.abs(centerDepth) + reach), 2 * (camera.near ?? 0));
  const nearest = (centerDepth - extent[3] * 1.01) / (isUnbounded ? NEARER_THAN_EXPECTED : 1);
  // However large the ground or the sky, what the camera looks at must not be clipped.
  const closest = Math.min(Math.min(sceneDepth, far) / DEEPEST_RANGE, distance / NEARER_THAN_EXPECTED);
  const fittedNear = view.isOrthographic
    ? -powerOfTwoAbove(Math.abs(centerDepth) + reach)
    : Math.min(powerOfTwoAbove(Math.max(nearest, closest)), far) / 2;
  let near = camera.near ?? fittedNear;
  const isWrong = near >= far || (near <= 0 && !view.isOrthographic);
  camera.owner.report(
    'planes',
    isWrong
      ? new Diagnostic(
          'invalid-value',
          `near="${near}" far="${far}": expected near to be less than far, and above 0 in perspective.`,
        )
      : undefined,
  );
  if (isWrong) [near, far] = [sceneDepth / DEEPEST_RANGE, sceneDepth];
  view.near = near;
  view.far = far;
  const fov = camera.fov * DEGREE;
  // An orthographic camera shows what a perspective one would at the distance of its target.
  const half = distance * Math.tan(fov / 2);
  if (view.isOrthographic) mat4.ortho(view.projection, -half * aspect, half * aspect, -half, half, near, far);
  else mat4.perspective(view.projection, fov, aspect, near, far);
}
