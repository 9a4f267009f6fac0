// Colour bars and lists of categories: down the right side of a wide picture, or else along the bottom.

import type { Color } from '../../../values/color.js';
import { legendOf, type Legend } from '../../color-map/index.js';
import type { FigureObject } from '../figure/figure.js';
import { TICK_GAP, TICK_LENGTH } from './axis-labels.js';
import { LINE, type Lettering } from './lettering.js';
import { labelFor, Sheet, thinned, type Label, type Point } from './sheet.js';
import { titleWith } from './ticks.js';

const MOST_LEGENDS = 3;
const MOST_ROWS_BELOW = 3;
/** In CSS pixels. */
const BAR_THICKNESS = 10;
const MARGIN = 8;

export interface ShownLegend {
  readonly legend: Legend;
  readonly title: string;
  readonly lettering: Lettering;
}

const areAlike = (a: Legend, b: Legend): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** The distinct legends of some figures' meshes. */
export function legendsOf(objects: readonly FigureObject[]): ShownLegend[] {
  const shown: ShownLegend[] = [];
  for (const { node } of objects)
    for (const mesh of node.legend && node.lettering ? node.figure!.meshes : []) {
      const legend = legendOf(mesh.node);
      if (!legend || shown.length === MOST_LEGENDS || shown.some((other) => areAlike(other.legend, legend)))
        continue;
      shown.push({ legend, title: node.colorTitle ?? legend.title ?? '', lettering: node.lettering! });
    }
  return shown;
}

export const hasLegendsAside = (width: number, height: number): boolean => width >= 1.25 * height;

const toColor = ([r, g, b]: Legend['colors'][number]): Color => [r / 255, g / 255, b / 255, 1];

/** One legend, laid out from its own top left corner. */
class Panel extends Sheet {
  right = 0;
  bottom = 0;

  /** Adds a label by the middle of its left side. */
  add(label: Label, left: number, middle: number): void {
    this.labels.push(Object.assign(label, { x: left + label.width / 2, y: middle }));
    this.right = Math.max(this.right, left + label.width);
    this.bottom = Math.max(this.bottom, middle + label.height / 2);
  }

  addTitle(text: string, lettering: Lettering): void {
    if (!text) return;
    const label = labelFor(lettering.shortened(text, lettering.titleSize, this.width), lettering, true);
    this.add(label, 0, label.height / 2);
    this.bottom += TICK_GAP;
  }
}

function layOutBar(panel: Panel, { legend, title, lettering }: ShownLegend, isUpright: boolean): void {
  const { kind, range, colors } = legend;
  const line = LINE * lettering.numberSize;
  const room = isUpright ? Math.min(0.6 * panel.height, panel.height - 3 * line) : 0.8 * panel.width;
  const length = Math.round(Math.max(Math.min(room, 22 * lettering.numberSize), BAR_THICKNESS + 1));
  const ticks = lettering.ticksFor(
    { kind, from: range[0], to: range[1] },
    isUpright ? 1.2 * length : length,
    legend,
  );
  panel.addTitle(titleWith(title, ticks), lettering);
  const top = Math.round(panel.bottom + (isUpright ? line / 2 : 0));
  const [width, height] = isUpright ? [BAR_THICKNESS, length] : [length, BAR_THICKNESS];
  const stops = range[0] === range[1] ? [colors[colors.length >> 1]] : colors;
  panel.swatches.push({ x: width / 2, y: top + height / 2, width, height, colors: stops.map(toColor) });
  panel.right = Math.max(panel.right, width);
  panel.bottom = top + height;
  const items = ticks.ticks.map(({ share, text, rank }) => {
    const label = labelFor(text, lettering);
    const from: Point = isUpright ? [width, top + (1 - share) * height] : [share * width, top + height];
    const to: Point = isUpright ? [from[0] + TICK_LENGTH, from[1]] : [from[0], from[1] + TICK_LENGTH];
    label.x = to[0] + (isUpright ? TICK_GAP + label.width / 2 : 0);
    label.y = to[1] + (isUpright ? 0 : label.height / 2);
    return { label, rank, stroke: { from, to, lettering } };
  });
  for (const { label, stroke } of thinned(items)) {
    panel.add(label, label.x - label.width / 2, label.y);
    panel.strokes.push(stroke);
  }
}

