import { vec3 } from 'gl-matrix';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import { INSTANCE_FLOATS } from '../../values/instance-layout.js';
import type { Vector3 } from '../../values/parsers.js';
import { measuredFrom } from '../geometry/index.js';
import type { SpatialObject } from '../mesh/index.js';
import type { LightLayout } from './glsl/lights.js';
import type { LightNode } from './light-node.js';

const ORIGIN = [0, 0, 0] as const;
const ABOVE_AND_IN_FRONT = [1, 2, 1.5] as const;

/** In doubles, since the two points that give a direction may both be far from what the camera sees. */
const [from, to] = [new Float64Array(3), new Float64Array(3)];

/** Transforms a point to world space from a node's local space, in which its children's positions are given. */
function toWorld(out: vec3, given: Vector3, { table, worldSlot, anchor }: SpatialObject): vec3 {
  const point = measuredFrom(anchor, given);
  const { floats } = table;
  for (let axis = 0, row = worldSlot * INSTANCE_FLOATS; axis < 3; axis++, row += 4) {
    out[axis] =
      floats[row] * point[0] + floats[row + 1] * point[1] + floats[row + 2] * point[2] + floats[row + 3];
  }
  return out;
}

/** One light of a rig, and where it is in the world. */
export class Light implements LightLayout {
  readonly type: LightLayout['type'];
  shadowLayer?: number;
  readonly position = vec3.create();
  /** The unit vector from the target to the light. */
  readonly direction = vec3.create();
  /** For a model's light, how much the page has scaled the model, which should be lit the same at any size. */
  stretch = 1;
  /** The fraction of the light's intensity that is used. */
  share = 1;

  constructor(readonly object: RenderObject<LightNode>) {
    const { type, panorama } = object.node;
    this.type = type !== 'environment' ? type : panorama ? 'panorama' : 'studio';
  }

  get node(): LightNode {
    return this.object.node;
  }

  /** How many shadow maps the light needs. */
  get shadowLayers(): number {
    const { type } = this;
    return !this.node.shadows ? 0 : type === 'point' ? 6 : Number(type === 'directional' || type === 'spot');
  }

  locate(): void {
    const { node, position, direction } = this;
    const parent = this.object.parent as SpatialObject;
    toWorld(from, node.position ?? (this.type === 'point' ? ORIGIN : ABOVE_AND_IN_FRONT), parent);
    vec3.subtract(direction, from, toWorld(to, node.target, parent));
    vec3.copy(position, from);
    const length = vec3.length(direction);
    // A file's light has its target one unit away.
    if (node.isFromFile && (this.type === 'point' || this.type === 'spot')) this.stretch = length;
    if (length) vec3.normalize(direction, direction);
    else vec3.set(direction, 0, 1, 0);
  }
}
