import { keepFocusable } from '../../../kernel/canvas/focusable.js';
import { CLICK_SLOP, isRelayed } from '../../picking/index.js';
import type { Orbit } from './orbit.js';

/** The logarithm of the zoom for each pixel, line and page of the wheel. */
const WHEEL_RATES = [0.0015, 0.05, 0.5];
/** A trackpad's pinch comes as small wheel steps with Ctrl held. */
const PINCH_BOOST = 6;
const LARGEST_WHEEL_STEP = 0.5;
export const KEY_TURN = 10;
const KEY_PAN = 0.05;
const KEY_ZOOM = 1.2;

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOM_KEYS: Partial<Record<string, number>> = { '+': -1, '=': -1, '-': 1, _: 1 };

/** Turns mouse, touch and key input on a canvas into moves of an orbit, and leaves the page its scrolling. */
export class OrbitInput {
  /** The last event of each pointer that is down. */
  readonly #pointers = new Map<number, PointerEvent>();
  readonly #listening = new AbortController();
  #pans = false;
  #isDragging = false;
  /** Whether the wheel zooms: the user has pressed or focused the canvas, and the pointer has not left since. */
  #isEngaged = false;

  constructor(
    readonly host: HTMLElement,
    /** The picture's box. Labels lie over it, but are not its descendants. */
    private readonly box: HTMLElement,
    readonly orbit: Orbit,
    readonly onInput: () => void,
    /** Called on a press or on focus, and with each double-click. */
    private readonly onEngage: (doubleClick?: MouseEvent) => void,
  ) {
    const { signal } = this.#listening;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
      target: GlobalEventHandlers = host,
    ): void =>
      target.addEventListener(type, listener as EventListener, { signal, capture: true, passive: false });
    const view = host.ownerDocument.defaultView!;
    orbit.listen?.(host, signal, onInput);
    on('pointerdown', (event) => this.#press(event));
    on('pointermove', (event) => this.isOnPicture(event) && this.#move(event));
    on('pointerup', (event) => this.#release(event));
    on('pointercancel', (event) => this.#release(event));
    on('dblclick', (event) => this.isOnPicture(event) && onEngage(event));
    on('wheel', (event) => this.#wheel(event));
    on('keydown', (event) => this.#key(event));
    on('focusin', () => this.#engage());
    on('focusout', () => (this.#isEngaged = false));
    on('pointerleave', ({ target }) => target === host && (this.#isEngaged = false));
    // The right button pans, and most systems open the menu before it is known whether a drag follows.
    on('contextmenu', (event) => this.isOnPicture(event) && event.preventDefault());
    // A drag must not select the text of labels.
    on('selectstart', (event) => this.#pointers.size && event.preventDefault());
    // Nor must a drag pick up a link around the canvas.
    on('dragstart', (event) => this.#pointers.size && event.preventDefault(), view);
    // A pointer is captured only once its press becomes a drag, and may leave the canvas before then.
    on('pointermove', (event) => !event.composedPath().includes(host) && this.#move(event), view);
    on('pointerup', (event) => !event.composedPath().includes(host) && this.#release(event), view);
    // A finger or the middle button engages without focusing, so any press disengages. `#press` then re-engages.
    on('pointerdown', () => (this.#isEngaged = false), view);
    on('keydown', ({ key }) => key === 'Escape' && (this.#isEngaged = false), view);
    if (host.matches(':focus-within')) this.#engage();
    keepFocusable(host, signal);
    box.style.touchAction = 'pan-y';
  }

  /** Aborts when the controls end. */
  get signal(): AbortSignal {
    return this.#listening.signal;
  }

  get isDragging(): boolean {
    return this.#isDragging;
  }

  dispose(): void {
    this.#listening.abort();
    this.box.style.touchAction = '';
  }

  #engage(): void {
    this.#isEngaged = true;
    this.onEngage();
  }

  isOnPicture(event: Event): boolean {
    return isRelayed(event) || this.box.contains(event.composedPath()[0] as Node);
  }

  #press(event: PointerEvent): void {
    if (!this.isOnPicture(event) || event.button > 2) return;
    // A press that ended outside the window sent no pointerup.
    if (event.isPrimary) this.#pointers.clear();
    if (!this.#pointers.size) this.#isDragging = false;
    this.#pointers.set(event.pointerId, event);
    this.#pans = event.button > 0 || event.shiftKey || event.ctrlKey || event.metaKey;
    this.#engage();
    // The middle button would start the browser's own scrolling.
    if (event.button === 1)
      this.host.addEventListener('mousedown', (down) => down.preventDefault(), { once: true });
  }

  #move(event: PointerEvent): void {
    const pointers = this.#pointers;
    const last = pointers.get(event.pointerId);
    if (!last) return;
    // A page that calls preventDefault() on the press has its own use for the drag.
    if (!event.buttons || (last.type === 'pointerdown' && last.defaultPrevented)) return this.#release(event);
    if (!this.#isDragging && !this.#startsDrag(last, event)) return;
    const { left, top, width, height } = this.box.getBoundingClientRect();
    const x = (last.clientX - event.clientX) / height;
    const y = (event.clientY - last.clientY) / height;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      this.orbit.zoom((distance(last, other) || 1) / (distance(event, other) || 1));
      this.orbit.pan(x / 2, y / 2);
    } else if (this.#pans) {
      this.orbit.pan(x, y);
    } else {
      this.orbit.drag(
        x,
        y,
        (event.clientX - left - width / 2) / height,
        0.5 - (event.clientY - top) / height,
      );
    }
    this.onInput();
  }

  #startsDrag(press: PointerEvent, event: PointerEvent): boolean {
    const isFinger = event.pointerType === 'touch';
    if (distance(press, event) < CLICK_SLOP[isFinger ? 'finger' : 'mouse']) return false;
    // The browser is about to take a vertical swipe for scrolling, unless the page has told it not to.
    const isVertical = Math.abs(event.clientY - press.clientY) > Math.abs(event.clientX - press.clientX);
    const mayScroll = isFinger && isVertical && this.#pointers.size === 1;
    if (mayScroll && distance(press, event) < 3 * CLICK_SLOP.finger) return false;
    // A finger is captured already, and events made by a script have no pointer to capture.
    if (!isFinger && (event.isTrusted || isRelayed(event))) this.box.setPointerCapture(event.pointerId);
    return (this.#isDragging = true);
  }

  #release(event: PointerEvent): void {
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size || !this.#isDragging) return;
    this.#isDragging = false;
    if (event.type === 'pointerup') swallowClick(this.host.ownerDocument.defaultView!);
  }

  #wheel(event: WheelEvent): void {
    if (!this.#isEngaged || !this.isOnPicture(event) || Math.abs(event.deltaY) <= Math.abs(event.deltaX))
      return;
    const step = Math.abs(event.deltaY) * WHEEL_RATES[event.deltaMode] * (event.ctrlKey ? PINCH_BOOST : 1);
    const hasZoomed = this.orbit.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(step, LARGEST_WHEEL_STEP)));
    // At a limit the page scrolls on, as it does past the end of a scrolling box.
    if (hasZoomed || event.ctrlKey) event.preventDefault();
    if (hasZoomed) this.onInput();
  }

  #key(event: KeyboardEvent): void {
    const { orbit } = this;
    const { key } = event;
    if (event.composedPath()[0] !== this.host || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[key];
    const zoom = ZOOM_KEYS[key];
    if (arrow && event.shiftKey) orbit.pan(arrow[0] * KEY_PAN, arrow[1] * KEY_PAN);
    else if (arrow) orbit.turn(arrow[0] * KEY_TURN, arrow[1] * KEY_TURN);
    else if (zoom) orbit.zoom(KEY_ZOOM ** zoom);
    else if (key === 'Home') orbit.goHome();
    else return;
    event.preventDefault();
    this.onInput();
  }
}

const distance = (a: MouseEvent, b: MouseEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Hides from the page the click that the browser fires at a drag's end, which comes in the same task, if at all. */
function swallowClick(view: Window): void {
  const listening = new AbortController();
  const swallow = (event: Event): void => {
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  const options = { capture: true, signal: listening.signal };
  for (const type of ['click', 'auxclick', 'dblclick', 'contextmenu'])
    view.addEventListener(type, swallow, options);
  // Input comes before timers, so on a busy page the next press or key may be here first.
  for (const type of ['pointerdown', 'keydown'])
    view.addEventListener(type, () => listening.abort(), options);
  view.setTimeout(() => listening.abort());
}
