// What exporters and optimisers put in glTF files, beyond the usual.

import { expect } from 'chai';
import { plainStream, readFloats } from '../../../../../src/features/geometry/streams.ts';
import { withPageUvs } from '../../../../../src/features/model/file-uvs.ts';
import { Data } from '../../../../../src/values/data.ts';
import { Gltf, imageFile, SQUARE } from '../../../support/gltf-files.js';
import { expectClose, fileOf, firstPrimitive, readGltf, valuesOf } from '../../../support/gltf-reading.js';
import { takeError, takeWarnings } from '../../../support/harness.js';
import {
  BLACK,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  imageUrl,
  pictureOf,
  pixelAtClip,
  RED,
  WHITE,
} from '../../../support/pixels.js';
import { oneSquare, square } from '../../../support/sample-models.js';
import { showSource } from '../../../support/show-model.js';

const redPlastic = (file, fields) =>
  file.material({ baseColorFactor: [0.8, 0, 0, 1], metallicFactor: 0 }, fields);
const pictureOfFile = async (bytes, options) => pictureOf(await showSource(await bytes, options));
const BUMPS = await imageFile([['#b0b0e0']]);

describe('a specular-glossiness material', () => {
  const LIGHT =
    '<gl-camera position="0 0 3"></gl-camera><gl-light type="point" position=".4 .4 2" intensity="5"></gl-light>';
  const glossy = (fields, isRequired) =>
    oneSquare((file) => {
      if (isRequired) file.require('KHR_materials_pbrSpecularGlossiness');
      const extensions = { KHR_materials_pbrSpecularGlossiness: fields(file) };
      // The fallback is only for viewers without the extension.
      return { material: file.material({ baseColorFactor: [0, 0, 1, 1] }, { extensions }) };
    });
  const expectLike = async (bytes, pbr) =>
    expectSamePicture(
      await pictureOfFile(bytes, { beside: LIGHT }),
      await pictureOfFile(
        oneSquare((file) => ({ material: file.material(pbr) })),
        { beside: LIGHT },
      ),
      { tolerance: 2 },
    );

  for (const isRequired of [false, true]) {
    it(`is the plastic that it describes, where the extension is ${isRequired ? 'required' : 'used'}`, () =>
      expectLike(
        glossy(
          () => ({
            diffuseFactor: [0.5, 0.1, 0, 1],
            specularFactor: [0.04, 0.04, 0.04],
            glossinessFactor: 0.6,
          }),
          isRequired,
        ),
        { baseColorFactor: [0.48, 0.096, 0, 1], metallicFactor: 0, roughnessFactor: 0.4 },
      ));
  }

  it('is a metal where its map mirrors all of one channel, with the glossiness in alpha', async () => {
    const map = await imageFile([['#ff000080']]);
    await expectLike(
      glossy((file) => ({ specularGlossinessTexture: { index: file.texture(map) }, glossinessFactor: 0.8 })),
      { baseColorFactor: [1, 0, 0, 1], metallicFactor: 1, roughnessFactor: 0.6 },
    );
  });

  it('has its diffuse map', async () => {
    const map = await imageFile([['lime']]);
    await expectLike(
      glossy((file) => ({
        diffuseTexture: { index: file.texture(map) },
        specularFactor: [0.04, 0.04, 0.04],
        glossinessFactor: 0,
      })),
      { baseColorFactor: [0, 0.96, 0, 1], metallicFactor: 0 },
    );
  });
});

describe('a mirrored skin', () => {
  function mirrored(isSkinned, isByClip) {
    const file = new Gltf();
    const mesh = file.mesh({
      ...SQUARE,
      TANGENT: Array(4).fill([1, 0, 0, 1]).flat(),
      JOINTS_0: new Uint8Array(16),
      WEIGHTS_0: Array(4).fill([1, 0, 0, 0]).flat(),
      material: redPlastic(file, { normalTexture: { index: file.texture(BUMPS) } }),
    });
    const joint = file.node({});
    const children = [joint, file.node({ mesh, skin: isSkinned ? file.skin([joint]) : undefined })];
    const node = file.node({ children, scale: [isByClip ? 1 : -1, 1, 1] });
    if (isByClip) file.animation('flip', { node, path: 'scale', times: [0], values: [-1, 1, 1] });
    return file.glb();
  }

  for (const isByClip of [false, true]) {
    it(`is drawn and picked as the same mesh is without a skin, ${isByClip ? 'in a clip' : 'at rest'}`, async () => {
      const options = { model: isByClip ? 'animation="flip"' : '', canvas: 'paused' };
      const plain = await showSource(mirrored(false, isByClip), options);
      const skinned = await showSource(mirrored(true, isByClip), options);
      expect((await colorAt(plain))[0]).to.be.above(100);
      expectSamePicture(await pictureOf(skinned), await pictureOf(plain), { tolerance: 1 });
      expect(skinned.pick(20, 30).normal[2]).to.be.closeTo(1, 1e-6);
    });
  }
});

