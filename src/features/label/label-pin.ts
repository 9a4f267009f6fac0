import type { Sight } from '../picking/index.js';
import type { LabelElement } from './label-node.js';
import { LabelPlace } from './label-place.js';
import type { OcclusionRays } from './occlusion-rays.js';

const PIN_STYLE =
  'position: absolute; left: 0; top: 0; display: none; width: max-content; translate: -50% -50%';

let pinCount = 0;

/** Holds one label in place by moving a <slot> of its own, which leaves the label's style to the page. */
export class LabelPin {
  readonly slot: HTMLSlotElement;
  readonly #place: LabelPlace;
  #isShown = false;
  #x = NaN;
  #y = NaN;
  #level = NaN;

  constructor(
    private readonly label: LabelElement,
    private readonly rays: OcclusionRays,
  ) {
    this.#place = new LabelPlace(label.node);
    this.slot = label.ownerDocument.createElement('slot');
    this.slot.name = `label-${++pinCount}`;
    this.slot.style.cssText = PIN_STYLE;
  }

  /** Writes only what has changed, and reads no layout. */
  follow(sight: Sight, pixelRatio: number): void {
    const { label, slot } = this;
    const place = this.#place;
    const wasShown = this.#isShown;
    if (label.slot !== slot.name) label.slot = slot.name;
    this.#isShown = place.update(sight);
    if (this.#isShown !== wasShown) slot.style.display = this.#isShown ? 'block' : 'none';
    if (!this.#isShown) return;
    // Whole device pixels keep text sharp.
    const x = Math.round(place.x * pixelRatio) / pixelRatio;
    const y = Math.round(place.y * pixelRatio) / pixelRatio;
    if (x !== this.#x || y !== this.#y)
      slot.style.transform = `translate(${(this.#x = x)}px, ${(this.#y = y)}px)`;
    if (!wasShown) this.checkOcclusion(sight);
  }

  get depth(): number {
    return this.#isShown ? this.#place.depth : 0;
  }

  stackAt(level: number): void {
    if (level !== this.#level) this.slot.style.zIndex = String((this.#level = level));
  }

  /** Returns false if the check must wait for a later frame. */
  checkOcclusion(sight: Sight): boolean {
    if (!this.#isShown) return true;
    const isOccluded = this.#place.isOccluded(sight, this.rays);
    if (isOccluded !== undefined) this.label.toggleAttribute('occluded', isOccluded);
    return isOccluded !== undefined;
  }

  dispose(): void {
    const { label, slot } = this;
    slot.remove();
    // Another canvas may have the label by now.
    if (label.slot !== slot.name) return;
    label.removeAttribute('slot');
    label.removeAttribute('occluded');
  }
}
