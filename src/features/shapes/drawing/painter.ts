import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { getOrAdd, sameItems } from '../../../support/collections.js';
import type { Color } from '../../../values/color.js';
import { after, boxOf, type Box, type Contour, type Point } from '../extrusion/contours.js';
import { forEachCrossing } from '../extrusion/crossings.js';
import { filled, within, without, type Area } from './areas.js';
import type { Clip, Figure, Group, Item } from './figure.js';
import { flatten } from './flatten.js';
import { strokeOutlines } from './stroke.js';

/** An area that shows one colour. Patches of different colours never overlap. */
export interface Patch {
  area: Area;
  box: Box;
  color: Color;
}

/** A patch that later ones cover in part. They are cut out of it in one go, which costs far less than one by one. */
interface Coat extends Patch {
  hidden: Contour[];
}

/** How many of the clipper's whole units span a drawing. */
export const GRID = 2 ** 22;

/** Counts something that takes time, and throws as soon as there is too much of it. */
function counter(what: string, limit: number): (count: number) => void {
  let total = 0;
  return (count) => {
    if ((total += count) <= limit) return;
    throw new Diagnostic('limit-exceeded', `it is past the limit of ${limit} ${what}. Simplify the drawing.`);
  };
}

const pointCounter = (): ((count: number) => void) => counter('points along its outlines', 100_000);

const patchOf = (area: Area, color: Color): Patch[] =>
  area.length ? [{ area, color, box: boxOf(area) }] : [];

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.low < b.high && b.low < a.high;

export function over(top: Color, bottom: Color): Color {
  const under = bottom[3] * (1 - top[3]);
  const alpha = top[3] + under;
  const mix = (i: number): number => (top[i] * top[3] + bottom[i] * under) / alpha;
  return [mix(0), mix(1), mix(2), alpha];
}

/** A figure's contours in the drawing's own units. They may cross. */
function contoursOf(figure: Figure, tolerance: number, onPoints: (count: number) => void): Contour[] {
  const { a, b, c, d, e, f } = figure.matrix;
  const place = (points: Contour): Point[] =>
    points.map(({ x, y }) => ({ x: a * x + c * y + e, y: b * x + d * y + f }));
  const own = tolerance / Math.max(Math.hypot(a, b), Math.hypot(c, d));
  const lines = flatten(figure.d, own, onPoints);
  const { stroke } = figure;
  if (stroke?.isFixed) {
    const placed = lines.map((line) => ({ ...line, points: place(line.points) }));
    return strokeOutlines(placed, stroke, tolerance, onPoints);
  }
  return (stroke ? strokeOutlines(lines, stroke, own, onPoints) : lines.map(({ points }) => points)).map(
    place,
  );
}

const figuresIn = (items: Item[]): Figure[] =>
  items.flatMap((item) => ('items' in item ? figuresIn(item.items) : item));

/** Roughly the box around some items before any clip, after a further transform. */
export function boxOfItems(items: Item[], transform = new DOMMatrix()): Box {
  const onPoints = pointCounter();
  return boxOf(
    figuresIn(items).flatMap((figure) =>
      contoursOf({ ...figure, matrix: transform.multiply(figure.matrix) }, Infinity, onPoints),
    ),
  );
}

/** Works out what shows where. It cuts each figure out of those under it, so that no two faces share a place. */
export class Painter {
  readonly #onPoints = pointCounter();
  readonly #outlines = new Map<Figure, Contour[]>();
  readonly #onCuts = counter('points to compare where its shapes overlap', 2_000_000);

  /** `size` is about that of the drawing, and `tolerance` is a share of it. */
  constructor(
    private readonly size: number,
    private readonly tolerance: number,
  ) {}

