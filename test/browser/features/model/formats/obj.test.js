import { expect } from 'chai';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { read } from '../../../../../src/features/model/formats/obj/index.ts';
import { BLACK, BLUE, pixelAt, readPixels, RED, WHITE } from '../../../support/pixels.js';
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
  utf16,
} from '../../../support/plain-models.js';

const obj = (...args) => open(read, ...args);
const VERTICES = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';
const CORNERS = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];
const TRIANGLE = `${VERTICES}f 1 2 3\n`;
const TEXTURED = `mtllib a.mtl\nusemtl m\n${VERTICES}vt 0 0\nf 1/1 2/1 3/1\n`;
/** Two faces at a right angle, which meet along x. One looks along z and the other along y. */
const fold = (first, second) => `${VERTICES}v 0 0 1\n${first}\nf 1 2 3\n${second}\nf 2 1 4\n`;
const image = (...rows) => imageFile(rows);

describe('OBJ geometry', () => {
  it("has the corners that three's loader gives", async () => {
    const spell = (tuple) =>
      tuple.map((n, i) => [`${n}`, n.toExponential(7).toUpperCase(), n.toFixed(6)][i]).join(' ');
    const lines = [
      ...randomTuples(300, 3).map((tuple) => `v ${spell(tuple)}`),
      ...randomTuples(200, 2).map((tuple) => `vt ${spell(tuple)}`),
      'vn 0 0 1\nvn .6 -.8 +0',
    ];
    for (let i = 1; i < 290; i++)
      lines.push(
        `f ${i}/${1 + (i % 200)}/1 ${-i}/-1/-1 ${1 + ((7 * i) % 300)}/${1 + (i % 3)}/${1 + (i % 2)}`,
      );
    const { primitives } = await obj(lines.join('\n'));
    const { geometry } = new OBJLoader().parse(lines.join('\n')).children[0];
    for (const name of ['position', 'uv', 'normal'])
      expectNear(cornersOf(primitives, name), threeCornersOf(geometry, name), 0);
  });

  for (const [name, file] of Object.entries({
    'CRLF and a byte-order mark': `\ufeff${TRIANGLE.replaceAll('\n', '\r\n')}`,
    'lone carriage returns': TRIANGLE.replaceAll('\n', '\r'),
    'UTF-16': utf16(TRIANGLE),
    'tabs, indents and no last line end': TRIANGLE.replaceAll(' ', ' \t').replaceAll('\n', '\n  ').trim(),
    'continued lines': 'v 0 0\\\n0\nv 1 \\ \r\n 0 0\nv 0 1 0\nf 1 \\\n2\\\n 3',
    comments: `# f 9 9 9 \\\nv 0 0 0 # one\nv 1 0 0#two\nv 0 1 0\nf 1 2 3# face`,
    'decimal commas': 'v 0,0 0,0 0,0\nv 1,0 0,0 0,0\nv 0,0 1,0 0,0\nf 1 2 3',
    weights: 'v 0 0 0 1\nv 1 0 0 1\nv 0 1 0 1\nf 1 2 3',
    'a terminator': `${TRIANGLE}\0`,
    'negative indices between vertices': `v 9 9 9\n${VERTICES}f -3 -2 -1\nv 8 8 8\n`,
    'a face before its vertices': `f 1 2 3\n${VERTICES}`,
    'numbers of uvs and normals that were left out': `${VERTICES}f 1/1/1 2/2/2 3/3/3`,
    'empty and zero places for them': `${VERTICES}f 1// 2/ 3/0/0`,
    'a face of two corners': `${VERTICES}f 1 2\nf 1 2 3`,
    'unknown statements': `vp 1 2\nusemap x\nshadow_obj y\n${TRIANGLE}`,
    'normals that are not numbers': `${VERTICES}vn -1.#IND00 nan -nan(ind)\nvn 0 0 0\nf 1//1 2//2 3//1`,
  })) {
    it(`reads a file with ${name}`, async () => {
      const { primitives, reports } = await obj(file);
      expect(cornersOf(primitives)).to.deep.equal(CORNERS);
      expect(primitives[0].streams.map((stream) => stream.name)).to.deep.equal(['position']);
      expect(reports).to.deep.equal([]);
    });
  }

  it('covers a concave face exactly and keeps its winding, in any plane and from any corner', async () => {
    for (const axis of [0, 1, 2]) {
      for (const sign of [1, -1]) {
        for (let start = 0; start < U_SHAPE.length; start++) {
          const vertices = U_SHAPE.map(
            ([a, b]) =>
              `v ${[
                [5, a, b],
                [b, 5, a],
                [a, b, 5],
              ][axis].join(' ')}\n`,
          );
          const order = U_SHAPE.map((_, i) => 1 + ((8 + start + sign * i) % 8));
          const { primitives } = await obj(`${vertices.join('')}f ${order.join(' ')}`);
          const areas = signedAreas(primitives, axis).map((area) => sign * area);
          expect(Math.min(...areas)).to.be.at.least(0);
          expect(sum(areas)).to.equal(7);
        }
      }
    }
  });

  it('leaves the hole of a face that is cut through to it', async () => {
    const vertices = '0 0,3 0,3 3,0 3,1 1,1 2,2 2,2 1'.split(',').map((xy) => `v ${xy} 0\n`);
    const { primitives } = await obj(`${vertices.join('')}f 1 2 3 4 1 5 6 7 8 5`);
    expect(sum(signedAreas(primitives).map(Math.abs))).to.equal(8);
  });

  it('smooths within a smoothing group, across parts, and not between groups', async () => {
    const normals = async (...args) => cornersOf((await obj(fold(...args))).primitives, 'normal');
    const [z, y, mean] = [
      [0, 0, 1],
      [0, 1, 0],
      [0, Math.SQRT1_2, Math.SQRT1_2],
    ];
    expectNear(await normals('s 1', ''), [mean, mean, z, mean, mean, y]);
    expectNear(await normals('s on', 'g other\nusemtl other'), [mean, mean, z, mean, mean, y]);
    expectNear(await normals('s 1', 's 2'), [z, z, z, y, y, y]);
    expectNear(await normals('s 1', 's off'), [z, z, z, y, y, y]);
    expect(await normals('s 0', '')).to.deep.equal([]);
  });

  it('gives normals to the faces that lack them, among faces that have them', async () => {
    const { primitives } = await obj(`${VERTICES}vn 2 0 0\nf 1//1 2//1 3//1\nf 1 3 2`);
    expectNear(cornersOf(primitives, 'normal'), [...Array(3).fill([1, 0, 0]), ...Array(3).fill([0, 0, -1])]);
  });

  it('reads lines and points beside faces', async () => {
    const { primitives } = await obj(`${TRIANGLE}l 1 2 3 1\nl 2\np 3 -2`);
    expect(primitives.map(({ mode }) => mode)).to.deep.equal(['triangles', 'lines', 'points']);
    expect(cornersOf(primitives[1])).to.deep.equal([0, 1, 1, 2, 2, 0].map((i) => CORNERS[i]));
    expect(cornersOf(primitives[2])).to.deep.equal([CORNERS[2], CORNERS[1]]);
  });

  it('reads colours that run to 1 or to 255, and vertices alone as a cloud', async () => {
    for (const color of ['1 .2 0', '255 51 0']) {
      const { primitives } = await obj(`v 0 0 0\nv 1 0 0 ${color}\nv 0 1 0\n`);
      expect(primitives[0].mode).to.equal('points');
      expectNear(cornersOf(primitives, 'color'), [1, 1, 1, 1, 0.2, 0, 1, 1, 1]);
    }
  });

  it('makes a part of each object, and of each group in it', async () => {
    const face = '\nf 1 2 3\n';
    const { model } = await obj(
      `${VERTICES}o Old chair${face}g Leg #2${face}g empty\ng 座面${face}g Leg #2${face}o Lamp\ng default${face}`,
    );
    expect(
      model.nodes.map(({ name, parent, mesh }) => [name, parent, cornersOf(mesh.primitives).length / 3]),
    ).to.deep.equal([
      ['Old chair', -1, 1],
      ['Leg #2', 0, 2],
      ['座面', 0, 1],
      ['Lamp', -1, 1],
    ]);
  });

  it('reads a name in the encoding of Windows', async () => {
    const { model } = await obj(bytesOf('o W', Uint8Array.of(0xfc), `rfel\n${TRIANGLE}`));
    expect(model.nodes[0].name).to.equal('Würfel');
  });

  it('keeps clear of the index that restarts a primitive', async () => {
    const numbers = Array.from({ length: 65536 }, (_, i) => i + 1);
    const { primitives } = await obj(`${numbers.map((i) => `v ${i} 0 0\n`).join('')}p ${numbers.join(' ')}`);
    expect(primitives[0].indices.array).to.be.instanceOf(Uint32Array);
  });

  it('warns of curves, which it does not draw', async () => {
    const { reports } = await obj(`${TRIANGLE}cstype bspline\ncurv 0 1 1 2 3\nend`);
    expect(reports.map(({ code, isWarning }) => [code, isWarning])).to.deep.equal([['unsupported', true]]);
  });

  it('pauses', () => expectPauses(read, TRIANGLE.repeat(100_000)));
});

