import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { pointerPlace } from '../../kernel/canvas/pointer-place.js';
import type { Inputs } from '../../kernel/frame/inputs.js';
import type { Versioned } from '../../support/identity.js';

type Changed = (input: Versioned) => void;

/** Follows the pointer over `box`. It listens on the window, so that a canvas behind other content follows it too. */
function trackPointer(box: HTMLElement, { pointer }: Inputs, changed: Changed, signal: AbortSignal): void {
  const follow = (place: MouseEvent | Touch, type?: string, button?: number): void => {
    const [x, fromTop] = pointerPlace(box, place);
    const y = 1 - fromTop;
    const isInside = x >= 0 && x <= 1 && y >= 0 && y <= 1;
    if (!isInside && !pointer.isDown) return;
    if (type === 'pointerdown' && button === 0)
      Object.assign(pointer, { isDown: true, isNewPress: true, pressX: x, pressY: y });
    if (type !== 'pointercancel') Object.assign(pointer, { x, y }, pointer.isDown && { dragX: x, dragY: y });
    if (type === 'pointerup' || type === 'pointercancel') pointer.isDown = false;
    pointer.version++;
    changed(pointer);
  };
  const onPointer = (event: PointerEvent): void => {
    if (event.isPrimary || !pointer.isDown) follow(event, event.type, event.button);
  };
  const view = box.ownerDocument.defaultView!;
  const options = { signal, capture: true, passive: true };
  for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointercancel'] as const)
    view.addEventListener(type, onPointer, options);
  // A finger that scrolls the page sends no more pointer events.
  view.addEventListener('touchmove', ({ touches }) => pointer.isDown || follow(touches[0]), options);

  // A shader that reads drags gets the touches that start sideways. Camera controls set `touch-action` on the box.
  const { style } = box.parentElement!;
  const takeDrags = (): void => void (style.touchAction = 'pan-y pinch-zoom');
  if (pointer.isDragRead) takeDrags();
  else pointer.onDragRead = takeDrags;
  signal.addEventListener('abort', () => (style.touchAction = ''));
}

function trackScroll(box: HTMLElement, { scroll }: Inputs, changed: Changed, signal: AbortSignal): void {
  const { ownerDocument } = box;
  const read = (): void => {
    const page = ownerDocument.scrollingElement ?? ownerDocument.documentElement;
    const x = Math.abs(page.scrollLeft) / (page.scrollWidth - page.clientWidth || 1);
    const y = page.scrollTop / (page.scrollHeight - page.clientHeight || 1);
    if (x === scroll.x && y === scroll.y) return;
    Object.assign(scroll, { x, y, version: scroll.version + 1 });
    changed(scroll);
  };
  for (const type of ['scroll', 'resize'])
    ownerDocument.defaultView!.addEventListener(type, read, { signal, passive: true });
  read();
}

/** Tracks the pointer and the scroll position for a canvas, each from when a shader first reads it. */
export class PageInputs implements CanvasController {
  readonly #tracked = new Set<Versioned>();

  constructor(private readonly session: CanvasSession) {}

  hostDisconnected(): void {
    this.#tracked.clear();
  }

  hostUpdated(): void {
    const { pointer, scroll } = this.session.inputs;
    this.#trackOnceRead(pointer, trackPointer);
    this.#trackOnceRead(scroll, trackScroll);
  }

  #trackOnceRead(input: Versioned, track: typeof trackPointer): void {
    const { display, loop, shadow, inputs, signal } = this.session;
    if (this.#tracked.has(input) || !display.follows(input)) return;
    this.#tracked.add(input);
    track(shadow.box, inputs, (changed) => display.follows(changed) && loop.invalidate(), signal);
  }
}
