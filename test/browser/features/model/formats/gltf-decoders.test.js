// Draco, meshopt and KTX2, against the data that went into their encoders.

import { expect } from 'chai';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import {
  dracoMesh,
  ETC1S_FILE,
  greenSquares,
  ktx2Map,
  meshoptAccessor,
  meshoptMesh,
  QUARTERS,
  sheet,
  UASTC_ZSTD_FILE,
  uastcFile,
} from '../../../support/gltf-compressed.js';
import { Gltf, SQUARE } from '../../../support/gltf-files.js';
import {
  expectClose,
  expectRefusal,
  fileOf,
  firstPrimitive,
  readGltf,
  valuesOf,
} from '../../../support/gltf-reading.js';
import { expectColor } from '../../../support/pixels.js';

async function compressed(addMesh, mesh) {
  const file = new Gltf();
  file.node({ mesh: await addMesh(file, mesh) });
  return file;
}

/** The triangles as text, whatever their order and whichever corner they start at. */
function trianglesOf(indices, ...attributes) {
  const corner = (vertex) =>
    attributes.map(([values, size]) => new Float32Array(values.slice(size * vertex, size * (vertex + 1))));
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const corners = [0, 1, 2].map((i) => corner(indices[3 * triangle + i]).join());
    const first = corners.indexOf(corners.toSorted()[0]);
    return [0, 1, 2].map((i) => corners[(first + i) % 3]).join(' ');
  }).sort();
}

for (const [name, addMesh] of Object.entries({ Draco: dracoMesh, meshopt: meshoptMesh })) {
  describe(name, () => {
    for (const side of [5, 257]) {
      it(`gives back the triangles of ${side * side} vertices`, async () => {
        const mesh = sheet(side);
        const primitive = firstPrimitive(await readGltf(await compressed(addMesh, mesh)));
        const [positions, uvs] = ['position', 'uv'].map((name) => valuesOf(primitive, name));
        const found = trianglesOf(primitive.indices.array, [positions, 3], [uvs, 2]);
        const wanted = trianglesOf(mesh.indices, [mesh.POSITION, 3], [mesh.TEXCOORD_0, 2]);
        expect([found.length, found.findIndex((text, i) => text !== wanted[i])]).to.deep.equal([
          wanted.length,
          -1,
        ]);
      });
    }

    it('refuses corrupt data, while it decodes another file', async () => {
      const [sound, spoilt] = [await compressed(addMesh, sheet(9)), await compressed(addMesh, sheet(9))];
      const [view] = spoilt.json.bufferViews;
      (view.extensions?.EXT_meshopt_compression ?? view).byteLength -= 40;
      const [, model] = await Promise.all([
        expectRefusal(spoilt, 'invalid-model', 'corrupt'),
        readGltf(sound),
      ]);
      expect(firstPrimitive(model).vertexCount).to.equal(81);
    });
  });
}

describe('Draco', () => {
  it('keeps bytes as bytes, and takes its own count of vertices', async () => {
    const file = await compressed(dracoMesh, { ...SQUARE, COLOR_0: new Uint8Array(16).fill(51) });
    for (const accessor of file.json.accessors) accessor.count = 2 ** 30;
    expectClose(valuesOf(firstPrimitive(await readGltf(file)), 'color'), new Array(16).fill(0.2));
  });

  it('refuses an attribute that it does not hold', async () => {
    for (const NORMAL of [2, 99]) {
      const file = await compressed(dracoMesh, SQUARE);
      file.json.meshes[0].primitives[0].extensions.KHR_draco_mesh_compression.attributes.NORMAL = NORMAL;
      await expectRefusal(file, 'invalid-model', 'does not match its attributes');
    }
  });

  it('takes no more memory than its file can account for, whatever its header says', async () => {
    const file = await compressed(dracoMesh, sheet(4));
    const bytes = [...file.binary()];
    const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >> 7)]);
    // The counts of vertices, faces, attribute connectivities and symbols.
    bytes.splice(12, 4, ...[2e7, 4e7, bytes[14], 4e7].flatMap(varint));
    const memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const result = await instantiate(...args);
      memories.push(...Object.values(result.instance.exports).filter(({ buffer }) => buffer));
      return result;
    };
    // On the page, where its memory can be seen.
    const { start } = await import('../../../../../src/features/model/formats/gltf/decoders/draco.ts');
    const wasm = await (await fetch('/node_modules/draco3dgltf/draco_decoder_gltf.wasm')).arrayBuffer();
    const decode = await start(wasm).finally(() => (WebAssembly.instantiate = instantiate));
    expect(() => decode({ bytes: Uint8Array.from(bytes), attributes: [], mostBytes: 2 ** 27 })).to.throw();
    expect(memories[0].buffer.byteLength).to.be.at.most(2 ** 28);
  });

  it('is passed over where the file has plain data too', async () => {
    const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
    const model = await readGltf(fileOf(() => ({ ...SQUARE, extensions })));
    expect(valuesOf(firstPrimitive(model), 'position')).to.deep.equal(SQUARE.POSITION);
  });
});

