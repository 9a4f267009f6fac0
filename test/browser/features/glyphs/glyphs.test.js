import { expect } from 'chai';
import * as THREE from 'three';
import { mount, takeWarnings } from '../../support/harness.js';
import { countPixels, expectSamePicture, matchingShare, pictureOf } from '../../support/pixels.js';

const CAMERA = '<gl-camera position="1 3 7"></gl-camera>';

const view = (contents) =>
  mount(`<gl-canvas debug width="96" height="96" antialias="off" background="black">${contents}</gl-canvas>`);

/** x y z, then a scale and Euler angles. Two of them mirror. */
const ROWS = [
  [-2, 0, 0, 1, 2, 0.5, 0, 0, 70],
  [0, 0.5, 0, -1.5, 1, 1, 20, 40, 200],
  [2, 0, 0.5, 1, -2, 1.4, 80, 10, 0],
  [0, 2, -1, -1, -1, 2, -30, 0, 45],
];

const glyphs = (attributes, rows = ROWS, layout = 'offset:3 scale:3 rotation:3') =>
  `<gl-mesh ${attributes}><gl-buffer per="instance" layout="${layout}">${rows.join(' ')}</gl-buffer></gl-mesh>`;

const meshes = (attributes, rows = ROWS) =>
  rows
    .map((row) => {
      const [position, scale, rotation] = [0, 3, 6].map((at) => row.slice(at, at + 3));
      return `<gl-mesh ${attributes} position="${position}" scale="${scale}" rotation="${rotation}"></gl-mesh>`;
    })
    .join('');

/** The two round their matrices differently, so a few pixels on edges may differ. */
async function expectSame(canvas, other) {
  const picture = await pictureOf(canvas);
  expect(countPixels(picture, (red) => red > 0)).to.be.above(100);
  expectSamePicture(picture, await pictureOf(other), { tolerance: 2, share: 0.998 });
}

function expectClose(actual, expected, tolerance = 1e-3) {
  expected.forEach((value, i) => expect(actual[i]).to.be.closeTo(value, tolerance));
}

function expectSameHitsAndBounds(canvas, separate) {
  const all = [...separate.querySelectorAll('gl-mesh')];
  let hits = 0;
  for (let at = 0; at < 32 * 32; at++) {
    const [hit, expected] = [canvas, separate].map((each) =>
      each.pick((at % 32) * 3 + 0.4, (at >> 5) * 3 + 0.7),
    );
    expect(hit?.instance).to.equal(expected ? all.indexOf(expected.element) : undefined);
    if (!hit) continue;
    hits++;
    expectClose([...hit.point, ...hit.normal], [...expected.point, ...expected.normal]);
  }
  expect(hits).to.be.above(20);
  const [bounds, expected] = [canvas, separate].map((each) => each.getBounds());
  expectClose([...bounds.min, ...bounds.max], [...expected.min, ...expected.max]);
}

