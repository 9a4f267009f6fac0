import type { Bvh } from './bvh.js';
import type { MeshEvents } from './mesh-events.js';
import { relay, sendCopy } from './relay.js';

/** Milliseconds of building between two chances for the page to take input and draw. */
const BUILD_SLICE = 6;
/** Up to this many primitives are tested one by one while their hierarchy is built. It takes a few milliseconds. */
const QUICK_TO_SCAN = 1 << 16;

interface LateMove {
  event: PointerEvent;
  /** It was kept from the page, and so must still be sent if it turns out to be over no mesh. */
  isOwed: boolean;
}

/** Picks for pointer moves: at most once a frame, and without waiting for a hierarchy. It is fetched on first use. */
export class Hover {
  /** The last move of each pointer that has yet to be picked for. */
  readonly #late = new Map<number, LateMove>();
  readonly #unbuilt = new Set<Bvh>();
  /** The last move, if it had to leave a huge mesh out. */
  #unanswered?: PointerEvent;
  /** Vertices that change all the time never get a hierarchy, so after one try they are tested without. */
  #isRetrying = false;
  #frame?: number;
  #timer?: number;

  constructor(private readonly events: MeshEvents) {
    const { window } = events.session;
    events.signal.addEventListener('abort', () => {
      window.cancelAnimationFrame(this.#frame ?? 0);
      window.clearTimeout(this.#timer);
    });
  }

  move(event: PointerEvent): void {
    if (this.#frame === undefined) return this.#pick(event);
    const isOwed = this.events.hovered.has(event.pointerId);
    if (isOwed) event.stopImmediatePropagation();
    this.#late.set(event.pointerId, { event, isOwed });
  }

  /** Picks for a move that the page has already had. */
  catchUp(event: PointerEvent): void {
    if (!this.#late.has(event.pointerId)) this.#late.set(event.pointerId, { event, isOwed: false });
    this.#awaitFrame();
  }

  /** The pointer has done something newer than any move. */
  forget({ pointerId }: PointerEvent): void {
    this.#late.delete(pointerId);
    if (this.#unanswered?.pointerId === pointerId) this.#unanswered = undefined;
  }

  #awaitFrame(): void {
    if (this.events.signal.aborted) return;
    this.#frame ??= this.events.session.window.requestAnimationFrame(() => {
      this.#frame = undefined;
      const [late] = this.#late.values();
      if (!late) return;
      this.#late.delete(late.event.pointerId);
      this.#pick(late.event, late);
    });
  }

  #pick(event: PointerEvent, late?: LateMove): void {
    const { events } = this;
    this.#awaitFrame();
    this.#unanswered = undefined;
    const hit = events.hitAt(event, (bvh) => {
      if (this.#isRetrying) return true;
      // Building for more than one move's worth would pile up the past states of a mesh that keeps changing.
      if (this.#timer === undefined) this.#unbuilt.add(bvh);
      if (bvh.count > QUICK_TO_SCAN) this.#unanswered = event;
      return bvh.count <= QUICK_TO_SCAN;
    });
    this.#isRetrying = false;
    this.#buildSoon();
    // What lies behind a mesh that was left out is not known to be the nearest.
    const known = this.#unanswered ? null : hit;
    events.cross(event, known);
    if (late && (known || late.isOwed))
      sendCopy(known?.element ?? events.session.element, event, known ?? undefined);
    else if (known) relay(known.element, event, known);
  }

  #buildSoon(): void {
    if (!this.#unbuilt.size || this.events.signal.aborted) return;
    this.#timer ??= this.events.session.window.setTimeout(() => {
      this.#timer = undefined;
      const deadline = performance.now() + BUILD_SLICE;
      for (const bvh of this.#unbuilt) {
        bvh.build(deadline);
        if (bvh.isBuilt) this.#unbuilt.delete(bvh);
      }
      if (this.#unbuilt.size) return this.#buildSoon();
      this.#isRetrying = !!this.#unanswered;
      if (this.#unanswered) this.catchUp(this.#unanswered);
    });
  }
}
