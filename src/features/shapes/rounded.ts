// Rounded boxes and planes. Each corner is an ellipse in the unit cube, which the mesh's scale makes a circle.

import { vec3 } from 'gl-matrix';
import { clamp } from '../../support/numbers.js';
import { addSurface, FACINGS, onFace, type Triple } from '../geometry/index.js';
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
    const [point, out] = [0, 1].map((): Triple => [0.5, 0.5, 0.5]);
    for (const facing of facings) {
      const [across, up] = [facing[1], facing[2]].map((way) => lines[way.findIndex(Boolean)]);
      addSurface(shape, last, last, (u, v) => {
        const x = across[Math.round(u * last)];
        const y = up[Math.round(v * last)];
        const square = onFace(facing, isBox ? 0.5 : 0, x, y);
        for (let axis = 0; axis < 3; axis++) {
          point[axis] = clamp(square[axis], radii[axis] - 0.5, 0.5 - radii[axis]);
          out[axis] = (square[axis] - point[axis]) / radii[axis];
        }
        const shrink =
          Math.max(Math.abs(out[0]), Math.abs(out[1]), Math.abs(out[2])) / Math.sqrt(vec3.sqrLen(out)) || 0;
        for (let axis = 0; axis < 3; axis++) point[axis] += out[axis] * shrink * radii[axis];
        if (!isBox) return [point, facing[0], [point[0] + 0.5, point[1] + 0.5]];
        vec3.normalize(out, vec3.multiply(out, out, input.proportions!));
        return [point, out, [x + 0.5, y + 0.5]];
      });
    }
    return { ...shape, isClosed: isBox };
  };

export const box = rounded(true);
export const plane = rounded(false);
