import type { GlElement } from '../element/gl-element.js';
import { resolveUrl } from '../element/urls.js';
import type { CanvasNode } from '../graph/canvas-node.js';

const DEFAULT_WIDTH = 300;
const DEFAULT_HEIGHT = 150;

// Only the strut is in the flow, so the drawing buffer never feeds back into the layout. The strut prefers the natural
// size but has no minimum, which lets a flex or grid item shrink around a canvas as it does around an image.
const STYLES = `
:host { display: inline-block; contain: layout; overflow: clip; min-width: 0; min-height: 0; }
:host([hidden]), [hidden], slot:not([name]) { display: none; }
.strut { display: grid; grid-template-columns: minmax(0, max-content); }
.padding { position: absolute; inset: 0; padding: inherit; writing-mode: horizontal-tb; }
.box { position: relative; height: 100%; }
.box > * { position: absolute; inset: 0; width: 100%; height: 100%; }
img { object-fit: contain; }
.fallback { overflow: auto; }
::slotted(gl-label) { display: block; pointer-events: auto; }
::slotted([occluded]) { opacity: .25; }`;

/** The size that the attributes ask for, in CSS pixels. As with an image, one side gives the other. */
export function naturalSize({ width, height }: CanvasNode): { width: number; height: number } {
  const aspect = DEFAULT_WIDTH / DEFAULT_HEIGHT;
  return {
    width: width ?? (height ?? DEFAULT_HEIGHT) * aspect,
    height: height ?? (width ?? DEFAULT_WIDTH) / aspect,
  };
}

/** The contents of a `<gl-canvas>`'s shadow root, built node by node so that a strict CSP has nothing to refuse. */
export class CanvasShadow {
  /** The content box, which the picture fills. */
  readonly box: HTMLElement;
  readonly #poster: HTMLImageElement;
  readonly #fallback: HTMLElement;
  #canvas?: HTMLCanvasElement;
  #sheet?: { document: Document; text: string };
  #hasHadPicture = false;

  constructor(
    private readonly root: ShadowRoot,
    private readonly node: CanvasNode,
  ) {
    const add = <Tag extends keyof HTMLElementTagNameMap>(
      parent: ParentNode,
      tag: Tag,
      properties?: Partial<HTMLElementTagNameMap[Tag]>,
    ): HTMLElementTagNameMap[Tag] =>
      parent.appendChild(Object.assign(root.ownerDocument.createElement(tag), properties));
    add(root, 'div', { className: 'strut' });
    this.box = add(add(root, 'div', { className: 'padding' }), 'div', { className: 'box' });
    this.#poster = add(this.box, 'img', { alt: '', hidden: true });
    this.#fallback = add(this.box, 'div', { className: 'fallback', hidden: true });
    add(this.#fallback, 'slot', { name: 'fallback' });
    add(root, 'slot');
  }

  /** Applies the size and the poster. */
  update(): void {
    const { node, root } = this;
    const { width, height } = naturalSize(node);
    const isSized = (node.width ?? node.height) !== undefined;
    const text = `${STYLES} .strut::before { content: ''; width: ${width}px; height: ${height}px; max-block-size: 0; }
:host { aspect-ratio: auto ${width} / ${height}; ${isSized ? `width: ${width}px` : ''} }`;
    const { ownerDocument } = root;
    // A style sheet belongs to one document, and is dropped when the canvas moves to another.
    if (
      ownerDocument.defaultView &&
      (this.#sheet?.document !== ownerDocument ||
        this.#sheet.text !== text ||
        !root.adoptedStyleSheets.length)
    ) {
      const sheet = new ownerDocument.defaultView.CSSStyleSheet();
      sheet.replaceSync(text);
      // Any later sheets are those of add-ons.
      root.adoptedStyleSheets[0] = sheet;
      this.#sheet = { document: ownerDocument, text };
    }
    this.#updatePoster();
    const poster = node.poster && resolveUrl(node.poster, (root.host as GlElement).baseOf('poster'));
    if (poster && this.#poster.src !== poster) this.#poster.src = poster;
  }

  showPicture(canvas: HTMLCanvasElement | undefined): void {
    this.#canvas?.remove();
    if (canvas) this.box.prepend(canvas);
    this.#canvas = canvas;
  }

  /** The poster stays until there is a whole picture, and does not flash back while a lost context is replaced. */
  retirePoster(): void {
    this.#hasHadPicture = true;
    this.#updatePoster();
  }

  showFallback(lacksWebGl: boolean): void {
    this.#fallback.toggleAttribute('hidden', !lacksWebGl);
    this.#updatePoster();
  }

  #updatePoster(): void {
    this.#poster.toggleAttribute(
      'hidden',
      !this.node.poster || (this.#hasHadPicture && !!this.#fallback.hidden),
    );
  }
}
