import { expect } from 'chai';
import { mat4 } from 'gl-matrix';
import { contextOf, innerCanvas, untilStill } from '../../support/canvases.js';
import { liveObjects, loseContext } from '../../support/gl-spy.js';
import { scene, until } from '../../support/harness.js';
import { shader } from '../../support/markup.js';
import {
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
  RED,
} from '../../support/pixels.js';
import { ALL_ROUND, showing, withRawGl } from '../../support/raw-textures.js';

const PANORAMA = showing('uniform samplerCube sky;', `texture(sky, ${ALL_ROUND})`);

describe('a drawn cube', () => {
  it('runs Shadertoy’s Cube A in half floats, with feedback, as raw WebGL does', async () => {
    const cubeA = `void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 ray) {
      color = texture(iChannel0, ray.yzx) * .5 + vec4(4. * ray + origin, pixel.x / iResolution.x); }`;
    const image = (sampler) => `texture(${sampler}, ${ALL_ROUND}).rga * vec3(.05, .05, .3) + .4`;
    const canvas = await scene(
      `<gl-texture id="a" name="cubeA" type="cube" width="16">
        ${shader({ fragment: cubeA, inside: '<gl-texture name="iChannel0" src="#a"></gl-texture>' })}
      </gl-texture>
      ${shader({
        fragment: `void mainImage(out vec4 o, vec2 p) { vec2 uv = p / 64.; o = vec4(${image('iChannel1')}, 1); }`,
        inside: '<gl-texture name="iChannel1" src="#a"></gl-texture>',
      })}`,
      'paused',
    );
    await withRawGl(async (raw) => {
      // The table of faces in the OpenGL ES specification.
      const fragment = `uniform samplerCube iChannel0; uniform int face; const vec3 iResolution = vec3(16); out vec4 o;
        ${cubeA}
        void main() {
          float s = gl_FragCoord.x / 8. - 1., t = gl_FragCoord.y / 8. - 1.;
          vec3 rays[6] = vec3[](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1));
          mainCubemap(o, gl_FragCoord.xy, vec3(0), normalize(rays[face]));
        }`;
      const cubes = [0, 1].map(() => raw.texture('CUBE_MAP', 'RGBA16F RGBA FLOAT', [16, 16]));
      for (let step = 0; step < 3; step++) {
        const [sky, iChannel0] = cubes.reverse();
        for (let face = 0; face < 6; face++) {
          raw.drawTo([sky], face);
          raw.draw(fragment, { iChannel0, face });
        }
        if (step) await canvas.step();
        const expected = raw.picture(showing('uniform samplerCube sky;', image('sky')), { sky });
        expectSamePicture(await pictureOf(canvas), expected, { tolerance: 1 });
      }
    });
  });

  const TRIANGLES = [
    { color: RED, corners: [3, -2, -2, 2, 2, 0, -1, -1, 3] },
    { color: GREEN, corners: [-3, -2, 1, -2, 3, -1, 0, 1, -4] },
    { color: BLUE, corners: [-9, -1.5, -9, 9, -1.5, -9, 0, -1.5, 9] },
  ];
  const MESHES = TRIANGLES.map(
    ({ color, corners }) =>
      `<gl-mesh vertices="${corners}" color="rgb(${color})" shading="unlit" side="both"></gl-mesh>`,
  ).join('');

  function rawPanorama(raw, eye) {
    const sky = raw.texture('CUBE_MAP', 'RGBA8 RGBA UNSIGNED_BYTE', [32, 32]);
    const vertex = `uniform mat4 matrix; uniform vec3 a, b, c;
      void main() { gl_Position = matrix * vec4(vec3[](a, b, c)[gl_VertexID], 1); }`;
    raw.gl.enable(raw.gl.DEPTH_TEST);
    for (let face = 0; face < 6; face++) {
      const sign = face % 2 ? -1 : 1;
      const target = eye.with(face >> 1, eye[face >> 1] + sign);
      const view = mat4.lookAt([], eye, target, face >> 1 === 1 ? [0, 0, sign] : [0, -1, 0]);
      const matrix = mat4.multiply([], mat4.perspective([], Math.PI / 2, 1, 0.01, 100), view);
      raw.drawTo([sky], face);
      for (const { color, corners } of TRIANGLES) {
        const [a, b, c] = [0, 3, 6].map((at) => corners.slice(at, at + 3));
        raw.draw(
          'uniform vec3 color; out vec4 o; void main() { o = vec4(color / 255., 1); }',
          { matrix, a, b, c, color },
          vertex,
          3,
        );
      }
    }
    return raw.picture(PANORAMA, { sky });
  }

  /** Two depth ranges clip and round differently, so a texel on an edge may go either way. */
  const NEARLY = { tolerance: 1, share: 0.99 };

  it('shows its own meshes from the origin, or from its camera', async () => {
    const canvas = await scene(
      `<gl-texture type="cube" scale=".5">${MESHES}</gl-texture>${shader({ fragment: PANORAMA })}`,
    );
    await withRawGl(async (raw) => {
      expectSamePicture(await pictureOf(canvas), rawPanorama(raw, [0, 0, 0]), NEARLY);
      canvas
        .querySelector('gl-texture')
        .insertAdjacentHTML('beforeend', '<gl-camera position="-.5 .3 -1"></gl-camera>');
      expectSamePicture(await pictureOf(canvas), rawPanorama(raw, [-0.5, 0.3, -1]), NEARLY);
    });
  });

  it('shows the scene from the mesh that reads it, without that mesh, or from a camera', async () => {
    // The eye is inside the box, which so paints the whole canvas.
    const canvas =
      await scene(`<gl-camera position=".3 .1 -.2" target="0 0 -5" near=".001" far="99"></gl-camera>
      <gl-camera id="probe" hidden position="-.5 .3 -1"></gl-camera>
      <gl-mesh shape="box" side="both" position=".3 .1 -.2" scale=".1">
        <gl-texture type="cube" camera="mirror" width="32"></gl-texture>${shader({ fragment: PANORAMA })}
      </gl-mesh>${MESHES}`);
    await withRawGl(async (raw) => {
      expectSamePicture(await pictureOf(canvas), rawPanorama(raw, [0.3, 0.1, -0.2]), NEARLY);
      await untilStill(canvas);
      for (const moved of canvas.querySelectorAll('gl-camera:not([hidden]), [shape]'))
        moved.position = '0 -1 0';
      expectSamePicture(await pictureOf(canvas), rawPanorama(raw, [0, -1, 0]), NEARLY);
      canvas.querySelector('gl-texture').camera = '#probe';
      expectSamePicture(await pictureOf(canvas), rawPanorama(raw, [-0.5, 0.3, -1]), NEARLY);
    });
    const before = await pictureOf(canvas);
    const gl = contextOf(canvas);
    loseContext(gl);
    await until(() => ![null, gl.canvas].includes(innerCanvas(canvas)));
    expectSamePicture(await pictureOf(canvas), before);
  });

  it('lights a wall alike on either side of a seam, blends, and frees what it used', async () => {
    const canvas = await scene(
      shader({ fragment: PANORAMA, inside: '<gl-texture type="cube" width="16"></gl-texture>' }),
    );
    const before = liveObjects();
    const texture = canvas.querySelector('gl-texture');
    texture.innerHTML = `<gl-mesh shape="plane" position="0 0 -1" scale="20" color="gray" roughness="1"></gl-mesh>
      <gl-mesh shape="plane" position="0 0 1" shading="unlit" color="red" opacity=".5"></gl-mesh>`;
    const picture = await pictureOf(canvas);
    const [left, right] = [38, 42].map((x) => pixelAt(picture, x, 32));
    expect(left[0]).to.be.above(100);
    expectColor(left, right, 3);
    // A shader reads straight alpha.
    expectColor(await colorAt(canvas, -0.99, 0), RED);
    texture.innerHTML = '';
    await canvas.drawn();
    expect(liveObjects()).to.deep.equal(before);
  });
});
