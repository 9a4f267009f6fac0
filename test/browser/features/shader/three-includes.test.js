import { expect } from 'chai';
import * as THREE from 'three';
import { repeat } from '../../support/canvases.js';
import { scene, takeError } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import { colorAt, expectColor, expectSamePicture, pictureOf, readPixels } from '../../support/pixels.js';

const includes = (names) => `\n${names.replace(/\w+ ?/g, (name) => `#include <${name.trim()}>\n`)}`;

/** The pictures of a square that fills the view, one for each way of setting the renderer up. */
function threePictures({ vertex, fragment }, options, setups = [{}]) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64);
  const camera = new THREE.PerspectiveCamera(90, 1, 0.5, 4);
  camera.position.z = 1;
  const material = new THREE.ShaderMaterial({ vertexShader: vertex, fragmentShader: fragment, ...options });
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
  const pictures = setups.map((setup) => {
    Object.assign(renderer, setup).render(mesh, camera);
    return readPixels(renderer.domElement);
  });
  renderer.dispose();
  renderer.forceContextLoss();
  return pictures;
}

const ours = (stages, inside = '') =>
  scene(
    `<gl-camera position="0 0 1" fov="90" near=".5" far="4"></gl-camera>${square('scale="2"', shader({ ...stages, inside }))}`,
  );

const VERTEX = `#define USE_UV
${includes('common uv_pars_vertex normal_pars_vertex fog_pars_vertex morphtarget_pars_vertex skinning_pars_vertex logdepthbuf_pars_vertex clipping_planes_pars_vertex')}
void main() {
${includes('uv_vertex beginnormal_vertex morphnormal_vertex skinbase_vertex skinnormal_vertex defaultnormal_vertex normal_vertex')}
${includes('begin_vertex morphtarget_vertex skinning_vertex project_vertex logdepthbuf_vertex clipping_planes_vertex worldpos_vertex fog_vertex')}
}`;

const PARS = `#define USE_UV${includes('common packing uv_pars_fragment normal_pars_fragment dithering_pars_fragment fog_pars_fragment')}`;

