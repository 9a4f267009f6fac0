import { Change, type NodeKind } from './node.js';
import type { SpatialNode } from './spatial-nodes.js';
import {
  angles,
  factors,
  point,
  quaternion,
  reference,
  text,
  type TextInput,
  type VectorInput,
} from '../../values/parsers.js';
import { focusHolders } from '../canvas/canvas-extension.js';
import { schedule, syncDocument } from '../element/document-sync.js';
import { attribute, property } from '../element/attributes.js';
import { GlElement } from '../element/gl-element.js';
import type { Dependencies } from '../element/dependencies.js';

/** Where meshes, groups and the like may be. */
export const SPATIAL_PARENTS: readonly NodeKind[] = [
  'canvas',
  'group',
  'mesh',
  'model',
  'part',
  'defs',
  'texture',
];

/** Where textures and uniforms may be. */
export const RESOURCE_PARENTS: readonly NodeKind[] = [...SPATIAL_PARENTS, 'effect', 'shader'];

/** The base of elements that have a transform, and pass it and their resources on to what they contain. */
export abstract class SpatialElement extends GlElement {
  /** @internal */
  abstract override readonly node: SpatialNode;

  /** Where it is, as x y z in its parent's space. z may be left out. */
  @attribute(point, '0 0 0') position: VectorInput;

  /** Euler angles in degrees about x, y and z, in the order that three.js calls XYZ. */
  @attribute(angles, '0 0 0') rotation: VectorInput;

  /** The rotation as x y z w. Whichever of this and `rotation` was set last applies. */
  @property(quaternion) quaternion: VectorInput;

  /** One factor, or one for each axis. */
  @attribute(factors, '1') scale: VectorInput;

  /** The `#id` of a `<gl-shader>` to draw with. */
  @attribute(reference) shader: TextInput;

  /** The `#id` of a `<gl-texture>` to use as the colour map, and under its `name` if it has one. */
  @attribute(reference) texture: TextInput;

  /** Makes it a button of this name for keyboards and screen readers: Tab reaches it, and Enter or Space clicks it. */
  @attribute(text) label: TextInput;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return SPATIAL_PARENTS;
  }

  /** @internal */
  override focus(options?: FocusOptions): void {
    syncDocument();
    focusHolders.get(this)?.focus(options);
  }

  /** @internal */
  override blur(): void {
    focusHolders.get(this)?.blur();
  }

  protected override valueChanged(key: string): void {
    if (key === 'label') schedule('syncContents', this);
    if (key === 'rotation' && this.node.quaternion) this.node.quaternion = undefined;
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const { shader, texture, namedShader, namedTexture } = node;
    deps.attempt(
      () => (node.namedShader = shader ? deps.elementOfKind('shader', shader, 'gl-shader')?.node : undefined),
    );
    deps.attempt(
      () =>
        (node.namedTexture = texture
          ? deps.elementOfKind('texture', texture, 'gl-texture')?.node
          : undefined),
    );
    if (node.namedShader !== namedShader || node.namedTexture !== namedTexture)
      node.markDirty(Change.Resources);
  }
}
