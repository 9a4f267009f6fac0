import { vec3, vec4 } from 'gl-matrix';
import type { View } from '../../../kernel/graph/view.js';
import type { Triple } from '../../geometry/index.js';
import { boxInWorld, type Axis, type FigureObject } from '../figure/figure.js';
import { edgeOf, normalOf, perAxis, product, transformed, type Matrix } from '../figure/matrices.js';
import type { Lettering } from './lettering.js';
import type { Point } from './sheet.js';
import type { Ticks } from './ticks.js';

export type ClipPoint = number[];

/** A point of the unit cube, by its place along an axis and along the two others. */
export const pointOn = (axis: number, along: number, first: number, second: number): Triple =>
  perAxis((i) => [along, first, second][(i - axis + 3) % 3]);

/** Ticks go by the size of the picture and not by the view, so that the grid holds still as the camera moves. */
export const axisTicks = (axis: Axis, lettering: Lettering, width: number, height: number): Ticks =>
  lettering.ticksFor(axis, 0.62 * Math.min(width, height) * Math.sqrt(axis.side));

/** The axis that is nearest to the camera's `up`. */
export function uprightOf(object: FigureObject, box = boxInWorld(object)): number {
  const { up = [0, 1, 0] } = (object.layer!.camera ?? {}) as { up?: Triple };
  const rises = perAxis((axis) => Math.abs(vec3.dot(vec3.normalize([], edgeOf(box, axis)), up)));
  return Math.max(rises.indexOf(Math.max(...rises)), 0);
}

/** A figure's box as one view sees it, in a picture of a size in CSS pixels. */
export class BoxView {
  readonly axes: readonly Axis[];
  readonly lettering: Lettering;
  readonly ticks: readonly Ticks[];
  /** For each axis, whether the wall at its start and that at its end are seen from inside. */
  readonly isFar: readonly (readonly [boolean, boolean])[];
  readonly upright: number;
  readonly #toClip: Matrix;

  constructor(
    object: FigureObject,
    { view, viewProjection, eye, isOrthographic }: View,
    readonly width: number,
    readonly height: number,
  ) {
    const { figure, lettering } = object.node;
    const box = boxInWorld(object);
    this.axes = figure!.axes;
    this.lettering = lettering!;
    this.ticks = this.axes.map((axis) => axisTicks(axis, lettering!, width, height));
    this.#toClip = product(viewProjection, box);
    this.isFar = perAxis((axis) => {
      // A flat figure is its own one wall, from either side.
      if (!this.axes[axis].side) return [true, false];
      const inwards = normalOf(box, axis);
      const isFar = (end: number): boolean => {
        const toEye = isOrthographic
          ? [view[2], view[6], view[10]]
          : vec3.subtract([], eye, transformed(pointOn(axis, end, 0, 0), box));
        const facing = vec3.dot(inwards, toEye) * Math.sign(vec3.dot(inwards, edgeOf(box, axis)));
        // Of two walls that are seen edge-on, the one at the start counts as far.
        return end ? facing < -1e-6 : facing > -1e-6 && !!vec3.length(inwards);
      };
      return [isFar(0), isFar(1)];
    });
    this.upright = uprightOf(object, box);
  }

  toClip([x, y, z]: Triple): ClipPoint {
    return vec4.transformMat4([], [x, y, z, 1], this.#toClip) as ClipPoint;
  }

  /** A point behind the eye is at NaN, and so is inside nothing. */
  toPicture(point: Triple): Point {
    const [x, y, , w] = this.toClip(point);
    return w > 0 ? [((1 + x / w) * this.width) / 2, ((1 - y / w) * this.height) / 2] : [NaN, NaN];
  }
}
