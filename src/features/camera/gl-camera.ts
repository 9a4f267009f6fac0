import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { CameraNode, type CAMERA_ATTRIBUTES } from './camera-node.js';

export const CONTROLS = new Chunk('camera controls', () => import('./controls/camera-controls.js'));

/**
 * The view of a canvas or a drawn texture. The first one that is not hidden applies.
 *
 * @tag gl-camera
 */
export class GlCamera extends GlElement {
  /** @internal */
  static override Node: NodeClass = CameraNode;
  /** @internal */
  static override readonly category = 'view';
  /** @ignore */
  declare readonly node: CameraNode;

  /** Undoes the user's orbit, pan and zoom, and what `auto-rotate` has turned. */
  reset(): void {
    this.valueChanged('position');
    this.node.markDirty(Change.Redraw);
  }

  protected override valueChanged(key: string): void {
    this.node.steering?.forget(key);
  }

  protected override resolve(deps: Dependencies): void {
    const { controls, autoRotate } = this.node;
    if (controls || autoRotate) deps.chunk(CONTROLS, Readiness.Blocking);
  }
}

export interface GlCamera extends InputsOf<typeof CAMERA_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
