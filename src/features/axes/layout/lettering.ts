import { getOrAdd } from '../../../support/collections.js';
import { color, type Color } from '../../../values/color.js';
import { EM, penFor, type TextStyle } from '../../text/index.js';
import { ticksOf, type Scale, type Ticks } from './ticks.js';

/** The height of a line, as a multiple of its font size. */
export const LINE = 1.2;
/** Live data brings ever new numbers. */
const MOST_WIDTHS_KEPT = 1000;

export const brightnessOf = ([r, g, b]: Color): number => 0.3 * r + 0.59 * g + 0.11 * b;

/** The colour, font and language that a figure is written in. Sizes are in CSS pixels. */
export class Lettering {
  readonly color: Color;
  readonly numberSize: number;
  readonly titleSize: number;
  readonly #pen: CanvasRenderingContext2D;
  readonly #widths = new Map<string, number>();
  readonly #ticks = new WeakMap<object, { count: number; ticks: Ticks }>();

  constructor(
    readonly style: TextStyle,
    private readonly fontSize: number,
    private readonly cssColor: string,
  ) {
    this.color = color(cssColor);
    this.numberSize = Math.max(0.75 * fontSize, Math.min(fontSize, 11));
    this.titleSize = 1.125 * this.numberSize;
    this.#pen = penFor(style);
  }

  /** Whether the text is light, as on a dark page. */
  get isLight(): boolean {
    return brightnessOf(this.color) > 0.5;
  }

  get lang(): string {
    return this.style.settings.lang;
  }

  isFor(style: TextStyle, fontSize: number, cssColor: string): boolean {
    return style === this.style && fontSize === this.fontSize && cssColor === this.cssColor;
  }

  widthOf(text: string, size: number): number {
    if (this.#widths.size > MOST_WIDTHS_KEPT) this.#widths.clear();
    return (getOrAdd(this.#widths, text, () => this.#pen.measureText(text).width) * size) / EM;
  }

  /** The text, cut short with an ellipsis if it is wider than `room`. */
  shortened(text: string, size: number, room: number): string {
    const width = this.widthOf(text, size);
    if (width <= room) return text;
    const letters = [...text];
    letters.length = Math.max(0, Math.min(letters.length, Math.ceil((letters.length * room) / width) + 2));
    while (letters.length && this.widthOf(`${letters.join('')}…`, size) > room) letters.pop();
    return `${letters.join('').trimEnd()}…`;
  }

  /** The ticks for a scale that is about `length` pixels long. They are kept for as long as `key` is. */
  ticksFor(scale: Scale, length: number, key: object = scale): Ticks {
    const count = Math.max(2, Math.min(Math.round(length / (4.5 * this.numberSize)), 7));
    let known = this.#ticks.get(key);
    if (known?.count !== count) {
      const { ticks, shared } = ticksOf(scale, count, this.lang);
      const room = scale.kind === 'category' ? 8 * this.numberSize : Infinity;
      const short = ticks.map((tick) => ({
        ...tick,
        text: this.shortened(tick.text, this.numberSize, room),
      }));
      this.#ticks.set(key, (known = { count, ticks: { ticks: short, shared } }));
    }
    return known.ticks;
  }

  widestOf({ ticks }: Ticks): number {
    return Math.max(0, ...ticks.map(({ text }) => this.widthOf(text, this.numberSize)));
  }
}