describe("three.js's includes", () => {
  it('tone-map, encode and blend as they do there, with colours in linear light', async () => {
    const stages = {
      vertex: VERTEX,
      fragment: `${PARS}uniform vec3 tint;
      void main() {
        vec4 diffuseColor = vec4(tint, vUv.y < .2 ? .5 : 1.);
        vec3 outgoingLight = diffuseColor.rgb * pow2(2. * vUv.x) + vUv.y * vUv.x * vNormal;
        ${includes('opaque_fragment tonemapping_fragment colorspace_fragment fog_fragment premultiplied_alpha_fragment dithering_fragment')}
      }`,
    };
    const gradings = [
      [THREE.NoToneMapping, 1, { toneMapping: null, exposure: null }],
      [THREE.NeutralToneMapping, 1.5, { toneMapping: 'neutral', exposure: 1.5 }],
      [THREE.ACESFilmicToneMapping, 1, { toneMapping: 'aces', exposure: null }],
      [THREE.AgXToneMapping, 0.7, { toneMapping: 'agx', exposure: 0.7 }],
    ];
    const theirs = threePictures(
      stages,
      { uniforms: { tint: { value: new THREE.Color('tomato') } }, transparent: true },
      gradings.map(([toneMapping, toneMappingExposure]) => ({ toneMapping, toneMappingExposure })),
    );
    const canvas = await ours(stages, '<gl-uniform name="tint" value="tomato"></gl-uniform>');
    for (const [index, [, , attributes]] of gradings.entries())
      expectSamePicture(await pictureOf(Object.assign(canvas, attributes)), theirs[index], { tolerance: 1 });
  });

  it('give the same values from their functions, and the same dither', async () => {
    const rows = [
      'vec3(pow2(x), pow3(x), pow4(x))',
      'pow2(v) * RECIPROCAL_PI + PI_HALF * RECIPROCAL_PI2 + EPSILON',
      'vec3(max3(v), average(v), luminance(v))',
      'vec3(saturate(2. * x - .5), whiteComplement(x), precisionSafeLength(v) / PI2)',
      '.5 + .5 * transformDirection(v, m)',
      '.5 + .5 * inverseTransformDirection(v, m)',
      'vec3(equirectUv(normalize(v - .4)), isPerspectiveMatrix(m))',
      'BRDF_Lambert(v) + F_Schlick(.2 * v, .6, x) * F_Schlick(.7, 1., x)',
      'packNormalToRGB(v - .5) * unpackRGBToNormal(.5 + .5 * v)',
      'packDepthToRGBA(floor(gl_FragCoord.x) * 259917. / 16777216.).rgb',
      'vec3(unpackRGBAToDepth(vec4(v, 1)), viewZToOrthographicDepth(-1. - x, 1., 3.), viewZToPerspectiveDepth(-1. - x, 1., 3.))',
      '-vec3(orthographicDepthToViewZ(x, .1, .9), perspectiveDepthToViewZ(x, .1, .9), 0)',
      'sRGBTransferOETF(vec4(v, 1)).rgb',
      'sRGBTransferEOTF(vec4(v, 1)).rgb',
      'linearToOutputTexel(vec4(v, 1)).rgb',
    ];
    const stages = {
      vertex: VERTEX,
      // The last rows magnify the dither, which is less than one step.
      fragment: `#define DITHERING\n${PARS}void main() {
        float x = vUv.x; vec3 v = vec3(x, 1. - x, .3), light = vec3(0);
        mat4 m = mat4(.8, .6, 0, 0, -.6, .8, 0, 0, 0, 0, 1, -1, 1, 2, 3, 1);
        int row = int(gl_FragCoord.y) / 4;
        ${rows.map((row, index) => `if (row == ${index}) light = ${row};`).join('\n')}
        gl_FragColor = vec4(0, 0, 0, 1);
        ${includes('dithering_fragment')}
        gl_FragColor.rgb = row < ${rows.length} ? light : .5 + 200. * gl_FragColor.rgb;
      }`,
    };
    expectSamePicture(await pictureOf(await ours(stages)), threePictures(stages)[0], { tolerance: 1 });
  });

  const ENCODED = `uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 1);${includes('tonemapping_fragment encodings_fragment')}}`;

  it('give back the colour of each of many meshes, which stay opaque and batched', async () => {
    const tinted = (i) =>
      square(
        `position="${i ? 9 : 0} 0 ${-i / 100}"`,
        `<gl-uniform name="tint" value="${i ? 'red' : '#369'}"></gl-uniform>`,
      );
    const canvas = await scene(shader({ fragment: ENCODED }) + repeat(70, tinted));
    expectColor(await colorAt(canvas), [0x33, 0x66, 0x99]);
    expect(canvas.stats.drawCalls).to.equal(1);
    canvas.querySelector('gl-uniform').value = '.2159 0 1';
    expectColor(await colorAt(canvas), [128, 0, 255]);
  });

  it('leave alone the picture in an effect, which is sRGB already', async () => {
    const fragment = `uniform sampler2D tDiffuse; varying vec2 vUv;
      void main() { gl_FragColor = texture2D(tDiffuse, vUv);${includes('colorspace_fragment')}}`;
    const canvas = await scene(`${square('color="#369"')}<gl-effect>${shader({ fragment })}</gl-effect>`);
    expectColor(await colorAt(canvas), [0x33, 0x66, 0x99]);
  });

  it("name one that is missing, and give an error in one the author's line", async () => {
    await scene(paint('vec4(1)', '\n#include <lights_pars_begin>'));
    expect(takeError('unsupported', '<lights_pars_begin>', 'surface()').line).to.equal(2);
    await scene(shader({ fragment: 'void main() {\n\n#include <opaque_fragment>\n}' }));
    expect(takeError('shader-compile', '<opaque_fragment>', 'outgoingLight').line).to.equal(3);
  });
});
