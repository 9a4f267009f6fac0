// Draws Gaussian splats on the CPU, from their definition and with three.js's matrices.

import { expect } from 'chai';
import { Euler, Matrix4, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';

export const FOV = 40;

/** The turn that stands a capture upright if its y points down. */
export const Y_DOWN = new Matrix4().makeRotationZ(Math.PI);

export const transform = (position, degrees = [0, 0, 0], scale = [1, 1, 1]) =>
  new Matrix4().compose(
    new Vector3(...position),
    new Quaternion().setFromEuler(new Euler(...degrees.map((angle) => (angle * Math.PI) / 180))),
    new Vector3(...scale),
  );

/** Markup for the camera that `drawSplats` looks through. */
export const cameraAt = (eye, more = '') =>
  `<gl-camera position="${eye.join(' ')}" fov="${FOV}" ${more}></gl-camera>`;

export const ball = (position, size, color, opacity = 0.99) => ({
  position,
  scale: [size, size, size],
  rotation: [0, 0, 0, 1],
  color,
  opacity,
});

/** Splats of all shapes and colours in the cube from -1 to 1. The same arguments give the same splats. */
export function someSplats(count, { degree = 0, size = 0.2, seed = 1 } = {}) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const list = (length, low, high) => Array.from({ length }, () => low + (high - low) * random());
  return Array.from({ length: count }, () => ({
    position: list(3, -1, 1),
    scale: list(3, size / 8, size),
    rotation: new Quaternion(...list(4, -1, 1)).normalize().toArray(),
    color: list(3, 0.1, 0.9),
    opacity: list(1, 0.2, 0.99)[0],
    harmonics: Array.from({ length: (degree + 1) ** 2 - 1 }, () => list(3, -0.3, 0.3)),
  }));
}

const factorial = (n) => (n > 1 ? n * factorial(n - 1) : 1);

/** The associated Legendre function, with the Condon-Shortley phase. */
function legendre(l, m, z) {
  if (l < m) return 0;
  if (l === m) return m ? -(2 * m - 1) * Math.sqrt(1 - z * z) * legendre(m - 1, m - 1, z) : 1;
  return ((2 * l - 1) * z * legendre(l - 1, m, z) - (l + m - 1) * legendre(l - 2, m, z)) / (l - m);
}

/** The real spherical harmonics in order, from 0. */
function harmonic(index, { x, y, z }) {
  const l = Math.floor(Math.sqrt(index));
  const order = index - l * l - l;
  const m = Math.abs(order);
  const norm = Math.sqrt((((2 * l + 1) / (4 * Math.PI)) * factorial(l - m)) / factorial(l + m));
  const around = m ? Math.SQRT2 * (order < 0 ? Math.sin : Math.cos)(m * Math.atan2(y, x)) : 1;
  return norm * legendre(l, m, z) * around;
}

/**
 * The picture of some captures over black, each `{splats, matrix, opacity, keeps, isAntialiased}`. `keeps` gets a centre
 * in the world. A `wall` is `{depth, color}`: an opaque plane that faces the camera, and fills the left half.
 */
