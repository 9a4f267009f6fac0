import { expect } from 'chai';
import { isPhone } from '../../support/browser.js';
import { contextOf, innerCanvas } from '../../support/canvases.js';
import { requestLog, serveFile } from '../../support/files.js';
import { liveObjects, loseContext, recordCalls } from '../../support/gl-spy.js';
import { scene, takeError, takeWarnings, until } from '../../support/harness.js';
import { shader, square } from '../../support/markup.js';
import {
  BLACK,
  colorAt,
  expectColor,
  expectSamePicture,
  matchingShare,
  pictureOf,
  shown,
} from '../../support/pixels.js';
import { ALL_ROUND, scrambled, showing, withRawGl } from '../../support/raw-textures.js';
import { textureOf } from '../../support/textures.js';

const VOLUME = showing('uniform sampler3D v;', 'texture(v, vec3(2. * uv - .5, 3. * (uv.x + uv.y) - 2.5))');
const ARRAY = showing('uniform sampler2DArray v;', 'texture(v, vec3(fract(2. * uv), floor(4. * uv.x)))');
const RGBA8 = 'RGBA8 RGBA UNSIGNED_BYTE';

const showTexture = (fragment, attributes = '') =>
  scene(`${shader({ fragment })}<gl-texture ${attributes}></gl-texture>`);

/** A canvas with texels as its pixels, made opaque. */
function canvasOf(texels, width) {
  texels.forEach((_, i) => i % 4 === 3 && (texels[i] = 255));
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height: texels.length / 4 / width,
  });
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(texels), width), 0, 0);
  return canvas;
}

/** Layers of 4 × 4 texels, as the tiles of one image. */
function sheetOf(layers, columns) {
  const [width, height] = [4 * columns, 4 * Math.ceil(layers.length / columns)];
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  layers.forEach((layer, i) =>
    sheet.getContext('2d').drawImage(layer, 4 * (i % columns), 4 * Math.floor(i / columns)),
  );
  return sheet.toDataURL();
}

const flipped = (texels, row, rows) =>
  texels.map((_, i) => texels[i + row * (rows - 1 - 2 * (Math.floor(i / row) % rows))]);