describe('meshopt', () => {
  for (const extension of ['EXT_meshopt_compression', 'KHR_meshopt_compression']) {
    it(`undoes the filters of ${extension}`, async () => {
      await MeshoptEncoder.ready;
      const file = new Gltf();
      const positions = MeshoptEncoder.encodeFilterExp(Float32Array.from(SQUARE.POSITION), 4, 12, 15);
      const normals = new Float32Array(16).map((_, i) => [0.6, 0, -0.8, 0][i % 4]);
      const add = (array, stride, fields, packing) =>
        meshoptAccessor(file, array, stride, { type: 'VEC3', ...fields }, { extension, ...packing });
      const mesh = file.mesh({
        POSITION: await add(positions, 12, {}, { filter: 'EXPONENTIAL' }),
        NORMAL: await add(
          MeshoptEncoder.encodeFilterOct(normals, 4, 8, 12),
          8,
          { componentType: 5122, normalized: true },
          { filter: 'OCTAHEDRAL' },
        ),
        indices: await add(
          Uint16Array.of(3, 1),
          2,
          { type: 'SCALAR', componentType: 5123 },
          { mode: 'INDICES' },
        ),
        mode: 1,
      });
      file.node({ mesh });
      const primitive = firstPrimitive(await readGltf(file));
      expectClose(valuesOf(primitive, 'position'), SQUARE.POSITION);
      expectClose(valuesOf(primitive, 'normal').slice(9), [0.6, 0, -0.8], 1e-3);
      expect([...primitive.indices.array]).to.deep.equal([3, 1]);
    });
  }

  it('refuses a count or a stride that cannot be', async () => {
    for (const [change, ...refusal] of [
      [{ count: 2 ** 28 }, 'limit-exceeded', 'bytes of unpacked data'],
      [{ byteStride: 6 }, 'invalid-model', 'byteStride of 6'],
      [{ filter: 'QUATERNION' }, 'invalid-model', 'byteStride of 12'],
    ]) {
      const file = await compressed(meshoptMesh, SQUARE);
      Object.assign(file.json.bufferViews[0].extensions.EXT_meshopt_compression, change);
      await expectRefusal(file, ...refusal);
    }
  });
});