describe('a bad OBJ file', () => {
  for (const [file, message] of [
    ['', 'no vertices'],
    ['solid a\nendsolid a\n', 'not an OBJ file'],
    ['glTF\x02\0\0\0abc', 'not an OBJ file'],
    [`${VERTICES}f 1 2 3\0\0\0 4\n`, 'line 4 holds bytes that are not text'],
    [`${TRIANGLE}\0\0\0\0`, 'line 5 holds bytes that are not text'],
    [`${VERTICES}v 1 2`, 'cut short'],
    [`${TRIANGLE}f 1 2`, 'cut short'],
    [`${VERTICES}vt 0 0\n`, 'cut short'],
    [`${VERTICES}v 1 2\nf 1 2 3`, 'line 4 ends where a number should be'],
    [`v 0 1x 0\n`, 'line 1 has "1x" where a number should be'],
    [`v 0 nan 0\n`, 'line 1 has a vertex that is not finite'],
    [`v 0 1e39 0\n`, 'line 1 has a vertex that is not finite'],
    [`${VERTICES}f 1 2 4\n`, 'line 4 uses vertex 4, but there are only 3'],
    [`${VERTICES}f 1 2 -4\n`, 'line 4 uses vertex -4'],
    [`${VERTICES}f 1 2 4294967297\n`, 'line 4 uses vertex 4294967297'],
    [`${VERTICES}f 0 1 2\n`, 'counted from 1'],
    [`${VERTICES}vt 0 0\nf 1/1 2/2 3/1\n`, 'line 5 uses texture coordinate 2'],
    [`${VERTICES}f 1 2.5 3\n`, 'line 4 has ".5" where a vertex number should be'],
  ]) {
    it(`${JSON.stringify(file.slice(-16))} is refused with: ${message}`, () =>
      expectRefusal(obj(file), message));
  }

  it('is refused for a concave face past the limit', () =>
    expectRefusal(
      obj(`${U_SHAPE.map((xy) => `v ${xy.join(' ')} 0\n`).join('')}f ${'1 2 3 4 5 6 7 8 '.repeat(2000)}`),
      'concave face',
      'limit-exceeded',
    ));

  it('gives a sound model or a clear error, whatever the damage', function () {
    const files = [
      `${VERTICES}v 1 1 1 1 .5 0\nvt 0.5 0\nvt 1 1\nvn 0 0 1\no a\ns 1\nf 1/1/1 2/2/1 3/1/1\ng b\nf -1 -2 -3\nl 1/1 2/2 3/1\np 1 2\n`,
      `${U_SHAPE.map((xy) => `v ${xy.join(' ')} 0\n`).join('')}s 2\nf 1 2 3 4 5 6 7 8\nf 1 2 3 4\n`,
    ];
    return fuzz(this, files, obj);
  });
});