describe('3D and array textures', () => {
  it('are sampled as in raw WebGL, with any number of channels, wrap and filter', async () => {
    const canvas = await showTexture(VOLUME, 'type="3d" width="3" height="5" depth="4"');
    const texture = textureOf(canvas);
    await withRawGl(async (raw) => {
      for (const [channels, layout, attributes, options] of [
        [1, 'R8 RED', {}, {}],
        [
          2,
          'RG8 RG',
          { filter: 'nearest', wrap: 'repeat' },
          { filter: 'NEAREST', wrap: Array(3).fill('REPEAT') },
        ],
        [
          3,
          'RGB8 RGB',
          { wrap: 'clamp mirror repeat' },
          { wrap: ['CLAMP_TO_EDGE', 'MIRRORED_REPEAT', 'REPEAT'] },
        ],
        [4, 'RGBA8 RGBA', { filter: 'mipmap', flipY: 'on' }, { filter: 'LINEAR_MIPMAP_LINEAR' }],
      ]) {
        const source = scrambled(Uint8Array, 60 * channels);
        Object.assign(texture, { filter: null, wrap: null, source }, attributes);
        const texels = attributes.flipY ? flipped(source, 3 * channels, 5) : source;
        const v = raw.texture('3D', `${layout} UNSIGNED_BYTE`, [3, 5, 4], texels, options);
        expectSamePicture(await pictureOf(canvas), raw.picture(VOLUME, { v }));
      }

      const floats = scrambled(Float32Array, 240, 1.5, -0.5);
      Object.assign(texture, { filter: null, flipY: null, source: Float64Array.from(floats) });
      const v = raw.texture('3D', `RGBA${isPhone ? 16 : 32}F RGBA FLOAT`, [3, 5, 4], floats);
      expectSamePicture(await pictureOf(canvas), raw.picture(VOLUME, { v }));
      expect(takeWarnings().map((text) => text.includes('cannot filter'))).to.deep.equal(
        isPhone ? [true] : [],
      );
    });
  });

  it('reuse their storage for new numbers, outlive their context, and leave nothing behind', async () => {
    const canvas = await showTexture(VOLUME, 'type="3d" width="2" height="2" depth="2"');
    const before = liveObjects();
    const texture = Object.assign(textureOf(canvas), { source: new Uint8Array(8).fill(10) });
    await canvas.drawn();
    const { count } = await recordCalls(() => {
      texture.source = texture.source.fill(200);
      return canvas.drawn();
    });
    expect([count(/^(createTexture|texImage3D)/), count(/^texSubImage3D/)]).to.deep.equal([0, 1]);
    expectColor(await colorAt(canvas), [200, 0, 0], 0);
    const gl = contextOf(canvas);
    loseContext(gl);
    await until(() => ![null, gl.canvas].includes(innerCanvas(canvas)));
    expectColor(await colorAt(canvas), [200, 0, 0], 0);
    texture.source = null;
    expectColor(await colorAt(canvas), BLACK, 0);
    expect(liveObjects()).to.deep.equal(before);
  });

  it('read a file of raw numbers in their format, whatever its name', async () => {
    const canvas = await showTexture(VOLUME, 'type="3d" width="4" height="2" depth="3" filter="nearest"');
    const bytes = scrambled(Uint8Array, 24);
    const halves = scrambled(Uint16Array, 72, 0x3c00, 0x3000);
    const floats = scrambled(Float32Array, 48, 1);
    await withRawGl(async (raw) => {
      for (const [given, format, layout, texels] of [
        [{ src: await serveFile('head.RAW', new Blob([bytes])) }, null, 'R8 RED UNSIGNED_BYTE', bytes],
        [{ src: await serveFile('scan', new Blob([halves])) }, 'float16', 'RGB16F RGB HALF_FLOAT', halves],
        [{ source: new File([floats], 'field.bin') }, 'float32', 'RG32F RG FLOAT', floats],
        [{ source: bytes.buffer }, null, 'R8 RED UNSIGNED_BYTE', bytes],
      ]) {
        Object.assign(textureOf(canvas), given, { format });
        const v = raw.texture('3D', layout, [4, 2, 3], texels, { filter: 'NEAREST' });
        expectSamePicture(await pictureOf(canvas), raw.picture(VOLUME, { v }));
      }
    });
  });

  for (const [type, fragment, kind] of [
    ['array', ARRAY, '2D_ARRAY'],
    ['3d', VOLUME, '3D'],
  ]) {
    it(`take the layers of type="${type}" from a list of images, a strip or a grid`, async () => {
      const texels = scrambled(Uint8Array, 256);
      const layers = [0, 1, 2, 3].map((i) => canvasOf(texels.subarray(64 * i, 64 * i + 64), 4));
      const canvas = await showTexture(fragment, `type="${type}"`);
      const texture = textureOf(canvas);
      await withRawGl(async (raw) => {
        const expected = (isFlipped) =>
          raw.picture(fragment, {
            v: raw.texture(kind, RGBA8, [4, 4, 4], isFlipped ? flipped(texels, 16, 4) : texels),
          });
        for (const attributes of [
          { src: layers.map((layer) => layer.toDataURL()).join(',\n ') },
          { src: sheetOf(layers, 1) },
          { src: sheetOf(layers, 4) },
          { src: sheetOf(layers, 2), depth: 4 },
          { src: sheetOf(layers, 3), depth: 4, width: 4 },
          { source: layers, depth: null, width: null, still: true },
        ]) {
          Object.assign(texture, attributes);
          expectSamePicture(await pictureOf(canvas), expected(type === 'array'));
        }
        texture.flipY = type !== 'array';
        expectSamePicture(await pictureOf(canvas), expected(type !== 'array'));
      });
    });
  }

  it('cut up a strip that is taller than any texture', async () => {
    const canvas = await showTexture(
      showing('uniform sampler2DArray v;', 'texture(v, vec3(uv, uv.x < .5 ? 0 : 64))'),
      'type="array" depth="65" filter="nearest"',
    );
    const strip = Object.assign(document.createElement('canvas'), { width: 1, height: 65 * 256 });
    const context = strip.getContext('2d', { willReadFrequently: true });
    for (let layer = 0; layer < 65; layer++) {
      context.fillStyle = `rgb(${100 + layer} 0 0)`;
      context.fillRect(0, 256 * layer, 1, 256);
    }
    textureOf(canvas).src = strip.toDataURL();
    expectColor(await colorAt(canvas, -0.5), [100, 0, 0], 0);
    expectColor(await colorAt(canvas, 0.5), [164, 0, 0], 0);
  });

  it('serve as a Shadertoy channel, whose resolution has their depth', async () => {
    const fragment = `void mainImage(out vec4 o, vec2 p) {
      o = vec4(texture(iChannel0, vec3(.5, .5, 1)).r, iChannelResolution[0].yz / 255., 1); }`;
    const canvas = await showTexture(fragment, 'name="iChannel0" type="3d" width="1" height="2" depth="3"');
    textureOf(canvas).source = Uint8Array.of(1, 1, 2, 2, 90, 90);
    expectColor(await colorAt(canvas), [90, 2, 3], 0);
  });

  it('say what is wrong with their source, and keep their picture', async () => {
    const canvas = await showTexture(VOLUME, 'type="3d" width="2" height="2" depth="2"');
    const good = {
      source: new Uint8Array(8).fill(200),
      src: null,
      width: 2,
      height: 2,
      depth: 2,
      format: null,
    };
    const texture = textureOf(canvas);
    const url = await serveFile('huge.raw', new Blob([new Uint8Array(8)]));
    const image = (width, height) => canvasOf(new Uint8Array(4 * width * height), width).toDataURL();
    const images = { source: null, width: null, height: null };
    for (const [change, code, ...fragments] of [
      [{ depth: null }, 'invalid-value', 'a width, a height and a depth'],
      [{ depth: 3 }, 'buffer-length', '8 numbers', '12 or 24 or 36 or 48', '2 × 2 × 3'],
      [{ source: new ArrayBuffer(8), format: 'float32' }, 'buffer-length', '8 bytes', '32 or 64'],
      [
        { source: Int16Array.of(1, 2, 300, 4, 5, 6, 7, 8), format: 'uint8' },
        'invalid-value',
        'source[2] is 300',
      ],
      [{ source: null, src: url, width: 1024, height: 1024, depth: 1024 }, 'limit-exceeded', '134217728'],
      [
        { ...images, src: `${image(2, 2)} ${image(2, 3)}` },
        'invalid-value',
        'layer 1 is 2 × 3',
        'layer 0 is 2 × 2',
      ],
      [
        { ...images, src: `${image(2, 2)} ${image(2, 2)}`, depth: 3 },
        'invalid-value',
        '2 sources',
        '3 layers',
      ],
      [{ ...images, src: image(2, 7) }, 'invalid-value', '2 × 7', 'into 2 layers'],
      [{ ...images, src: image(2, 4), format: 'int16' }, 'invalid-value', 'expected uint8'],
    ]) {
      Object.assign(texture, good);
      await canvas.drawn();
      Object.assign(texture, change);
      expectColor(await colorAt(canvas), [200, 0, 0], 0);
      takeError(code, ...fragments);
    }
    expect((await requestLog(url)).requests).to.equal(0);

    const depth = contextOf(canvas).getParameter(WebGL2RenderingContext.MAX_3D_TEXTURE_SIZE) + 1;
    if (depth > 16384) return;
    Object.assign(texture, good, { source: new Uint8Array(4 * depth), depth });
    await canvas.drawn();
    await canvas.drawn();
    takeError('limit-exceeded', 'on a side of a 3D texture');
  });
});

