import { sessionOf } from '../../../kernel/canvas/canvas-element.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Download } from '../../files/index.js';

/** A load that is over within this many milliseconds shows no bar. */
const QUICK_LOAD = 250;

/** The bar along the top of a canvas, for all the models that it waits for. */
class ProgressBar {
  /** For each download, how many of the canvas's models wait for it. */
  readonly #waiting = new Map<Download, number>();
  readonly #bar: HTMLProgressElement;

  constructor(private readonly box: HTMLElement) {
    const bar = (this.#bar = box.ownerDocument.createElement('progress'));
    bar.part = 'progress';
    bar.ariaLabel = 'Loading';
    bar.style.cssText = 'height: 8px; bottom: auto; pointer-events: none';
  }

  count(download: Download, change: number): void {
    const count = (this.#waiting.get(download) ?? 0) + change;
    if (count) this.#waiting.set(download, count);
    else this.#waiting.delete(download);
    download.listeners[count ? 'add' : 'delete'](this.#update);
    this.#update();
  }

  readonly #update = (): void => {
    const downloads = [...this.#waiting.keys()];
    const bar = this.#bar;
    if (!downloads.length) return bar.remove();
    bar.value = downloads.reduce((sum, { detail }) => sum + detail.progress, 0) / downloads.length;
    if (!bar.parentNode) this.box.appendChild(bar).animate({ opacity: [0, 0] }, QUICK_LOAD);
  };
}

const bars = new WeakMap<Element, ProgressBar>();

/** Adds a download to the bar of an element's canvas. Returns a function that removes it. */
export function showProgress(element: Element, download: Download): () => void {
  const box = sessionOf(element)?.shadow.box;
  const bar = box && getOrAdd(bars, box, () => new ProgressBar(box));
  bar?.count(download, 1);
  return () => bar?.count(download, -1);
}