describe('KTX2', () => {
  const gl = document.createElement('canvas').getContext('webgl2');
  after(() => gl.getExtension('WEBGL_lose_context').loseContext());

  async function readImage(bytes, offered = []) {
    const file = fileOf((file) => ({ ...SQUARE, material: file.unlit(undefined, ktx2Map(file, bytes)) }));
    const model = await readGltf(file, { gpuExtensions: () => offered });
    return { ...firstPrimitive(model).material.maps.baseColor?.image, reported: model.reported };
  }

  /** One texel of a level, as this GPU decodes it. */
  function texelOf({ width, height, extension, format, levels }, level, x, y) {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    levels.forEach((bytes, i) => {
      const size = [width, height].map((side) => Math.max(1, side >> i));
      if (extension) gl.compressedTexImage2D(gl.TEXTURE_2D, i, format, ...size, 0, bytes);
      else gl.texImage2D(gl.TEXTURE_2D, i, format, ...size, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    });
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    const program = gl.createProgram();
    for (const [stage, text] of [
      [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 8.; }'],
      [
        gl.FRAGMENT_SHADER,
        `uniform highp sampler2D map; out highp vec4 color;
        void main() { color = texelFetch(map, ivec2(${x}, ${y}), ${level}); }`,
      ],
    ]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, `#version 300 es\n${text}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.drawArrays(gl.POINTS, 0, 1);
    const texel = new Uint8Array(4);
    gl.readPixels(gl.canvas.width / 2, gl.canvas.height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, texel);
    expect(gl.getError(), 'GL error').to.equal(0);
    return texel;
  }

  const EXTENSIONS = [
    'EXT_texture_compression_bptc',
    'WEBGL_compressed_texture_astc',
    'WEBGL_compressed_texture_etc',
  ];
  for (const extension of [...EXTENSIONS, undefined]) {
    it(`becomes ${extension ?? 'RGBA'}, with alpha and every level`, async function () {
      if (extension && !gl.getExtension(extension)) this.skip();
      for (const bytes of [ETC1S_FILE, UASTC_ZSTD_FILE]) {
        const image = await readImage(bytes, [extension]);
        expect(image.extension).to.equal(extension);
        // ETC1S has five bits for a channel.
        QUARTERS.forEach((color, i) => expectColor(texelOf(image, 0, 8 * (i % 2), 8 * (i >> 1)), color, 8));
      }
      const image = await readImage(
        uastcFile(12, 20, (x, y, level) => QUARTERS[level % 4], 5),
        [extension],
      );
      for (let level = 0; level < 5; level++)
        expectColor(texelOf(image, level, 0, 0), QUARTERS[level % 4], 8);
    });
  }

  it('becomes RGBA where its sides are not whole blocks', async () => {
    const image = await readImage(
      uastcFile(6, 3, (x) => QUARTERS[x]),
      EXTENSIONS,
    );
    expect(image.extension).to.equal(undefined);
    expectColor(texelOf(image, 0, 5, 2), QUARTERS[1], 0);
  });

  it('is reported when it cannot be used, and the shape stays', async () => {
    const withWord = (word, value) => {
      const bytes = ETC1S_FILE.slice();
      new DataView(bytes.buffer).setUint32(12 + 4 * word, value, true);
      return bytes;
    };
    for (const [bytes, message] of [
      [ETC1S_FILE.slice(0, 40), '"images[0]" is cut short or corrupt'],
      [ETC1S_FILE.slice(0, -20), '"images[0]" is cut short or corrupt'],
      [withWord(7, 2 ** 31), 'cut short or corrupt'],
      [withWord(0, 37), 'not one flat picture in ETC1S or UASTC'],
      [withWord(2, 2 ** 20), 'past the limit of 16384'],
    ]) {
      const { levels, reported } = await readImage(bytes);
      expect([levels, reported.length]).to.deep.equal([undefined, 1]);
      expect(reported[0]).to.include(message);
    }
  });
});

describe('the decoders', () => {
  it('share a few workers among many models, and end them when idle', async () => {
    const files = Object.values(await greenSquares());
    const idle = () => new Promise((resolve) => setTimeout(resolve, 1500));
    await idle();
    const { Worker } = window;
    const counts = { started: 0, ended: 0 };
    window.Worker = class extends Worker {
      number = counts.started++;
      terminate() {
        counts.ended++;
        super.terminate();
      }
    };
    try {
      const models = await Promise.all(Array.from({ length: 90 }, (_, i) => readGltf(files[i % 3])));
      expect(models.flatMap(({ reported }) => reported)).to.deep.equal([]);
      await idle();
    } finally {
      window.Worker = Worker;
    }
    expect(counts.started).to.be.within(3, 12).and.to.equal(counts.ended);
  });
});