describe('per-instance scale, rotation and direction', () => {
  for (const [what, attributes, around = ''] of [
    ['lit solids', 'shape="cone"'],
    [
      'translucent solids in a mirrored group',
      'shape="cone" opacity=".5"',
      'scale="-1 1.2 1" rotation="0 20 0"',
    ],
    ['back faces', 'shape="cone" side="back" shading="flat"'],
    ['wide lines', 'shape="box" mode="lines" line-width="3"'],
  ]) {
    it(`draws, picks and bounds ${what} as separate meshes`, async () => {
      const [canvas, separate] = await Promise.all(
        [glyphs, meshes].map((make) => view(`${CAMERA}<gl-group ${around}>${make(attributes)}</gl-group>`)),
      );
      await expectSame(canvas, separate);
      expectSameHitsAndBounds(canvas, separate);
    });
  }

  it('casts their shadows', async () => {
    const stage = `${CAMERA}<gl-light position="1 5 1" shadows intensity="2"></gl-light>
      <gl-mesh shape="plane" rotation="-90 0 0" position="0 -1.5" scale="9"></gl-mesh>`;
    const [canvas, separate] = await Promise.all(
      [glyphs, meshes].map((make) => view(stage + make('shape="cone"'))),
    );
    const [picture, expected] = [await pictureOf(canvas), await pictureOf(separate)];
    canvas.querySelector('[shape=cone]').castShadow = false;
    const shadowed = 1 - matchingShare(picture, await pictureOf(canvas), 40);
    expect(shadowed).to.be.above(0.01);
    // Each fits its shadow map to its own bounding spheres, so the shadows' soft edges differ.
    expect(1 - matchingShare(picture, expected, 40)).to.be.below(shadowed / 10);
  });

  it("points arrows along their directions as three.js does, at the vectors' length unless scaled", async () => {
    const vectors = [
      [2, 1, 0],
      [0, -2, 0],
      [-1, 0.5, 1.5],
      [0, 3, 0],
    ];
    const rowsAt = (scaleOf) =>
      vectors.map((numbers, i) => {
        const vector = new THREE.Vector3(...numbers);
        const turn = new THREE.Quaternion().setFromUnitVectors(
          new THREE.Vector3(0, 1, 0),
          vector.clone().normalize(),
        );
        const angles = new THREE.Euler().setFromQuaternion(turn).toArray().slice(0, 3);
        return [...ROWS[i].slice(0, 3), ...scaleOf(vector.length()), ...angles.map(THREE.MathUtils.radToDeg)];
      });
    const given = vectors.map((vector, i) => [...ROWS[i].slice(0, 3), ...vector]);
    const canvas = await view(CAMERA + glyphs('shape="arrow"', given, 'position:3 direction:3'));
    const [mesh, buffer] = canvas.querySelectorAll('gl-mesh, gl-buffer');
    const expectScales = async (scaleOf) => {
      const separate = await view(CAMERA + meshes('shape="arrow"', rowsAt(scaleOf)));
      await expectSame(canvas, separate);
      expectSameHitsAndBounds(canvas, separate);
    };
    await expectScales((length) => [length, length, length]);
    mesh.size = '2 .5';
    await expectScales((length) => [2 * length, length / 2, 2 * length]);
    mesh.size = null;
    mesh.insertAdjacentHTML('beforeend', '<gl-buffer per="instance" layout="scale:1">3 3 3 3</gl-buffer>');
    await expectScales(() => [3, 3, 3]);
    mesh.lastElementChild.remove();
    buffer.data = new Float32Array([...given.flat(), 0, 0, 0, 0, 0, 0, 0, 0, 0, NaN, 1, 1]);
    await expectScales((length) => [length, length, length]);
  });

  it('frames them, and keeps a large one whose offset is out of view', async () => {
    const framed = await view(
      `<gl-camera></gl-camera>${glyphs(
        'shape="box"',
        [
          [0, 0, 0, 30],
          [9, 0, 0, 1],
        ],
        'offset:3 scale:1',
      )}`,
    );
    for (const corner of [
      [15, 15, 15],
      [-15, -15, 15],
    ])
      expect(framed.project(corner).visible).to.equal(true);
    const small = '<gl-mesh shape="box" position="0 90"></gl-mesh>'.repeat(8);
    const rows = [[40, 0, 0, 81, 1, 1, 0, 0, 0]];
    await expectSame(
      await view(CAMERA + small + glyphs('shape="box"', rows)),
      await view(CAMERA + small + meshes('shape="box"', rows)),
    );
  });

  it('holds far from the origin', async () => {
    const far = ROWS.map(([x, ...rest]) => [x + 5e6, ...rest]);
    const canvas = await view(
      `<gl-camera position="5000001 3 7" target="5000000 0 0"></gl-camera>${glyphs('shape="cone"', far)}`,
    );
    await expectSame(
      canvas,
      await view(`<gl-camera position="1 3 7" target="0 0 0"></gl-camera>${meshes('shape="cone"')}`),
    );
  });

  it("leaves the fields to the page's own vertex shader, and warns of those that it cannot use", async () => {
    const canvas = await view(
      `<gl-group>${glyphs('shape="box"', [[0, 0, 0, 30]], 'offset:3 scale:1')}</gl-group>`,
    );
    expectClose(canvas.getBounds().size, [30, 30, 30]);
    canvas.firstElementChild.insertAdjacentHTML(
      'beforeend',
      '<gl-shader vertex="attribute vec3 position; attribute float scale; void main() { gl_Position = vec4(position, scale); }"></gl-shader>',
    );
    await canvas.drawn();
    expectClose(canvas.getBounds().size, [1, 1, 1]);
    await view('<gl-mesh mode="points"><gl-buffer layout="position:2 scale:1">0 0 1</gl-buffer></gl-mesh>');
    expect(takeWarnings().join()).to.include('"scale". It needs 1, 2 or 3 numbers, and per="instance"');
  });
});
