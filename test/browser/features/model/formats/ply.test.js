import { expect } from 'chai';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { read } from '../../../../../src/features/model/formats/ply/index.ts';
import { BLUE, pixelAt, readPixels, RED } from '../../../support/pixels.js';
import {
  bytesOf,
  cornersOf,
  expectNear,
  expectPauses,
  expectRefusal,
  fuzz,
  imageFile,
  open,
  randomTuples,
  signedAreas,
  sum,
  threeCornersOf,
  U_SHAPE,
} from '../../../support/plain-models.js';

const ply = (...args) => open(read, ...args);
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];
const ARRAYS = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};
for (const array of Object.values(ARRAYS)) ARRAYS[array.name.replace('Array', '').toLowerCase()] = array;

const typed = (type, names) => names.split(' ').map((name) => `${type} ${name}`);

/** Each element is `[name, properties, records]`. */
function write(format, elements, comments = []) {
  const number = (type, value) => {
    if (format === 'ascii') return `${value} `;
    const bytes = bytesOf(ARRAYS[type].of(value));
    return format.includes('big') ? bytes.reverse() : bytes;
  };
  const header = ['ply', `format ${format} 1.0`, ...comments];
  const body = elements.flatMap(([name, properties, records]) => {
    header.push(`element ${name} ${records.length}`, ...properties.map((property) => `property ${property}`));
    return records.map((record) => {
      const numbers = properties.flatMap((property, i) => {
        const [type, lengthType, itemType] = property.split(' ');
        if (type !== 'list') return [number(type, record[i])];
        return [number(lengthType, record[i].length), ...record[i].map((item) => number(itemType, item))];
      });
      return bytesOf(...numbers, format === 'ascii' ? '\n' : '');
    });
  });
  return bytesOf(`${header.join('\n')}\nend_header\n`, ...body);
}

const XYZ = typed('float', 'x y z');
const INDICES = 'list uchar int vertex_indices';
const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
const VERTICES = ['vertex', XYZ, CORNERS];
const FACE = ['face', [INDICES], [[[0, 1, 2]]]];
const TEXT = new TextDecoder().decode(write('ascii', [VERTICES, FACE]));
const verticesWith = (properties, values) => [
  'vertex',
  [...XYZ, ...properties],
  CORNERS.map((corner) => [...corner, ...values]),
];

for (const format of FORMATS) {
  describe(`PLY as ${format}`, () => {
    it("has the corners that three's loader gives", async () => {
      const vertices = randomTuples(100, 5).map((tuple, i) => [...tuple, 0, i % 2, 1 - (i % 2)]);
      const faces = vertices.map((_, i) => [[i, (i + 1) % 100, (7 * i) % 100]]);
      const file = write(format, [
        ['vertex', typed('float', 'x y z s t nx ny nz'), vertices],
        ['face', [INDICES], faces],
      ]);
      const { primitives } = await ply(file);
      const theirs = new PLYLoader().parse(file.buffer);
      for (const name of ['position', 'uv', 'normal'])
        expectNear(cornersOf(primitives, name), threeCornersOf(theirs, name), 0);
    });

    it('reads every type, as a number, a length and an index', async () => {
      for (const [type, TypedArray] of Object.entries(ARRAYS)) {
        const far = TypedArray.of(-1024 - 100)[0];
        const corners = [
          [far, 0, 0],
          [1, 2, 3],
          [0, 100, 0],
        ];
        const face = ['face', [`list ${type} ${type} vertex_index`], [[[2, 1, 0]]]];
        const { primitives } = await ply(write(format, [['vertex', typed(type, 'x y z'), corners], face]));
        expectNear(cornersOf(primitives), corners.toReversed().flat().map(Math.fround), 0);
      }
    });

    it('passes over what it does not know, and takes elements and properties in any order', async () => {
      const file = write(format, [
        [
          'camera',
          ['double view', 'list ushort short junk'],
          [
            [1, [1, 2, 3]],
            [2, []],
          ],
        ],
        ['face', ['uchar flags', INDICES, 'float quality'], [[7, [0, 1, 2], 0.5]]],
        [
          'vertex',
          ['float z', 'list uchar float more', 'float y', 'short q', 'float x'],
          CORNERS.map(([x, y, z]) => [z, [9], y, -1, x]),
        ],
      ]);
      expect(cornersOf((await ply(file)).primitives)).to.deep.equal(CORNERS);
    });

    it('reads a coloured cloud, without the points that are not there', async () => {
      const points = [
        [1, 2, 3, 255, 51, 0, 0],
        [NaN, NaN, NaN, 9, 9, 9, 0],
        [4, 5, 6, 0, 0, 255, 0],
      ];
      const vertices = ['vertex', [...XYZ, ...typed('uchar', 'red green blue alpha')], points];
      const { primitives } = await ply(write(format, [vertices, ['face', [INDICES], []]]));
      expect(primitives.map(({ mode }) => mode)).to.deep.equal(['points']);
      expect(cornersOf(primitives).flat()).to.deep.equal([1, 2, 3, 4, 5, 6]);
      expectNear(cornersOf(primitives, 'color'), [1, 0.2, 0, 1, 0, 0, 1, 1]);
    });

    it('is refused wherever it is cut', async () => {
      const file = write(format, [VERTICES, FACE]);
      const whole = file.length - (format === 'ascii' ? ' \n'.length : 0);
      const headerEnd = new TextDecoder().decode(file).indexOf('end_header');
      for (let length = 0; length < whole; length++)
        await expectRefusal(ply(file.subarray(0, length)), length < headerEnd ? '' : 'cut short');
    });

    it('pauses', () =>
      expectPauses(
        read,
        write(format, [['vertex', typed('double', 'x y z'), Array(50_000).fill([1 / 3, 1 / 7, 1 / 9])]]),
      ));
  });
}

