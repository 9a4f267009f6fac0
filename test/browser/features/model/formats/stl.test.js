import { expect } from 'chai';
import { Color } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { read } from '../../../../../src/features/model/formats/stl/index.ts';
import {
  bytesOf,
  cornersOf,
  expectNear,
  expectPauses,
  expectRefusal,
  fuzz,
  open,
  randomTuples,
  threeCornersOf,
  utf16,
} from '../../../support/plain-models.js';

const stl = (...args) => open(read, ...args);
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

function binary(facets, { header = '', count = facets.length, bits = [] } = {}) {
  const start = new Uint8Array(80);
  start.set(bytesOf(header));
  const body = facets.map((corners, i) =>
    bytesOf(Float32Array.of(0, 0, 0, ...corners), Uint16Array.of(bits[i])),
  );
  return bytesOf(start, Uint32Array.of(count), ...body);
}

function text(facets, name = 'a') {
  const vertices = (corners) =>
    [0, 3, 6]
      .map(
        (at) =>
          `  vertex ${corners
            .slice(at, at + 3)
            .map((n) => n.toExponential(6))
            .join(' ')}\n`,
      )
      .join('');
  const body = facets.map(
    (corners) => `facet normal 0 0 1\n outer loop\n${vertices(corners)} endloop\nendfacet\n`,
  );
  return `solid ${name}\n${body.join('')}endsolid ${name}\n`;
}

const TEXT = text([TRIANGLE]);

describe('STL', () => {
  for (const write of [binary, text]) {
    it(`as ${write.name} has the corners that three's loader gives`, async () => {
      const file = bytesOf(write(randomTuples(200, 9)));
      const { primitives } = await stl(file);
      expect(cornersOf(primitives)).to.deep.equal(threeCornersOf(new STLLoader().parse(file.buffer)));
    });

    it(`as ${write.name} pauses`, () => expectPauses(read, write(Array(40_000).fill(TRIANGLE))));
  }

  for (const [name, file] of Object.entries({
    'binary that starts with "solid"': binary([TRIANGLE], { header: 'solid part'.padEnd(80) }),
    'the same with bytes to spare': bytesOf(
      binary([TRIANGLE], { header: 'solid part'.padEnd(80) }),
      'endsolid\r\n',
    ),
    'binary whose count was never filled in': binary([TRIANGLE], { count: 0 }),
    'binary with spaces for its spare bits': binary([TRIANGLE], { bits: [0x2020] }),
    'CRLF and a byte-order mark': `\ufeff\r\n${TEXT.replaceAll('\n', '\r\n')}`,
    'UTF-16': utf16(TEXT),
    capitals: TEXT.toUpperCase(),
    'no name': text([TRIANGLE], ''),
    'a facet on one line': `solid\n${TEXT.split('\n').slice(1, -2).join(' ')}\nendsolid`,
    'normals that are not numbers': TEXT.replace('0 0 1', '-1.#IND00 NaN inf'),
    'no normals': TEXT.replace(' normal 0 0 1', ''),
    '"end" as a word': TEXT.replaceAll('end', 'end '),
    'decimal commas': TEXT.replaceAll('.', ','),
  })) {
    it(`reads ${name}`, async () => {
      const { primitives, reports } = await stl(file);
      expect(cornersOf(primitives).flat()).to.deep.equal(TRIANGLE);
      expect([...reports, ...cornersOf(primitives, 'color')]).to.deep.equal([]);
    });
  }

  it('makes a part of each solid', async () => {
    const { model } = await stl(
      text([TRIANGLE], 'left facet') + text([], 'empty') + text([TRIANGLE, TRIANGLE], 'lid'),
    );
    expect(model.nodes.map(({ name, mesh }) => [name, cornersOf(mesh.primitives).length])).to.deep.equal([
      ['left facet', 3],
      ['lid', 6],
    ]);
  });

  it("has the colours of Materialise that three's loader gives", async () => {
    const header = bytesOf('by x COLOR=', Uint8Array.of(10, 200, 90, 255));
    const file = binary(Array(3).fill(TRIANGLE), { header, bits: [31 | (7 << 5), 0x8000, 20 << 10] });
    const theirs = threeCornersOf(new STLLoader().parse(file.buffer), 'color');
    const expected = theirs.map((linear) => [...new Color(...linear).convertLinearToSRGB(), 1]);
    expectNear(cornersOf((await stl(file)).primitives, 'color'), expected, 0.5 / 255);
  });

  it('has the colours of VisCAM, with blue in the low bits', async () => {
    const { primitives } = await stl(binary([TRIANGLE, TRIANGLE], { bits: [0x8000 | 31, 31] }));
    expectNear(cornersOf(primitives, 'color'), [
      ...Array(3).fill([0, 0, 1, 1]),
      ...Array(3).fill([1, 1, 1, 1]),
    ]);
  });

  it('warns of a missing "endsolid"', async () => {
    const { primitives, reports } = await stl(TEXT.replace('endsolid a', ''));
    expect(cornersOf(primitives).flat()).to.deep.equal(TRIANGLE);
    expect(reports.map(({ isWarning }) => isWarning)).to.deep.equal([true]);
  });
});

describe('a bad STL file', () => {
  const two = (options) => binary([TRIANGLE, TRIANGLE], options);
  for (const [name, file, message] of [
    ['empty', '', 'too short'],
    ['cut', two().subarray(0, -1), 'counts 2 triangles and it has room for 1'],
    ['cut, and starts with "solid"', two({ header: 'solid'.padEnd(80) }).subarray(0, -9), 'cut short'],
    ['vast by its header', two({ count: 2 ** 32 - 1 }), 'counts 4294967295 triangles'],
    ['far longer than its count', bytesOf(two(), new Uint8Array(5000)), 'corrupt'],
    ['an OBJ', 'v 0 0 0\n'.repeat(30), 'not an STL file'],
    ['without triangles', binary([]), 'nothing to draw'],
    ['not finite', binary([TRIANGLE, TRIANGLE.with(4, NaN)]), 'triangle 2'],
    ['cut in a vertex', TEXT.slice(0, TEXT.indexOf('vertex') + 12), 'cut short'],
    ['cut in a word', TEXT.slice(0, TEXT.indexOf('vertex') + 3), 'cut short'],
    ['cut in a facet', TEXT.slice(0, TEXT.indexOf('endloop')), 'cut short'],
    ['short of a corner', TEXT.replace(/ +vertex.*\n/, ''), 'line 7 ends a facet with 2 corners'],
    ['misspelt', TEXT.replace('vertex', 'vortex'), 'line 4 has "vortex"'],
  ]) {
    it(`is refused when it is ${name}`, () => expectRefusal(stl(file), message));
  }

  it('gives a sound model or a clear error, whatever the damage', function () {
    return fuzz(this, [two({ header: 'solid COLOR=abcd', bits: [1, 0x8000] }), two(), TEXT + TEXT], stl);
  });
});
