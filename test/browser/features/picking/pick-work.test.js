// What a ray costs on a large mesh, counted in exact tests, in scans of all its triangles and in slices of a BVH's build.

import { expect } from 'chai';
import { Primitives } from '../../../../src/features/picking/primitives.ts';
import { Probe } from '../../../../src/features/picking/probe.ts';
import { FAST_SEARCH } from '../../../../src/features/picking/search-chunk.ts';
import { Beam } from '../../../../src/features/picking/search/beam.ts';
import { Finder } from '../../../../src/features/picking/search/finder.ts';
import { callsOf } from '../../support/calls.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, scene, until } from '../../support/harness.js';
import { sheet } from '../../support/sheet.js';

async function costOf(work) {
  let scans, builds;
  const tests = await callsOf(Probe.prototype, 'hits', async () => {
    scans = await callsOf(Beam.prototype, 'scan', async () => {
      builds = await callsOf(Finder.prototype, 'build', work);
    });
  });
  return { tests: tests.length, scans: scans.length, builds: builds.map(([time]) => time) };
}

/** Runs `work`, and waits for a BVH to be finished. */
async function untilBuilt(work) {
  const { build } = Finder.prototype;
  let isBuilt = false;
  Finder.prototype.build = function (time) {
    build.call(this, time);
    isBuilt ||= !!this.bvh;
  };
  try {
    await work();
    await until(() => isBuilt);
  } finally {
    Finder.prototype.build = build;
  }
}

async function show(canvas, side) {
  const parts = sheet(side);
  Object.assign(canvas.querySelector('gl-mesh'), parts);
  await canvas.drawn();
  return parts;
}

describe('a pick on a large mesh', () => {
  const MESH = '<gl-mesh shading="unlit" scale="2"></gl-mesh>';
  const pickCell = (canvas, side, column, row) =>
    expect(canvas.pick((64 * (column + 0.7)) / side, 64 - (64 * (row + 0.3)) / side).index).to.equal(
      2 * (row * side + column),
    );
  before(() => FAST_SEARCH.load());

  it('tests few triangles before there is a BVH, which is then built in the background', async () => {
    const canvas = await scene(MESH);
    await show(canvas, 100);
    await untilBuilt(async () => {
      const tap = await costOf(() => [0, 1].forEach(() => pickCell(canvas, 100, 70, 20)));
      expect(tap).to.deep.equal({ tests: 4, scans: 2, builds: [] });
    });
    expect(await costOf(() => pickCell(canvas, 100, 3, 98))).to.deep.equal({
      tests: 2,
      scans: 0,
      builds: [],
    });
  });

  it('builds the BVH along the way in a loop of picks', async () => {
    const canvas = await scene(MESH);
    await show(canvas, 100);
    const { scans } = await costOf(() => {
      for (let i = 0; i < 100; i++) pickCell(canvas, 100, i, 99 - i);
    });
    expect(scans).to.be.within(2, 50);
  });

  it('builds none for vertices that change on each frame', async () => {
    const canvas = await scene(MESH);
    const { vertices } = await show(canvas, 50);
    const { scans, builds } = await costOf(async () => {
      for (let i = 0; i < 12; i++) {
        canvas.firstChild.vertices = vertices;
        await canvas.drawn();
        pickCell(canvas, 50, i, i);
      }
    });
    expect([scans, builds]).to.deep.equal([12, []]);
  });

  it('reads only its own vertices, where it shares many more', () => {
    let reads = 0;
    const points = new Proxy(sheet(20).vertices, { get: (array, key) => (reads++, array[key]) });
    new Beam(new Probe()).scan(new Primitives(points, 3, [0, 1, 22]), () => {});
    expect(reads).to.be.within(3, 12);
  });

  it('stops building for a mesh that has gone', async () => {
    const canvas = await scene(MESH);
    await show(canvas, 50);
    pickCell(canvas, 50, 1, 1);
    canvas.remove();
    expect((await costOf(() => frames(12))).builds).to.deep.equal([]);
  });

  it('finds the BVH of a quarter of a million triangles ready, built in slices before any ray', async () => {
    const canvas = await scene(MESH);
    const { builds } = await costOf(() => untilBuilt(() => show(canvas, 370)));
    expect(Math.max(...builds)).to.be.within(1, 10);
    expect(await costOf(() => pickCell(canvas, 370, 300, 11))).to.deep.equal({
      tests: 2,
      scans: 0,
      builds: [],
    });
  });
});

