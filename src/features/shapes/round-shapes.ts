// The shapes that are a profile turned about an axis.

import { clamp } from '../../support/numbers.js';
import { revolve, type ProfilePoint } from './revolve.js';
import { radiiOf } from './rounded.js';
import { roundOf, TURN, type Builder } from './shape-input.js';

const steps = <Item>(count: number, itemAt: (share: number) => Item): Item[] =>
  Array.from({ length: count + 1 }, (_, i) => itemAt(i / count));

/** Part of an ellipse around x and y, between two shares of a turn. Its v is its height in the unit cube. */
function curve(
  [x, y, wide, tall = wide]: number[],
  from: number,
  to: number,
  count: number,
): Required<ProfilePoint>[] {
  return steps(count, (share) => {
    const angle = TURN * (from + (to - from) * share);
    // Rounding puts the poles exactly on the axis.
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((value) => Math.round(value * 1e14) / 1e14);
    const length = Math.hypot(cos * tall, sin * wide);
    const normal = { x: (cos * tall) / length, y: (sin * wide) / length };
    return { x: x + wide * cos, y: y + tall * sin, normal, v: clamp(0.5 + y + tall * sin, 0, 1) };
  });
}

/** A flat band at height `y`. It faces up if it runs towards the axis. */
const band = (from: number, to: number, y: number): ProfilePoint[] =>
  [from, to].map((x) => ({ x, y, normal: { x: 0, y: Math.sign(from - to) } }));

const evenly = (run: ProfilePoint[]): ProfilePoint[] =>
  run.map((point, i) => ({ ...point, v: i / (run.length - 1) }));

export const sphere: Builder = (input) =>
  revolve([evenly(curve([0, 0, 0.5], -0.25, 0.25, Math.ceil(roundOf(input) / 2)))], input, 'y', true);

/** The side of a cylinder that is `outer` in radius, with rims that are rounded by `wide` and `tall`. */
const roundedSide = (outer: number, wide: number, tall: number, round: number): ProfilePoint[] => [
  ...curve([outer - wide, tall - 0.5, wide, tall], -0.25, 0, Math.ceil(round / 4)),
  ...curve([outer - wide, 0.5 - tall, wide, tall], 0, 0.25, Math.ceil(round / 4)),
];

export const cylinder: Builder = (input) => {
  const [wide, tall] = input.radius ? radiiOf(input) : [0, 0];
  const side = wide
    ? roundedSide(0.5, wide, tall, roundOf(input))
    : steps(1, (v) => ({ x: 0.5, y: v - 0.5, normal: { x: 1, y: 0 }, v }));
  return revolve([band(0, 0.5 - wide, -0.5), side, band(0.5 - wide, 0, 0.5)], input, 'y', true);
};

export const cone: Builder = (input) => {
  const normal = { x: 2 / Math.sqrt(5), y: 1 / Math.sqrt(5) };
  const side = steps(Math.ceil(roundOf(input) / 8), (v) => ({ x: (1 - v) / 2, y: v - 0.5, normal, v }));
  return revolve([band(0, 0.5, -0.5), side], input, 'y', true);
};

export const capsule: Builder = (input) => {
  const radius = Math.min((input.tube ?? 0.5) / 2, 0.4999);
  return revolve(radius ? [roundedSide(radius, radius, radius, roundOf(input))] : [], input, 'y', radius > 0);
};

export const torus: Builder = (input) => {
  const radius = Math.min(input.tube ?? 0.3, 0.5) / 2;
  const count = Math.max(3, Math.ceil(roundOf(input) / 2));
  return revolve(
    radius ? [evenly(curve([0.5 - radius, 0, radius], 0, 1, count))] : [],
    input,
    'z',
    radius > 0,
  );
};

export const ring: Builder = (input) => {
  const width = Math.min(input.tube ?? 0.25, 0.5);
  return revolve(width ? [band(0.5, 0.5 - width, 0)] : [], input, 'z', false);
};

export const circle: Builder = (input) => ring({ ...input, tube: 0.5 });
