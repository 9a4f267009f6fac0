// Each way in which a glTF file can hold a picture must give that picture in a <gl-model>.

import { expect } from 'chai';
import { serveFile } from '../../../support/files.js';
import {
  dracoMesh,
  ETC1S_FILE,
  ktx2Map,
  meshoptMesh,
  QUARTERS,
  UASTC_ZSTD_FILE,
  uastcFile,
} from '../../../support/gltf-compressed.js';
import { dataUri, Gltf, imageFile, SQUARE } from '../../../support/gltf-files.js';
import { fileOf } from '../../../support/gltf-reading.js';
import { scene, takeError } from '../../../support/harness.js';
import {
  BLACK,
  BLUE,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAtClip,
  RED,
  WHITE,
  YELLOW,
} from '../../../support/pixels.js';

const COLORS = [
  ['red', 'lime'],
  ['blue', 'yellow'],
];
const NEAREST = { magFilter: 9728, minFilter: 9728 };

const pictureAt = async (url) => pictureOf(await scene(`<gl-model src="${url}" scale="0.5"></gl-model>`));
const pictureOfFile = async (file) => pictureAt(await serveFile('model.glb', file.glb()));

/** The square covers the middle of the canvas, with `COLORS` upright on it. */
function expectQuarters(picture, tolerance = 0) {
  [RED, GREEN, BLUE, YELLOW].forEach((color, i) =>
    expectColor(pixelAtClip(picture, (i % 2) / 2 - 0.25, 0.25 - (i >> 1) / 2), color, tolerance),
  );
  expect(countPixels(picture, (...color) => color.slice(0, 3).some(Boolean))).to.equal(32 * 32);
  expectColor(pixelAtClip(picture, 0.55, 0), BLACK, 0);
}

