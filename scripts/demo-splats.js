// The demo's splats: a cherry tree on a floating rock, with its light baked in, as a capture's is.
import { quat, vec3 } from 'gl-matrix';
import { spz } from '../test/browser/support/splat-files.js';

const { PI, cos, max, min, sin, sqrt } = Math;

const SUN = vec3.normalize([], [0.5, 0.8, 0.45]);
const ISLAND = 1.05;
const CROWN = [0.1, 1.25, 0];

let seed = 20;
const random = (low = 0, high = 1) =>
  low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
const mix = (a, b, share) => vec3.lerp([], a, b, min(1, max(0, share)));
const unit = (vector) => vec3.normalize([], vector);
const along = (point, way, length) => vec3.scaleAndAdd([], point, way, length);

function anyWay() {
  const [height, angle] = [random(-1, 1), random(0, 2 * PI)];
  return [sqrt(1 - height ** 2) * cos(angle), height, sqrt(1 - height ** 2) * sin(angle)];
}

/** Warm where a surface faces the sun, and blue in the shade. */
const lit = (color, normal, sunshine = 1) =>
  vec3.multiply(
    [],
    color,
    mix([0.5, 0.5, 0.68], [1.12, 1.05, 0.95], sunshine * (0.5 + 0.6 * vec3.dot(normal, SUN))),
  );

export function treeFile() {
  const splats = [];
  /** A splat that is `length` along `axis` and `width` across it: a needle, or a disc. */
  const add = (position, axis, length, width, color, opacity = 0.95) =>
    splats.push({
      position,
      scale: [width, width, length],
      rotation: quat.rotationTo([], [0, 0, 1], axis),
      color,
      opacity,
    });

  function blossom(center) {
    for (let i = 0; i < 80; i++) {
      const out = anyWay();
      const point = vec3.add(
        [],
        center,
        vec3.multiply(
          [],
          out,
          [0.15, 0.095, 0.15].map((size) => size * random(0.5)),
        ),
      );
      const normal = unit(along(out, unit(vec3.subtract([], point, CROWN)), 0.9));
      const pink = mix([0.98, 0.55, 0.7], [1, 0.9, 0.92], random() ** 1.5);
      add(point, unit(along(normal, anyWay(), 0.8)), 0.003, random(0.007, 0.015), lit(pink, normal, 1.35));
    }
  }

  function branch(start, way, length, radius, depth) {
    let point = start;
    for (let step = 0; step < 8; step++) {
      way = unit(along(along(way, anyWay(), 0.2), [0, depth > 1 ? -way[1] : 1, 0], 0.06));
      point = along(point, way, length / 8);
      radius *= 0.955;
      for (let i = 0; i < 2 + 320 * radius; i++) {
        const normal = unit(vec3.cross([], way, anyWay()));
        const bark = mix([0.24, 0.15, 0.13], [0.5, 0.36, 0.29], random());
        const place = along(along(point, normal, radius), way, (random(-1, 1) * length) / 16);
        add(place, way, length / 16, min(0.011, 0.6 * radius), lit(bark, normal));
      }
    }
    if (depth > 2) blossom(point);
    if (depth === 4) return;
    const twist = random(0, 2 * PI);
    for (const turn of [0, 1, 2].map((third) => twist + (third * 2 * PI) / 3))
      branch(
        point,
        unit(along(way, [cos(turn), 0.1, sin(turn)], 0.85)),
        length * random(0.6, 0.8),
        radius * 0.72,
        depth + 1,
      );
  }

  const rimAt = (angle) => ISLAND * (1 + 0.07 * sin(3 * angle) + 0.04 * sin(7 * angle + 1));

  function meadow() {
    for (let i = 0; i < 6200; i++) {
      const [angle, share] = [random(0, 2 * PI), sqrt(random())];
      const point = [
        share * rimAt(angle) * cos(angle),
        0.12 * (1 - share ** 2),
        share * rimAt(angle) * sin(angle),
      ];
      const sunshine = min(1, 0.2 + (vec3.distance(point, [-0.35, 0, -0.35]) / 0.95) ** 3);
      const green = mix(
        [0.25, 0.5, 0.2],
        [0.62, 0.78, 0.3],
        random(0, 0.6) + 0.2 + 0.2 * sin(6 * point[0]) * sin(5 * point[2]),
      );
      const up = [0, 1, 0];
      if (i % 4 === 0) add(point, up, 0.004, 0.04, lit(vec3.scale([], green, 0.75), up, sunshine));
      else if (i % 17 === 0)
        add(along(point, up, 0.04), up, 0.002, 0.009, lit([1, 0.78, 0.85], up, sunshine + 0.3));
      else
        add(along(point, up, 0.02), unit(along(up, anyWay(), 0.45)), 0.02, 0.0035, lit(green, up, sunshine));
    }
  }

  function rock() {
    for (let i = 0; i < 3600; i++) {
      const [angle, depth] = [random(0, 2 * PI), 1 - sqrt(random())];
      const ridge = sin(11 * angle + 5 * depth) * sin(4 * angle - 9 * depth);
      const reach = rimAt(angle) * (1 - depth) ** 0.8 * (0.96 + 0.2 * ridge * min(0.6, 4 * depth));
      const normal = unit([cos(angle + 0.6 * ridge), -0.5, sin(angle + 0.6 * ridge)]);
      const stone = mix(
        [0.5, 0.4, 0.36],
        [0.78, 0.66, 0.55],
        0.4 + 0.3 * sin(34 * depth) + 0.25 * ridge + random(-0.1, 0.1),
      );
      add(
        [reach * cos(angle), -0.03 - 0.8 * depth, reach * sin(angle)],
        normal,
        0.005,
        0.026,
        lit(stone, normal, 1.3),
      );
    }
  }

  branch([-0.1, 0.05, 0], unit([0.25, 1, 0]), 0.62, 0.085, 0);
  meadow();
  rock();
  return spz(splats, 3);
}
