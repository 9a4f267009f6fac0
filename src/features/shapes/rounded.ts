// Rounded boxes and planes. Each corner is an ellipse in the unit cube, which the mesh's scale makes a circle.

import { vec3 } from 'gl-matrix';
import { clamp } from '../../support/numbers.js';
import type { Vector3 } from '../../values/parsers.js';
import { addSurface, FACINGS, onFace } from '../geometry/index.js';
import { checkVertices, emptyShape, type Builder, type ShapeInput } from './shape-input.js';

/** The radius along each axis of the unit cube. Some flat is always left, so that a box's faces have equal triangles. */
export const radiiOf = ({ radius = 0, proportions }: ShapeInput): number[] =>
  proportions!.map((side) => Math.min(radius, 0.4999) / side);

/** Half of a corner is in each of the two faces that meet there. */
const stepsOf = ({ segments = 0 }: ShapeInput): number => clamp(Math.ceil(segments / 8), 6, 32);

/** The grid lines across a face, from -0.5 to 0.5. Those in a corner are at even angles once it is rounded. */
function gridLines(radius: number, input: ShapeInput): number[] {
  const { segments = 1 } = input;
  const steps = stepsOf(input);
  const inner = 0.5 - radius;
  const corner = Array.from({ length: steps }, (_, i) =>
    i + 1 < steps ? inner + radius * Math.tan((((i + 1) / steps) * Math.PI) / 4) : 0.5,
  );
  const flat = Array.from({ length: segments + 1 }, (_, i) => inner * ((2 * i - segments) / segments));
  return [...corner.map((line) => -line).reverse(), ...flat, ...corner];
}

const rounded =
  (isBox: boolean): Builder =>
  (input) => {
    const shape = emptyShape();
    const radii = radiiOf(input);
    const lines = radii.map((radius) => gridLines(radius, input));
    const last = lines[0].length - 1;
    const facings = isBox ? FACINGS : FACINGS.slice(0, 1);
    checkVertices(facings.length * (last + 1) ** 2);
    for (const facing of facings) {
      const [across, up] = [facing[1], facing[2]].map((way) => lines[way.findIndex(Boolean)]);
      addSurface(shape, last, last, (u, v) => {
        const [x, y] = [across[Math.round(u * last)], up[Math.round(v * last)]];
        const square = onFace(facing, isBox ? 0.5 : 0, x, y);
        const core = square.map((at, axis) => clamp(at, radii[axis] - 0.5, 0.5 - radii[axis]));
        const out = square.map((at, axis) => (at - core[axis]) / radii[axis]);
        const shrink = Math.max(...out.map(Math.abs)) / Math.hypot(...out) || 0;
        const point = core.map((at, axis) => at + out[axis] * shrink * radii[axis]) as unknown as Vector3;
        if (!isBox) return [point, facing[0], [point[0] + 0.5, point[1] + 0.5]];
        const normal = vec3.normalize([0, 0, 0], vec3.multiply([0, 0, 0], out, input.proportions!));
        return [point, normal as unknown as Vector3, [x + 0.5, y + 0.5]];
      });
    }
    return { ...shape, isClosed: isBox };
  };

export const box = rounded(true);
export const plane = rounded(false);