  paint(items: Item[]): Patch[] {
    this.#outlineAll(items);
    // The clipper cannot be stopped, so what would take it long is counted first.
    const edges = [...this.#outlines.values()]
      .flat()
      .flatMap((contour) => contour.map((from, i) => ({ from, to: after(contour, i) })));
    const onCrossings = counter('places where its outlines cross', 50_000);
    forEachCrossing(
      edges,
      () => onCrossings(1),
      counter('pairs of edges that lie close together', 30_000_000),
    );
    return this.#paintItems(items);
  }

  #outlineAll(items: Item[]): void {
    for (const item of items) {
      if ('items' in item) for (const group of [item, ...item.clips]) this.#outlineAll(group.items);
      else this.#outlines.set(item, this.#outline(item));
    }
  }

  #paintItems(items: Item[]): Patch[] {
    const coats: Coat[] = [];
    for (const item of items) {
      const added =
        'items' in item
          ? this.#paintGroup(item)
          : patchOf(filled(this.#outlines.get(item)!, item.isEvenOdd), item.color);
      for (const patch of added) this.#cover(coats, patch);
    }
    return coats.flatMap((coat) => patchOf(this.#settle(coat), coat.color));
  }

  #outline(figure: Figure): Contour[] {
    const scale = GRID / this.size;
    // SVG's y points down.
    return contoursOf(figure, this.tolerance * this.size, this.#onPoints)
      .map((contour) => contour.map(({ x, y }) => ({ x: Math.round(x * scale), y: Math.round(-y * scale) })))
      .filter((contour) => contour.every(({ x, y }) => Number.isSafeInteger(Math.abs(x) + Math.abs(y))));
  }

  #cut(operation: typeof within, area: Area, other: Area): Area {
    for (const contours of [area, other]) for (const { length } of contours) this.#onCuts(length);
    return operation(area, other);
  }

  #settle(coat: Coat): Area {
    if (coat.hidden.length) coat.area = this.#cut(without, coat.area, coat.hidden.splice(0));
    return coat.area;
  }

  #cover(coats: Coat[], top: Patch): void {
    const added = [{ ...top, hidden: [] as Contour[] }];
    const hide = (coat: Coat, area: Area): void => {
      this.#onCuts(area.length);
      for (const contour of area) coat.hidden.push(contour);
    };
    for (const coat of coats) {
      if (!overlap(coat.box, top.box)) continue;
      // Solid patches of one colour may overlap, since they are united in the end.
      if (top.color[3] === 1 && sameItems(coat.color, top.color)) continue;
      if (top.color[3] < 1) {
        const under = this.#settle(coat);
        const [mixed] = patchOf(this.#cut(within, under, top.area), over(top.color, coat.color));
        if (!mixed) continue;
        added.push({ ...mixed, hidden: [] });
        hide(added[0], under);
      }
      hide(coat, top.area);
    }
    for (const coat of added) coats.push(coat);
  }

  #keptBy({ items, isLuminance }: Clip): Area {
    const shows = ({ color: [red, green, blue, alpha] }: Patch): boolean =>
      alpha * (isLuminance ? 0.2125 * red + 0.7154 * green + 0.0721 * blue : 1) > 0.25;
    return this.#paintItems(items).flatMap((patch) => (shows(patch) ? patch.area : []));
  }

  #paintGroup({ items, opacity, clips }: Group): Patch[] {
    const kept = clips.map((clip) => this.#keptBy(clip));
    let patches = this.#paintItems(items);
    if (opacity < 1) patches = unite(patches);
    return patches.flatMap(({ area, color: [red, green, blue, alpha] }) =>
      patchOf(
        kept.reduce((rest, clip) => this.#cut(within, rest, clip), area),
        [red, green, blue, alpha * opacity],
      ),
    );
  }
}

/** One patch for each colour. */
export function unite(patches: Patch[]): Patch[] {
  const byColor = new Map<string, Patch[]>();
  for (const patch of patches) getOrAdd(byColor, String(patch.color), () => []).push(patch);
  return [...byColor.values()].flatMap((all) =>
    patchOf(filled(all.flatMap(({ area }) => area)), all[0].color),
  );
}
