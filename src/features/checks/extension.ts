import type { CanvasElement } from '../../kernel/canvas/canvas-element.js';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../kernel/chunk.js';
import { elementClass } from '../../kernel/element/contents.js';
import { schedule } from '../../kernel/element/document-sync.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { MarkupHelper } from '../../kernel/element/markup-helpers.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { Extension } from '../../kernel/registry.js';
import { hasSuspects, isAnyones } from './suspects.js';

const CHECKS = new Chunk('checking markup', () => import('./checks.js'));

/** Milliseconds that a loaded page must leave its markup alone before unfinished markup counts as a mistake. */
const PATIENCE = 2000;

/** The canvases whose audit waits for the chunk. */
const audited = new WeakSet<GlElement>();

/** Has an element that is suspect checked in every way, once the chunk has loaded. */
const check = (element: GlElement): void =>
  element.require(CHECKS, Readiness.Loading, ({ reportAttributes, reportUnused }) => {
    reportAttributes(element);
    schedule('syncContents', element);
    if (audited.delete(element)) reportUnused(element as CanvasElement);
  });

const spelling: MarkupHelper = {
  checkAttributes(element) {
    const { specs } = elementClass(element);
    if (element.getAttributeNames().every((name) => specs.has(name) || isAnyones(name)))
      element.report('spelling');
    else if (CHECKS.module) CHECKS.module.reportAttributes(element);
    else check(element);
  },
  checkTag: (container, tag) =>
    CHECKS.module ? CHECKS.module.misspeltElement(tag) : (check(container), true),
};

/** Looks for markup that has no effect: after each change on a canvas with `debug`, and otherwise once all is quiet. */
class Audit implements CanvasController {
  #timer?: number;

  constructor(private readonly session: CanvasSession) {}

  hostUpdated(): void {
    if (this.session.element.node.debug) this.#run();
  }

  contentsChanged(): void {
    this.#runLater();
    this.hostUpdated();
  }

  hostConnected(): void {
    this.#runLater();
  }

  hostDisconnected(): void {
    clearTimeout(this.#timer);
  }

  #runLater(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#run(), PATIENCE);
  }

  #run(): void {
    const { element } = this.session;
    if (element.ownerDocument.readyState !== 'complete') return this.#runLater();
    if (CHECKS.module) CHECKS.module.reportUnused(element);
    else if (hasSuspects(element)) {
      audited.add(element);
      check(element);
    }
  }
}

export default { markup: { spelling }, controllers: { audit: Audit } } satisfies Extension;
