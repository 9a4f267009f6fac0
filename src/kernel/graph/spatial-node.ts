import type { Material } from '../../features/material/material.js';
import type { ShaderNode } from '../../features/shader/shader-node.js';
import type { TextureNode } from '../../features/texture/texture-node.js';
import { angles, factors, point, quaternion, reference, text, type Vector3 } from '../../values/parsers.js';
import { attribute, property, type ValuesOf } from './attribute.js';
import type { Bounds } from './geometry.js';
import { Change, SceneNode } from './node.js';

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
  /** Makes it a button of this name for keyboards and screen readers: Tab reaches it, and Enter or Space clicks it. */
  label: attribute(text, Change.None),
};

/** A node with a transform. Its children inherit the transform and the resources. */
export abstract class SpatialNode extends SceneNode {
  static override readonly attributes = SPATIAL_ATTRIBUTES;

  /** A 3×4 row-major matrix that replaces the transform. `scale` must still give its stretch and its mirroring. */
  declare matrix: Float32Array | undefined;
  /** What `position` or `matrix` is measured from, if not the parent's origin. */
  declare origin: Vector3 | undefined;
  /**
   * Bounds to use in place of the measured ones. A model's are its clip bounds, so that a camera that frames the model
   * holds still. A mesh's cover its pose during a cross-fade between two clips.
   */
  declare reach: Bounds | undefined;
  /** What `shader` and `texture` name. */
  declare namedShader: ShaderNode | undefined;
  declare namedTexture: TextureNode | undefined;
  /** The node's children come from a file. Other spatial nodes never count as loading, which spares a tree walk. */
  declare readonly loadsChildren?: boolean;

  /** The material to draw with, if that is not simply the inherited one. */
  resolveMaterial?(inherited: Material): Material;

  override setLoading(isLoading: boolean): void {
    if (this.loadsChildren) super.setLoading(isLoading);
  }

  override addReferences(named: Set<SceneNode>): void {
    if (this.hidden && !this.hasGeometry) return;
    if (this.namedShader) named.add(this.namedShader);
    if (this.namedTexture) named.add(this.namedTexture);
  }
}

export interface SpatialNode extends ValuesOf<typeof SPATIAL_ATTRIBUTES> {}