describe('the vertices of a glTF file', () => {
  const vertexAt = (numbers, size) => (vertex) => numbers.slice(size * vertex, size * (vertex + 1));
  const [positionAt, uvAt] = [vertexAt(SQUARE.POSITION, 3), vertexAt(SQUARE.TEXCOORD_0, 2)];
  const quantized = (file, Type, largest, normalized) => {
    const padded = Type.from([0, 1, 2, 3].flatMap((i) => [...positionAt(i).map((x) => x * largest), 7]));
    const bufferView = file.view(padded, { byteStride: 4 * Type.BYTES_PER_ELEMENT });
    return file.accessor(padded, 'VEC3', { bufferView, count: 4, normalized });
  };
  const unindexed = (order, mode) => ({
    POSITION: order.flatMap(positionAt),
    TEXCOORD_0: order.flatMap(uvAt),
    NORMAL: undefined,
    indices: undefined,
    mode,
  });

  const forms = {
    'indices of 8 bits': () => ({ indices: Uint8Array.from(SQUARE.indices) }),
    'indices of 32 bits': () => ({ indices: Uint32Array.from(SQUARE.indices) }),
    'no indices': () => unindexed(SQUARE.indices),
    'a strip': () => unindexed([0, 1, 3, 2], 5),
    'a fan': () => unindexed([0, 1, 2, 3], 6),
    'positions in normalized bytes': (file) => ({ POSITION: quantized(file, Int8Array, 127, true) }),
    'positions in whole shorts': (file) => ({ POSITION: quantized(file, Int16Array, 1, false) }),
    'uvs in normalized shorts': (file) => ({
      TEXCOORD_0: file.accessor(
        Uint16Array.from(SQUARE.TEXCOORD_0, (value) => 65535 * value),
        'VEC2',
        { normalized: true },
      ),
    }),
    'interleaved data'(file) {
      const woven = Float32Array.from([0, 1, 2, 3].flatMap((i) => [...uvAt(i), ...positionAt(i)]));
      const shared = { bufferView: file.view(woven, { byteStride: 20 }), componentType: 5126, count: 4 };
      return {
        TEXCOORD_0: file.add('accessors', { ...shared, type: 'VEC2' }),
        POSITION: file.add('accessors', { ...shared, type: 'VEC3', byteOffset: 8 }),
      };
    },
    'sparse data'(file) {
      const sparse = {
        count: 1,
        indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: file.view(Float32Array.from(positionAt(2))) },
      };
      return { POSITION: file.accessor(SQUARE.POSITION.with(6, 0), 'VEC3', { sparse }) };
    },
  };
  const meshes = {
    ...Object.fromEntries(
      Object.entries(forms).map(([name, form]) => [
        name,
        (file, mesh) => file.mesh({ ...mesh, ...form(file) }),
      ]),
    ),
    'Draco compression': dracoMesh,
    'meshopt compression': meshoptMesh,
  };
  for (const [name, addMesh] of Object.entries(meshes)) {
    it(`may have ${name}`, async () => {
      const file = new Gltf();
      const material = file.unlit(undefined, { index: file.texture(await imageFile(COLORS)) });
      file.node({ mesh: await addMesh(file, { ...SQUARE, material }) });
      expectQuarters(await pictureOfFile(file));
    });
  }

  ['points', 'lines', 'line-loop', 'line-strip'].forEach((name, mode) => {
    it(`may be ${name}, as in a <gl-mesh>`, async () => {
      const POSITION = [-0.9, -0.9, 0, 0.9, -0.7, 0, 0.8, 0.9, 0, -0.7, 0.6, 0];
      const picture = await pictureOfFile(fileOf((file) => ({ POSITION, mode, material: file.unlit() })));
      const mesh = `<gl-mesh mode="${name}" point-size="1" color="white" shading="unlit" scale="0.5">
        <gl-buffer layout="position:3">${POSITION}</gl-buffer></gl-mesh>`;
      expectSamePicture(picture, await pictureOf(await scene(mesh)));
      expect(countPixels(picture, (red) => red === 255)).to.be.at.least(4);
    });
  });

  for (const [Type, largest] of [
    [Uint8Array, 255],
    [Uint16Array, 65535],
    [Float32Array, 1],
  ]) {
    for (const size of [3, 4]) {
      it(`may have ${size} linear numbers of a ${Type.name} as a colour`, async () => {
        const colors = new Type(4 * size).map((_, i) => [0.2, 1, 0, 1][i % size] * largest);
        const file = fileOf((file) => ({
          ...SQUARE,
          COLOR_0: file.accessor(colors, `VEC${size}`, { normalized: largest > 1 }),
          material: file.unlit(),
        }));
        expectColor(pixelAtClip(await pictureOfFile(file), 0, 0), [124, 255, 0]);
      });
    }
  }

  it('are lit alike with quantized normals and with floats', async () => {
    const lit = (makeNormals) =>
      pictureOfFile(
        fileOf((file) => ({
          ...SQUARE,
          NORMAL: makeNormals(file),
          material: file.material({ metallicFactor: 0 }),
        })),
      );
    const tilted = (size, largest) =>
      Array.from({ length: 4 * size }, (_, i) => [0, -0.8, 0.6, 0][i % size] * largest);
    const floats = await lit(() => tilted(3, 1));
    const bytes = await lit((file) => {
      const bufferView = file.view(Int8Array.from(tilted(4, 125)), { byteStride: 4 });
      return file.add('accessors', {
        bufferView,
        componentType: 5120,
        type: 'VEC3',
        count: 4,
        normalized: true,
      });
    });
    expectSamePicture(bytes, floats, { tolerance: 1 });
    expect(pixelAtClip(floats, 0, 0)).to.not.deep.equal(pixelAtClip(await lit(() => SQUARE.NORMAL), 0, 0));
  });

  it('may be drawn once for each instance', async () => {
    const file = fileOf((file) => ({ ...SQUARE, material: file.unlit() }));
    const attributes = {
      TRANSLATION: file.accessor([-1, 1, 0, 1, -1, 0], 'VEC3'),
      SCALE: file.accessor([0.5, 0.5, 1, 0.25, 0.25, 1], 'VEC3'),
    };
    file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    const picture = await pictureOfFile(file);
    expect(countPixels(picture, Boolean)).to.equal(16 * 16 + 8 * 8);
    expectColor(pixelAtClip(picture, -0.7, 0.7), WHITE);
    expectColor(pixelAtClip(picture, 0.5, -0.5), WHITE);
  });
});

