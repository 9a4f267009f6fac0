import { attribute, property, type ValuesOf } from '../../../kernel/graph/attribute.js';
import { Change, SceneNode } from '../../../kernel/graph/node.js';
import type { SceneQueue } from '../../../kernel/graph/render-object.js';
import {
  angles,
  factors,
  point,
  quaternion,
  reference,
  text,
  type Vector3,
} from '../../../values/parsers.js';
import type { Bounds } from '../../geometry/index.js';
import type { Material, ShaderResource, TextureResource } from '../../material/index.js';
import { SpatialObject } from './spatial-object.js';

export const SPATIAL_ATTRIBUTES = {
  /** Where it is, as x y z in its parent's space. z may be left out. */
  position: attribute(point, Change.Transform, '0 0 0'),
  /** Euler angles in degrees about x, y and z, in the order that three.js calls XYZ. */
  rotation: attribute(angles, Change.Transform, '0 0 0'),
  /** The rotation as x y z w. Whichever of this and `rotation` was set last applies. */
  quaternion: property(quaternion, Change.Transform),
  /** One factor, or one for each axis. */
  scale: attribute(factors, Change.Transform, '1'),
  /** The `#id` of a `<gl-shader>` to draw with. */
  shader: attribute(reference, Change.Dependency),
  /** The `#id` of a `<gl-texture>` to use as the colour map, and under its `name` if it has one. */
  texture: attribute(reference, Change.Dependency),
  /** How a changed number, vector or colour eases from what is shown: a duration and a CSS easing, as in `600ms ease-out`. */
  transition: attribute(text, Change.Dependency),
  /** Makes it a button of this name for keyboards and screen readers: Tab reaches it, and Enter or Space clicks it. */
  label: attribute(text, Change.None),
};

/** A node with a transform. Its children inherit the transform and the resources. */
export class SpatialNode extends SceneNode {
  static override readonly attributes = SPATIAL_ATTRIBUTES;

  override readonly isSpatial = true;

  /** A 3×4 row-major matrix that replaces the transform. `scale` must still give its stretch and its mirroring. */
  declare matrix: Float32Array | Float64Array | undefined;
  /** It scales each axis to fit its contents, whose every coordinate then needs precision by its own span. */
  declare readonly stretchesAxes?: boolean;
  /** What `position` or `matrix` is measured from, if not the parent's origin. */
  declare origin: Vector3 | undefined;
  /**
   * Bounds to use in place of the measured ones. A model's are its clip bounds, so that a camera that frames the model
   * holds still. A mesh's cover its pose during a cross-fade between two clips.
   */
  declare reach: Bounds | undefined;
  /** What `shader` and `texture` name. */
  declare namedShader: ShaderResource | undefined;
  declare namedTexture: TextureResource | undefined;

  /** The material to draw with, if that is not simply the inherited one. */
  resolveMaterial?(inherited: Material): Material;

  /** Applies to the node's render object the `Change`s other than transform and structure. */
  update?(object: SpatialObject, changes: number): void;

  override createObject(scene: SceneQueue): SpatialObject {
    return new SpatialObject(scene, this);
  }

  override addReferences(named: Set<SceneNode>): void {
    if (this.hidden && !this.hasGeometry) return;
    if (this.namedShader) named.add(this.namedShader);
    if (this.namedTexture) named.add(this.namedTexture);
  }
}

export interface SpatialNode extends ValuesOf<typeof SPATIAL_ATTRIBUTES> {}
