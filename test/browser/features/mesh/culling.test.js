import { expect } from 'chai';
import fc from 'fast-check';
import { clearStage, scene } from '../../support/harness.js';
import {
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  pictureOf,
  RED,
} from '../../support/pixels.js';

const PLAIN = 'uniform vec3 u_color; void main() { gl_FragColor = vec4(u_color, 1); }';
/** Nothing is culled where an author's stage places the vertices. */
const SAME_PLACES = `attribute vec4 position; uniform mat4 mvp; void main() { gl_Position = mvp * position; }`;

const triple = (reach) =>
  fc.array(fc.integer({ min: -10 * reach, max: 10 * reach }), { minLength: 3, maxLength: 3 });
const transform = (reach) =>
  fc
    .tuple(triple(reach), triple(18), triple(3))
    .map(
      ([at, turn, size]) =>
        `position="${at.map((x) => x / 10)}" rotation="${turn}" scale="${size.map((x) => x / 10 || 1)}"`,
    );

describe('meshes outside the view', () => {
  it('are left out of the draw calls, and come back as the camera turns', async () => {
    const shapes = ['box', 'sphere', 'cone', 'torus'].map(
      (shape, i) =>
        `<gl-mesh shape="${shape}" shading="unlit" color="red" position="${10 * i} 0 0"></gl-mesh>`,
    );
    const canvas = await scene(`<gl-camera position="0 0 3"></gl-camera>${shapes.join('')}`);
    for (const x of [0, 20]) {
      Object.assign(canvas.firstChild, { position: [x, 0, 3], target: [x, 0, 0] });
      expectColor(await colorAt(canvas), RED);
      expect(canvas.stats.drawCalls).to.equal(1);
    }
    canvas.firstChild.position = [15, 0, 90];
    await canvas.drawn();
    expect(canvas.stats.drawCalls).to.equal(4);
  });

  it('still cast their shadows', async () => {
    const canvas =
      await scene(`<gl-camera position="0 0 3"></gl-camera><gl-light position="1 0 1" intensity="3" shadows></gl-light>
      <gl-mesh shape="plane" scale="3"></gl-mesh><gl-mesh shape="box" position="6 0 6" scale=".5"></gl-mesh>`);
    expect((await colorAt(canvas, 0, 0))[0]).to.be.below(10);
    expect((await colorAt(canvas, 0, 0.8))[0]).to.be.above(150);
  });

  it('never include one that shows, however it and its parent are stretched', async function () {
    this.timeout(120_000);
    const group = fc.tuple(transform(2), fc.array(transform(6), { minLength: 20, maxLength: 20 }));
    const canvas = await scene(
      '<gl-camera position="0 0 4" near="1" far="9"></gl-camera><gl-shader></gl-shader><div></div>',
    );
    const [, shader, holder] = canvas.children;
    let drawn = 0;
    for (const groups of fc.sample(fc.array(group, { minLength: 3, maxLength: 3 }), {
      numRuns: 12,
      seed: 1,
    })) {
      const box = (place, i) => `<gl-mesh shape="box" color="hsl(${17 * i} 80% 50%)" ${place}></gl-mesh>`;
      holder.innerHTML = groups
        .map(([place, boxes]) => `<gl-group ${place}>${boxes.map(box).join('')}</gl-group>`)
        .join('');
      Object.assign(shader, { fragment: PLAIN, vertex: null });
      const culled = await pictureOf(canvas);
      shader.vertex = SAME_PLACES;
      expectSamePicture(culled, await pictureOf(canvas));
      drawn += countPixels(culled, (...color) => color.slice(0, 3).some(Boolean));
    }
    expect(drawn).to.be.above(64 * 64);
    await clearStage();
  });
});

describe('a mesh of very many vertices', () => {
  it('looks as the same one of few does, for each of its copies', async () => {
    const pictures = [];
    for (const repeats of [1, 22_000]) {
      const canvas = await scene(`<gl-group rotation="0 0 30" position=".1 0">
        <gl-mesh color="red" position="-.5 0"></gl-mesh><gl-mesh color="#0f08" scale="-1 1 1"></gl-mesh></gl-group><gl-mesh scale=".3"></gl-mesh>`);
      const vertices = new Float32Array(9 * repeats);
      vertices.set([0, 0, 0, 0.7, 0, 0, 0, 0.7, 0]);
      for (const mesh of canvas.querySelectorAll('gl-mesh')) mesh.vertices = vertices;
      pictures.push(await pictureOf(canvas));
    }
    expect(countPixels(pictures[0], (red) => red)).to.be.above(200);
    expectSamePicture(...pictures);
  });
});
