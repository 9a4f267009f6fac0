import type { Bvh } from './bvh.js';
import type { MeshEvents } from './mesh-events.js';
import { relay, sendCopy } from './relay.js';

/** Milliseconds of BVH building between two chances for the page to take input and draw. */
const BUILD_SLICE = 6;
/** Up to this many primitives are tested one by one, in a few milliseconds, while their BVH is being built. */
const QUICK_TO_SCAN = 1 << 16;

interface LateMove {
  event: PointerEvent;
  /** The event was withheld from the page, so a copy must be sent even if it turns out to be over no mesh. */
  isOwed: boolean;
}

/** Picks for pointer moves: at most once a frame, and without waiting for a BVH. Loaded on first use. */
export class Hover {
  /** The last move of each pointer that has yet to be picked for. */
  readonly #late = new Map<number, LateMove>();
  readonly #unbuilt = new Set<Bvh>();
  /** The last move, if its pick had to skip a huge mesh whose BVH was not built. */
  #unanswered?: PointerEvent;
  /** Vertices that keep changing never get a finished BVH, so the second try tests every primitive. */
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

  /** Drops a pointer's pending move, which a newer event has made stale. */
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
      // Queue only while no build is running, or a mesh that keeps changing would pile up stale BVHs.
      if (this.#timer === undefined) this.#unbuilt.add(bvh);
      if (bvh.count > QUICK_TO_SCAN) this.#unanswered = event;
      return bvh.count <= QUICK_TO_SCAN;
    });
    this.#isRetrying = false;
    this.#buildSoon();
    // A skipped mesh may lie in front of the hit, so the hit cannot be trusted.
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