describe('integer textures', () => {
  const KINDS = [
    ['2d', '2D', '2D', 1, 'uv'],
    ['cube', 'Cube', 'CUBE_MAP', 6, ALL_ROUND],
    ['3d', '3D', '3D', 3, 'uv.xyx'],
    ['array', '2DArray', '2D_ARRAY', 3, 'vec3(uv, 2. * uv.y)'],
  ];

  for (const sign of ['', 'u']) {
    it(`keep every bit of each type, as ${sign}int8, ${sign}int16 and ${sign}int32`, async () => {
      const sum = KINDS.map(([, , , , at], i) => `uvec2(texture(t${i}, ${at}))`).join(' ^ ');
      const fragment = showing(
        KINDS.map(([, shape], i) => `uniform ${sign || 'i'}sampler${shape} t${i};`).join(''),
        `vec3((${sum}).xyx % uvec3(251, 241, 239)) / 255.`,
      );
      const textures = KINDS.map(
        ([type], i) =>
          `<gl-texture name="t${i}" type="${type}" format="${sign}int8" width="3" height="3" depth="3"></gl-texture>`,
      );
      const canvas = await scene(shader({ fragment }) + textures.join(''));
      await withRawGl(async (raw) => {
        for (const [bits, scalar] of Object.entries({ 8: 'BYTE', 16: 'SHORT', 32: 'INT' })) {
          const values = {};
          canvas.querySelectorAll('gl-texture').forEach((texture, i) => {
            const [, , kind, layers] = KINDS[i];
            const Numbers = window[`${sign ? 'Uint' : 'Int'}${bits}Array`];
            const texels = scrambled(Numbers, 18 * layers, 2 ** bits - i, i);
            // Other arrays are converted.
            Object.assign(texture, {
              format: `${sign}int${bits}`,
              source: i % 2 ? Float64Array.from(texels) : texels,
            });
            const layout = `RG${bits}${sign && 'U'}I RG_INTEGER ${sign && 'UNSIGNED_'}${scalar}`;
            values[`t${i}`] = raw.texture(kind, layout, [3, 3, 3], texels, { filter: 'NEAREST' });
          });
          expectSamePicture(await pictureOf(canvas), raw.picture(fragment, values));
        }
        expect(matchingShare(shown(canvas), new ImageData(64, 64), 254)).to.equal(0);
      });
    });
  }

  it('take the bytes of an image', async () => {
    const src = canvasOf(Uint8Array.of(1, 2, 3, 0, 7, 8, 9, 0), 1).toDataURL();
    const fragment = showing('uniform usampler2D ids;', 'vec3(texture(ids, uv)) / 25.5');
    const canvas = await showTexture(fragment, `src="${src}" format="uint8" filter="mipmap"`);
    expectColor(await colorAt(canvas, 0, 0.5), [10, 20, 30], 0);
    expectColor(await colorAt(canvas, 0, -0.5), [70, 80, 90], 0);
  });
});

