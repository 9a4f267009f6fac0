// The entry point of the chunk for extrusions.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Interned } from '../../../support/identity.js';
import type { Color } from '../../../values/color.js';
import type { Shape } from '../../geometry/index.js';
import {
  areaOf,
  boxOf,
  lengthOf,
  sizeOf,
  type Box,
  type Contour,
  type Region,
} from '../extrusion/contours.js';
import { extrude } from '../extrusion/extrude.js';
import { checkVertices, emptyShape, roundOf, type ShapeInput } from '../shape-input.js';
import { regionsOf } from './areas.js';
import type { Item } from './figure.js';
import { boxOfItems, GRID, over, Painter, unite, type Patch } from './painter.js';

/** A drawing's areas by colour, centred and one unit along their longer side. */
interface Picture {
  tolerance: number;
  box: Box;
  parts: { color: Color; regions: Region[] }[];
}

const WHITE: Color = [1, 1, 1, 1];
/** Rounding leaves slivers where two outlines coincide. This is their thickness, in the clipper's units. */
const SLIVER = 8;

const isSolid = (contour: Contour): boolean => 2 * Math.abs(areaOf(contour)) > SLIVER * lengthOf(contour);

const boxOfPatches = (patches: Patch[]): Box => boxOf(patches.flatMap(({ area }) => area.filter(isSolid)));

/** Something flat to extrude: a path, or all that an SVG file paints. */
export class Drawing {
  /** The last one made, so that animating `depth` or `bevel` does not paint again. */
  #picture?: Picture;

  constructor(
    private readonly items: Item[],
    /** The most that can show of it, in its own units. */
    private readonly pageSize = Infinity,
    /** Says what of its file was left out. */
    readonly omissions?: string,
  ) {}

  /** A drawing of one colour leaves that to the mesh, if the mesh `isTinted`. */
  extrude(input: ShapeInput, isTinted: boolean): Shape {
    const { depth = 0.2, bevel } = input;
    const round = roundOf(input);
    // A quarter of the error of a circle of that many segments, since most curves are smaller than the drawing.
    const tolerance = (1 - Math.cos(Math.PI / round)) / 8;
    if (this.#picture?.tolerance !== tolerance) this.#picture = this.#paint(tolerance);
    const { box, parts } = this.#picture;
    const steps = Math.ceil(round / 12);
    const corners = parts.flatMap(({ regions }) => regions.flat(2)).length;
    checkVertices(corners * (bevel ? 2 * steps + 6 : 4));
    const shape = emptyShape();
    const colors: number[] | undefined = isTinted && parts.length < 2 ? undefined : [];
    for (const { color, regions } of parts) {
      extrude(regions, { depth, bevel, steps, tolerance, box }, shape);
      while (colors && colors.length < shape.vertices.length) colors.push(color[0], color[1], color[2]);
    }
    return { ...shape, colors, isClosed: depth > 0 };
  }

  #paint(tolerance: number): Picture {
    // How finely to draw depends on the size of what shows, which is known only once it is drawn.
    const guess = Math.min(this.pageSize, sizeOf(boxOfItems(this.items)));
    let patches = guess > 0 ? new Painter(guess, tolerance).paint(this.items) : [];
    const share = sizeOf(boxOfPatches(patches)) / GRID;
    if (share > 0 && Math.abs(Math.log2(share)) > 0.5)
      patches = new Painter(guess * share, tolerance).paint(this.items);
    const { left, right, low, high } = boxOfPatches(patches);
    const size = Math.max(right - left, high - low);
    if (!(size > 0)) throw new Diagnostic('invalid-value', 'the drawing encloses no area to extrude.');
    const fit = (contour: Contour): Contour =>
      contour.map(({ x, y }) => ({ x: (x - (left + right) / 2) / size, y: (y - (low + high) / 2) / size }));
    // A solid cannot be seen through, so what is translucent has the colour that it has on paper.
    const parts = unite(patches.map((patch) => ({ ...patch, color: over(patch.color, WHITE) })))
      .map(({ color, area }) => ({
        color,
        regions: regionsOf(area).flatMap((region) =>
          isSolid(region[0]) ? [region.filter(isSolid).map(fit)] : [],
        ),
      }))
      .filter(({ regions }) => regions.length);
    return { tolerance, parts, box: boxOf(parts.flatMap(({ regions }) => regions.flat())) };
  }
}

const paths = new Interned<Drawing>();

/** Takes path data bare, or as CSS writes it: `path("M0 0 …")`, with or without a fill rule. */
export function drawingOfPath(text: string): Drawing {
  return paths.get(text, () => {
    const [, rule, d = text] = /^path\(\s*(?:(\w+)\s*,\s*)?["']([^"']*)["']\s*\)$/i.exec(text) ?? [];
    return new Drawing([{ d, matrix: new DOMMatrix(), color: WHITE, isEvenOdd: rule === 'evenodd' }]);
  });
}
