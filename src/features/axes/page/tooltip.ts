// The chunk for `<gl-axes tooltip>`.

import type { CanvasSession } from '../../../kernel/canvas/canvas-session.js';
import { pointerPlace } from '../../../kernel/canvas/pointer-place.js';
import { isGlElement } from '../../../kernel/element/contents.js';
import { callMethod } from '../../../kernel/element/methods.js';
import { clamp } from '../../../support/numbers.js';
import type { Hit } from '../../picking/index.js';
import { figuresIn, type FigureObject } from '../figure/figure.js';
import { inverted, transformed } from '../figure/matrices.js';
import { formatValue } from '../layout/ticks.js';
import { digitsFor } from './summary.js';

type Entry = readonly [name: string, value: string];
type Found = Pick<Hit, 'point'> & { element: Element; row?: Record<string, unknown> };

const MOST_ENTRIES = 12;
/** In CSS pixels: how far from the pointer a small point is still found, and where the tooltip stands. */
const MOUSE_REACH = [3, 7];
const FINGER_REACH = [4, 9, 15];
const OFFSET = 12;
/** A larger figure is dense, and would take too long to search for what is near. */
const MOST_SEARCHED = 1 << 16;

// They are on `:host`, so that the page's `::part(tooltip)` wins.
const STYLES = `:host { position: absolute; left: 0; top: 0; display: grid; grid-template-columns: auto auto; gap: 0 .9em;
  width: max-content; max-width: min(100%, 24em); box-sizing: border-box; padding: .45em .7em; border-radius: .4em;
  font-size: max(.8em, 12px); line-height: 1.4; text-align: start; overflow-wrap: anywhere;
  color: var(--paper); background: var(--ink); box-shadow: 0 2px 8px #0004; }
:host([hidden]) { display: none; }
span:nth-child(odd) { opacity: .7; }`;

function entriesOf({ point, row }: Found, { node }: FigureObject): Entry[] {
  const lang = node.lettering?.lang ?? '';
  const write = (value: unknown): string =>
    value instanceof Date
      ? formatValue(+value, { kind: 'date' }, lang)
      : typeof value === 'number'
        ? formatValue(value, {}, lang)
        : `${(value ?? '–') as string}`;
  if (row)
    return Object.entries(row)
      .slice(0, MOST_ENTRIES)
      .map(([name, value]) => [name, write(value)]);
  const data = transformed(point, inverted(callMethod('getWorldMatrix', node.owner)));
  return node.figure!.axes.flatMap((axis, i): Entry[] => {
    // The point has been through 32-bit floats, whose noise is not to show as a tiny number.
    const value = Math.abs(data[i]) < 1e-5 * Math.abs(axis.to - axis.from) ? 0 : data[i];
    return axis.side
      ? [[axis.title || 'xyz'[i], formatValue(value, axis, lang, digitsFor(axis.from, axis.to))]]
      : [];
  });
}

/** Shows what the pointer is on, for the figures of one canvas that ask for it. */
export class Tooltip {
  readonly #overlay: HTMLElement;
  readonly #tip: HTMLElement;
  readonly #listening = new AbortController();
  /** Where the pointer is while the tooltip shows, and how far around that is searched. */
  #shownFor?: { x: number; y: number; reach: number[] };

  constructor(private readonly session: CanvasSession) {
    const { element, shadow, window } = session;
    const sheet = new window.CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.#overlay = shadow.box.appendChild(element.ownerDocument.createElement('div'));
    this.#overlay.style.pointerEvents = 'none';
    this.#tip = this.#overlay.appendChild(element.ownerDocument.createElement('div'));
    Object.assign(this.#tip, { part: 'tooltip', role: 'tooltip', hidden: true });
    this.#tip.attachShadow({ mode: 'open' }).adoptedStyleSheets = [sheet];
    const options = { signal: this.#listening.signal };
    for (const type of ['pointermove', 'pointerdown', 'pointerleave'] as const)
      element.addEventListener(type, (event) => this.#hear(event), options);
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && this.#hide(), options);
  }

  /** Called after a frame, in which the view or the data may have moved under the pointer. */
  refresh(): void {
    const place = this.#shownFor;
    if (place) this.#show(place, this.#search(place, [0, ...place.reach]));
  }

  dispose(): void {
    this.#listening.abort();
    this.#overlay.remove();
  }

  #hear(event: PointerEvent): void {
    const { type, pointerType, buttons, target } = event;
    const isFinger = pointerType === 'touch';
    // A finger that lifts leaves its tooltip to be read.
    if (isFinger && type !== 'pointerdown') return;
    if (type === 'pointerleave' || (buttons && type === 'pointermove')) return this.#hide();
    const { width, height } = this.session.cssSize;
    const [x, y] = pointerPlace(this.session.shadow.box, event);
    const place = { x: x * width, y: y * height, reach: isFinger ? FINGER_REACH : MOUSE_REACH };
    const { point, row } = event as Partial<Found>;
    this.#show(place, point ? { point, row, element: target as Element } : this.#search(place, place.reach));
  }

  get #figures(): FigureObject[] {
    return figuresIn(this.session.scene.layers[0]).filter(({ node }) => node.tooltip);
  }

  /** Picks on rings of growing radius around a place. */
  #search({ x, y }: { x: number; y: number }, radii: number[]): Found | undefined {
    const figures = this.#figures;
    let cost = 0;
    for (const { geometry } of figures.flatMap(({ node }) => node.figure!.meshes))
      cost += geometry?.instanceCount ?? (geometry?.vertexCount ?? 0) * (geometry?.isTriangles ? 4 : 1);
    for (const radius of figures.length && cost <= MOST_SEARCHED ? radii : []) {
      const steps = radius ? Math.max(6, Math.ceil(1.5 * radius)) : 1;
      for (let step = 0; step < steps; step++) {
        const angle = (2 * Math.PI * step) / steps;
        const hit = callMethod<Hit | null>(
          'pick',
          this.session,
          x + radius * Math.cos(angle),
          y + radius * Math.sin(angle),
        );
        if (hit) return hit;
      }
    }
    return undefined;
  }

  #show(place: { x: number; y: number; reach: number[] }, found: Found | undefined): void {
    const tip = this.#tip;
    let node = found && isGlElement(found.element) ? found.element.node : undefined;
    while (node && !('figure' in node)) node = node.parent;
    const object = this.#figures.find((object) => object.node === node);
    if (!found || !object) return this.#hide();
    const texts = entriesOf(found, object).flat();
    if (texts.join('') !== tip.shadowRoot!.textContent)
      tip.shadowRoot!.replaceChildren(
        ...texts.map((textContent) =>
          Object.assign(tip.ownerDocument.createElement('span'), { textContent }),
        ),
      );
    const isLight = !!object.node.lettering?.isLight;
    tip.style.setProperty('--ink', isLight ? '#f4f5f7' : '#22252b');
    tip.style.setProperty('--paper', isLight ? '#111' : '#fff');
    tip.hidden = false;
    this.#shownFor = place;
    const { width, height } = this.session.cssSize;
    // It goes to the other side of the pointer where there is no room.
    const beside = (at: number, size: number, room: number): number =>
      Math.round(
        clamp(at + OFFSET + size > room ? at - OFFSET - size : at + OFFSET, 0, Math.max(room - size, 0)),
      );
    tip.style.translate = `${beside(place.x, tip.offsetWidth, width)}px ${beside(place.y, tip.offsetHeight, height)}px`;
  }

  #hide(): void {
    this.#shownFor = undefined;
    this.#tip.hidden = true;
  }
}
