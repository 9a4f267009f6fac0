import { expect } from 'chai';
import * as THREE from 'three';
import { Primitives } from '../../../../src/features/picking/primitives.ts';
import { FAST_SEARCH } from '../../../../src/features/picking/search-chunk.ts';
import { Finder } from '../../../../src/features/picking/search/finder.ts';
import { scene } from '../../support/harness.js';
import { CAMERAS, randomParts, sceneMarkup, seeded } from '../../support/random-scenes.js';
import { sheet } from '../../support/sheet.js';
import { addToOracle, distance, oracleCamera, triangleSoup } from '../../support/three-scenes.js';

// three.js's Raycaster tests every triangle in turn, with other arithmetic than ours.

describe('pick, against a brute-force ray cast', () => {
  before(() => FAST_SEARCH.load());

  for (const [name, lens] of Object.entries(CAMERAS)) {
    it(`with the camera "${name}"`, async () => {
      let hits = 0;
      for (let seed = 1; seed <= 4; seed++) {
        const parts = randomParts(seed + 10 * name.length, triangleSoup);
        const canvas = await scene(sceneMarkup(parts, lens));
        const world = new THREE.Group();
        for (const part of parts) addToOracle(world, part);
        world.updateMatrixWorld();
        const camera = oracleCamera(lens);
        const caster = new THREE.Raycaster();
        const random = seeded(seed);
        for (let ray = 0; ray < 150; ray++) {
          const [x, y] = [64 * random(), 64 * random()];
          caster.setFromCamera(new THREE.Vector2(x / 32 - 1, 1 - y / 32), camera);
          const wanted = caster
            .intersectObject(world)
            .find(({ point }) => Math.abs(point.clone().project(camera).z) <= 1);
          const hit = canvas.pick(x, y);
          const where = `seed ${seed} at ${x}, ${y}`;
          expect([hit?.element.id, hit?.index], where).to.deep.equal([
            wanted?.object.name,
            wanted?.faceIndex,
          ]);
          if (!hit) continue;
          hits++;
          const normal = wanted.face.normal
            .clone()
            .applyNormalMatrix(new THREE.Matrix3().getNormalMatrix(wanted.object.matrixWorld));
          if (normal.dot(caster.ray.direction) > 0) normal.negate();
          expect(distance(hit.point, wanted.point.toArray()), `point, ${where}`).to.be.below(1e-4);
          expect(distance(hit.uv, wanted.uv.toArray()), `uv, ${where}`).to.be.below(1e-3);
          expect(distance(hit.normal, normal.toArray()), `normal, ${where}`).to.be.below(1e-4);
        }
      }
      expect(hits).to.be.within(60, 599);
    });
  }

  it('finds each of 1,000 meshes, also after they move', async () => {
    const place = (i) => [((i % 40) + 0.5) / 20 - 1, (Math.floor(i / 40) + 0.5) / 20 - 1];
    const markup = (_, i) => `<gl-mesh shape="box" scale=".03" position="${place(i).join(' ')}"></gl-mesh>`;
    const canvas = await scene(Array.from({ length: 1000 }, markup).join(''));
    const meshes = [...canvas.children];
    const found = () =>
      meshes.map((_, i) =>
        meshes.indexOf(canvas.pick(32 + 32 * place(i)[0], 32 - 32 * place(i)[1])?.element),
      );
    expect(found()).to.deep.equal(meshes.map((_, i) => i));
    meshes.forEach((mesh, i) => (mesh.position = place(999 - i)));
    expect(found()).to.deep.equal(meshes.map((_, i) => 999 - i));
  });
});

describe('a hierarchy', () => {
  const count = 100_000;

  function cloud() {
    const random = seeded(1);
    const points = new Float32Array(3 * count).map(random);
    points.set([1e9, 0, 0, NaN, NaN, NaN, Infinity, 0, 0]);
    return new Finder(new Primitives(points, 1));
  }

  /** The primitives in the leaves whose boxes pass a test. */
  function within(finder, meetsBox) {
    const found = [];
    const sift = (_, from, to) => {
      for (let i = from; i < to; i++) found.push(i);
    };
    finder.search({ meetsBox, sift });
    return found;
  }

  const holds = (point) => (boxes, at) =>
    point.every((value, axis) => value >= boxes[at + axis] && value <= boxes[at + axis + 3]);

  it('visits few primitives, in spite of outliers and missing points', () => {
    const finder = cloud();
    finder.build(Infinity);
    for (let wanted = 3; wanted < count; wanted += 997) {
      const point = finder.primitives.points.subarray(3 * wanted, 3 * wanted + 3);
      expect(within(finder, holds(point)))
        .to.include(wanted)
        .and.have.length.below(200);
    }
  });

  it('stops building at a deadline, and carries on from there', () => {
    const finder = cloud();
    let slices = 0;
    for (; !finder.bvh; slices++) finder.build(0.01);
    expect(slices).to.be.above(5);
    expect(new Set(within(finder, () => true)).size).to.equal(count);
  });

  for (const [order, mostBytes] of [
    ['row by row', 1.5],
    ['shuffled', 6.5],
  ]) {
    it(`of triangles listed ${order} takes under ${mostBytes} B for each, and finds them`, () => {
      const { vertices, indices } = sheet(200);
      const random = seeded(2);
      for (let i = order === 'shuffled' ? indices.length - 3 : 0; i > 0; i -= 3) {
        const other = 3 * Math.floor((random() * i) / 3);
        for (let at = 0; at < 3; at++)
          [indices[i + at], indices[other + at]] = [indices[other + at], indices[i + at]];
      }
      const finder = new Finder(new Primitives(vertices, 3, indices));
      finder.build(Infinity);
      const { runs, levels } = finder.bvh;
      const bytes = [runs, ...levels].reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
      expect(bytes / 80_000).to.be.below(mostBytes);
      for (let wanted = 0; wanted < 80_000; wanted += 997) {
        const at = 3 * indices[3 * wanted];
        expect(within(finder, holds(vertices.subarray(at, at + 3))))
          .to.include(wanted)
          .and.have.length.below(1000);
      }
    });
  }
});
