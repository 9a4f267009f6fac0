// The browser aims pointer events at the canvas. Those over a mesh are stopped, and a copy is sent to the mesh.

/** CSS pixels that a press may wander and still be a click. */
export const CLICK_SLOP = { mouse: 4, finger: 8 };

const copies = new WeakSet<Event>();

/** Whether an event stands in for real input on a canvas's picture. */
export const isRelayed = (event: Event): boolean => copies.has(event);

/** Dispatches and returns a copy of an event. `changes` override its init fields, and `details` are added to it. */
export function sendCopy(target: EventTarget, event: Event, details?: object, changes?: object): Event {
  const init: Record<string, unknown> = {};
  for (const key in event) init[key] = event[key as keyof Event];
  init.coalescedEvents = (event as Partial<PointerEvent>).getCoalescedEvents?.();
  const Kind = event.constructor as typeof Event;
  const copy = new Kind(Object.assign(init, changes).type as string, init);
  // A mesh has no box to measure from.
  for (const key of ['offsetX', 'offsetY'])
    if (key in init) Object.defineProperty(copy, key, { value: init[key] });
  copies.add(Object.assign(copy, details));
  target.dispatchEvent(copy);
  return copy;
}

/** Stops an event and sends a copy to `target` instead, so that ancestors hear only one. */
export function relay(target: EventTarget, event: Event, details?: object): void {
  event.stopImmediatePropagation();
  // The copy of a click follows a link or ticks a box around the canvas by itself.
  let hasActed = event.type === 'click';
  // Firefox's <label> may take the copy for the end of a drag, and do nothing. Then the original must act.
  const { control } = ((hasActed && (target as Element).closest('label, a, button')) ||
    0) as Partial<HTMLLabelElement>;
  const noteAction = (): unknown => (hasActed = true);
  hasActed &&= !control;
  control?.addEventListener('click', noteAction);
  if (sendCopy(target, event, details).defaultPrevented || hasActed) event.preventDefault();
  control?.removeEventListener('click', noteAction);
}
