import { expect } from 'chai';
import { stage, takeError } from '../../../support/harness.js';
import {
  BLACK,
  BLUE,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
  RED,
  WHITE,
  YELLOW,
} from '../../../support/pixels.js';
import { bytesOf, imageFile, U_SHAPE } from '../../../support/plain-models.js';
import { expectQuarters } from '../../../support/textures.js';

/** The square from 0 0 to 3 3 fills the picture, at 20 pixels to a unit. */
const canvasWith = (contents) => `<gl-canvas width="60" height="60" antialias="off" background="black">
  <gl-camera position="1.5 1.5 1.5" target="1.5 1.5 0" fov="90"></gl-camera>${contents}</gl-canvas>`;

/** Shows the first of `files`, with the rest beside it. */
async function picture(files, contents = '') {
  const canvas = stage(canvasWith(`<gl-model>${contents}</gl-model>`)).firstChild;
  canvas.querySelector('gl-model').source = Object.entries(files).map(
    ([name, body]) => new File([body], name),
  );
  return pictureOf(canvas);
}

const at = (image, x, y) => pixelAt(image, 20 * x, 60 - 20 * y);
const isLit = (...color) => color.flat().slice(0, 3).some(Boolean);

/** Below where tone mapping starts. */
const dim = (color) => color.map((level) => 0.8 * level);

const U_VERTICES = U_SHAPE.map((xy) => `${xy.join(' ')} 0\n`);
const U_OBJ = `v ${U_VERTICES.join('v ')}f 1 2 3 4 5 6 7 8\n`;
const U_TRIANGLES = [0, 1, 4, 1, 2, 4, 2, 3, 4, 0, 4, 5, 0, 5, 7, 5, 6, 7].map((i) => [...U_SHAPE[i], 0]);
const SQUARE = 'v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
const square = (statements, files) =>
  picture({
    'a.obj': `mtllib a.mtl\n${SQUARE}usemtl m\nf 1/1 2/2 3/3 4/4`,
    'a.mtl': `newmtl m\n${statements}`,
    ...files,
  });

function binaryStl(corners) {
  const facets = Array.from({ length: corners.length / 3 }, (_, i) =>
    bytesOf(Float32Array.of(0, 0, 0, ...corners.slice(3 * i, 3 * i + 3).flat()), Uint16Array.of(0)),
  );
  return bytesOf('solid'.padEnd(80), Uint32Array.of(facets.length), ...facets);
}

const textPly = (count, more, body) =>
  `ply\nformat ascii 1.0\nelement vertex ${count}\nproperty float x\nproperty float y\nproperty float z\n${more}end_header\n${body}`;

describe('<gl-model> of OBJ, STL and PLY', () => {
  it('draws one concave shape alike from each format, and from behind', async () => {
    const obj = await picture({ 'U.OBJ': U_OBJ });
    expect(countPixels(obj, isLit)).to.equal(7 * 20 * 20);
    expectColor(at(obj, 1.5, 2), BLACK);
    const faces = 'element face 1\nproperty list uchar int vertex_indices\n';
    for (const files of [
      { 'u.stl': binaryStl(U_TRIANGLES) },
      { 'behind.stl': binaryStl(U_TRIANGLES.toReversed()) },
      { 'u.ply': textPly(8, faces, `${U_VERTICES.join('')}8 0 1 2 3 4 5 6 7\n`) },
    ])
      expectSamePicture(await picture(files), obj, { tolerance: 1 });
  });

  it("lays an MTL's map on upright, from a path on its author's machine", async () => {
    const colors = [RED, GREEN, BLUE, YELLOW].map(dim);
    const rows = [colors.slice(0, 2), colors.slice(2)].map((row) =>
      row.flatMap((color) => Array(8).fill(color)),
    );
    const map = await imageFile(rows.flatMap((row) => Array(8).fill(row)));
    expectQuarters(
      await square('Kd 0\nKs 0\nmap_Ke C:\\My maps\\four colours.png', { 'four colours.png': map }),
      colors,
    );
  });

  it('cuts a surface out by map_d', async () => {
    const mask = await imageFile([[WHITE, WHITE, BLACK, BLACK]]);
    const image = await square('Kd 0\nKs 0\nKe 0 .8 0\nmap_d mask.png', { 'mask.png': mask });
    expectColor(at(image, 0.75, 1.5), dim(GREEN));
    expectColor(at(image, 2.25, 1.5), BLACK);
  });

  it('lights a normal map and a height map as it does the normals that they stand for', async () => {
    const leaning = await picture({
      'a.obj': `mtllib a.mtl\n${SQUARE}vn -.24 -.24 .94\nusemtl m\nf 1//1 2//1 3//1 4//1`,
      'a.mtl': 'newmtl m\nKd .6\nKs 0',
    });
    const flat = at(await square('Kd .6\nKs 0'), 1.5, 1.5);
    expect(Math.abs(at(leaning, 1.5, 1.5)[0] - flat[0])).to.be.above(8);
    const normals = await imageFile([[[97, 97, 248]]]);
    expectColor(
      at(await square('Kd .6\nKs 0\nnorm a.png', { 'a.png': normals }), 1.5, 1.5),
      at(leaning, 1.5, 1.5),
      2,
    );

    // A slope of 1 in 200 to the right and to the top, which -bm makes 1 in 4.
    const range = [...Array(128).keys()];
    const heights = await imageFile(range.map((y) => range.map((x) => Array(3).fill(127 + x - y))));
    expectColor(
      at(await square('Kd .6\nKs 0\nbump -bm 50 a.png', { 'a.png': heights }), 1.5, 1.5),
      at(leaning, 1.5, 1.5),
      3,
    );
  });

  it('reports a missing MTL, and shows the shape', async () => {
    const image = await picture({ 'u.obj': `mtllib gone.mtl\nusemtl m\n${U_OBJ}` });
    takeError('load-failed', 'gone.mtl');
    expect(countPixels(image, isLit)).to.equal(7 * 20 * 20);
  });

  it("hides a group by its name, and by its object's", async () => {
    const files = { 'a.obj': `${SQUARE}o Both halves\ng low\nf 1 2 3\ng high\nf 1 3 4` };
    const image = await picture(files, '<gl-part name="high" hidden></gl-part>');
    expect([at(image, 2, 1), at(image, 1, 2)].map((color) => isLit(color))).to.deep.equal([true, false]);
    expect(
      countPixels(await picture(files, '<gl-part name="Both halves" hidden></gl-part>'), isLit),
    ).to.equal(0);
  });

  it("shows a cloud's colours as the file has them", async () => {
    const colors = 'property uchar red\nproperty uchar green\nproperty uchar blue\n';
    const image = await picture({
      'a.ply': textPly(2, colors, '1.025 .975 0 200 100 50\n2.025 1.975 0 0 0 255\n'),
    });
    expectColor(at(image, 1, 1), [200, 100, 50]);
    expectColor(at(image, 2, 2), BLUE);
  });
});
