import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { pointerPlace } from '../../kernel/canvas/pointer-place.js';
import { Chunk } from '../../kernel/chunk.js';
import { isGlElement, ownerOf } from '../../kernel/element/contents.js';
import { flatParent } from '../../kernel/element/flat-tree.js';
import { Readiness } from '../../kernel/graph/node.js';
import { SpatialNode } from '../mesh/index.js';
import type { HitDetails } from './hit-details.js';
import type { Hover } from './hover.js';
import { pick, type Hit } from './picking.js';
import type { CastOptions } from './ray-cast.js';
import { CLICK_SLOP, relay, sendCopy } from './relay.js';
import { FAST_SEARCH } from './search-chunk.js';

/** A pointer event or click that the pointer sent to a mesh. */
export type GlPointerEvent = PointerEvent & HitDetails;

const HOVER = new Chunk('hovering', () => import('./hover.js'), [FAST_SEARCH]);

const TYPES = 'click dblclick contextmenu pointerdown pointerup pointermove pointerout pointercancel';

/** Sends real pointer input on a canvas to the mesh under the pointer. */
export class MeshEvents {
  /** For each pointer that is over a mesh: the hit, and the mesh with its ancestors below the canvas. */
  readonly hovered = new Map<number, { hit: Hit; path: Element[] }>();
  #hover?: Hover;
  #press?: PointerEvent;
  /** What `#press` hit. By the time of the click, something else may be there. */
  #pressed: Hit | null = null;
  #isDrag = false;
  #handled?: Event;
  /** The latest move, while the hover chunk is loading. */
  #earlyMove?: PointerEvent;

