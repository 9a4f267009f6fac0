// Float textures on GPUs that lack the extensions for them: the same picture as with those, or a message.

import { expect } from 'chai';
import { isPhone } from '../../support/browser.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { scene, takeErrors, takeWarnings } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import { colorAt, expectColor, expectSamePicture, GREEN, pictureOf, pixelAt } from '../../support/pixels.js';
import { fileUrl, radianceFile } from '../../support/radiance.js';
import { FLOAT_EXTENSIONS, limitGpu } from '../../support/small-gpu.js';

const show = (expression, declarations = '') =>
  paint(expression, `uniform sampler2D t; varying vec2 vUv; ${declarations}`);
const drawn = (attributes, contents) => `<gl-texture name="t" ${attributes}>${contents}</gl-texture>`;
const SHOW = show('vec4(texture2D(t, vUv).rgb, 1)');
/** Half floats cannot hold it. */
const EXACT = 'vec4(16777215., 1e-20, -1, 7)';
const RAMP = paint('vec4(floor(gl_FragCoord.x))');
const SKY = `<gl-camera></gl-camera><gl-mesh shape="sphere" color="white" metalness="1"></gl-mesh>
  <gl-light type="environment" intensity=".0625" src="${fileUrl(radianceFile(16, 8, () => [4, 4, 4]))}"></gl-light>`;

function without(hidden) {
  let undo;
  beforeEach(() => void (undo = limitGpu({ hidden })));
  afterEach(() => undo());
}

/** A row of two texels, 0 and 1, as a linear filter stretches it over 64 pixels. */
function expectRamp(picture, wrap = 'clamp') {
  for (let x = 0; x < 64; x++) {
    const along = (x + 0.5) / 32 - 0.5;
    const value = wrap === 'clamp' ? Math.min(Math.max(along, 0), 1) : 1 - Math.abs(1 - Math.abs(along));
    expect(pixelAt(picture, x, 32)[0], `pixel ${x}`).to.be.closeTo(255 * value, 2);
  }
}

async function ofArray(contents, source = Float32Array.of(0, 1)) {
  const canvas = await scene(contents);
  Object.assign(canvas.querySelector('gl-texture'), { width: 2, height: 1, source });
  return pictureOf(canvas);
}

describe('with no filtering of 32-bit floats or blending in them, as on an iPhone', () => {
  without(['OES_texture_float_linear', 'EXT_float_blend']);

  for (const wrap of ['clamp', 'repeat'])
    it(`an array is filtered, with wrap="${wrap}"`, async () =>
      expectRamp(await ofArray(drawn(`wrap="${wrap}"`, '') + SHOW), wrap));

  it('an array is filtered as a colour map, with no name, and through a function', async () => {
    expectRamp(await ofArray(square('scale="2"', '<gl-texture></gl-texture>')));
    expectRamp(await ofArray(`<gl-texture></gl-texture>${SHOW}`));
    const helper = 'vec4 at(sampler2D image) { return textureLod(image, vUv, 0.); }';
    expectRamp(await ofArray(drawn('', '') + show('at(t)', helper)));
  });

  it('an array keeps its 32 bits, and stays sharp if asked to', async () => {
    const exact = show('vec4(0, texture2D(t, vec2(.25, .5)).r == 16777215., 0, 1)');
    expectColor(pixelAt(await ofArray(drawn('', '') + exact, Float32Array.of(16777215, 3)), 0, 0), GREEN);
    expect(pixelAt(await ofArray(drawn('filter="nearest"', '') + SHOW), 31, 0)[0]).to.equal(0);
  });

  it('an array with mipmaps has them in half floats, and says so', async () => {
    const picture = await ofArray(drawn('filter="mipmap"', '') + show('textureLod(t, vUv, 1.)'));
    expectColor(pixelAt(picture, 0, 0), [128, 128, 128]);
    expect(takeWarnings().join()).to.include('float16');
  });

  it('a sampler that may be sharp or filtered is reported', async () => {
    const helper = 'uniform sampler2D other; vec4 at(sampler2D image) { return texture2D(image, vUv); }';
    const other = `<gl-texture name="other" filter="nearest">${RAMP}</gl-texture>`;
    await ofArray(drawn('', '') + other + show('at(t) * at(other)', helper));
    expect(takeWarnings().join()).to.include('cannot filter');
  });

  // The small phone has no 32-bit targets at all, which the next group covers.
  if (isPhone) return;

  it('a drawn texture is filtered, and keeps its 32 bits', async () => {
    expectRamp(await pictureOf(await scene(drawn('format="float32" width="2" height="1"', RAMP) + SHOW)));
    const buffer = shader({ fragment: `void mainImage(out vec4 o, vec2 p) { o = ${EXACT}; }` });
    const check = show(`vec4(0, texture2D(t, gl_FragCoord.xy / 60.) == ${EXACT}, 0, 1)`);
    expectColor(await colorAt(await scene(drawn('', buffer) + check)), GREEN);
  });

  it('a buffer is filtered once an edit makes it a Shadertoy buffer', async () => {
    const canvas = await scene(drawn('width="2" height="1"', RAMP) + SHOW);
    canvas.querySelector('gl-shader').fragment =
      'void mainImage(out vec4 o, vec2 p) { o = vec4(floor(p.x)); }';
    expectRamp(await pictureOf(canvas));
  });

  it('meshes blend in half floats, which it says, and keep 32 bits if they do not blend', async () => {
    const added = square('color="#600" blend="add"').repeat(2);
    expectColor(await colorAt(await scene(drawn('format="float32"', added) + SHOW)), [204, 0, 0]);
    expect(takeWarnings().join()).to.include('blend="none"');
    const data = square('blend="none"', paint(EXACT));
    const check = show(`vec4(0, texture2D(t, vUv).rgb == ${EXACT}.rgb, 0, 1)`);
    expectColor(await colorAt(await scene(drawn('format="float32" filter="nearest"', data) + check)), GREEN);
  });

  it('a drawn texture has mipmaps in half floats, and says so', async () => {
    const markup = drawn('format="float32" filter="mipmap" width="2" height="1"', RAMP);
    expectColor(
      await colorAt(await scene(markup + show('vec4(textureLod(t, vUv, 1.).rgb, 1)'))),
      [128, 128, 128],
    );
    expect(takeWarnings().join()).to.include('float16');
  });
});

