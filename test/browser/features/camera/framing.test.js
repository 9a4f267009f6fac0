import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { scene } from '../../support/harness.js';
import { countPixels, expectSamePicture, pictureOf } from '../../support/pixels.js';

const framed = async (contents, camera = '') =>
  pictureOf(await scene(`<gl-camera ${camera}></gl-camera>${contents}`));
const covered = (picture) => countPixels(picture, (red, green, blue) => red + green + blue > 0);
const model = async (name, body, attributes = '') =>
  `<gl-model src="${await serveFile(name, body)}" ${attributes}></gl-model>`;
const unlit = (attributes) => `<gl-mesh shading="unlit" ${attributes}></gl-mesh>`;

const ply = (properties, vertices, faces = []) => `ply
format ascii 1.0
element vertex ${vertices.length}
${properties.replace(/(\w+) ?/g, 'property float $1\n')}${faces.length ? `element face ${faces.length}\nproperty list uchar int vertex_indices\n` : ''}end_header
${[...vertices, ...faces].join('\n')}
`;

const CORNERS = ['0 0 0', '2 0 0', '0 1 0'];

describe('a camera that frames the scene', () => {
  it('leaves out vertices that no face uses', async () => {
    const mesh = (vertices) => unlit(`vertices="${vertices}" indices="0 1 2"`);
    const file = (vertices) => model('a.ply', ply('x y z', vertices, ['3 0 1 2']));
    for (const write of [mesh, file]) {
      const clean = await framed(await write(CORNERS));
      expect(covered(clean)).to.be.above(300);
      expectSamePicture(await framed(await write([...CORNERS, '900 0 0'])), clean);
    }
  });

  it('leaves out splats that cannot be seen', async () => {
    const splats = (rows) =>
      model('a.ply', ply('x y z f_dc_0 f_dc_1 f_dc_2 opacity', rows), 'point-size="4"');
    const seen = CORNERS.map((corner) => `${corner} 1 1 1 -1`);
    const clean = await framed(await splats(seen));
    expect(covered(clean)).to.be.at.least(48);
    expectSamePicture(await framed(await splats([...seen, '900 0 0 1 1 1 -9'])), clean);
  });

  it('faces what is flat, whichever way that lies', async () => {
    const upright = await framed(unlit(`vertices="${CORNERS}"`));
    for (const [vertices, camera] of [
      ['0 0 0, 2 0 0, 0 0 -1'],
      ['0 0 0, 2 0 0, 0 0 -1', 'controls'],
      ['0 0 0, 0 0 -2, 0 1 0'],
      [CORNERS, 'up="0 0 1"'],
      [CORNERS, 'up="0 0 1" controls'],
    ]) {
      const picture = await framed(unlit(`vertices="${vertices}"`), camera);
      expectSamePicture(picture, upright, { share: 0.998 });
    }
  });

  it('faces a model that its file or the page has laid flat', async () => {
    const square = (rotation) => {
      const file = new Gltf();
      file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 1, 1, 1]) }), rotation });
      return file.glb();
    };
    const upright = await framed(await model('a.glb', square()));
    const half = Math.SQRT1_2;
    for (const [rotation, attributes] of [
      [[-half, 0, 0, half]],
      [[0, half, 0, half]],
      [undefined, 'rotation="-90 0 0"'],
    ])
      expectSamePicture(await framed(await model('a.glb', square(rotation), attributes)), upright);
  });

  it('holds still while a card turns through edge-on', async () => {
    for (const rotation of ['0 90 0', '90 0 0'])
      expect(covered(await framed(unlit(`shape="plane" rotation="${rotation}"`)))).to.be.below(64);
  });

  it('looks from -y where z is up', async () => {
    const cone = (rotation) => unlit(`shape="cone" rotation="${rotation}"`);
    const usual = await framed(cone('0 0 0'));
    for (const camera of ['up="0 0 1"', 'up="0 0 1" controls'])
      expectSamePicture(await framed(cone('90 0 0'), camera), usual, { share: 0.998 });
  });
});