describe('quantized uvs, which a texture transform unpacks', () => {
  const ROWS = [
    ['red', 'lime'],
    ['blue', 'yellow'],
  ];
  const textured = (isQuantized) =>
    oneSquare(async (file) => {
      const map = { index: file.texture(await imageFile(ROWS)) };
      if (!isQuantized) return { material: file.unlit([1, 1, 1, 1], map) };
      const scale = 65535 / 4095;
      map.extensions = { KHR_texture_transform: { scale: [scale, scale], offset: [-1, -2] } };
      const packed = Uint16Array.from(SQUARE.TEXCOORD_0, (value, i) => 4095 * (value + 1 + (i % 2)));
      return {
        TEXCOORD_0: file.accessor(packed, 'VEC2', { normalized: true }),
        material: file.unlit([1, 1, 1, 1], map),
      };
    });

  for (const [name, inside] of Object.entries({
    "the file's map": '',
    "a page's texture": `<gl-texture src="${imageUrl(ROWS.toReversed())}" filter="nearest"></gl-texture>`,
    "a page's shader": `<gl-shader fragment="uniform sampler2D map; varying vec2 vUv;
      void main() { gl_FragColor = vec4(texture2D(map, vUv).r, vUv, 1.); }"></gl-shader>`,
  })) {
    it(`lay on ${name} as plain uvs do`, async () =>
      expectSamePicture(
        await pictureOfFile(textured(true), { inside }),
        await pictureOfFile(textured(false), { inside }),
        { tolerance: 1 },
      ));
  }
});

describe("the colour map's texture transform, on float uvs", () => {
  const ROWS = [
    ['red', 'lime'],
    ['blue', 'yellow'],
  ];
  const TRANSFORM = { scale: [2, 3], rotation: Math.PI / 2, offset: [0.5, 0] };
  const mapped = (file, index, transform) =>
    file.unlit([1, 1, 1, 1], { index, extensions: { KHR_texture_transform: transform } });
  const PAGES = {
    texture: `<gl-texture src="${imageUrl(ROWS)}" wrap="repeat"></gl-texture>`,
    shader: `<gl-shader fragment="uniform sampler2D map; varying vec2 vUv;
      void main() { gl_FragColor = texture2D(map, vUv); }"></gl-shader>`,
  };
  /** Which channels are on, which is the same whether texels are filtered as linear light or as sRGB. */
  const pattern = async (bytes, inside) => {
    const picture = await pictureOfFile(bytes, { inside });
    return [-0.44, -0.3, -0.2, -0.08, 0.08, 0.2, 0.3, 0.44].flatMap((x, _, all) =>
      all.map((y) =>
        pixelAtClip(picture, x, y)
          .map((channel) => +(channel > 128))
          .join(''),
      ),
    );
  };

  for (const [name, inside] of Object.entries(PAGES)) {
    it(`lays a page's ${name} on as it does the file's map`, async () => {
      const big = ROWS.flatMap((row) => Array(16).fill(row.flatMap((color) => Array(16).fill(color))));
      const bytes = oneSquare(async (file) => ({
        material: mapped(file, file.texture(await imageFile(big)), TRANSFORM),
      }));
      const own = await pattern(bytes);
      expect(new Set(own).size).to.be.at.least(4);
      expect(await pattern(bytes, inside.replace(imageUrl(ROWS), imageUrl(big)))).to.deep.equal(own);
    });
  }

  it("is each primitive's own, where two share their uvs", () => {
    const uv = plainStream('uv', new Data(Float32Array.of(0.25, 1)), 2);
    const firstU = (transform) =>
      readFloats(
        withPageUvs({ streams: [uv], material: { maps: { baseColor: { uvSet: 0, transform } } } })[0],
      )[0];
    expect([[2, 0, 0, 1, 0, 0], undefined, [3, 0, 0, 1, 0, 0]].map(firstU)).to.deep.equal([0.5, 0.25, 0.75]);
  });
});

