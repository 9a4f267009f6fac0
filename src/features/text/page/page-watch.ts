import { isGlElement } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { closestCanvas, flatParent } from '../../../kernel/element/flat-tree.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { getOrAdd } from '../../../support/collections.js';
import { nextId } from '../../../support/identity.js';

/** A text, as its watch sees it. */
export interface WatchedText extends HTMLElement {
  /** Reads its content again. An element that has none only takes a style, which it passes on to what it holds. */
  reread?(): void;
  /** Reads its style again. Returns whether that had changed. */
  restyle(): boolean;
}

/** Our elements' other attributes may change on every frame, and selectors rarely name them. */
const STYLING = { attributeFilter: ['class', 'style', 'id', 'lang', 'dir', 'hidden'] };
const CONTENT = { subtree: true, childList: true, characterData: true };

const OWN = { ...STYLING, ...CONTENT };

const watches = new Map<Document, PageWatch>();

export const watchOf = (page: Document): PageWatch => getOrAdd(watches, page, () => new PageWatch(page));

/** Takes in the changes that no observer has reported yet. */
export function readPage({ ownerDocument }: Element): void {
  watches.get(ownerDocument)?.read();
}

/** Tells a document's texts when their content, their style or the web fonts may have changed. */
export class PageWatch {
  readonly id = nextId();
  /** Changes when a web font is added, loaded or removed. */
  fontsKey = '';
  readonly #texts = new Set<WatchedText>();
  readonly #ancestors = new WeakSet<Element>();
  readonly #observer = new MutationObserver((records) => this.#changed(records));
  readonly #listening = new AbortController();

  constructor(private readonly page: Document) {
    const options = { signal: this.#listening.signal, capture: true };
    const view = page.defaultView;
    const restyleAll = (): void => this.#restyleAll();
    view?.addEventListener('resize', restyleAll, options);
    view?.matchMedia('(prefers-color-scheme: dark)').addEventListener('change', restyleAll, options);
    page.addEventListener('load', ({ target }) => 'sheet' in target! && restyleAll(), options);
    page.addEventListener('transitionend', ({ target }) => this.#probe(target as Node), options);
    page.addEventListener('slotchange', restyleAll, options);
    page.fonts.addEventListener('loadingdone', () => this.checkFonts(), options);
    if (page.head) this.#observer.observe(page.head, CONTENT);
    this.checkFonts();
  }

  /** Watches a text until it is released. */
  add(text: WatchedText): { release(): void } {
    this.#texts.add(text);
    if (text.reread) this.#observer.observe(text, OWN);
    return {
      release: () => {
        if (!this.#texts.delete(text) || this.#texts.size) return;
        watches.delete(this.page);
        this.#listening.abort();
        this.#observer.disconnect();
      },
    };
  }

  /** Watches what a text inherits its style from. Call this again when the text has moved. */
  addAncestors(text: WatchedText): void {
    for (let element = text.reread ? flatParent(text) : text; element; element = flatParent(element)) {
      // `#dropStaleStyles` edits a slot's style, which must not call it again.
      if (this.#ancestors.has(element) || element.localName === 'slot') continue;
      this.#ancestors.add(element);
      this.#observer.observe(element, isGlElement(element) ? STYLING : { attributes: true });
    }
  }

  read(): void {
    this.#changed(this.#observer.takeRecords());
    this.checkFonts();
  }

  /** Has `drawn()` wait for the web fonts that some characters need. */
  loadFont(deps: Dependencies, font: string, characters: string): void {
    deps.load(`font ${keyOf(this.page)} ${font} ${characters}`, async () => {
      // As in CSS, a font that fails gives way to the next in the list. The browser reports the failure.
      await this.page.fonts.load(font, characters).catch(() => undefined);
      this.checkFonts();
      return true;
    });
  }

  checkFonts(): void {
    const { fonts } = this.page;
    let key = `${this.id} ${fonts.size}`;
    fonts.forEach(({ status, family }) => (key += status === 'loaded' ? family : ''));
    if (this.fontsKey !== (this.fontsKey = key)) this.#restyleAll();
  }

  /** WebKit keeps the old style of what is in a slot that is not displayed, until that slot is displayed. */
  #dropStaleStyles(): void {
    for (const canvas of new Set(/Apple/.test(navigator.vendor) ? [...this.#texts].map(closestCanvas) : [])) {
      const slot = canvas?.shadowRoot?.querySelector<HTMLElement>('slot:not([name])');
      if (!slot) continue;
      slot.style.display = 'contents';
      void getComputedStyle(slot).color;
      slot.style.display = '';
    }
  }

  #restyleAll(): void {
    this.#dropStaleStyles();
    for (const text of this.#texts) text.restyle();
  }

  /** An inline style may change on every frame, so one text under it is read for them all. */
  #probe(ancestor: Node): void {
    if (!this.#ancestors.has(ancestor as Element)) return;
    const texts = [...this.#texts];
    if ((texts.find((text) => ancestor.contains(text)) ?? texts[0]).restyle()) this.#restyleAll();
  }

  #changed(records: MutationRecord[]): void {
    let restylesAll = false;
    if (records.some(({ attributeName }) => attributeName)) this.#dropStaleStyles();
    for (const { target, attributeName } of records) {
      let text = target as WatchedText | null;
      while (text && !(text.reread && this.#texts.has(text))) text = text.parentNode as WatchedText | null;
      if (text === target && attributeName) text.restyle();
      else if (text) text.reread!();
      else if (attributeName === 'style') this.#probe(target);
      else restylesAll ||= this.#ancestors.has(target as Element) || !!this.page.head?.contains(target);
    }
    if (restylesAll) this.#restyleAll();
  }
}
