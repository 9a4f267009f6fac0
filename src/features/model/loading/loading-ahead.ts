// A browser prints at once, and waits for no fetch. So models that are far off screen are loaded ahead, one at a time
// and within a budget that spares a long gallery. This chunk is loaded only by pages that have such a model.

import { sessionOf } from '../../../kernel/canvas/canvas-element.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import type { ModelElement } from '../model-node.js';

const MOST_MODELS = 12;
const MOST_BYTES = 20e6;
/** Milliseconds to wait while the page, or a model that can be seen, is still loading. */
const PATIENCE = 250;

interface Ticket {
  element: ModelElement;
  state: 'waiting' | 'loading' | 'loaded' | 'refused';
  bytes: number;
  release(): void;
}

/** A model releases its ticket, and so its share of the budget, when it is removed or comes near the screen. */
const tickets = new Set<Ticket>();
let timer: number | undefined;
/** Set when another model reports progress, so that loading ahead waits for that download. */
let hasProgressed = false;

const inState = (...states: Ticket['state'][]): Ticket[] =>
  [...tickets].filter(({ state }) => states.includes(state));

const spentBytes = (): number => [...tickets].reduce((sum, { bytes }) => sum + bytes, 0);

function setState(ticket: Ticket, state: Ticket['state']): void {
  ticket.state = state;
  ticket.element.scheduleResolve();
  advanceSoon();
}

function advanceSoon(delay?: number): void {
  timer ??= window.setTimeout(advance, delay);
}

function advance(): void {
  timer = undefined;
  if (inState('loading').length || inState('loaded', 'refused').length >= MOST_MODELS) return;
  // A canvas that takes up no room is not printed.
  const next = inState('waiting').find(({ element }) => sessionOf(element)?.size);
  if (!next) return;
  if (hasProgressed || next.element.ownerDocument.readyState !== 'complete') advanceSoon(PATIENCE);
  else setState(next, 'loading');
  hasProgressed = false;
}

function takeTicket(element: ModelElement): Ticket {
  const listening = new AbortController();
  const ticket: Ticket = {
    element,
    state: 'waiting',
    bytes: 0,
    release() {
      listening.abort();
      tickets.delete(ticket);
      advanceSoon();
    },
  };
  const onProgress = ({ target, detail }: HTMLElementEventMap['gl-progress']): void => {
    if (target !== element) return void (hasProgressed ||= !inState('loading').length);
    ticket.bytes = Math.max(detail.loaded, detail.total);
    if (ticket.state !== 'loading' || spentBytes() <= MOST_BYTES) return;
    ticket.bytes = detail.loaded;
    setState(ticket, 'refused');
  };
  element
    .getRootNode()
    .addEventListener('gl-progress', onProgress as EventListener, { signal: listening.signal });
  tickets.add(ticket);
  advanceSoon();
  return ticket;
}

/** Calls `load`, which must ask `deps` for the model, once this model's turn has come. */
export function loadInTurn(element: ModelElement, deps: Dependencies, load: () => void): void {
  if ((navigator as { connection?: { saveData: boolean } }).connection?.saveData) return deps.wait();
  const ticket = deps.hold(tickets, () => takeTicket(element));
  if (ticket.state === 'waiting' || ticket.state === 'refused') return deps.wait();
  load();
  if (ticket.state === 'loading' && !deps.isWaiting) {
    ticket.state = 'loaded';
    advanceSoon();
  }
}
