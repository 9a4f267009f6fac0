import { mat4, vec3 } from 'gl-matrix';
import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { measureExtent } from '../../kernel/graph/extent.js';
import { FAR, FAR_RATIO, measuredFrom } from '../../kernel/graph/far.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { translate } from '../../kernel/graph/transforms.js';
import { DEGREE } from '../../support/numbers.js';
import type { CameraNode } from './camera-node.js';
import { liesFlat } from './flatness.js';

const ORIGIN = [0, 0, 0] as const;
/** Leaves a little room around a framed scene. */
const FRAMING_MARGIN = 1.05;
/** The greatest ratio of far to near. More would waste the 24 bits of the depth buffer. */
const DEEPEST_RANGE = 2 ** 13;
/** How far a scene may reach, as a multiple of its bounding radius, when shaders place its vertices. */
const UNKNOWN_REACH = 2 ** 8;
/** The near plane leaves this much room, as a ratio, in front of something whose nearest point is not known. */
const NEARER_THAN_EXPECTED = 16;

// Fitted planes go in powers of two, so that depth values stay exact and hold still while things move.
const roundUp = (value: number): number => 2 ** Math.ceil(Math.log2(value));

const extent = new Float32Array(4);
const target = vec3.create();
const [forward, right, top] = [0, 1, 2].map(() => new Float64Array(3));
const up = vec3.create();
const scratch = vec3.create();

const isZUp = (): boolean => Math.abs(up[2]) === 1;

/** The axis that a camera with no position looks along: a horizontal one, unless the scene would then be edge-on. */
function framingAxis(layer: Layer): number {
  const front = isZUp() ? 1 : 2;
  const upright = 3 - front;
  const flat = liesFlat(layer, extent, upright, true)
    ? upright
    : liesFlat(layer, extent, 0, false)
      ? 0
      : front;
  // A line is flat along two axes, and the front view is preferred.
  return flat === front || liesFlat(layer, extent, front, false) ? front : flat;
}

/** How a layer is seen: its camera's matrices, with whatever the camera leaves open fitted to the scene. */
export class View {
  readonly view = mat4.create();
  readonly projection = mat4.create();
  readonly viewProjection = mat4.create();
  readonly eye = vec3.create();
  isOrthographic = true;

  /** `isUnbounded`: a shader moves vertices, so the scene's bounds are only a hint. */
  update(layer: Layer, aspect: number, isUnbounded: boolean): void {
    const { camera } = layer;
    const isExplicit = camera?.position && camera.near !== undefined && camera.far !== undefined;
    if (!isExplicit) measureExtent(extent, layer.root);
    const reach = extent[3] * (isUnbounded ? UNKNOWN_REACH : 1.01);
    this.isOrthographic = camera?.projection !== 'perspective';
    if (camera) {
      const distance = this.#aim(layer, camera, aspect);
      this.#project(camera, aspect, distance, reach, isUnbounded);
    } else {
      const depth = roundUp(Math.abs(extent[2]) + reach);
      mat4.identity(this.view);
      vec3.set(this.eye, 0, 0, depth);
      mat4.ortho(this.projection, -1, 1, -1, 1, -depth, depth);
    }
    mat4.multiply(this.viewProjection, this.projection, this.view);
  }

  /** Sets the eye and the view matrix, and gives the distance to the target. */
  #aim(layer: Layer, camera: CameraNode, aspect: number): number {
    const { eye } = this;
    vec3.normalize(up, camera.up);
    const { anchor, scene } = layer.root;
    const { position } = camera;
    vec3.copy(target, position || camera.target ? measuredFrom(anchor, camera.target ?? ORIGIN) : extent);
    if (position) {
      vec3.copy(eye, measuredFrom(anchor, position));
    } else {
      const radius = FRAMING_MARGIN * (extent[3] + vec3.distance(target, extent));
      const slope = Math.tan((camera.fov * DEGREE) / 2) * Math.min(aspect, 1);
      vec3.copy(eye, target);
      const axis = framingAxis(layer);
      const sign = axis === 1 && isZUp() ? -up[2] : 1;
      eye[axis] += (sign * radius) / (this.isOrthographic ? slope : Math.sin(Math.atan(slope)));
    }
    camera.steering?.steer(eye, target, up, layer);
    const distance = vec3.distance(target, eye);
    if (vec3.length(eye) > Math.min(FAR, FAR_RATIO * (distance || 1))) scene.needAnchors();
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
    mat4.identity(this.view);
    for (let axis = 0; axis < 3; axis++)
      (this.view as Float32Array).set([right[axis], top[axis], -forward[axis]], 4 * axis);
    translate(this.view, vec3.negate(scratch, eye));
    return distance || 1;
  }

  #project(camera: CameraNode, aspect: number, distance: number, reach: number, isUnbounded: boolean): void {
    const centerDepth = vec3.dot(vec3.subtract(scratch, extent, this.eye), forward);
    const sceneDepth = roundUp(Math.abs(centerDepth) + extent[3] * 1.01);
    let far = camera.far ?? Math.max(roundUp(Math.abs(centerDepth) + reach), 2 * (camera.near ?? 0));
    const nearest = (centerDepth - extent[3] * 1.01) / (isUnbounded ? NEARER_THAN_EXPECTED : 1);
    // However large the ground or the sky, what the camera looks at must not be clipped.
    const closest = Math.min(Math.min(sceneDepth, far) / DEEPEST_RANGE, distance / NEARER_THAN_EXPECTED);
    const fittedNear = this.isOrthographic
      ? -roundUp(Math.abs(centerDepth) + reach)
      : Math.min(roundUp(Math.max(nearest, closest)), far) / 2;
    let near = camera.near ?? fittedNear;
    const isWrong = near >= far || (near <= 0 && !this.isOrthographic);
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
    const fov = camera.fov * DEGREE;
    // An orthographic camera shows what a perspective one would at the distance of its target.
    const half = distance * Math.tan(fov / 2);
    if (this.isOrthographic)
      mat4.ortho(this.projection, -half * aspect, half * aspect, -half, half, near, far);
    else mat4.perspective(this.projection, fov, aspect, near, far);
  }
}