describe('with blending in 32-bit floats but no filtering of them', () => {
  without(['OES_texture_float_linear']);

  it('glass in a float32 texture shows what is behind it', async () => {
    const file = new Gltf();
    const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
    const material = file.material({ metallicFactor: 0, roughnessFactor: 0 }, { extensions });
    file.node({ mesh: file.mesh({ ...SQUARE, material }) });
    const meshes = `${square('color="#0a0" position="0 0 -1" scale="4"')}<gl-model src="${fileUrl(file.glb())}"></gl-model>`;
    const [inFloats, inBytes] = [
      await scene(drawn('format="float32"', meshes) + SHOW),
      await scene(drawn('', meshes) + SHOW),
    ];
    expect((await colorAt(inBytes))[1]).to.be.above(150);
    expectColor(await colorAt(inFloats), await colorAt(inBytes), 3);
  });
});

describe('with only half-float targets', () => {
  // Firefox offers WebGL 2 both kinds of float target or neither.
  if (testSettings.browser === 'firefox') return;
  without(FLOAT_EXTENSIONS);
  const BRIGHT = paint('vec4(-2, 1000, .5, 1)');
  const CHECK = show('vec4(0, texture2D(t, vUv) == vec4(-2, 1000, .5, 1), 0, 1)');

  it('a float16 texture is drawn', async () =>
    expectColor(await colorAt(await scene(drawn('format="float16"', BRIGHT) + CHECK)), GREEN));

  it('a float32 texture is drawn in half floats and filtered, and says so until it asks for those', async () => {
    const canvas = await scene(drawn('format="float32" width="2" height="1"', RAMP) + SHOW);
    const picture = await pictureOf(canvas);
    expectRamp(picture);
    expect(takeWarnings().join()).to.include('cannot draw to float32').and.include('format="float16"');
    canvas.firstChild.format = 'float16';
    expectSamePicture(await pictureOf(canvas), picture);
  });

  it('a Shadertoy buffer says so only if it feeds back, where rounding adds up', async () => {
    const buffer = (value) =>
      shader({ fragment: `uniform sampler2D t; void mainImage(out vec4 o, vec2 p) { o = ${value}; }` });
    expectColor(await colorAt(await scene(drawn('', buffer('vec4(-2, 1000, .5, 1)')) + CHECK)), GREEN);
    expect(takeWarnings()).to.deep.equal([]);
    await scene(drawn('', buffer('texture(t, p)')) + SHOW, 'paused');
    expect(takeWarnings().join()).to.include('cannot draw to float32');
  });

  it('a panorama gives light brighter than white', async () =>
    expectColor(await colorAt(await scene(SKY)), [126, 126, 126], 2));
});

describe('with no float targets', () => {
  without([...FLOAT_EXTENSIONS, 'EXT_color_buffer_half_float']);

  it('a float texture and a panorama are drawn in bytes, and each is an error', async () => {
    const green = paint('vec4(0, 1, 0, 1)');
    expectColor(await colorAt(await scene(drawn('format="float16" filter="mipmap"', green) + SHOW)), GREEN);
    expect((await colorAt(await scene(SKY)))[0]).to.be.above(20);
    expect(takeErrors().map(({ code }) => code)).to.deep.equal(['unsupported', 'unsupported']);
  });
});
