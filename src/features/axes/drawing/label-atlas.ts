import type { Texture } from '../../../gpu/textures.js';
import { EM, penFor, type TextStyle } from '../../text/index.js';
import type { Label } from '../layout/sheet.js';

/** Where a label is written in the atlas, in pixels. */
export interface Cell {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Glyphs may reach this far beyond their line, as a share of its height. */
const OVERHANG = 0.25;
const LEAST_WIDTH = 512;
/** Labels that are out of view stay, since an orbit brings them back, until live data has made this many. */
const MOST_KEPT = 120;

interface Entry {
  label: Label;
  cell: Cell;
}

const sizeOf = ({ lettering, isTitle }: Label): number =>
  isTitle ? lettering.titleSize : lettering.numberSize;

/** The labels of one frame, written by the browser at the very size that they are drawn. Only their alpha is used. */
export class LabelAtlas {
  readonly #entries = new Map<string, Entry>();
  readonly #styles = new Map<TextStyle, number>();
  #pixelRatio = 0;

  constructor(
    private readonly texture: Texture,
    private readonly largestSide: number,
  ) {}

  /** The cell of each label. The atlas is written again only if some label is new. */
  cellsFor(labels: readonly Label[], pixelRatio: number): Cell[] {
    const entries = this.#entries;
    const isNew = (label: Label): boolean => !entries.has(this.#keyOf(label));
    if (pixelRatio !== this.#pixelRatio || labels.some(isNew)) {
      if (pixelRatio !== this.#pixelRatio || entries.size > MOST_KEPT || pixelRatio > 4) {
        entries.clear();
        this.#styles.clear();
      }
      this.#pixelRatio = pixelRatio;
      for (const label of labels) entries.set(this.#keyOf(label), { label, cell: this.#cellFor(label) });
      this.#write();
    }
    return labels.map((label) => entries.get(this.#keyOf(label))!.cell);
  }

  #keyOf(label: Label): string {
    const styles = this.#styles;
    const { style, isLight } = label.lettering;
    if (!styles.has(style)) styles.set(style, styles.size);
    return `${styles.get(style)} ${sizeOf(label)} ${isLight} ${label.text}`;
  }

  #cellFor({ width, height, isTurned }: Label): Cell {
    const [along, across] = isTurned ? [height, width] : [width, height];
    const padded = (side: number): number => Math.ceil((side + 2 * OVERHANG * across) * this.#pixelRatio);
    return { left: 0, top: 0, width: padded(along), height: padded(across) };
  }

  #write(): void {
    const entries = [...this.#entries.values()];
    const widest = Math.max(LEAST_WIDTH * this.#pixelRatio, ...entries.map(({ cell }) => cell.width));
    const width = Math.min(Math.ceil(widest), this.largestSide);
    let [left, top, bottom] = [0, 0, 1];
    for (const { cell } of entries) {
      if (left && left + cell.width > width) [left, top] = [0, bottom];
      Object.assign(cell, { left, top });
      left += cell.width;
      bottom = Math.max(bottom, top + cell.height);
    }
    const height = Math.min(bottom, this.largestSide);
    const pen = penFor(entries[0].label.lettering.style, width, height);
    for (const { label, cell } of entries) {
      const { style, isLight } = label.lettering;
      const size = sizeOf(label) * this.#pixelRatio;
      // A minus sign stays before its digits on a right-to-left page. Browsers thicken light text and dark text differently.
      Object.assign(pen, style.settings, { textAlign: 'center', fillStyle: isLight ? '#fff' : '#000' });
      if (!label.isTitle) pen.direction = 'ltr';
      // The baseline is on a whole pixel, and puts the middle of a digit in the middle of the cell.
      const baseline = Math.round(cell.top + cell.height / 2 + 0.35 * size);
      pen.setTransform(size / EM, 0, 0, size / EM, cell.left + cell.width / 2, baseline);
      pen.fillText(label.text, 0, 0);
    }
    this.texture.write(width, height, 'rgba8', pen.canvas);
  }
}