describe('MTL', () => {
  const withMtl = (statements, files) => obj(TEXTURED, { 'a.mtl': `newmtl m\n${statements}`, ...files });
  const material = async (...args) => (await withMtl(...args)).primitives[0].material;

  it("has the colours and opacity that three's loader gives", async () => {
    for (const statements of ['Kd .2 .5 .9\nKe .02 .3 0\nd .4', '\tKD 1 0 0\r\nTr .25']) {
      const theirs = new MTLLoader().parse(`newmtl m\n${statements}`).create('m');
      const { baseColor, emissive, alphaMode } = await material(statements);
      expectNear([baseColor, emissive], [[...theirs.color, theirs.opacity], [...theirs.emissive]]);
      expect(alphaMode).to.equal('BLEND');
    }
  });

  it('takes roughness from Ns or Pr, and no highlight from a black Ks', async () => {
    expect(await material('Ns 30\nKs 0 0 0')).to.include({ roughness: 0.5, specular: 0, metallic: 0 });
    expect(await material('Ns 30\nKs .5\nPr .1\nPm .7')).to.include({
      roughness: 0.1,
      specular: 1,
      metallic: 0.7,
    });
  });

  it('does not let Tr make a surface invisible', async () => {
    for (const statements of ['Tr 1', 'd 1\nTr .9'])
      expect((await material(statements)).alphaMode).to.equal('OPAQUE');
  });

  it('finds several libraries, with spaces in their names and in those of materials', async () => {
    const { primitives, reports } = await obj(
      `mtllib my things.mtl sub\\more.MTL\n${VERTICES}vt 0 0\nusemtl Material #1\nf 1 2 3\nusemtl b\nf 1/1 2/1 3/1`,
      {
        'my%20things.mtl': '\ufeffnewmtl Material #1 \r\nKd 1 0 0 # red',
        'sub/more.MTL': 'newmtl b\nKd 0 0 0\nmap_Kd b.png',
        'sub/b.png': await image([RED]),
      },
    );
    expect(reports).to.deep.equal([]);
    expect(primitives.map(({ material }) => material.baseColor)).to.deep.equal([
      [1, 0, 0, 1],
      [1, 1, 1, 1],
    ]);
    expect(primitives[1].material.maps).to.have.keys('baseColor');
  });

  for (const [path, tried] of [
    ['.\\maps\\old wood #2.png', ['maps/old%20wood%20%232.png', 'old%20wood%20%232.png']],
    ['"../a.png"', ['../a.png', 'a.png']],
    ['C:\\Users\\me\\maps\\a.png', ['a.png', 'maps/a.png']],
    ['/home/me/maps/a.png', ['a.png', 'maps/a.png']],
    ['\\\\server\\maps\\a.png', ['a.png', 'maps/a.png']],
    ['https://host.invalid/maps/a.png', ['a.png', 'maps/a.png']],
  ]) {
    it(`looks beside the model for ${path}`, async () => {
      const { fetched, reports, primitives } = await withMtl(`map_Kd ${path}`, {
        [tried[1]]: await image([RED]),
      });
      expect(fetched).to.deep.equal(['a.mtl', ...tried]);
      expect(reports).to.deep.equal([]);
      expect(primitives[0].material.maps).to.have.keys('baseColor');
    });
  }

  it("reads a map's options", async () => {
    const { maps } = await material('map_Kd -blendu off -s 2 3 -o -.5 .25 0 -mm 0 1 -clamp on 1 a.png', {
      '1%20a.png': await image([RED]),
    });
    expect(maps.baseColor).to.deep.include({ wrap: ['clamp', 'clamp'], transform: [2, 0, 0, 3, -0.5, 0.25] });
  });

  it('packs opacity, roughness and metalness as glTF does', async () => {
    const files = {
      'blue.png': await image([BLUE]),
      'mask.png': await image([WHITE, BLACK]),
      'grey.png': await image([[90, 90, 90]]),
    };
    const { maps, alphaMode } = await material(
      'map_Kd blue.png\nmap_d mask.png\nmap_Pr grey.png\nmap_Pm mask.png',
      files,
    );
    const [color, finish] = [maps.baseColor, maps.metallicRoughness].map(({ image }) => readPixels(image));
    expect(alphaMode).to.equal('BLEND');
    expect([pixelAt(color, 0, 0), pixelAt(color, 1, 0)[3]]).to.deep.equal([[...BLUE, 255], 0]);
    expect([0, 1].map((x) => pixelAt(finish, x, 0).slice(1, 3))).to.deep.equal([
      [90, 255],
      [90, 0],
    ]);
  });

  it('turns heights into normals that lean downhill, and keeps a bump map that holds normals', async () => {
    const range = [...Array(64).keys()];
    // Ridges that rise to the right and to the top, which is with u and v. The slope at the texel read is 1 in 4.
    const ramp = range.map((y) => range.map((x) => Array(3).fill(100 * ((64 + x - y) % 3))));
    const { maps, normalScale } = await material('bump a.png -bm 3', { 'a.png': await image(...ramp) });
    const [red, green, blue] = pixelAt(readPixels(maps.normal.image), 16, 63 - 16);
    expect([red, green, blue, normalScale]).to.deep.equal([97, 97, 248, 3]);

    const leaning = [160, 100, 245];
    const kept = await material('map_Bump -bm 1 a.png', { 'a.png': await image([leaning]) });
    expect(pixelAt(readPixels(kept.maps.normal.image), 0, 0)).to.deep.equal([...leaning, 255]);
  });

  it('fetches an image once, and none for a material that is not used', async () => {
    const { fetched } = await withMtl('map_Kd a.png\nmap_Ke a.png\nnewmtl unused\nmap_Kd b.png', {
      'a.png': await image([RED]),
    });
    expect(fetched).to.deep.equal(['a.mtl', 'a.png']);
  });

  for (const [what, files, message] of [
    ['library', {}, 'a.mtl'],
    ['material', { 'a.mtl': 'newmtl other\n' }, 'defines "m"'],
    ['texture', { 'a.mtl': 'newmtl m\nmap_Kd a.png' }, 'a.png'],
    ['decoder', { 'a.mtl': 'newmtl m\nmap_Kd a.tga', 'a.tga': 'abc' }, 'cannot decode the texture "a.tga"'],
  ]) {
    it(`reports a missing ${what} once, and keeps the shape`, async () => {
      const { primitives, reports } = await obj(TEXTURED, files);
      expect(reports).to.have.length(1);
      expect(reports[0].message).to.include(message);
      expect(cornersOf(primitives)).to.deep.equal(CORNERS);
    });
  }

  it('gives a sound material, whatever the damage', function () {
    const library =
      'newmtl m\nKd .5 .5 1\nKs 1 .2 0\nKe 0 1 0\nNs 10\nd .5\nTr .1\nPm 1\nmap_Kd -s 1 2 3 -clamp on a.png\n';
    return fuzz(this, [library], (bytes) => obj(TEXTURED, { 'a.mtl': bytes }));
  });
});
