import { mat4, vec3, vec4 } from 'gl-matrix';
import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { Change } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { point, type Vector3 } from '../../values/parsers.js';
import { measuredFrom } from '../geometry/index.js';
import { MaterialResource, type Modifier } from '../material/index.js';
import { measureExtent, spaceMatrix, spaceOf, type SpatialObject } from '../mesh/index.js';
import { CapNode } from './cap-node.js';

export const CLIP_ATTRIBUTES = {
  /** A point of the plane, in its parent's space. */
  position: attribute(point, Change.Redraw, '0 0 0'),
  /** Points to the side that is kept. */
  normal: attribute(point, Change.Redraw, '0 0 -1'),
  /** The colour of the face that closes a solid where it is cut. Without it, the cut is left open. */
  cap: attribute(color, Change.Redraw),
};

const matrix = new Float64Array(16);
const plane = new Float64Array(4);

export class ClipNode extends MaterialResource implements Modifier {
  static override readonly attributes = CLIP_ATTRIBUTES;

  readonly modifies = true;
  override readonly companion: CapNode = new CapNode(this);
  version = 0;

  /** The plane in a layer's world, with a normal of length 1, or all zeros if there is none. Valid until the next call. */
  planeIn(layer: Layer): Float64Array {
    const parent = spaceOf(layer).objectOf(this.parent);
    if (!parent || !mat4.invert(matrix, spaceMatrix(matrix, parent))) return plane.fill(0);
    plane.set(this.normal);
    plane[3] = -vec3.dot(this.normal, measuredFrom(parent.anchor, this.position));
    vec4.transformMat4(plane, plane, mat4.transpose(matrix, matrix));
    return vec4.scale(plane, plane, 1 / (vec3.length(plane) || Infinity)) as Float64Array;
  }

  removes(point: Vector3, { layer, geometry }: SpatialObject): boolean {
    if (geometry?.shape === 'screen') return false;
    const inWorld = this.planeIn(layer!);
    return (
      vec3.dot(inWorld, measuredFrom(spaceOf(layer!).root.anchor, point)) + inWorld[3] < -slackIn(layer!)
    );
  }

  override setHidden(hidden: boolean): void {
    super.setHidden(hidden);
    this.companion.setHidden(hidden);
  }

  override markDirty(change: number): void {
    this.version++;
    super.markDirty(change);
  }
}

export interface ClipNode extends ValuesOf<typeof CLIP_ATTRIBUTES> {}

/** As a share of a bounding radius. */
export const SLACK = 1e-5;

const extent = new Float32Array(4);

/** How far past a plane a surface is still kept, so that a face that lies in the plane does not flicker. */
export function slackIn(layer: Layer): number {
  measureExtent(extent, spaceOf(layer).root);
  return SLACK * extent[3];
}
