// More flat meshes than are compared pair by pair. The oracle is the painter's algorithm, on a 2D canvas.

import { expect } from 'chai';
import { scene } from '../../support/harness.js';
import {
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  pictureOf,
  readPixels,
  RED,
} from '../../support/pixels.js';

const SIZE = 64;
/** The same unit square as three geometries, and so in three batches. */
const GEOMETRIES = [1, 2, 3].map((segments) => `shape="plane" segments="${segments}"`);

function rectangles(seed, count, largest) {
  const below = (limit) => (seed = (seed * 16807) % 2147483647) % limit;
  return Array.from({ length: count }, (_, i) => ({
    // A few are large, and lie in many cells of the grid.
    width: 1 + below(i % 97 ? largest : SIZE),
    height: 1 + below(i % 89 ? largest : SIZE),
    x: below(SIZE) - 2,
    y: below(SIZE) - 2,
    color: `rgb(${below(256)} ${below(256)} ${below(256)})`,
    geometry: GEOMETRIES[below(3)],
  }));
}

const positionOf = ({ x, y, width, height }) => [(2 * x + width) / SIZE - 1, 1 - (2 * y + height) / SIZE];

const meshOf = (rectangle) => `<gl-mesh ${rectangle.geometry} shading="unlit" color="${rectangle.color}"
  position="${positionOf(rectangle)}" scale="${(2 * rectangle.width) / SIZE} ${(2 * rectangle.height) / SIZE} 1"></gl-mesh>`;

function painted(all) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, SIZE, SIZE);
  for (const { x, y, width, height, color } of all) {
    context.fillStyle = color;
    context.fillRect(x, y, width, height);
  }
  return readPixels(canvas);
}

describe('a crowd of flat meshes in one plane', () => {
  for (const [count, largest] of [
    [300, 4],
    [2000, 3],
    [900, 60],
  ]) {
    it(`of ${count}, up to ${largest} pixels wide, paints in document order as it moves`, async () => {
      const all = rectangles(count, count, largest);
      const canvas = await scene(all.map(meshOf).join(''));
      expectSamePicture(await pictureOf(canvas), painted(all), { tolerance: 0 });
      all.forEach((rectangle, i) => {
        rectangle.x = (rectangle.x + 7 * i) % SIZE;
        canvas.children[i].position = positionOf(rectangle);
      });
      expectSamePicture(await pictureOf(canvas), painted(all), { tolerance: 0 });
    });
  }

  it('takes a call for each batch where its tiles only touch', async () => {
    const tiles = Array.from({ length: 1024 }, (_, i) => ({
      x: 2 * (i % 32),
      y: 2 * (i >> 5),
      width: 2,
      height: 2,
      color: `rgb(${i % 256} 0 99)`,
      geometry: GEOMETRIES[i % 3],
    }));
    const canvas = await scene(tiles.map(meshOf).join(''));
    expectSamePicture(await pictureOf(canvas), painted(tiles), { tolerance: 0 });
    expect(canvas.stats.drawCalls).to.equal(3);
  });

  it('is ordered again when one of a few flat meshes among solids moves, or its group does', async () => {
    const flat = (geometry, attributes) =>
      `<gl-mesh ${geometry} shading="unlit" scale=".4" ${attributes}></gl-mesh>`;
    const canvas = await scene(`${flat(GEOMETRIES[0], 'position="0 .7"')}${flat(GEOMETRIES[1], 'color="red"')}
      <gl-group position=".7 0">${flat(GEOMETRIES[0], 'color="blue"')}</gl-group>
      ${'<gl-mesh shape="box" scale=".001" position="-.9 0 -.1"></gl-mesh>'.repeat(300)}`);
    expectColor(await colorAt(canvas), RED);
    canvas.querySelector('gl-group').position = [0, 0];
    expectColor(await colorAt(canvas), BLUE);
  });
});