describe('the occlusion of labels', () => {
  const CAMERA = '<gl-camera position="0 0 3"></gl-camera>';
  const MESH = `${CAMERA}<gl-mesh id="m" shading="unlit"></gl-mesh>`;
  const labels = (count) => '<gl-label position=".1 .2 -.5">A</gl-label>'.repeat(count);
  const occluded = (canvas) => canvas.querySelectorAll('[occluded]').length;

  function moveTo(canvas, vertices, z) {
    for (let i = 2; i < vertices.length; i += 3) vertices[i] = z;
    canvas.querySelector('gl-mesh').vertices = vertices;
    return canvas.drawn();
  }

  it('follows a waving mesh on each frame, by one scan and no BVH', async () => {
    const canvas = await scene(MESH + labels(1));
    const { vertices } = await show(canvas, 50);
    const { scans, builds } = await costOf(async () => {
      for (let i = 0; i < 12; i++) {
        await moveTo(canvas, vertices, i % 2 ? 0 : -0.8);
        expect(occluded(canvas)).to.equal(i % 2);
      }
    });
    expect([scans, builds]).to.deep.equal([12, []]);
  });

  it('takes turns where scans are dear, and catches up at rest', async () => {
    const canvas = await scene(MESH + labels(20));
    const { vertices } = await show(canvas, 260);
    const { scans } = await costOf(() => moveTo(canvas, vertices, -0.1));
    expect(scans).to.be.within(1, 6);
    await until(() => occluded(canvas) === 20);
  });

  it('scans a larger waving mesh on only some frames', async () => {
    const canvas = await scene(MESH + labels(1));
    const { vertices } = await show(canvas, 360);
    const { scans } = await costOf(async () => {
      for (let i = 0; i < 4; i++) await moveTo(canvas, vertices, i / 100);
    });
    expect(scans).to.be.within(1, 3);
  });

  it('waits for the BVH of a large mesh, and does not scan it', async () => {
    const canvas = await scene(MESH + labels(3));
    const { scans, builds } = await costOf(async () => {
      await show(canvas, 370);
      await until(() => occluded(canvas) === 3);
    });
    expect(scans).to.equal(0);
    expect(Math.max(...builds)).to.be.within(1, 10);
  });

  it('is right for a large mesh that never stops changing', async () => {
    const canvas = await scene(MESH + labels(1));
    const { vertices } = await show(canvas, 370);
    const { builds } = await costOf(async () => {
      for (let i = 0; i < 5 && !occluded(canvas); i++) await moveTo(canvas, vertices, i / 100);
    });
    expect([occluded(canvas), builds]).to.deep.equal([1, []]);
  });

  it('reads no vertices of a mesh that cannot hide the label', async () => {
    const canvas = await scene(`${MESH}<gl-label for="m">A</gl-label>`);
    expect(await costOf(() => show(canvas, 50))).to.deep.equal({ tests: 0, scans: 0, builds: [] });
  });

  it('poses a large morphing model on only some frames, and on the last', async () => {
    const { vertices, indices } = sheet(180);
    const file = new Gltf();
    const targets = [{ POSITION: vertices.map((_, i) => (i % 3 === 2 ? -1 : 0)) }];
    const node = file.node({ mesh: file.mesh({ POSITION: vertices, indices, targets }) });
    file.animation('recede', { node, path: 'weights', times: [0, 1], values: [0, 1] });
    const src = URL.createObjectURL(new Blob([file.glb()]));
    const canvas = await scene(
      `${CAMERA}<gl-model src="${src}" animation="recede" clip-time="0s"></gl-model>${labels(1)}`,
    );
    await until(() => occluded(canvas));
    const { scans } = await costOf(async () => {
      for (let i = 1; i <= 12; i++) {
        canvas.children[1].clipTime = `${i / 13}s`;
        await canvas.drawn();
      }
    });
    expect(scans).to.be.within(1, 6);
    await until(() => !occluded(canvas));
  });
});