function layOutList(panel: Panel, { legend, title, lettering }: ShownLegend, isUpright: boolean): void {
  const { categories = [], colors } = legend;
  const size = lettering.numberSize;
  const [dot, indent, pitch] = [0.75 * size, 1.2 * size, 1.5 * size];
  panel.addTitle(title, lettering);
  const top = panel.bottom;
  const rows = Math.max(
    1,
    Math.min(Math.floor((panel.height - top) / pitch), isUpright ? Infinity : MOST_ROWS_BELOW),
  );
  const more = (count: number): Label => labelFor(`+${count}`, lettering);
  let [left, row] = [0, 0];
  for (const [index, name] of categories.entries()) {
    const label = labelFor(
      lettering.shortened(name, size, Math.min(panel.width - indent, 12 * size)),
      lettering,
    );
    const rest = categories.length - index;
    // The last row keeps room to say how many are left out.
    const fits = (): boolean =>
      isUpright
        ? !left && (row < rows - 1 || rest === 1)
        : left + indent + label.width + (row < rows - 1 || rest === 1 ? 0 : size + more(rest).width) <=
          panel.width;
    if (!fits() && left && row < rows - 1) [left, row] = [0, row + 1];
    const middle = top + (row + 0.5) * pitch;
    if (!fits() && row === rows - 1) return panel.add(more(rest), left, middle);
    const color = toColor(colors[index % colors.length]);
    panel.swatches.push({
      x: left + dot / 2,
      y: middle,
      width: dot,
      height: dot,
      colors: [color],
      isRound: true,
    });
    panel.add(label, left + indent, middle);
    left += indent + label.width + size;
  }
}

/** Writes the legends, and returns how far they reach into the picture from their side. */
export function layOutLegends(sheet: Sheet, legends: readonly ShownLegend[]): number {
  const isAside = hasLegendsAside(sheet.width, sheet.height);
  const share = (isAside ? sheet.height : sheet.width) / legends.length;
  let reach = 0;
  legends.forEach((shown, index) => {
    const panel = isAside
      ? new Panel(Math.min(sheet.width / 5, 10 * shown.lettering.numberSize), share - 2 * MARGIN)
      : new Panel(share - 2 * MARGIN, sheet.height / 3);
    (shown.legend.kind === 'category' ? layOutList : layOutBar)(panel, shown, isAside);
    const overhang = Math.max(0, ...panel.labels.map(({ x, width }) => width / 2 - x));
    const [width, height] = [panel.right + overhang, panel.bottom];
    const middle = (index + 0.5) * share;
    const [x, y] = isAside
      ? [sheet.width - MARGIN - width / 2, middle]
      : [middle, sheet.height - MARGIN - height / 2];
    if (!sheet.hasRoomFor({ x, y, width, height })) return;
    sheet.reserve({ x, y, width, height });
    const [left, top] = [Math.round(x - width / 2 + overhang), Math.round(y - height / 2)];
    const moved = ([x, y]: Point): Point => [x + left, y + top];
    for (const rect of [...panel.labels, ...panel.swatches]) [rect.x, rect.y] = moved([rect.x, rect.y]);
    sheet.labels.push(...panel.labels);
    sheet.swatches.push(...panel.swatches);
    sheet.strokes.push(
      ...panel.strokes.map((stroke) => ({ ...stroke, from: moved(stroke.from), to: moved(stroke.to) })),
    );
    reach = Math.max(reach, (isAside ? width : height) + MARGIN);
  });
  return reach;
}
