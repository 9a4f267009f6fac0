import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { callMethod } from '../../kernel/element/methods.js';
import type { AttributeSpec, InputsOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { resolveTransition } from '../transition/index.js';
import { CAMERA_ATTRIBUTES, CameraNode } from './camera-node.js';
import { PLACING } from './controls/placing-chunk.js';
import type { CameraView } from './view-detail.js';

export const CONTROLS = new Chunk('camera controls', () => import('./controls/camera-controls.js'));

/**
 * The view of a canvas or a drawn texture. The first one that is not hidden applies.
 *
 * @tag gl-camera
 * @fires gl-view - The view has changed. `detail` is what `getView()` gives, with `byUser`. At most once a frame.
 * @fires gl-finish - Its transition has ended.
 */
export class GlCamera extends GlElement {
  /** @internal */
  static override Node: NodeClass = CameraNode;
  /** @internal */
  static override readonly category = 'view';
  /** @ignore */
  declare readonly node: CameraNode;

  /** Undoes the user's orbit, pan and zoom, and what `auto-rotate` has turned. It eases if there is a `transition`. */
  reset(): void {
    this.valueChanged('position');
    this.node.markDirty(Change.Redraw);
  }

  /** The view as it is now, after the user's moves and any animation. It is `null` if the camera is hidden or in no canvas. */
  getView(): CameraView | null {
    return callMethod('getView', this);
  }

  /**
   * Goes to a view, whatever the user has done since: one that `getView()` gave, or some of the camera's properties,
   * such as `{ frame: '#arm', yaw: 40 }`. Those of `position`, `target`, `yaw`, `pitch`, `distance` and `frame` that it
   * does not have are unset.
   */
  setView(view: Partial<InputsOf<typeof CAMERA_ATTRIBUTES>>): void {
    const { position, target, yaw, pitch, distance, frame } = view;
    const placing = { position, target, yaw, pitch, distance, frame };
    // A position says all that the angles do, except from straight above or below.
    if (position)
      Object.assign(
        placing,
        { distance: null },
        Math.abs(Number(pitch)) < 89.9 && { yaw: null, pitch: null },
      );
    const known = Object.entries(view).filter(([key]) => key in CAMERA_ATTRIBUTES);
    Object.assign(this, Object.fromEntries(known), placing).reset();
  }

  /** @internal */
  override writeValue(spec: AttributeSpec, input: unknown): void {
    if (!this.node.written[spec.key] !== !(this.node.written[spec.key] = input))
      this.node.markDirty(Change.Redraw);
    super.writeValue(spec, input);
  }

  /** @internal */
  override animationStarted(key: string): void {
    if (key !== 'target' && this.node.easedTogether.includes(key)) this.node.steering?.goHome();
    this.#steerIfNeeded();
  }

  protected override valueChanged(key: string): void {
    this.node.steering?.forget(key);
    this.#steerIfNeeded();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    resolveTransition(this, deps);
    const placing = node.isPlacedBySteering ? deps.chunk(PLACING, Readiness.Blocking) : undefined;
    if (node.controls || node.autoRotate || node.isPlacedBySteering) deps.chunk(CONTROLS, Readiness.Blocking);
    node.framed = node.fromFile = undefined;
    placing?.resolvePlace(node, deps);
  }

  #steerIfNeeded(): void {
    const { controls, autoRotate, steering, isPlacedBySteering } = this.node;
    if (isPlacedBySteering && !(steering && PLACING.module)) this.scheduleResolve();
    if (!controls && !autoRotate && !!steering !== isPlacedBySteering) this.node.markDirty(Change.Structure);
  }
}

export interface GlCamera extends InputsOf<typeof CAMERA_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-camera': GlCamera;
  }
}
