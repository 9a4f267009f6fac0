import { focusHolders } from '../canvas/canvas-extension.js';
import type { InputsOf } from '../graph/attribute.js';
import { Change } from '../graph/node.js';
import type { SPATIAL_ATTRIBUTES, SpatialNode } from '../graph/spatial-node.js';
import { SCENE_CONTENT } from './categories.js';
import type { Dependencies } from './dependencies.js';
import { schedule, syncDocument } from './document-sync.js';
import { GlElement } from './gl-element.js';

/** The base of elements that have a transform. Their children inherit the transform and the resources. */
export abstract class SpatialElement extends GlElement {
  /** @internal */
  static override readonly category: string = 'object';
  /** @internal */
  static override readonly accepts = [...SCENE_CONTENT, 'animation'];
  /** @internal */
  declare readonly node: SpatialNode;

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
    if (this.isOverruled(key)) this.ownValues('quaternion').quaternion = undefined;
  }

  /** A `quaternion` overrides `rotation` until `rotation` is set again, even to the same value. */
  protected override isOverruled(key: string): boolean {
    return key === 'rotation' && !!this.ownValues('quaternion').quaternion;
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

export interface SpatialElement extends InputsOf<typeof SPATIAL_ATTRIBUTES> {}