describe('normals and tangents with no direction', () => {
  const withThird = (usual, third) => [usual, usual, third, usual].flat();
  const bumpy = (file) => redPlastic(file, { normalTexture: { index: file.texture(BUMPS) } });
  const UP = [0, 0, 1];

  for (const [name, fields, warnings] of [
    ['one zero normal', () => ({ NORMAL: withThird(UP, [0, 0, 0]) }), 0],
    ['one NaN normal', () => ({ NORMAL: withThird(UP, [NaN, NaN, NaN]) }), 1],
    ['one partly infinite normal', () => ({ NORMAL: withThird(UP, [1, Infinity, 0]) }), 1],
    ['all zero normals', () => ({ NORMAL: Array(12).fill(0) }), 0],
    [
      'a quantized zero normal',
      (file) => ({
        NORMAL: file.accessor(Int8Array.from(withThird([0, 0, 127], [0, 0, 0])), 'VEC3', {
          normalized: true,
        }),
      }),
      0,
    ],
    ['a zero tangent', () => ({ TANGENT: withThird([1, 0, 0, 1], [0, 0, 0, 1]) }), 0],
    ['a NaN tangent', () => ({ TANGENT: withThird([1, 0, 0, 1], [NaN, NaN, NaN, 1]) }), 1],
  ]) {
    it(`${name} shades as the right one does`, async () => {
      const mended = await pictureOfFile(oneSquare((file) => ({ ...fields(file), material: bumpy(file) })));
      const right = await pictureOfFile(oneSquare((file) => ({ material: bumpy(file) })));
      expect(takeWarnings()).to.have.length(warnings);
      expectSamePicture(mended, right, { tolerance: 1 });
    });
  }

  it('a zero normal takes the direction of its triangles, whichever way they face', async () => {
    const POSITION = SQUARE.POSITION.map((value, i, all) =>
      i % 3 < 2 ? value : 2 * all[i - 2] - 2 * all[i - 1],
    );
    const file = fileOf(() => ({ ...SQUARE, POSITION, NORMAL: withThird(UP, [0, 0, 0]) }));
    expectClose(
      valuesOf(firstPrimitive(await readGltf(file)), 'normal'),
      withThird(UP, [-2 / 3, 2 / 3, 1 / 3]),
    );
  });

  it('all zero tangents shade as none do', async () =>
    expectSamePicture(
      await pictureOfFile(oneSquare((file) => ({ TANGENT: Array(16).fill(0), material: bumpy(file) }))),
      await pictureOfFile(oneSquare((file) => ({ material: bumpy(file) }))),
    ));
});

describe('KHR_node_visibility', () => {
  it('hides a node with all that is under it, even if that says it is visible', async () => {
    const file = new Gltf();
    file.require('KHR_node_visibility');
    const mesh = file.mesh(square(0.2, { material: file.unlit([1, 0, 0, 1]) }));
    const node = (x, visible, children) =>
      file.node({ mesh, translation: [x, 0, 0], children, extensions: { KHR_node_visibility: { visible } } });
    node(-0.5, false, [node(0.5, true)]);
    node(0.5, undefined);
    const canvas = await showSource(file.glb());
    for (const [x, color] of [
      [-0.5, BLACK],
      [0, BLACK],
      [0.5, RED],
    ])
      expectColor(await colorAt(canvas, x), color);
  });
});

describe("a file's minVersion", () => {
  const versioned = (minVersion) =>
    oneSquare((file) => {
      file.json.asset = { version: '2.10', minVersion };
      return { material: file.unlit([0, 1, 0, 1]) };
    });

  it('is refused above 2.0, where a later version alone is not', async () => {
    for (const minVersion of [undefined, '2.0'])
      expectColor(await colorAt(await showSource(await versioned(minVersion))), GREEN);
    expectColor(await colorAt(await showSource(await versioned('2.10'))), BLACK);
    takeError('unsupported', '"2.10"');
  });
});

describe('clips that share a name', () => {
  it('each get a name that plays them', async () => {
    const file = new Gltf();
    const node = file.node({ mesh: file.mesh(square(0.1, { material: file.unlit([1, 1, 1, 1]) })) });
    const places = [-0.75, -0.45, -0.15, 0.15, 0.45, 0.75];
    ['Walk', 'Walk', 'Walk (2)', 'Walk ', '', ''].forEach((name, i) =>
      file.animation(name, { node, path: 'translation', times: [0], values: [places[i], 0.5, 0] }),
    );
    const canvas = await showSource(file.glb(), { canvas: 'paused' });
    const names = canvas.firstChild.contents.clips.map(({ name }) => name);
    expect(names).to.deep.equal(['Walk', 'Walk (3)', 'Walk (2)', 'Walk (4)', '', '']);
    for (const [i, name] of names.entries()) {
      canvas.firstChild.animation = name || i;
      expectColor(await colorAt(canvas, places[i], 0.5), WHITE);
    }
  });
});
