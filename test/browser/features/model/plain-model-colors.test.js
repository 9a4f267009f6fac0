// The colours of OBJ, STL and PLY files, which have no rule for what a missing or a second colour means.

import { expect } from 'chai';
import { imageFile, SQUARE } from '../../support/gltf-files.js';
import { takeError } from '../../support/harness.js';
import { BLUE, colorAt, expectColor, expectSamePicture, imageUrl, pictureOf } from '../../support/pixels.js';
import { oneSquare } from '../../support/sample-models.js';
import { filesOf, showSource } from '../../support/show-model.js';

const CORNERS = ['-1 -1 0', '1 -1 0', '1 1 0', '-1 1 0'];
const UVS = ['0 0', '1 0', '1 1', '0 1'];
const lines = (...all) => `${all.flat().join('\n')}\n`;

const obj = (color = '', head = 'mtllib a.mtl\nusemtl paint') =>
  lines(
    head,
    CORNERS.map((corner) => `v ${corner} ${color}`),
    UVS.map((uv) => `vt ${uv}`),
    'f 1/1 2/2 3/3 4/4',
  );
const ply = (color = '') =>
  lines(
    'ply\nformat ascii 1.0\ncomment TextureFile a.png\nelement vertex 4',
    [...'xyzst'].map((name) => `property float ${name}`),
    color ? ['red', 'green', 'blue'].map((name) => `property uchar ${name}`) : [],
    'element face 1\nproperty list uchar int vertex_indices\nend_header',
    CORNERS.map((corner, i) => `${corner} ${UVS[i]} ${color}`),
    '4 0 1 2 3',
  );
const TEXTURED = {
  OBJ: (image, color) =>
    filesOf({ 'a.obj': obj(color), 'a.mtl': 'newmtl paint\nmap_Kd a.png\n', 'a.png': image }),
  PLY: (image, color) => filesOf({ 'a.ply': ply(color), 'a.png': image }),
};

for (const [format, files] of Object.entries(TEXTURED)) {
  describe(`a textured ${format} file`, () => {
    it('shows what is behind the clear pixels of its colour map', async () => {
      const options = { canvas: 'background="blue"' };
      const canvas = await showSource(files(await imageFile([['#0000', '#0000', 'red', 'red']])), options);
      const solid = await showSource(files(await imageFile([['red']])), options);
      expectColor(await colorAt(canvas, -0.5), BLUE);
      expectColor(await colorAt(canvas, 0.5), await colorAt(solid, 0.5));
    });

    it('is not darkened by vertex colours that say the same', async () => {
      const image = await imageFile([['rgb(128 77 26)']]);
      expectSamePicture(
        await pictureOf(await showSource(files(image, '128 77 26'))),
        await pictureOf(await showSource(files(image))),
      );
    });

    it('falls back on its vertex colours where the map is missing', async () => {
      const [red, green] = await colorAt(await showSource(files('', '255 0 0')));
      takeError('load-failed', 'a.png');
      expect(red - green).to.be.above(150);
    });
  });
}

describe('a file with no colours', () => {
  const luminance = (level) => ((level / 255 + 0.055) / 1.055) ** 2.4;
  const FILES = {
    'a PLY cloud': () =>
      new Blob([
        lines(
          'ply\nformat ascii 1.0\nelement vertex 1',
          [...'xyz'].map((name) => `property float ${name}`),
          'end_header\n0 0 0',
        ),
      ]),
    'an OBJ cloud': () => new Blob(['v 0 0 0\n']),
    'an OBJ mesh': () => new Blob([obj('', '')]),
    'an OBJ mesh whose material has no Kd': () =>
      filesOf({ 'a.obj': obj(), 'a.mtl': 'newmtl paint\nNs 10\n' }),
    'an STL': () =>
      new Blob([
        lines(
          'solid\nfacet\nouter loop',
          ['-1 -1', '3 -1', '-1 3'].map((at) => `vertex ${at} 0`),
          'endloop\nendfacet\nendsolid',
        ),
      ]),
    'a glTF cloud': () =>
      oneSquare(() => ({ POSITION: SQUARE.POSITION.map(() => 0), NORMAL: undefined, mode: 0 })),
  };

  for (const [name, source] of Object.entries(FILES)) {
    it(`${name} has a contrast of 3 with a white page and with a dark one`, async () => {
      const [, level] = await colorAt(await showSource(await source(), { model: 'point-size="9"' }));
      expect(1.05 / (luminance(level) + 0.05)).to.be.at.least(3);
      expect((luminance(level) + 0.05) / (luminance(0x22) + 0.05)).to.be.at.least(3);
    });
  }

  it("takes the page's colour, texture or shader as a white one does", async () => {
    const white = filesOf({ 'a.obj': obj(), 'a.mtl': 'newmtl paint\nKd 1 1 1\n' });
    const [plain, painted] = [await showSource(new Blob([obj('', '')])), await showSource(white)];
    const grey = await colorAt(plain);
    expect((await colorAt(painted))[0]).to.be.above(230);
    for (const inside of [
      `<gl-texture src="${imageUrl([['orange']])}"></gl-texture>`,
      '<gl-shader fragment="uniform vec4 color; void main() { gl_FragColor = color; }"></gl-shader>',
    ]) {
      for (const canvas of [plain, painted]) canvas.firstChild.innerHTML = inside;
      expectColor(await colorAt(plain), await colorAt(painted));
    }
    for (const canvas of [plain, painted]) canvas.firstChild.innerHTML = '';
    expectColor(await colorAt(plain), grey);
    for (const canvas of [plain, painted]) canvas.firstChild.color = 'teal';
    expectColor(await colorAt(plain), await colorAt(painted));
  });
});