describe('PLY', () => {
  for (const [name, file] of Object.entries({
    'CRLF and a byte-order mark': `\ufeff${TEXT.replaceAll('\n', '\r\n')}`,
    'lone carriage returns': TEXT.replaceAll('\n', '\r'),
    'comments, with and without the keyword': TEXT.replace(
      'element',
      'comment end_header\nCreated by x\n\nelement',
    ),
    'no last line end': TEXT.trim(),
    'an empty element with a vast count': TEXT.replace('element', 'element nothing 99999999999999\nelement'),
    'normals that are all zero': write('ascii', [verticesWith(typed('float', 'nx ny nz'), [0, 0, 0]), FACE]),
  })) {
    it(`reads a file with ${name}`, async () => {
      const { primitives } = await ply(file);
      expect(cornersOf(primitives)).to.deep.equal(CORNERS);
      expect(primitives[0].streams).to.have.length(1);
    });
  }

  it('finds binary data that starts with a line feed, after any line end', async () => {
    const header = `ply\nformat binary_little_endian 1.0\nelement vertex 1\n${typed('property uchar', 'x y z').join('\n')}\nend_header\n`;
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const { primitives } = await ply(bytesOf(header.replaceAll('\n', lineEnd), Uint8Array.of(10, 13, 0)));
      expect(cornersOf(primitives)).to.deep.equal([[10, 13, 0]]);
    }
  });

  it('reads colours of any name and range', async () => {
    for (const [properties, values] of [
      [typed('float', 'r g b'), [1, 0.2, 0]],
      [typed('float', 'red green blue'), [255, 51, 0]],
      [typed('ushort', 'red green blue'), [65535, 13107, 0]],
      [typed('uchar', 'diffuse_red diffuse_green diffuse_blue'), [255, 51, 0]],
      [typed('float', 'f_dc_0 f_dc_1 f_dc_2'), [1.8, -1.0635, -1.8]],
    ]) {
      const { primitives } = await ply(write('ascii', [verticesWith(properties, values), FACE]));
      expectNear(cornersOf(primitives, 'color')[0], [1, 0.2, 0, 1]);
    }
  });

  it('covers a concave face exactly, and gives each face its colour', async () => {
    const { primitives } = await ply(
      write('ascii', [
        ['vertex', XYZ, U_SHAPE.map((xy) => [...xy, 0])],
        [
          'face',
          [INDICES, ...typed('uchar', 'red green blue')],
          [
            [[...U_SHAPE.keys()], 255, 0, 0],
            [[0, 1, 2], 0, 0, 255],
          ],
        ],
      ]),
    );
    expect(sum(signedAreas(primitives).slice(0, -1).map(Math.abs))).to.equal(7);
    expectNear(cornersOf(primitives, 'color'), [
      ...Array(18).fill([1, 0, 0, 1]),
      ...Array(3).fill([0, 0, 1, 1]),
    ]);
  });

  it('mends the normals that are zero, and keeps the rest', async () => {
    const vertices = [
      'vertex',
      typed('float', 'x y z nx ny nz'),
      CORNERS.map((corner) => [...corner, ...corner]),
    ];
    const { primitives } = await ply(write('ascii', [vertices, FACE]));
    expectNear(cornersOf(primitives, 'normal'), [0, 0, 1, 1, 0, 0, 0, 1, 0]);
  });

  it('reads strips, wound one way, and edges', async () => {
    const { primitives } = await ply(
      write('ascii', [
        ['vertex', XYZ, [...CORNERS, [1, 1, 0]]],
        ['tristrips', ['list int int vertex_indices'], [[[0, 1, 2, 3, -1, 0, 1, 3]]]],
        ['edge', typed('int', 'vertex1 vertex2'), [[1, 2]]],
      ]),
    );
    expect(signedAreas(primitives[0])).to.deep.equal([0.5, 0.5, 0.5]);
    expect([primitives[1].mode, cornersOf(primitives[1])]).to.deep.equal(['lines', CORNERS.slice(1)]);
  });

  const uvs = [
    [0, 0, 1, 0, 0, 1],
    [1, 1, 0.5, 0, 0, 0.5],
  ];
  const textured = write(
    'ascii',
    [
      VERTICES,
      [
        'face',
        [INDICES, 'list uchar float texcoord', 'int texnumber'],
        uvs.map((list, i) => [[0, 1, 2], list, i]),
      ],
    ],
    ['comment TextureFile Red one.png', 'comment TextureFile blue.png'],
  );

  it("reads MeshLab's textures", async () => {
    const [red, blue] = await Promise.all([RED, BLUE].map((color) => imageFile([[color]])));
    const { primitives } = await ply(textured, { 'Red%20one.png': red, 'blue.png': blue });
    expectNear(cornersOf(primitives, 'uv'), uvs, 0);
    expect(
      primitives.map(({ material }) => pixelAt(readPixels(material.maps.baseColor.image), 0, 0).slice(0, 3)),
    ).to.deep.equal([RED, BLUE]);
  });

  it('reports a missing texture, and keeps the shape', async () => {
    const { primitives, reports } = await ply(textured);
    expect(reports.map(({ code }) => code)).to.deep.equal(['load-failed', 'load-failed']);
    expect(cornersOf(primitives)).to.deep.equal([...CORNERS, ...CORNERS]);
  });

  for (const [good, bad, message] of [
    ['ply', 'solid', 'not a PLY file'],
    ['ascii', 'binary', 'its format is "binary"'],
    ['float y', 'real y', 'line 5 gives a property the unknown type "real"'],
    ['float y', 'float w', 'x, y and z'],
    ['vertex 3', 'vertex -3', 'line 3 gives no count'],
    ['vertex 3', 'vertex 4000000000', 'counts 4000000000 of "vertex"'],
    ['vertex_indices', 'corners', 'no list named'],
    ['3 0 1 2', '3 0 1 3', 'uses vertex 3, but they run from 0 to 2'],
    ['3 0 1 2', '3 0 1 -1', 'uses vertex -1'],
    ['3 0 1 2', '3 0 1 1.5', '1.5 as a vertex number'],
    ['3 0 1 2', '-3 0 1 2', '-3 as the length of a list'],
    ['3 0 1 2', '4000000000 0 1 2', 'cut short'],
    ['1 0 0', '1 o 0', 'line 11 has "o" where a number should be'],
    ['1 0 0', '1 inf 0', 'vertex 1 is not finite'],
  ]) {
    it(`refuses "${bad}" for "${good}"`, () => expectRefusal(ply(TEXT.replace(good, bad)), message));
  }

  it('gives a sound model or a clear error, whatever the damage', function () {
    const full = verticesWith(
      [...typed('float', 'nx ny nz s t'), ...typed('uchar', 'r g b')],
      [0, 0, 1, 0.5, 0.5, 9, 9, 9],
    );
    const strips = ['tristrips', ['list int int vertex_indices'], [[[0, 1, 2, -1, 2, 1, 0, 1]]]];
    const edges = ['edge', typed('int', 'vertex1 vertex2'), [[1, 2]]];
    const files = FORMATS.flatMap((format) =>
      [[full, FACE], [full], [VERTICES, strips, edges]].map((elements) => write(format, elements)),
    );
    return fuzz(this, [...files, textured], ply);
  });
});
