import { ownerOf } from '../../../kernel/element/contents.js';
import { syncListeners } from '../../../kernel/element/document-sync.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { getOrAdd, NONE } from '../../../support/collections.js';
import { TextNode } from '../text-node.js';
import { readPage } from './page-watch.js';
import { UNSEEN } from './unseen.js';

/** Milliseconds between updates, so that a text that changes on every frame does not lay out the page as often. */
const PAUSE = 200;
/** More texts than this become the fallback content of a `<canvas>`, which is read too, but takes no layout. */
const MOST_LAID_OUT = 100;
const COPIED = ['lang', 'dir', 'role', 'aria-level', 'aria-live', 'aria-hidden'];

const transcripts = new WeakMap<Element, Transcript>();

export const transcriptOf = (canvas: GlElement): Transcript =>
  getOrAdd(transcripts, canvas, () => new Transcript(canvas));

const textsIn = ({ children }: SceneNode): TextNode[] =>
  children.flatMap((node) => (node.hidden ? [] : node instanceof TextNode ? node : textsIn(node)));

/**
 * A canvas's texts as unseen HTML in its shadow root, where screen readers find them. The elements themselves are not
 * displayed, and so are not read.
 */
export class Transcript {
  readonly root: SceneNode;
  readonly #holder: HTMLElement;
  readonly #paragraphs: HTMLElement;
  #unlaid?: HTMLElement;
  /** A sample for each font. No event tells of a font that is added when already loaded, but its sample resizes. */
  readonly #samples = new Map<string, HTMLElement>();
  readonly #resizes: ResizeObserver;
  #users = 0;
  #isDue = false;

  constructor(private readonly canvas: GlElement) {
    this.root = canvas.node;
    this.#holder = canvas.ownerDocument.createElement('div');
    this.#holder.style.cssText = UNSEEN;
    this.#paragraphs = this.#add(this.#holder);
    this.#resizes = new ResizeObserver(() => readPage(canvas));
  }

  /** Keeps the transcript on the page until every text has released it. */
  join(): { release(): void } {
    this.#users++;
    syncListeners.add(this);
    return {
      release: () => {
        if (--this.#users) return;
        syncListeners.delete(this);
        this.#holder.remove();
      },
    };
  }

  contentsChanged(): void {
    if (!this.#isDue) setTimeout(() => this.#write(), PAUSE);
    this.#isDue = true;
  }

  #add(parent: Element, tag = 'div'): HTMLElement {
    return parent.appendChild(parent.ownerDocument.createElement(tag));
  }

  #write(): void {
    const { canvas } = this;
    const texts = this.#users ? textsIn(this.root) : [];
    const children = [...this.#paragraphs.children];
    const fonts = new Map<string, string>();
    this.#isDue = false;
    let count = 0;
    for (const node of texts) {
      const element = ownerOf(node);
      if (node.style && node.text) fonts.set(node.style.settings.font, node.text);
      // A text with a label is read as a button.
      if (node.label) continue;
      const paragraph = children[count++] ?? this.#add(this.#paragraphs);
      if (paragraph.textContent !== node.text) paragraph.textContent = node.text;
      for (const name of element.hasAttributes() || paragraph.hasAttributes() ? COPIED : NONE) {
        const value = element.getAttribute(name);
        if (value === null) paragraph.removeAttribute(name);
        else paragraph.setAttribute(name, value);
      }
    }
    for (const paragraph of children.slice(count)) paragraph.remove();
    const parent =
      count > MOST_LAID_OUT ? (this.#unlaid ??= this.#add(this.#holder, 'canvas')) : this.#holder;
    if (this.#paragraphs.parentNode !== parent) parent.append(this.#paragraphs);
    this.#sample(fonts);
    if (texts.length && !this.#holder.parentNode) canvas.shadowRoot?.append(this.#holder);
  }

  #sample(fonts: ReadonlyMap<string, string>): void {
    for (const [font, sample] of this.#samples) {
      if (fonts.has(font)) continue;
      this.#samples.delete(font);
      this.#resizes.unobserve(sample);
      sample.remove();
    }
    for (const [font, text] of fonts) {
      getOrAdd(this.#samples, font, () => {
        const sample = Object.assign(this.#add(this.#holder), { textContent: text });
        sample.style.cssText = `position:absolute;visibility:hidden;font:${font}`;
        this.#resizes.observe(sample);
        return sample;
      });
    }
  }
}