describe('the texture of a glTF file', () => {
  const textured = (makeMap, mesh) =>
    fileOf((file) => ({ ...SQUARE, ...mesh, material: file.unlit(undefined, makeMap(file)) }));

  for (const [name, bytes] of Object.entries({
    ETC1S: ETC1S_FILE,
    'UASTC with Zstandard': UASTC_ZSTD_FILE,
    'UASTC of an odd size': uastcFile(7, 7, (x, y) => QUARTERS[2 * y + x]),
  })) {
    // Each has one level, though the default sampler asks for mipmaps.
    it(`may be KTX2 in ${name}`, async () =>
      expectQuarters(await pictureOfFile(textured((file) => ktx2Map(file, bytes))), 8));
  }

  it('has the mipmaps of its KTX2 file, in sRGB', async () => {
    const bytes = uastcFile(128, 128, (x, y, level) => (level === 2 ? [40, 120, 200, 255] : QUARTERS[0]), 8);
    const picture = await pictureOfFile(textured((file) => ktx2Map(file, bytes)));
    expectColor(pixelAtClip(picture, 0, 0), [40, 120, 200], 8);
  });

  it('may be WebP', async () => {
    const rows = Array.from({ length: 32 }, (_, y) =>
      Array.from({ length: 32 }, (_, x) => COLORS[y >> 4][x >> 4]),
    );
    const webp = await imageFile(rows, 'image/webp');
    const file = textured((file) => {
      const extensions = { EXT_texture_webp: { source: file.image(webp, 'image/webp') } };
      return { index: file.add('textures', { extensions }) };
    });
    file.require('EXT_texture_webp');
    expectQuarters(await pictureOfFile(file), 4);
  });

  it('may use the second uv set, with a transform', async () => {
    const png = await imageFile(COLORS);
    // A quarter turn takes u v to v -u.
    const extensions = {
      KHR_texture_transform: { rotation: Math.PI / 2, scale: [0.5, 0.25], offset: [0, 1] },
    };
    const file = textured((file) => ({ index: file.texture(png), texCoord: 1, extensions }), {
      TEXCOORD_0: new Array(8).fill(0),
      TEXCOORD_1: [0, 0, 0, 4, 2, 4, 2, 0],
    });
    expectQuarters(await pictureOfFile(file));
  });

  it('wraps as its sampler says', async () => {
    const png = await imageFile([['red', 'lime', 'blue']]);
    for (const [wrapS, color] of [
      [10497, GREEN],
      [33071, BLUE],
      [33648, GREEN],
    ]) {
      const file = textured((file) => ({ index: file.texture(png, { ...NEAREST, wrapS }) }), {
        TEXCOORD_0: [1, 0, 2, 0, 2, 0, 1, 0],
      });
      const picture = await pictureOfFile(file);
      expectColor(pixelAtClip(picture, 0, 0), color);
      expectColor(pixelAtClip(picture, -0.4, 0), wrapS === 10497 ? RED : BLUE);
    }
  });

  it('may be a data URI, as may the buffer', async () => {
    const uri = dataUri(await imageFile(COLORS), 'image/png');
    const file = textured((file) => ({ index: file.texture(uri) }));
    expectQuarters(await pictureAt(await serveFile('model.gltf', file.gltf())));
  });

  for (const name of ['two words', '椅子❤', 'نموذج', '100% #1']) {
    it(`may be a file named "${name}", as may the buffer`, async () => {
      for (const write of [encodeURIComponent, String]) {
        const file = textured((file) => ({ index: file.texture(`${write(name)}.png`) }));
        const url = await serveFile('model.gltf', file.gltf(`${write(name)}.bin`));
        for (const [ending, body] of Object.entries({ png: await imageFile(COLORS), bin: file.binary() }))
          await fetch(new URL(`${encodeURIComponent(name)}.${ending}`, url), { method: 'PUT', body });
        expectQuarters(await pictureAt(url));
      }
    });
  }

  it('is reported if it is missing, and the shape shows', async () => {
    const picture = await pictureOfFile(textured((file) => ({ index: file.texture('gone.png') })));
    takeError('load-failed', 'gone.png');
    expectColor(pixelAtClip(picture, 0, 0), WHITE);
  });
});
