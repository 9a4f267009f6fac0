// An endless loop can freeze the whole tab, and would do so again each time that its markup opened. So while markup
// starts, its page keeps writing the time into a mark. A mark that has stopped changing was left by a frozen page.
import { delay } from './delay.js';
import { attempt } from './storage.js';

const PREFIX = 'gl-elements.starting.';
const BEAT_MS = 250;
/** Well over the one second to which a background tab's timers are slowed. */
const FROZEN_AFTER_MS = 4000;

const readMark = (markup) => attempt(() => localStorage.getItem(PREFIX + markup));

export const forgetFreeze = (markup) => attempt(() => localStorage.removeItem(PREFIX + markup));

/** Whether this markup froze a page. If another tab is starting it now, this waits for a sign of life from that tab. */
export async function hasFrozen(markup) {
  const mark = readMark(markup);
  while (mark && readMark(markup) === mark) {
    if (Math.abs(Date.now() - mark) > FROZEN_AFTER_MS) return true;
    await delay(BEAT_MS);
  }
  return false;
}

/** Marks markup as starting, until the returned function is called or the page is left. */
export function markStarting(markup) {
  const beat = () => attempt(() => localStorage.setItem(PREFIX + markup, Date.now()));
  const timer = setInterval(beat, BEAT_MS);
  function unmark() {
    clearInterval(timer);
    removeEventListener('pagehide', unmark);
    forgetFreeze(markup);
  }
  addEventListener('pagehide', unmark);
  beat();
  return unmark;
}
