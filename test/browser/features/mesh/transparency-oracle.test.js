import { expect } from 'chai';
import { mount, scene } from '../../support/harness.js';
import { pictureOf } from '../../support/pixels.js';
import { seeded } from '../../support/random-scenes.js';
import { compareWithRays, rayCaster, worldTriangles } from '../../support/ray-oracle.js';
import { BOX, markupOf, SCENE_KINDS, translucentScene } from '../../support/translucent-scenes.js';

/** `FUZZ_RUNS` asks for more scenes of each kind. */
const { fuzzRuns: seeds = 12, fuzzSeed: firstSeed = 1 } = globalThis.testSettings;

/** Each blend rounds to 8 bits. */
const ROUNDING = 4;

/** A rasteriser moves vertices by up to a sixteenth of a pixel. Antialiasing takes samples all over one. */
const HARD_EDGES = { reach: 0.1, mostExcused: 0.02 };
const SOFT_EDGES = { reach: 0.55, mostExcused: 0.25 };

/** Returns the share of pixels with several layers. */
async function expectAsRayCast(
  canvas,
  { parts, camera, size, markup },
  what,
  { reach, mostExcused } = HARD_EDGES,
) {
  canvas.innerHTML = markup;
  const cast = rayCaster(worldTriangles(parts), camera, size);
  const { wrong, excused, layered } = compareWithRays(await pictureOf(canvas), cast, {
    tolerance: ROUNDING,
    reach,
  });
  expect(wrong.length, `${what}: ${JSON.stringify(wrong.slice(0, 3))}`).to.equal(0);
  expect(excused, `${what}: share of pixels that differ at edges`).to.be.below(mostExcused);
  return layered;
}

describe('translucent meshes blend as a ray cast that sorts for each pixel', function () {
  this.timeout(5000 * seeds);

  for (const kind of SCENE_KINDS) {
    it(kind, async () => {
      const canvas = await scene('');
      let layered = 0;
      for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
        layered += (await expectAsRayCast(canvas, translucentScene(kind, seed), `seed ${seed}`)) / seeds;
      }
      expect(layered, 'share of pixels with several layers').to.be.above(0.03);
    });
  }

  it('with antialiasing, in a canvas and in the picture that an effect reworks', async () => {
    const canvas = await mount('<gl-canvas width="64" height="64" background="black"></gl-canvas>');
    const effect = `<gl-effect><gl-shader>uniform sampler2D u_source;
      void main() { gl_FragColor = texelFetch(u_source, ivec2(gl_FragCoord.xy), 0); }</gl-shader></gl-effect>`;
    for (const [index, kind] of SCENE_KINDS.entries()) {
      const made = translucentScene(kind, 101 + index);
      if (index % 2) made.markup += effect;
      await expectAsRayCast(canvas, made, kind, SOFT_EDGES);
    }
  });

  it('a crowd of small boxes around a large sheet', async () => {
    const random = seeded(3);
    const colors = () => [[255 * random(), 255 * random(), 255 * random()].map(Math.round)];
    const parts = Array.from({ length: 343 }, (_, i) => ({
      shape: 'box',
      triangles: BOX,
      side: 'front',
      colors: colors(),
      opacity: 0.6,
      scale: [0.08, 0.08, 0.08],
      rotation: [90 * random(), 90 * random(), 0],
      position: [i % 7, Math.floor(i / 7) % 7, Math.floor(i / 49)].map((step) => (step - 3) / 4),
    }));
    parts.push({ ...parts[0], scale: [2, 0.01, 2], rotation: [0, 0, 0], position: [0, 0.125, 0] });
    const camera = { position: [1, 1.5, 3], fov: 40 };
    const markup = `<gl-camera position="1 1.5 3" fov="40"></gl-camera>${parts.map(markupOf).join('')}`;
    const canvas = await scene('');
    const layered = await expectAsRayCast(canvas, { parts, camera, size: 1, markup }, 'crowd');
    expect(layered).to.be.above(0.1);
    expect(canvas.stats.drawCalls, 'the crowd still shares its calls').to.be.below(8);
  });
});
