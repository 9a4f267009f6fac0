import type { MeshEvents } from './mesh-events.js';
import { relay, sendCopy } from './relay.js';
import { FAST_SEARCH } from './search-chunk.js';

interface LateMove {
  event: PointerEvent;
  /** The event was withheld from the page, so a copy must be sent even if it turns out to be over no mesh. */
  isOwed: boolean;
}

/** Picks for pointer moves: at most once a frame, and without waiting for a BVH. Loaded on first use. */
export class Hover {
  /** The last move of each pointer that has yet to be picked for. */
  readonly #late = new Map<number, LateMove>();
  readonly #caster = new FAST_SEARCH.module!.PatientCaster(
    () => this.#unanswered && this.catchUp(this.#unanswered),
  );
  /** The last move, if its pick had to skip a huge mesh whose BVH was not built. */
  #unanswered?: PointerEvent;
  #frame?: number;

  constructor(private readonly events: MeshEvents) {
    const { window } = events.session;
    events.signal.addEventListener('abort', () => window.cancelAnimationFrame(this.#frame ?? 0));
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
    const hit = this.#caster.cast((visits) => events.hitAt(event, visits));
    this.#unanswered = hit === undefined ? event : undefined;
    events.cross(event, hit ?? null);
    if (late && (hit || late.isOwed))
      sendCopy(hit?.element ?? events.session.element, event, hit ?? undefined);
    else if (hit) relay(hit.element, event, hit);
  }
}
