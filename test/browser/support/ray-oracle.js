// What a scene of unlit, translucent triangles should look like, by brute force: for each pixel, every triangle that
// the ray meets is sorted by depth, and then by the order of the markup. three.js only does the sums of matrices.

import * as THREE from 'three';

const DEGREE = Math.PI / 180;
/** Hits this close, as a share of the scene's size, are at equal depth. */
const EQUAL = 1e-6;

/** A tree of `{position, rotation, scale, children}`; a mesh also has `triangles`, `colors`, `opacity` and `side`. */
export function worldTriangles(parts, parent = new THREE.Matrix4(), all = []) {
  for (const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1], ...part } of parts) {
    const turn = new THREE.Quaternion().setFromEuler(
      new THREE.Euler(...rotation.map((angle) => angle * DEGREE)),
    );
    const own = new THREE.Matrix4().compose(
      new THREE.Vector3(...position),
      turn,
      new THREE.Vector3(...scale),
    );
    const world = own.premultiply(parent);
    part.triangles?.forEach((corners, index) => {
      const points = corners.map((corner) => new THREE.Vector3(...corner).applyMatrix4(world));
      if (world.determinant() < 0) points.reverse();
      const [red, green, blue, alpha = 1] =
        part.colors[Math.floor((index * part.colors.length) / part.triangles.length)];
      all.push({ points, color: [red, green, blue], alpha: alpha * (part.opacity ?? 1), side: part.side });
    });
    worldTriangles(part.children ?? [], world, all);
  }
  return all;
}

/** Takes a point of the world to x and y from -1 to 1, a depth that grows with distance, and w. */
function projector(camera) {
  if (!camera) return ({ x, y, z }) => [x, y, -z, 1];
  const eye = new THREE.Vector3(...camera.position);
  const view = new THREE.Matrix4()
    .lookAt(eye, new THREE.Vector3(), new THREE.Vector3(0, 1, 0))
    .setPosition(eye)
    .invert();
  const slope = Math.tan((camera.fov * DEGREE) / 2);
  return (point) => {
    const { x, y, z } = point.clone().applyMatrix4(view);
    const w = slope * (camera.projection === 'orthographic' ? eye.length() : -z);
    return [x / w, y / w, -z, w];
  };
}

/**
 * Gives `(x, y) => {color, surfaces, layers, gap}` for points from -1 to 1, over black. `gap` is the least distance between
 * two hits that are not at equal depth, as a share of `size`.
 */
export function rayCaster(triangles, camera, size) {
  const project = projector(camera);
  const seen = triangles.flatMap((triangle) => {
    const [a, b, c] = triangle.points.map(project);
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    return !area || triangle.side === (area > 0 ? 'back' : 'front') ? [] : { ...triangle, a, b, c, area };
  });
  return (x, y) => {
    const hits = [];
    for (const { a, b, c, area, color, alpha } of seen) {
      const u = ((b[0] - x) * (c[1] - y) - (c[0] - x) * (b[1] - y)) / area;
      if (u < 0) continue;
      const v = ((c[0] - x) * (a[1] - y) - (a[0] - x) * (c[1] - y)) / area;
      if (v < 0 || u + v > 1) continue;
      const weights = [u / a[3], v / b[3], (1 - u - v) / c[3]];
      const depth =
        (weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]) / (weights[0] + weights[1] + weights[2]);
      hits.push({ depth: depth / size, color, alpha });
    }
    hits.sort((first, second) =>
      Math.abs(first.depth - second.depth) < EQUAL ? 0 : second.depth - first.depth,
    );
    let color = [0, 0, 0];
    for (const hit of hits) color = color.map((under, i) => under + hit.alpha * (hit.color[i] - under));
    const gaps = hits.slice(1).map(({ depth }, i) => hits[i].depth - depth);
    const surfaces = hits.map((hit) => [hit.color, hit.alpha]).join();
    return { color, surfaces, layers: hits.length, gap: Math.min(...gaps.filter((gap) => gap >= EQUAL)) };
  };
}

const STEPS = Array.from({ length: 17 }, (_, i) => i / 8 - 1);
const AROUND = STEPS.flatMap((x) => STEPS.map((y) => [x, y]));

/**
 * Compares each pixel with its ray. One that is off by more than `tolerance` is `excused` if an edge passes within
 * `reach` pixels of its centre, or two surfaces meet there, and is otherwise `wrong`.
 */
export function compareWithRays({ width, height, data }, cast, { tolerance, reach }) {
  const result = { wrong: [], excused: 0, layered: 0 };
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const at = (x, y) => cast((2 * (column + 0.5 + x)) / width - 1, 1 - (2 * (row + 0.5 + y)) / height);
      const { color, surfaces, layers, gap } = at(0, 0);
      const found = [...data.subarray(4 * (row * width + column)).subarray(0, 3)];
      if (layers > 1) result.layered += 1 / (width * height);
      if (color.every((channel, i) => Math.abs(channel - found[i]) <= tolerance)) continue;
      const isAtEdge = AROUND.some(([x, y]) => at(reach * x, reach * y).surfaces !== surfaces);
      if (isAtEdge || gap < 0.2 / width) result.excused += 1 / (width * height);
      else result.wrong.push({ column, row, layers, gap, color: color.map(Math.round), found });
    }
  }
  return result;
}
