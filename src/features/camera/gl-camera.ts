import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { Chunk } from '../../support/chunk.js';
import { CameraNode, type CAMERA_ATTRIBUTES } from './camera-node.js';

const CONTROLS = new Chunk('camera controls', () => import('./controls/camera-controls.js'));

/**
 * The view of a canvas or a drawn texture. The first one that is not hidden applies.
 *
 * @tag gl-camera
 */
export class GlCamera extends GlElement {
  /** @internal */
  static readonly tag = 'gl-camera';
  /** @internal */
  static override readonly Node = CameraNode;
  /** @internal */
  static override readonly category = 'view';
  /** @internal */
  static override readonly accepts = ['animation'];
  /** @internal */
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
    this.setBehavior(controls || autoRotate ? deps.chunkBeforeDrawing(CONTROLS)?.CameraControls : undefined);
  }
}

export interface GlCamera extends InputsOf<typeof CAMERA_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
