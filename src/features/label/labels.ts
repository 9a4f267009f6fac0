import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { getOrAdd } from '../../support/collections.js';
import { spaceOf, wrappedBy } from '../mesh/index.js';
import { clearTest, type Sight } from '../picking/index.js';
import type { LabelElement } from './label-node.js';
import { LabelPin } from './label-pin.js';
import { OcclusionRays } from './occlusion-rays.js';

/** More labels than this take turns at being checked for occlusion. */
const RAYS_PER_FRAME = 32;

export { findAnchor } from './anchor.js';

/** Keeps the labels of one canvas over their points. Loaded on first use. */
class Labels implements CanvasController {
  static readonly tag = 'gl-label';

  readonly #overlay: HTMLElement;
  readonly #byLabel = new Map<LabelElement, LabelPin>();
  readonly #rays = new OcclusionRays();
  #pins: LabelPin[] = [];
  #turn = 0;
  /** How many labels have not been checked for occlusion since the last frame. */
  #unchecked = 0;
  #request = 0;

  constructor(private readonly session: CanvasSession) {
    this.#overlay = session.element.ownerDocument.createElement('div');
    this.#overlay.style.cssText = 'pointer-events: none; isolation: isolate';
    session.shadow.box.insertBefore(this.#overlay, session.shadow.box.querySelector('pre'));
  }

  setElements(labels: readonly LabelElement[]): void {
    const kept = new Set(labels);
    for (const [label, pin] of this.#byLabel)
      if (!kept.has(label) && this.#byLabel.delete(label)) pin.dispose();
    this.#pins = labels.map((label) => getOrAdd(this.#byLabel, label, () => new LabelPin(label, this.#rays)));
    // The slots' order is the tab order. A slot already in place is not moved, so that its label keeps the focus.
    let next = this.#overlay.firstChild;
    for (const { slot } of this.#pins) {
      if (slot === next) next = next.nextSibling;
      else this.#overlay.insertBefore(slot, next);
    }
    if (labels.length) return this.contentsChanged();
    this.#overlay.remove();
    this.session.window.cancelAnimationFrame(this.#request);
  }

  /** Resolves a label again when its wrapper holds another mesh. */
  contentsChanged(): void {
    for (const label of this.#byLabel.keys()) {
      const { wrapper, anchor } = label.node;
      if (!wrapper || wrappedBy(wrapper)?.node === anchor) continue;
      label.scheduleResolve();
      label.syncDependencies();
    }
  }

  hostUpdated(): void {
    const sight = this.#sight();
    if (!sight) return;
    const { devicePixelRatio } = this.session.window;
    for (const pin of this.#pins) pin.follow(sight, devicePixelRatio);
    // The z-index is the rank by depth, which changes less often than the depth does.
    this.#pins.toSorted((a, b) => b.depth - a.depth).forEach((pin, level) => pin.stackAt(level));
    this.#unchecked = this.#pins.length;
    this.#checkSome(sight);
  }

  #sight(): Sight | undefined {
    const { display, scene, cssSize } = this.session;
    const { view } = display;
    return (
      view && {
        space: spaceOf(scene.layers[0]),
        viewProjection: view.viewProjection,
        ...cssSize,
        isClear: clearTest(display),
      }
    );
  }

  #checkSome(sight: Sight | undefined): void {
    const { window: view, loop } = this.session;
    const pins = this.#pins;
    view.cancelAnimationFrame(this.#request);
    if (!sight) return;
    for (let rays = 0; rays < RAYS_PER_FRAME && this.#unchecked; rays++, this.#unchecked--, this.#turn++)
      if (!pins[this.#turn % pins.length].checkOcclusion(sight)) break;
    this.#rays.endFrame();
    if (!this.#unchecked) return;
    // If a frame is due, its `hostUpdated` carries on with the checks.
    this.#request = view.requestAnimationFrame(() => loop.isDirty || this.#checkSome(this.#sight()));
  }
}

export default { controllers: { labels: Labels } };
