import { delay } from './delay.js';
import { framePage } from './frame-page.js';

const LONGEST_OVERLAP_MS = 1500;
const PROCESS_END_MS = 1000;

/** Runs markup in a new sandboxed frame each time. The last picture stays on top until the new one is drawn. */
export class Preview {
  #holder;
  #frame;
  #onMessage;
  #isPaused = false;
  #hasStarted = false;
  #runs = 0;

  constructor(holder) {
    this.#holder = holder;
    addEventListener('message', ({ source, data }) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      this.#hasStarted = true;
      if (data?.hasDrawn) this.#uncover();
      this.#onMessage(data ?? {});
    });
  }

  pause(isPaused) {
    this.#isPaused = isPaused;
    this.#frame?.contentWindow?.postMessage({ isPaused }, '*');
  }

  /** The markup's own scripts can send `onMessage` anything. */
  async run(markup, elements, onMessage) {
    const run = ++this.#runs;
    const isStale = () => run !== this.#runs;
    const srcdoc = await framePage(markup, elements, this.#isPaused);
    if (isStale()) return;
    this.#onMessage = onMessage;
    this.#show(srcdoc);
    await delay(LONGEST_OVERLAP_MS);
    if (isStale()) return;
    if (this.#hasStarted || run === 1) return this.#uncover();
    // Chromium gives a page's sandboxed frames one process. If a loop has hung that, it ends only once all have gone.
    this.#holder.replaceChildren();
    await delay(PROCESS_END_MS);
    if (!isStale()) this.#show(srcdoc);
  }

  /** Removes the frame, and with it the markup's WebGL contexts. */
  stop() {
    this.#runs++;
    this.#frame = undefined;
    this.#holder.replaceChildren();
  }

  #show(srcdoc) {
    this.#uncover();
    if (this.#frame) this.#frame.inert = true;
    this.#hasStarted = false;
    // With no allow-same-origin, the markup cannot reach the site's pages, cookies or storage.
    const sandbox = 'allow-scripts allow-downloads';
    this.#frame = Object.assign(document.createElement('iframe'), { title: 'Preview', sandbox, srcdoc });
    this.#holder.prepend(this.#frame);
  }

  #uncover() {
    this.#frame?.nextElementSibling?.remove();
  }
}