describe('a sampler and a texture that differ', () => {
  it('read zeros from a sampler of any type that nothing feeds', async () => {
    const fragment = showing(
      'uniform sampler3D a; uniform isamplerCube b; uniform usampler2DArray c;',
      '.4 + texture(a, uv.xyx).rgb + vec3(texture(b, uv.xyx)) + vec3(texture(c, uv.xyx))',
    );
    expectColor(await colorAt(await scene(shader({ fragment }))), [102, 102, 102]);
    expect(takeWarnings().filter((text) => text.includes('nothing feeds the sampler'))).to.have.length(3);
  });

  it('name what either should be', async () => {
    const canvas = await showTexture(VOLUME, 'width="1" height="1" depth="1"');
    const texture = Object.assign(textureOf(canvas), { source: Uint8Array.of(255) });
    expectColor(await colorAt(canvas), BLACK);
    takeError(
      'uniform-mismatch',
      '"sampler3D v": expected a <gl-texture type="3d">.',
      'read by "sampler2D v"',
    );
    Object.assign(texture, { type: '3d', format: 'uint8' });
    expectColor(await colorAt(canvas), BLACK);
    takeError('uniform-mismatch', 'not an integer one', 'read by "usampler3D v"');
    texture.format = null;
    expectColor(await colorAt(canvas), [255, 0, 0]);
    canvas.insertAdjacentHTML('beforeend', square());
    canvas.querySelector('gl-shader').remove();
    await canvas.drawn();
    expect(takeWarnings().join()).to.include('only a shader can sample its texture, with a sampler3D');
  });
});