export function drawSplats(captures, eye, { width = 64, height = 64, isOrthographic, wall } = {}) {
  const half = Math.hypot(...eye) * Math.tan((FOV * Math.PI) / 360);
  const camera = isOrthographic
    ? new OrthographicCamera((-half * width) / height, (half * width) / height, half, -half)
    : new PerspectiveCamera(FOV, width / height);
  camera.position.set(...eye);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();

  const blobs = captures.flatMap(({ splats, matrix = new Matrix4(), opacity = 1, keeps, isAntialiased }) => {
    const inverse = matrix.clone().invert();
    const toPixels = (point) => {
      const { x, y } = point.clone().applyMatrix4(matrix).project(camera);
      return [((x + 1) * width) / 2, ((1 - y) * height) / 2];
    };
    return splats.flatMap((splat) => {
      const center = new Vector3(...splat.position);
      const inWorld = center.clone().applyMatrix4(matrix);
      if (keeps && !keeps(inWorld)) return [];
      const [x, y] = toPixels(center);
      let [xx, xy, yy] = [0, 0, 0];
      splat.scale.forEach((deviation, axis) => {
        const step = new Vector3()
          .setComponent(axis, 1e-5)
          .applyQuaternion(new Quaternion(...splat.rotation));
        const [dx, dy] = toPixels(step.add(center)).map((moved, i) => (moved - [x, y][i]) * 1e5 * deviation);
        [xx, xy, yy] = [xx + dx * dx, xy + dx * dy, yy + dy * dy];
      });
      const sharp = xx * yy - xy * xy;
      [xx, yy] = [xx + 0.3, yy + 0.3];
      const way = isOrthographic
        ? camera.position.clone().negate().transformDirection(inverse)
        : center.clone().sub(camera.position.clone().applyMatrix4(inverse)).normalize();
      const color = splat.color.map((base, channel) => {
        const terms = (splat.harmonics ?? [])
          .slice(0, 15)
          .map((rgb, i) => rgb[channel] * harmonic(i + 1, way));
        return Math.min(
          1,
          Math.max(
            0,
            terms.reduce((sum, term) => sum + term, base),
          ),
        );
      });
      const peak = opacity * splat.opacity * (isAntialiased ? Math.sqrt(sharp / (xx * yy - xy * xy)) : 1);
      return { x, y, xx, xy, yy, color, peak, depth: -inWorld.applyMatrix4(camera.matrixWorldInverse).z };
    });
  });

  const colors = new Float64Array(4 * width * height).map((_, i) =>
    i % 4 === 3 ? 1 : wall && (i >> 2) % width < width / 2 ? wall.color[i % 4] : 0,
  );
  for (const { x, y, xx, xy, yy, color, peak, depth } of blobs.sort((a, b) => b.depth - a.depth)) {
    const range = (middle, variance, end) => [
      Math.max(0, Math.floor(middle - 3 * Math.sqrt(variance))),
      Math.min(end, middle + 3 * Math.sqrt(variance)),
    ];
    const [[left, right], [top, bottom]] = [range(x, xx, width), range(y, yy, height)];
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) {
        if (wall && column < width / 2 && depth > wall.depth) continue;
        const [dx, dy] = [column + 0.5 - x, row + 0.5 - y];
        const squared = (yy * dx * dx - 2 * xy * dx * dy + xx * dy * dy) / (xx * yy - xy * xy);
        const alpha = squared > 9 ? 0 : peak * Math.exp(-squared / 2);
        const at = 4 * (row * width + column);
        for (let i = 0; i < 3; i++) colors[at + i] += alpha * (color[i] - colors[at + i]);
      }
  }
  return { width, height, data: Uint8ClampedArray.from(colors, (value) => 255 * value) };
}

/** The mean and the greatest difference in a colour channel. */
export function difference(a, b) {
  const gaps = [...a.data].flatMap((value, i) => (i % 4 === 3 ? [] : Math.abs(value - b.data[i])));
  return {
    mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length,
    worst: gaps.reduce((x, y) => Math.max(x, y)),
  };
}

/** The default allows for blending in 8 bits, and for the step of 3 in 255 at a splat's rim. */
export function expectLike(picture, expected, { mean = 0.5, worst = 5 } = {}) {
  expect([picture.width, picture.height]).to.eql([expected.width, expected.height]);
  expect(
    expected.data.some((value, i) => i % 4 < 3 && value > 60),
    'the oracle drew something',
  ).to.equal(true);
  const found = difference(picture, expected);
  expect(found.worst, `the worst pixel, at a mean of ${found.mean}`).to.be.at.most(worst);
  expect(found.mean, 'the mean').to.be.at.most(mean);
}