  constructor(
    readonly session: CanvasSession,
    readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => (session.shadow.box.style.cursor = ''));
    // The window hears before any ancestor, but cannot see into a closed shadow root, so the box listens too.
    for (const target of [session.window, session.shadow.box])
      for (const type of TYPES.split(' '))
        target.addEventListener(type, (event) => this.#hear(event as PointerEvent), {
          capture: true,
          signal,
        });
    // The browser takes a moving finger for scrolling, and cannot see the touch-action of a mesh, which has no box.
    const keepFinger = (event: Event): unknown =>
      event.cancelable && this.#isMeshDragged && event.preventDefault();
    const listen = (target: EventTarget): void =>
      target.addEventListener('touchmove', keepFinger, { passive: false, signal });
    listen(session.shadow.box);
    // A touch stays with the <canvas> that it began on, even if a change of context takes that canvas off the page.
    session.shadow.box.addEventListener('touchstart', ({ target }) => listen(target!), {
      passive: true,
      signal,
    });
  }

  get #isMeshDragged(): boolean {
    const press = this.#press;
    return (
      !!press &&
      this.#pathOf(this.#pressed).some(
        (element) =>
          element.hasPointerCapture(press.pointerId) ||
          this.session.window.getComputedStyle(element).touchAction === 'none',
      )
    );
  }

  hitAt(event: MouseEvent, visits?: CastOptions['visits']): Hit | null {
    const { session } = this;
    const [x, y] = pointerPlace(session.shadow.box, event);
    const { width, height } = session.cssSize;
    return pick(session, x * width, y * height, {
      visits,
      accepts: ({ node }) => session.window.getComputedStyle(ownerOf(node)).pointerEvents !== 'none',
    });
  }

  /** Notes what a pointer is over, and fires out, leave, over and enter as the browser does between elements. */
  cross(event: PointerEvent, hit: Hit | null): void {
    const { element: canvas, shadow, window } = this.session;
    const { hit: lastHit, path: left = [] } = this.hovered.get(event.pointerId) ?? {};
    const path = this.#pathOf(hit);
    if (hit) this.hovered.set(event.pointerId, { hit, path });
    else this.hovered.delete(event.pointerId);
    const showCursor = (): void => {
      if (hit || lastHit) shadow.box.style.cursor = hit ? window.getComputedStyle(hit.element).cursor : '';
    };
    if (path[0] === left[0]) return showCursor();

    const isLeaving = event.type === 'pointerout';
    const from = left[0] ?? canvas;
    const to = path[0] ?? (isLeaving ? event.relatedTarget : canvas);
    const send = (target: EventTarget, name: string, relatedTarget: unknown, details?: Hit | null): void => {
      const bubbles = name[0] === 'o';
      const changes = {
        type: `pointer${name}`,
        relatedTarget,
        bubbles,
        composed: bubbles,
        cancelable: bubbles,
      };
      sendCopy(target, event, details ?? undefined, changes);
    };
    if (isLeaving) event.stopImmediatePropagation();
    // A mesh that was removed from under the pointer can no longer tell its ancestors.
    send(
      from.isConnected ? from : (left.find((element) => element.isConnected) ?? canvas),
      'out',
      to,
      lastHit,
    );
    for (const element of left) if (!path.includes(element)) send(element, 'leave', to, lastHit);
    if (!isLeaving) send(to, 'over', from, hit);
    for (const element of path.toReversed()) if (!left.includes(element)) send(element, 'enter', from, hit);
    // After the events, whose listeners may set the cursor.
    showCursor();
  }

  /** A hit's mesh and its ancestors below the canvas, innermost first. */
  #pathOf(hit: Hit | null): Element[] {
    const path: Element[] = [];
    for (
      let inner: Element | null | undefined = hit?.element;
      inner && inner !== this.session.element;
      inner = flatParent(inner)
    )
      if (inner.localName !== 'slot') path.push(inner);
    return path;
  }

  #hear(event: PointerEvent): void {
    const { session } = this;
    const { box } = session.shadow;
    const { type, pointerType } = event;
    const [target] = event.composedPath() as Element[];
    const isOnPicture = target === box || (target.parentNode === box && target.matches('canvas, img'));
    if (!isOnPicture && type === 'pointerdown' && event.isTrusted) this.#press = undefined;
    // The browser itself aims events at a mesh that has captured the pointer.
    if (event.isTrusted && this.#press && isGlElement(target) && target.node instanceof SpatialNode)
      Object.assign(event, this.#pressed);
    if (!isOnPicture || !event.isTrusted || event === this.#handled) return;
    this.#handled = event;
    const press = this.#press;
    if (type === 'pointerdown') {
      this.#press = event;
      this.#isDrag = !event.isPrimary;
    } else if (press && (event.buttons || type === 'pointerup')) {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      this.#isDrag ||= distance >= CLICK_SLOP[pointerType === 'touch' ? 'finger' : 'mouse'];
    }
    if (!type.startsWith('pointer')) {
      const hit = press && !this.#isDrag && this.#pressed;
      if (hit && hit.element.isConnected && !hit.element.node.isSwitchedOff) relay(hit.element, event, hit);
      return;
    }
    // The camera's controls capture the pointer for a drag.
    const isCaptured = box.hasPointerCapture(event.pointerId) && pointerType !== 'touch';
    if (type === 'pointermove' && !isCaptured) return this.#move(event);
    this.#earlyMove = undefined;
    this.#hover?.forget(event);
    const isCancel = type === 'pointercancel';
    const hit = isCancel ? this.#pressed : isCaptured || type === 'pointerout' ? null : this.hitAt(event);
    if (type === 'pointerdown') this.#pressed = hit;
    if (!isCancel) this.cross(event, hit);
    if (hit) relay(hit.element, event, hit);
  }

  #move(event: PointerEvent): void {
    if (this.#hover) return this.#hover.move(event);
    if (!this.session.scene.layers[0]?.space?.meshes.length) return;
    this.#earlyMove = event;
    this.session.element.require(HOVER, Readiness.Ready, ({ Hover }) => {
      if (this.#hover || this.signal.aborted) return;
      this.#hover = new Hover(this);
      if (this.#earlyMove) this.#hover.catchUp(this.#earlyMove);
    });
  }
}
