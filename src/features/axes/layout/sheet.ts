import type { Color } from '../../../values/color.js';
import { LINE, type Lettering } from './lettering.js';

export type Point = readonly [x: number, y: number];

/** In CSS pixels from the top left, by its centre. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Label extends Rect {
  readonly text: string;
  readonly lettering: Lettering;
  readonly isTitle: boolean;
  /** It reads from the bottom up. */
  readonly isTurned: boolean;
}

export interface Stroke {
  readonly from: Point;
  readonly to: Point;
  readonly lettering: Lettering;
}

/** A colour bar, whose colours run to the right or upwards, or with `isRound` a category's dot. */
export interface Swatch extends Rect {
  readonly colors: readonly Color[];
  readonly isRound?: boolean;
}

/** The least room between labels, and between one and the picture's edge, in CSS pixels. */
const CLEARANCE = 2;

export function labelFor(text: string, lettering: Lettering, isTitle = false, isTurned = false): Label {
  const size = isTitle ? lettering.titleSize : lettering.numberSize;
  const [along, across] = [lettering.widthOf(text, size), LINE * size];
  const [width, height] = isTurned ? [across, along] : [along, across];
  return { text, lettering, isTitle, isTurned, x: 0, y: 0, width, height };
}

export const touch = (a: Rect, b: Rect, sideways = CLEARANCE): boolean =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + sideways &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + CLEARANCE / 4;

/** Keeps every nth of a row of labels, for the least n at which neighbours stand well apart. */
export function thinned<Item extends { label: Label; rank: number }>(
  items: readonly Item[],
): readonly Item[] {
  for (let stride = 1; ; stride++) {
    // Every third round number is not round.
    if (stride % 3 === 0 || stride === 7) continue;
    const kept = items.filter(({ rank }) => rank % stride === 0);
    if (kept.length < 2 && items.length > 1) {
      // One number alone gives no scale, so the ends are tried.
      const ends = [items[0], items.at(-1)!];
      return touch(ends[0].label, ends[1].label, ends[0].label.height / 2) ? [] : ends;
    }
    if (kept.every(({ label }, i) => !i || !touch(label, kept[i - 1].label, label.height / 2))) return kept;
  }
}

/** All that is written over one picture. It takes nothing that would overlap another thing or the picture's edge. */
export class Sheet {
  readonly labels: Label[] = [];
  readonly strokes: Stroke[] = [];
  readonly swatches: Swatch[] = [];
  readonly #taken: Rect[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  holds({ x, y, width, height }: Rect): boolean {
    return (
      Math.abs(x - this.width / 2) + width / 2 <= this.width / 2 - CLEARANCE + 1e-6 &&
      Math.abs(y - this.height / 2) + height / 2 <= this.height / 2 - CLEARANCE + 1e-6
    );
  }

  /** Moves a rectangle into the picture, by no more than `most` each way. */
  pullIn(rect: Rect, most = Infinity): void {
    const pull = (at: number, size: number, room: number): number => {
      const edge = size / 2 + CLEARANCE;
      const wanted = Math.min(Math.max(at, edge), room - edge);
      return Math.abs(wanted - at) <= most ? wanted : at;
    };
    rect.x = pull(rect.x, rect.width, this.width);
    rect.y = pull(rect.y, rect.height, this.height);
  }

  hasRoomFor(rect: Rect): boolean {
    return this.holds(rect) && !this.#taken.some((other) => touch(rect, other, 2 * CLEARANCE));
  }

  reserve(rect: Rect): void {
    this.#taken.push(rect);
  }

  /** Returns whether there was room. */
  write(label: Label): boolean {
    if (!this.hasRoomFor(label)) return false;
    this.reserve(label);
    this.labels.push(label);
    return true;
  }
}
