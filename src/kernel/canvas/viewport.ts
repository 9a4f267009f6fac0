import { flatParent } from '../element/flat-tree.js';
import type { FrameSize } from '../frame/renderer.js';
import { cornersOf } from './corners.js';

/** A canvas within this distance of the window gets its first picture before it scrolls in. */
const NEAR_MARGIN = '75%';

/** A transform's scale is rounded to this step, so that a slight one, as on hover, resizes nothing. */
const SCALE_STEP = 0.25;

export interface ViewportListener {
  /** Called between layout and paint, so that a picture drawn at once is never seen stretched. */
  resized(): void;
  visibilityChanged(): void;
}

/** Tracks a canvas's size on the screen, and whether it is visible. */
export class Viewport {
  isNear = false;
  #isOnScreen?: boolean;
  #css = { width: 0, height: 0 };
  /** The box's size snapped to device pixels, in browsers that report it. */
  #snapped?: ResizeObserverSize;
  #ratio = 0;
  readonly #screen: IntersectionObserver;

  constructor(
    private readonly box: HTMLElement,
    private readonly view: Window & typeof globalThis,
    private readonly listener: ViewportListener,
    private readonly signal: AbortSignal,
  ) {
    const onResize = ([entry]: ResizeObserverEntry[]): void => {
      const { width, height } = entry.contentRect;
      this.#snapped = entry.devicePixelContentBoxSize?.[0];
      this.#setSize(width, height);
      listener.resized();
    };
    const onIntersection = (set: (isIn: boolean) => void, margin?: string): IntersectionObserver =>
      new view.IntersectionObserver(
        (entries) => {
          set(entries.at(-1)!.isIntersecting);
          listener.visibilityChanged();
        },
        { rootMargin: margin, scrollMargin: margin },
      );
    const sizes = new view.ResizeObserver(onResize);
    // No observer reports a CSS transform, so the canvas is measured again after anything that commonly changes one.
    const restyled = (): unknown => this.#isOnScreen && this.lookAgain();
    const styles = new MutationObserver(restyled);
    for (const type of ['resize', 'transitionend', 'animationend'])
      view.addEventListener(type, restyled, { signal, capture: true });
    const screen = (this.#screen = onIntersection((isIn) => {
      styles.disconnect();
      if (!(this.#isOnScreen = isIn)) return;
      for (let outer: Element | null = box; (outer = flatParent(outer));)
        styles.observe(outer, { attributeFilter: ['style', 'class'] });
      if (this.#ratio !== (this.#ratio = this.#presentRatio)) listener.resized();
    }));
    const near = onIntersection((isIn) => (this.isNear = isIn), NEAR_MARGIN);
    // WebKit has no device-pixel box.
    const hasDeviceBox = 'devicePixelContentBoxSize' in view.ResizeObserverEntry.prototype;
    sizes.observe(box, { box: hasDeviceBox ? 'device-pixel-content-box' : 'content-box' });
    near.observe(box);
    signal.addEventListener('abort', () =>
      [sizes, screen, near, styles].forEach((observer) => observer.disconnect()),
    );
    this.#watchPixelRatio();
  }

  get isVisible(): boolean {
    return (
      !!this.#isOnScreen && this.#css.width > 0 && this.#css.height > 0 && !this.box.ownerDocument.hidden
    );
  }

  get cssSize(): { width: number; height: number } {
    return this.#css;
  }

  get #presentRatio(): number {
    const { box } = this;
    // WebKit does not report CSS zoom.
    const zoom = box.currentCSSZoom || 1;
    const scaleOf = (width: number, height: number): number =>
      SCALE_STEP *
      Math.round(Math.max(width / box.offsetWidth, height / box.offsetHeight) / zoom / SCALE_STEP);
    const bounds = box.getBoundingClientRect();
    let scale = 1;
    // Rotation alone also grows the bounding rectangle, but not the lengths of the box's edges.
    if (scaleOf(bounds.width, bounds.height) > 1) {
      const corners = cornersOf(box);
      const [, across, down] = corners.map(({ x, y }) => Math.hypot(x - corners[0].x, y - corners[0].y));
      scale = Math.max(1, scaleOf(across, down));
    }
    return this.view.devicePixelRatio * zoom * scale;
  }

  /** Checks visibility and scale after the next layout. Observing afresh forces a callback even if nothing changed. */
  lookAgain(): void {
    this.#screen.unobserve(this.box);
    this.#screen.observe(this.box);
  }

  /** The size to draw at, or `undefined` if the canvas takes up no room. */
  size(maxPixelRatio: number): FrameSize | undefined {
    const { width, height } = this.#css;
    if (!(width > 0 && height > 0)) return undefined;
    const pixelRatio = Math.min(this.#ratio, maxPixelRatio);
    // The snapped size is exact, unless the ratio is capped, or emulated by developer tools.
    const pixels = (css: number, snapped = 0): number =>
      (Math.abs(snapped - css * pixelRatio) < 1.01 && snapped) || Math.round(css * pixelRatio) || 1;
    return {
      width: pixels(width, this.#snapped?.inlineSize),
      height: pixels(height, this.#snapped?.blockSize),
      pixelRatio,
    };
  }

  /** Reads the layout now, without waiting for the next frame. Returns whether it had changed. */
  measure(): boolean {
    const { box, view } = this;
    const style = view.getComputedStyle(box);
    const isShown = box.getClientRects().length > 0;
    const [width, height] = isShown ? [parseFloat(style.width), parseFloat(style.height)] : [0, 0];
    const isSame =
      Math.abs(width - this.#css.width) + Math.abs(height - this.#css.height) < 0.05 &&
      this.#ratio === this.#presentRatio;
    if (isSame) return false;
    this.#snapped = undefined;
    this.#setSize(width, height);
    return true;
  }

  #setSize(width: number, height: number): void {
    const { box, view } = this;
    const hadNoRoom = !(this.#css.width && this.#css.height);
    this.#css = { width, height };
    this.#ratio = this.#presentRatio;
    // An intersection observer answers only after the paint, which would leave the first frame blank.
    if (!hadNoRoom) return;
    const { top, right, bottom, left } = box.getBoundingClientRect();
    this.#isOnScreen = bottom >= 0 && right >= 0 && top <= view.innerHeight && left <= view.innerWidth;
    // This estimate ignores clipping by scroll containers, so the observer confirms it.
    this.lookAgain();
  }

  #watchPixelRatio(): void {
    const onChange = (): void => {
      this.#watchPixelRatio();
      if (this.measure()) this.listener.resized();
    };
    this.view
      .matchMedia(`(resolution: ${this.view.devicePixelRatio}dppx)`)
      .addEventListener('change', onChange, { once: true, signal: this.signal });
  }
}
