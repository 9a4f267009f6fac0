// Fits each `<gl-axes>` to its contents at the end of a scene's update, so that all who read the scene see the fit.

import { Change } from '../../../kernel/graph/node.js';
import { getOrAdd, sameItems } from '../../../support/collections.js';
import {
  markExtentStale,
  spaceOf,
  type MeshObject,
  type Space,
  type SpatialObject,
} from '../../mesh/index.js';
import { measureContents, type Contents } from './contents.js';
import { boxInParent, layerFigures, type Axis, type FigureObject } from './figure.js';
import { releaseGlyph, shapeGlyph } from './glyphs.js';
import { CORNERS, localMatrix, perAxis, product, scaling, toRows, transformed } from './matrices.js';
import { fitRanges, geometricMean } from './ranges.js';

/** An axis that is this many of its own lengths from 0 needs more digits than the instance data has. */
const FAR_RANGES = 2 ** 10;

function axesFor({ node }: FigureObject, contents: Contents): Axis[] {
  const { spans, columns } = contents;
  const given = node.ranges;
  const titles = [node.xTitle, node.yTitle, node.zTitle];
  const ranges = fitRanges(contents, given, node.equal);
  const lengths = ranges.map(([from, to]) => Math.abs(to - from));
  const spreads = spans.map(([low, high]) => high > low);
  const isLeftOut = (axis: number): boolean =>
    spreads.filter(Boolean).length === 2 &&
    spans[axis].every((end) => end === 0) &&
    !(given[axis] ?? titles[axis] ?? columns[axis]);
  const longest = Math.max(...lengths.filter((_, axis) => !isLeftOut(axis)));
  return perAxis((axis) => ({
    from: ranges[axis][0],
    to: ranges[axis][1],
    kind: columns[axis]?.kind ?? 'number',
    categories: columns[axis]?.categories,
    title: titles[axis] ?? (columns[axis]?.name || 'xyz'[axis]),
    data: spans[axis],
    side: isLeftOut(axis) ? 0 : node.equal ? lengths[axis] / longest : 1,
  }));
}

/** The data's own sphere says nothing of a box that is stretched unevenly. */
function writeBoxSphere(object: FigureObject, spheres: Float32Array, at: number): void {
  const box = boxInParent(object);
  const center = transformed([0.5, 0.5, 0.5], box);
  const distances = CORNERS.map((corner) =>
    Math.hypot(...transformed(corner, box).map((x, axis) => x - center[axis])),
  );
  spheres.set([...center, Math.max(...distances)], at);
}

/** Fits one figure, and returns its glyphs. */
function fit(object: FigureObject, space: Space): MeshObject[] {
  const { node } = object;
  const contents = measureContents(object);
  const axes = axesFor(object, contents);
  const sides = axes.map(({ side }) => side);
  const slopes = axes.map(({ from, to, side }) => side / (to - from));
  const meanSlope = geometricMean(slopes.filter(Boolean).map(Math.abs));
  const factors = slopes.map((slope) => slope || meanSlope);
  const shifts = axes.map(({ from, to }, axis) => -slopes[axis] * ((from + to) / 2));
  const written = localMatrix(node, true);
  const corner = sides.map((side) => -side / 2);
  node.figure = { axes, meshes: contents.meshes, box: product(written, scaling(sides, corner)) };
  node.matrix = toRows(product(written, scaling(factors, shifts)));
  object.adjustSphere = (spheres, at) => writeBoxSphere(object, spheres, at);
  space.apply(object, Change.Transform);
  markExtentStale(object);
  // An axis that runs downwards mirrors the contents.
  if (factors[0] * factors[1] * factors[2] < 0) object.flips = !object.flips;
  if (shifts.some((shift) => Math.abs(shift) > FAR_RANGES)) space.needAnchors();

  const stretches = factors.map((factor, axis) => Math.abs(factor * node.scale[axis]) || meanSlope);
  const units = stretches.map(
    (stretch, axis) => (Math.sign(factors[axis]) * geometricMean(stretches)) / stretch,
  );
  for (const { glyph } of contents.glyphs) shapeGlyph(glyph, units);
  node.crop.follow(
    object,
    axes.flatMap(({ from, to, data }) => {
      const shares = data[0] <= data[1] ? data.map((value) => (value - from) / (to - from)) : [];
      return [shares.some((share) => share < -1e-4), shares.some((share) => share > 1 + 1e-4)];
    }),
  );
  return contents.glyphs.map(({ glyph }) => glyph.mesh);
}

/** Keeps the figures of one layer fitted. */
class Fitter {
  isDue = true;
  #isFitting = false;
  #fittedAt: number[] = [];
  #layerVersion = 0;
  #glyphs = new Set<MeshObject>();

  constructor(private readonly space: Space) {}

  get #versions(): number[] {
    return [this.space.version, this.space.layer.membersVersion];
  }

  readonly update = (): void => {
    const { space } = this;
    const { layer } = space;
    const objects = layerFigures.get(layer)!;
    for (const object of objects) if (object.layer !== layer) this.isDue = objects.delete(object);
    if (this.#isFitting) return;
    // Billboards turn while a frame is drawn, which is no change to the layer and moves no data.
    if (this.#layerVersion === (this.#layerVersion = layer.version)) this.#fittedAt = this.#versions;
    if (!this.isDue && sameItems(this.#versions, this.#fittedAt)) return;
    this.#isFitting = true;
    try {
      const glyphs = new Set([...objects].flatMap((object) => fit(object, space)));
      for (const mesh of this.#glyphs) if (!glyphs.has(mesh)) releaseGlyph(mesh);
      this.#glyphs = glyphs;
      space.update(false);
    } finally {
      this.isDue = this.#isFitting = false;
    }
    this.#fittedAt = this.#versions;
    this.#layerVersion = ++layer.version;
    if (!objects.size) space.onUpdated = undefined;
  };
}

const fitters = new WeakMap<Space, Fitter>();

/** Has the scene's present update end with a fit of this figure, and its later ones whenever something has moved. */
export function requestFit(object: SpatialObject): void {
  const space = spaceOf(object.layer!);
  const fitter = getOrAdd(fitters, space, () => new Fitter(space));
  getOrAdd(layerFigures, space.layer, () => new Set()).add(object as FigureObject);
  fitter.isDue = true;
  space.onUpdated = fitter.update;
}
