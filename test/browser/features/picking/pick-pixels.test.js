import { expect } from 'chai';
import { findOccluder } from '../../../../src/features/label/occlusion.ts';
import { sightOf } from '../../../../src/features/picking/picking.ts';
import { scene, stage } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { pixelAt, shown } from '../../support/pixels.js';
import { CAMERAS, randomParts, sceneMarkup } from '../../support/random-scenes.js';

const SIZE = 96;
const corners = (count, between) => Array.from({ length: 3 * count }, () => between(-0.7, 0.7));

const KINDS = {
  surfaces: ({ between, oneOf }) =>
    oneOf(
      { shape: oneOf('box', 'sphere', 'torus', 'cone', 'plane') },
      { mode: oneOf('triangles', 'triangle-strip', 'triangle-fan'), vertices: corners(6, between) },
    ),
  points: ({ between, oneOf }) => ({
    mode: 'points',
    vertices: corners(12, between),
    'point-size': oneOf(6, 10),
    'point-shape': oneOf('square', 'round'),
  }),
  lines: ({ between, oneOf }) => ({
    mode: oneOf('lines', 'line-strip', 'line-loop'),
    vertices: corners(4, between),
    'line-width': oneOf(4, 7),
  }),
};

const redOf = (hit) => (hit ? 8 * hit.element.id.slice(1) : 0);

describe('pick, against the drawn pixels', () => {
  for (const [kind, geometry] of Object.entries(KINDS)) {
    for (const [name, lens] of Object.entries(CAMERAS)) {
      it(`for ${kind}, with the camera "${name}"`, async () => {
        const parts = randomParts(kind.length + 10 * name.length, geometry);
        const canvas = await scene(
          sceneMarkup(parts, lens),
          `width="${SIZE}" height="${SIZE}" max-pixel-ratio="1"`,
        );
        const picture = shown(canvas);
        const wrong = [];
        let covered = 0;
        // WebGL may or may not draw a point whose middle is off the canvas, so the rim is left out.
        for (let y = 6; y < SIZE - 6; y += 2) {
          for (let x = 6; x < SIZE - 6; x += 2) {
            const [red] = pixelAt(picture, x, y);
            if (red) covered++;
            // The GPU snaps vertices to a fraction of a pixel, and the round end of a line is a polygon.
            const slack = kind === 'lines' ? 0.3 : 0.1;
            const agrees = ([dx, dy]) =>
              redOf(canvas.pick(x + 0.5 + dx * slack, y + 0.5 + dy * slack)) === red;
            if (
              ![
                [0, 0],
                [1, 1],
                [1, -1],
                [-1, 1],
                [-1, -1],
              ].some(agrees)
            )
              wrong.push([x, y, red].join());
          }
        }
        expect(covered).to.be.above(20);
        expect(wrong).to.deep.equal([]);
      });
    }
  }
});

