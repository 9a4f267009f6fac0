import { vec3 } from 'gl-matrix';
import type { Vector3 } from '../../values/parsers.js';
import { addSurface, type Shape } from '../geometry/index.js';
import { pathPoints } from './path-points.js';
import { checkVertices, emptyShape, roundOf, TURN, type Builder, type ShapeInput } from './shape-input.js';
import { blank, spineOf, type Station } from './spine.js';

/** A circle around a station. Its normals lean towards the curve's direction by `lean`: 1 on a cap that faces ahead. */
type Hoop = readonly [station: Station, radius: number, lean: number];

/** An arrow's head, in thicknesses of its shaft. */
const HEAD_RADIUS = 1.5;
const HEAD_LENGTH = 3;

const sidesOf = (input: ShapeInput): number => (input.segments ? roundOf(input) : 24);

function stationsOf(input: ShapeInput, points: Vector3[], isLoop: boolean): Station[] {
  const step = TURN / Math.max(48, roundOf(input));
  return spineOf(points, isLoop, step, (count) => checkVertices(count * (sidesOf(input) + 1)));
}

/** Joins each run's hoops. A texture's u goes along the curve and its v around it, as on a torus. */
function skin(runs: Hoop[][], input: ShapeInput, length: number): Shape {
  const shape = emptyShape();
  for (const run of input.tube === 0 ? [] : runs) {
    const last = run.length - 1;
    addSurface(shape, sidesOf(input), last, (around, share) => {
      const [{ point, ahead, across, along }, radius, lean] = run[Math.round(share * last)];
      const [cos, sin] = [Math.cos((around % 1) * TURN), Math.sin((around % 1) * TURN)];
      const out = vec3.cross(blank(), ahead, across);
      vec3.scaleAndAdd(out, vec3.scale(out, out, sin), across, cos);
      const position = vec3.scaleAndAdd(blank(), point, out, radius);
      const normal = vec3.scaleAndAdd(out, vec3.scale(out, out, Math.sqrt(1 - lean * lean)), ahead, lean);
      const reach = radius && 0.5;
      const uv: [number, number] =
        Math.abs(lean) === 1 ? [0.5 + reach * cos * lean, 0.5 + reach * sin] : [along / length, 1 - around];
      return [position as unknown as Vector3, normal as unknown as Vector3, uv];
    });
  }
  return { ...shape, isClosed: true };
}

const cap = (station: Station, from: number, to: number): Hoop[] =>
  [from, to].map((radius) => [station, radius, Math.sign(from - to)]);

export const tube: Builder = (input) => {
  const { points, isLoop } = pathPoints(input.path!, 3);
  const stations = stationsOf(input, points, isLoop);
  const radius = (input.tube ?? 0.1) / 2;
  const end = stations.at(-1)!;
  const caps = isLoop ? [] : [cap(stations[0], 0, radius), cap(end, radius, 0)];
  return skin([stations.map((station) => [station, radius, 0]), ...caps], input, end.along);
};

// prettier-ignore
const UPRIGHT: Vector3[] = [[0, -0.5, 0], [0, 0.5, 0]];

export const arrow: Builder = (input) => {
  const { points, isLoop } = input.path ? pathPoints(input.path, 3) : { points: UPRIGHT, isLoop: false };
  const stations = stationsOf(input, points, isLoop);
  const thickness = input.tube ?? 0.1;
  const tip = stations.at(-1)!;
  const along = tip.along - Math.min(HEAD_LENGTH * thickness, tip.along / 2);
  const shaft = stations.filter((station) => station.along < along);
  const [from, to] = stations.slice(shaft.length - 1);
  const point = vec3.lerp(blank(), from.point, to.point, (along - from.along) / (to.along - from.along));
  // The head is straight, and ends on the path's last point.
  const ahead = vec3.normalize(blank(), vec3.subtract(blank(), tip.point, point));
  const across = vec3.scaleAndAdd(blank(), from.across, ahead, -vec3.dot(from.across, ahead));
  const neck = { point, ahead, across: vec3.normalize(across, across), along };
  const [radius, headRadius] = [thickness / 2, HEAD_RADIUS * thickness];
  const lean = headRadius / Math.hypot(headRadius, vec3.distance(point, tip.point));
  // Several hoops, since normals shade in streaks across one long thin triangle.
  const head = [0, 0.25, 0.5, 0.75, 0.9, 1].map((share): Hoop => {
    const middle = vec3.lerp(blank(), point, tip.point, share);
    const station = { ...neck, point: middle, along: along + share * (tip.along - along) };
    return [station, headRadius * (1 - share), lean];
  });
  // A hoop just behind the neck would cut through it, since the two lean differently.
  const body = [...shaft.filter((station, i) => !i || station.along < along - radius), neck];
  return skin(
    [
      cap(body[0], 0, radius),
      body.map((station) => [station, radius, 0]),
      cap(neck, radius, headRadius),
      head,
    ],
    input,
    tip.along,
  );
};
