import { expect } from 'chai';
import { Gltf } from '../../support/gltf-files.js';
import { scene, takeError } from '../../support/harness.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  imageUrl,
  pictureOf,
  RED,
  GREEN,
} from '../../support/pixels.js';
import { arm, square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const hooks = (glsl, inside = '') =>
  `<gl-shader><script type="x-shader/x-material">${glsl}</script>${inside}</gl-shader>`;
const NOTHING =
  'void displace(inout vec3 position, inout vec3 normal) {} void surface(inout Material material) {}';
const painting = (color) => `void surface(inout Material m) { m.color = vec4(${color}, 1); }`;
const STAGE =
  '<gl-camera position=".4 -.8 1.3"></gl-camera><gl-light position="2 1 2" intensity="3"></gl-light>';

/** A mesh of the unit square with the heights z = `height(x, y)`, and their exact normals. */
function heightField(height) {
  const SIDE = 48;
  const lists = { vertices: [], normals: [], indices: [] };
  for (let row = 0; row <= SIDE; row++)
    for (let column = 0; column <= SIDE; column++) {
      const [x, y, at] = [column / SIDE - 0.5, row / SIDE - 0.5, row * (SIDE + 1) + column];
      const slope = (dx, dy) => (height(x + dx, y + dy) - height(x - dx, y - dy)) / 2e-5;
      lists.vertices.push(x, y, height(x, y));
      lists.normals.push(-slope(1e-5, 0), -slope(0, 1e-5), 1);
      if (row < SIDE && column < SIDE)
        lists.indices.push(at, at + 1, at + SIDE + 2, at, at + SIDE + 2, at + SIDE + 1);
    }
  const attributes = Object.entries(lists).map(([name, list]) => `${name}="${list.join(' ')}"`);
  return `<gl-mesh ${attributes.join(' ')}></gl-mesh>`;
}

describe('displace() and surface() in a <gl-shader>', () => {
  it('give the built-in pixels if they change nothing, with maps, shadows and fog', async () => {
    const show = (inside) =>
      scene(`${STAGE.replace('intensity', 'shadows intensity')}<gl-fog></gl-fog>${inside}
        <gl-mesh shape="plane" position="0 0 -.4" scale="2"></gl-mesh>
        <gl-mesh shape="sphere" scale=".7" metalness=".5"><gl-texture src="${imageUrl([['red', 'gold']])}"></gl-texture></gl-mesh>`);
    expectSamePicture(await pictureOf(await show(hooks(NOTHING))), await pictureOf(await show('')));
  });

  it('give them too if they move the vertices by nothing', async () => {
    const show = async (inside) =>
      pictureOf(await scene(`${STAGE}<gl-mesh shape="torus">${inside}</gl-mesh>`));
    expectSamePicture(
      await show(
        hooks(
          'uniform float u_time; void displace(inout vec3 p, inout vec3 n) { p += n * min(u_time, 0.); }',
        ),
      ),
      await show(''),
    );
  });

  it("give a posed model's own pixels too", async () => {
    const show = async (inside) =>
      pictureOf(await showSource(arm(), { inside, model: 'animation="Reach"', canvas: 'paused time=".5"' }));
    expectSamePicture(await show(hooks(NOTHING)), await show(''));
  });

  for (const [by, x, y] of [
    ['position', 'p.x', 'p.y'],
    ['uv', '(vUv.x - .5)', '(vUv.y - .5)'],
  ]) {
    it(`turn the normals with a surface that is displaced by ${by}`, async () => {
      const glsl = `varying vec2 vUv; void displace(inout vec3 p, inout vec3 n) { p += n * .08 * sin(7. * ${x}) * cos(5. * ${y}); }`;
      const displaced = await scene(`${STAGE}<gl-mesh shape="plane" segments="48">${hooks(glsl)}</gl-mesh>`);
      const built = await scene(STAGE + heightField((x, y) => 0.08 * Math.sin(7 * x) * Math.cos(5 * y)));
      expectSamePicture(await pictureOf(displaced), await pictureOf(built), { tolerance: 3, share: 0.998 });
    });
  }

  it("turn a model's normals, whatever its units, and keep a normal that the author sets", async () => {
    const show = async (half, glsl, rotation = '') => {
      const file = new Gltf();
      const NORMAL = [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1];
      file.node({
        scale: [0.5 / half, 0.5 / half, 0.5 / half],
        mesh: file.mesh(square(half, { NORMAL, material: file.material({ metallicFactor: 0 }) })),
      });
      const beside = '<gl-light position="1 0 1" intensity="2"></gl-light>';
      return colorAt(
        await showSource(file.glb(), {
          inside: glsl && hooks(glsl),
          beside,
          model: `color="white" ${rotation}`,
        }),
      );
    };
    const turned = await show(1, '', 'rotation="0 45 0"');
    for (const half of [0.001, 1000])
      expectColor(await show(half, 'void displace(inout vec3 p, inout vec3 n) { p.z -= p.x; }'), turned);
    expectColor(
      await show(1, 'void displace(inout vec3 p, inout vec3 n) { p.z += p.x; n = vec3(1, 0, 1); }'),
      turned,
    );
  });

  it('come as bare text, as the property material, or from an include', async () => {
    const canvas =
      await scene(`<gl-mesh shape="plane" shading="unlit"><gl-shader>${painting('1, 0, 0')}</gl-shader></gl-mesh>
      <script type="x-shader/x-fragment" id="lime">const vec3 LIME = vec3(0, 1, 0);</script>`);
    expectColor(await colorAt(canvas), RED);
    canvas.querySelector('gl-shader').material = `#include "#lime"\n${painting('LIME')}`;
    expectColor(await colorAt(canvas), GREEN);
    Object.assign(canvas.querySelector('gl-shader'), {
      material: null,
      fragment: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }',
    });
    expectColor(await colorAt(canvas), RED);
  });

  it('take uniforms and textures, combine from the outermost in, and leave meshes in one batch', async () => {
    const outer = hooks(
      `uniform sampler2D u_map; ${painting('texture(u_map, vec2(.5)).rgb')}`,
      `<gl-texture name="u_map" src="${imageUrl([['yellow']])}"></gl-texture>`,
    );
    const inner = hooks(
      'uniform vec3 u_tint; void surface(inout Material m) { m.color.rgb *= u_tint; }',
      '<gl-uniform name="u_tint" value="cyan"></gl-uniform>',
    );
    const balls = [-0.5, 0, 0.5].map(
      (x) => `<gl-mesh shape="sphere" scale=".4" shading="unlit" position="${x} 0 0"></gl-mesh>`,
    );
    const canvas = await scene(`${outer}<gl-group>${inner}${balls.join('')}</gl-group>`);
    expectColor(await colorAt(canvas), GREEN);
    expect(canvas.stats.drawCalls).to.equal(1);
  });

  it('leave the meshes of a large scene in one batch although each has its own uniforms', async () => {
    const lifting = hooks('uniform float lift; void displace(inout vec3 p, inout vec3 n) { p.z += lift; }');
    const tinting = hooks(
      `uniform float lift; uniform vec3 tint; void surface(inout Material m) { m.color.rgb = tint * lift; }`,
    );
    const ball = (x, lift, tint) => `<gl-mesh shape="sphere" scale=".3" position="${x} 0 0">
      <gl-uniform name="lift" value="${lift}"></gl-uniform><gl-uniform name="tint" value="${tint}"></gl-uniform></gl-mesh>`;
    const contents = `${STAGE.replace('intensity', 'shadows intensity')}
      <gl-mesh shape="plane" position="0 0 -.2" scale="2"></gl-mesh>
      <gl-group>${lifting}${tinting}${ball(-0.4, 0.5, 'red')}${ball(0, 1, 'lime')}${ball(0.4, 0.8, 'blue')}</gl-group>`;
    const drawing = async (count) => {
      const canvas = await scene(
        contents + '<gl-mesh shape="box" scale=".001" position="0 0 -.3"></gl-mesh>'.repeat(count),
      );
      canvas.querySelector('gl-uniform').value = 0.3;
      return { picture: await pictureOf(canvas), calls: canvas.stats.drawCalls };
    };
    const [few, many] = [await drawing(1), await drawing(64)];
    expectSamePicture(many.picture, few.picture, { tolerance: 1 });
    expect(many.calls).to.be.below(few.calls);
  });

  it("report a mistake at the author's line, on the shader that has it, and keep the last good code", async () => {
    const canvas = await scene(
      `${hooks(painting('1, 0, 0'))}<gl-mesh shape="plane" shading="unlit">${hooks(NOTHING)}</gl-mesh>`,
    );
    const outer = canvas.querySelector('gl-shader');
    const blamed = [];
    canvas.addEventListener('gl-error', ({ target }) => blamed.push(target));
    outer.material = 'void surface(inout Material m) {\n  m.roughness = 1.;\n  m.colour.r = 0.;\n}';
    expectColor(await colorAt(canvas), RED);
    expect(takeError('shader-compile', 'line 3', 'm.colour.r = 0.;').line).to.equal(3);
    expect(blamed).to.deep.equal([outer]);
    outer.material = 'void surfce(inout Material m) {}';
    expectColor(await colorAt(canvas), RED);
    takeError('shader-compile', 'neither displace() nor surface()');
  });
});