describe('pick', () => {
  const idAt = (canvas, x = 32, y = 32) => canvas.pick(x, y)?.element.id;
  const rounded = (values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);

  it('counts from the content box, and gives the point, normal, uv and triangle', async () => {
    const canvas = await scene(square('position="0 0 2"'), 'style="padding: 9px; border: 3px solid"');
    const { element, point, normal, uv, ...rest } = canvas.pick(40, 36);
    expect(element).to.equal(canvas.firstChild);
    expect([point, normal, uv].map(rounded)).to.deep.equal([
      [0.25, -0.125, 2],
      [0, 0, 1],
      [0.75, 0.375],
    ]);
    expect(rest).to.have.all.keys('index');
    expect(rest.index + canvas.pick(24, 30).index).to.equal(1);
  });

  it('gives null beside a mesh, outside the canvas, for what is no number, and off the page', async () => {
    const canvas = await scene(square('scale="9 .5 1"'));
    for (const [x, y] of [[32, 2], [-1, 32], [65, 32], [NaN, 32], []])
      expect(canvas.pick(x, y)).to.equal(null);
    canvas.remove();
    expect(canvas.pick(32, 32)).to.equal(null);
  });

  it('sees the present state with no frame, which is still drawn afterwards', async () => {
    const canvas = stage(`<gl-canvas width="64" height="64">${square('id="a"')}</gl-canvas>`).firstChild;
    expect(idAt(canvas)).to.equal('a');
    expect(canvas.stats.frames).to.equal(0);
    await canvas.drawn();
    const vertices = Float32Array.of(-1, -1, 1, 1, -1, 1, 0, 1, 1);
    const added = Object.assign(document.createElement('gl-mesh'), { id: 'b', vertices, color: 'red' });
    canvas.append(added);
    expect(idAt(canvas)).to.equal('b');
    vertices[7] = -0.5;
    added.vertices = vertices;
    expect(idAt(canvas)).to.equal('a');
    canvas.firstChild.hidden = true;
    expect(idAt(canvas)).to.equal(undefined);
    await canvas.drawn();
    expect(pixelAt(shown(canvas), 32, 60)).to.deep.equal([255, 0, 0, 255]);
  });

  it('gives the later of meshes at equal depth, and a backdrop last', async () => {
    const canvas = await scene(
      `<gl-camera position="1 2 3"></gl-camera><gl-mesh id="early" shape="screen"></gl-mesh>
      ${square('id="a" scale="1.3"')}${square('id="b" rotation="0 0 30"')}<gl-mesh id="late" shape="screen"></gl-mesh>`,
    );
    for (let i = 0; i < 40; i++) expect(idAt(canvas, 30 + i / 10, 33 - i / 17)).to.equal('b');
    expect(idAt(canvas, 1, 1)).to.equal('late');
  });

  it('meets a mesh that is scaled flat, and interpolates normals', async () => {
    const canvas = await scene(
      `<gl-mesh shape="box" scale=".5 .5 0" position="-.6 0"></gl-mesh><gl-mesh shape="sphere" position=".5 0"></gl-mesh>`,
    );
    expect(rounded(canvas.pick(12, 30).normal)).to.deep.equal([0, 0, 1]);
    const [x, y, z] = canvas.pick(48 + 0.6 * 16, 32).normal;
    expect(Math.hypot(x - 0.6, y, z - 0.8)).to.be.below(0.01);
  });

  it('tells instances apart', async () => {
    const offsets = Array.from(
      { length: 100 },
      (_, i) => `${(i % 10) / 5 - 0.9} ${0.9 - Math.floor(i / 10) / 5}`,
    );
    const canvas = await scene(
      `<gl-mesh vertices="-.1 -.1, .1 -.1, 0 .1"><gl-buffer layout="offset:2" per="instance" data="${offsets}"></gl-buffer></gl-mesh>`,
    );
    for (let i = 0; i < 100; i++) {
      const { instance, point, uv } = canvas.pick(6.4 * ((i % 10) + 0.5), 6.4 * (Math.floor(i / 10) + 0.5));
      expect([instance, rounded(point), uv]).to.deep.equal([i, rounded([...offsets[i].split(' '), 0]), null]);
    }
    expect(canvas.pick(6.4, 2)).to.equal(null);
  });

  it('gives each point its own size, and a thin line one pixel', async () => {
    const canvas = await scene(
      `<gl-mesh mode="points" vertices="-.5 0, .5 0"><gl-buffer layout="a_PointSize:1" data="4 20"></gl-buffer></gl-mesh>
      <gl-mesh mode="line-strip" vertices="-1 .5, 0 .5, 1 .5"></gl-mesh>`,
    );
    const indexAt = ([x, y]) => canvas.pick(x, y)?.index ?? 'none';
    const places = [
      [17, 32],
      [19, 32],
      [57, 41],
      [59, 32],
      [9, 16.4],
      [50, 15.6],
      [50, 16.6],
    ];
    expect(places.map(indexAt)).to.deep.equal([0, 'none', 1, 'none', 0, 1, 'none']);
    expect(rounded(canvas.pick(57, 41).point)).to.deep.equal([0.5, 0, 0]);
  });

  it('finds what hides a point, but not the surface that it lies on', async () => {
    const canvas = await scene(
      `<gl-camera position="0 0 3"></gl-camera><gl-mesh shape="box"></gl-mesh>${square('scale="50" position="0 0 -1"')}`,
    );
    const sight = sightOf(canvas.session);
    const isHidden = (point) => !!findOccluder(sight, point);
    expect(
      [
        [0, 0, 0.5],
        [0, 0, 0.4],
        [0, 0, 2],
        [1, 0, 0],
        [0, 0, 9],
      ].map(isHidden),
    ).to.deep.equal([false, true, false, false, false]);
  });
});
