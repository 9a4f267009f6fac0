import type { NodeClass } from '../../kernel/element/attributes.js';
import { SCENE_CONTENT } from '../../kernel/element/categories.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { schedule, syncDocument } from '../../kernel/element/document-sync.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { callMethod } from '../../kernel/element/methods.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import type { BoundingBox } from '../geometry/index.js';
import { resolveTransition } from '../transition/index.js';
import { SpatialNode, type SPATIAL_ATTRIBUTES } from './space/spatial-node.js';

/** The base of elements that have a transform. Their children inherit the transform and the resources. */
export abstract class SpatialElement extends GlElement {
  /** @ignore */
  static override Node: NodeClass = SpatialNode;
  /** @ignore */
  static override readonly accepts = [...SCENE_CONTENT, 'animation'];
  /** @ignore */
  declare readonly node: SpatialNode;

  /** The box in world space around what it and its contents draw now, or `null` if there is nothing. */
  getBounds(): BoundingBox | null {
    return callMethod('getBounds', this);
  }

  /** The matrix from its own space to the world's: 16 numbers, column by column. */
  getWorldMatrix(): number[] {
    return callMethod('getWorldMatrix', this);
  }

  /** @internal The button that takes the focus, while the element has a label. */
  declare focusHolder?: HTMLElement;

  /** @internal */
  override focus(options?: FocusOptions): void {
    syncDocument();
    this.focusHolder?.focus(options);
  }

  /** @internal */
  override blur(): void {
    this.focusHolder?.blur();
  }

  protected override valueChanged(key: string): void {
    if (key === 'label') schedule('syncContents', this);
    if (this.isOverruled(key)) this.ownValues('quaternion').quaternion = undefined;
  }

  /** A `quaternion` overrides `rotation` until `rotation` is set again, even to the same value. */
  protected override isOverruled(key: string): boolean {
    return key === 'rotation' && !!this.ownValues('quaternion').quaternion;
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const { shader, texture, namedShader, namedTexture } = node;
    resolveTransition(this, deps);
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

export interface SpatialElement extends InputsOf<typeof SPATIAL_ATTRIBUTES> {}
