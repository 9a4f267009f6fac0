// Model files that are packed, cut off or empty. Each opens, or tells the page why not.

import { expect } from 'chai';
import { read as readObj } from '../../../../src/features/model/formats/obj/index.ts';
import { read as readPly } from '../../../../src/features/model/formats/ply/index.ts';
import { read as readStl } from '../../../../src/features/model/formats/stl/index.ts';
import { serveFile } from '../../support/files.js';
import { Gltf, SQUARE, squareGlb } from '../../support/gltf-files.js';
import { scene, takeError, takeWarningDetails } from '../../support/harness.js';
import { colorAt, expectColor, RED } from '../../support/pixels.js';
import { bytesOf, cornersOf, open } from '../../support/plain-models.js';
import { filesOf, showSource } from '../../support/show-model.js';

const gzip = (body) =>
  new Response(new Blob([body]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();

/** A strip of 12 vertices, so that an index cut short is still in range. */
const VERTICES = Array.from({ length: 12 }, (_, i) => `${i >> 1}.25 ${i % 2}.25 0.25`);
const FACES = Array.from({ length: 10 }, (_, i) => [i, i + 1, i + 2]);
const objWith = (corner, head = '') =>
  `${head}${VERTICES.map((at) => `v ${at}\n`).join('')}${FACES.map((face) => `f ${face.map((i) => corner(i + 1)).join(' ')}\n`).join('')}`;
const facet = (face) =>
  `facet normal 0 0 1\nouter loop\n${face.map((i) => `vertex ${VERTICES[i]}\n`).join('')}endloop\nendfacet\n`;
const STL = `solid a\n${FACES.slice(0, 2).map(facet).join('')}endsolid a\n`;
const PLY = `ply\nformat ascii 1.0\nelement vertex 12\nproperty float x\nproperty float y\nproperty float z
element face 10\nproperty list uchar int vertex_indices\nend_header
${VERTICES.join('\n')}\n${FACES.map((face) => `3 ${face.join(' ')}\n`).join('')}`;
const TRIANGLE = 'v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3\n';

describe('a gzipped model', () => {
  it('opens, by its contents or by the name under ".gz"', async () => {
    const url = await serveFile('a.glb', await gzip(squareGlb()));
    expectColor(await colorAt(await scene(`<gl-model src="${url}"></gl-model>`)), RED);
    const files = filesOf({
      'a.mtl': 'newmtl red\nKd 1 0 0\n',
      'a.obj.gz': await gzip(`${'# padding\n'.repeat(500)}mtllib a.mtl\nusemtl red\n${TRIANGLE}`),
    });
    const [red, green] = await colorAt(await showSource(files));
    expect(red - green).to.be.above(150);
  });

  it('opens with the files that it names gzipped too', async () => {
    const file = new Gltf();
    file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 0, 0, 1]) }) });
    const files = filesOf({ 'a.gltf': await gzip(file.gltf('a.bin')), 'a.bin': await gzip(file.binary()) });
    expectColor(await colorAt(await showSource(files)), RED);
  });

  it('is refused if it is cut short', async () => {
    await showSource((await gzip(squareGlb())).slice(0, -20));
    takeError('invalid-model', 'gzip', 'cut short');
  });
});

describe('a file that is packed in another way is named for what it is', () => {
  const binary = (...start) => bytesOf(...start, new Uint8Array(300).fill(1));
  for (const [what, body] of Object.entries({
    Zstandard: () => binary(Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd)),
    '7z': () => binary('7z', Uint8Array.of(0xbc, 0xaf, 0x27, 0x1c)),
    RAR: () => binary('Rar!\x1a\x07'),
    bzip2: () => binary('BZh91AY&SY'),
    xz: () => binary(Uint8Array.of(0xfd), '7zXZ\0'),
    tar: () => gzip(binary('a.glb'.padEnd(257, '\0'), 'ustar')),
    Brotli: () => binary(Uint8Array.of(0x1b, 0x83, 0x02)),
  })) {
    it(what, async () => {
      await showSource(new File([await body()], 'a.glb'));
      expect(takeError('invalid-model', what).message).to.match(/^[ -~]+$/);
    });
  }
});

describe('a text file that is cut off inside any line is refused, or warned of', () => {
  for (const [name, read, text] of [
    ['OBJ', readObj, objWith((i) => i)],
    ['OBJ with uvs and normals', readObj, objWith((i) => `${i}/1/1`, 'vt 0.5 0.5\nvn 0 0 1\n')],
    ['STL', readStl, STL],
    ['STL of two solids', readStl, STL + STL],
    ['PLY', readPly, PLY],
  ]) {
    it(name, async () => {
      const shapeOf = ({ primitives }) => `${cornersOf(primitives)} ${cornersOf(primitives, 'normal')}`;
      const whole = await open(read, text);
      expect(whole.reports).to.deep.equal([]);
      const silent = [];
      for (let length = 1; length < text.length; length++) {
        const cut = text.slice(0, length);
        // Nothing tells an OBJ that ends with a line, or an STL that ends with a solid, from a whole one.
        if ((read === readObj && cut.endsWith('\n')) || /endsolid ?a?\n?$/.test(cut)) continue;
        const opened = await open(read, cut).catch(({ code }) => void expect(code).to.equal('invalid-model'));
        if (opened && !opened.reports.length && shapeOf(opened) !== shapeOf(whole))
          silent.push(cut.slice(-20));
      }
      expect(silent).to.deep.equal([]);
    });

    it(`but not a whole ${name} without its last line end`, async () => {
      expect((await open(read, text.trimEnd())).reports).to.deep.equal([]);
    });
  }
});

describe('the page gets a gl-warning', () => {
  const withMtl = (mtl, use = 'usemtl red\n') =>
    filesOf({ 'a.obj': `mtllib a.mtl\n${use}${TRIANGLE}`, 'a.mtl': mtl });
  const gltf = (build) => {
    const file = new Gltf();
    build(file);
    return file.glb();
  };
  for (const [name, source, cause] of [
    ['a text STL with no endsolid', new Blob([STL.replace('endsolid a', '')]), 'endsolid'],
    ['an OBJ that ends among its vertices', new Blob([TRIANGLE.slice(0, 18)]), 'cut short'],
    ['an empty MTL', withMtl(''), '"a.mtl" defines no material'],
    ['an empty MTL that no face uses', withMtl('# nothing\n', ''), '"a.mtl" defines no material'],
    ['an MTL that ends inside a colour', withMtl('newmtl red\nKd 1 0'), 'cut short'],
    ['an MTL that ends with a name', withMtl('newmtl red'), 'cut short'],
    ['a PLY with more than its header counts', new Blob([PLY.replace('face 10', 'face 5')]), 'more than'],
    ['a glTF with nothing', gltf(() => {}), 'nothing to draw'],
    ['a glTF with no mesh', gltf((file) => file.node({ name: 'empty' })), 'nothing to draw'],
    ['a glTF whose mesh is in no node', gltf((file) => file.mesh(SQUARE)), 'nothing to draw'],
    [
      'a glTF whose mesh has no positions',
      gltf((file) => file.node({ mesh: file.mesh({}) })),
      'nothing to draw',
    ],
  ]) {
    it(`for ${name}`, async () => {
      const canvas = await showSource(source);
      const warnings = takeWarningDetails();
      expect(warnings.map(({ element }) => element)).to.deep.equal([canvas.firstChild]);
      expect(warnings[0].message).to.include(cause);
    });
  }
});
