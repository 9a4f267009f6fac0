import { expect } from 'chai';
import { vec3 } from 'gl-matrix';
import * as THREE from 'three';
import { GlMesh } from '../../../../src/entries/index.ts';
import { attribute, Change, number, use } from '../../../../src/entries/extend.ts';
import { scene, takeError, takeWarnings } from '../../support/harness.js';
import { countPixels, expectSamePicture, imageUrl, pictureOf, pixelAtClip } from '../../support/pixels.js';
import { geometryOf, measure, verticesOf } from '../../support/solids.js';

const { PI } = Math;

async function meshes(...attributes) {
  const canvas = await scene(attributes.map((text) => `<gl-mesh ${text}></gl-mesh>`).join(''));
  return [...canvas.children];
}

const roundedVolume = (x, y, z, r) => {
  const [a, b, c] = [x, y, z].map((side) => side - 2 * r);
  return a * b * c + 2 * r * (a * b + b * c + a * c) + PI * r * r * (a + b + c) + (4 / 3) * PI * r ** 3;
};

const knot = Array.from({ length: 19 }, (_, i) => {
  const t = (i / 18) * 2 * PI;
  return [Math.sin(t) + 2 * Math.sin(2 * t), Math.cos(t) - 2 * Math.cos(2 * t), -Math.sin(3 * t)];
});
const curveThrough = (points, isLoop) =>
  Object.assign(
    new THREE.CatmullRomCurve3(
      points.map((point) => new THREE.Vector3(...point)),
      isLoop,
    ),
    {
      arcLengthDivisions: 4000,
    },
  );

describe('shapes with parameters', () => {
  // This is first, since the chunk is fetched only once.
  it('leave plain shapes synchronous, and have drawn() wait for their code', async () => {
    const canvas = await scene('');
    const fetched = () =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('/shaping.'));
    canvas.innerHTML = '<gl-mesh shape="torus"></gl-mesh>';
    expect(canvas.getBounds().size[0]).to.be.closeTo(1, 1e-6);
    await canvas.drawn();
    expect(fetched()).to.equal(false);
    canvas.innerHTML = '<gl-mesh shape="capsule" shading="unlit"></gl-mesh>';
    const covered = countPixels(await pictureOf(canvas), (red) => red);
    expect(covered).to.be.closeTo((0.25 + PI / 16) * 32 * 32, 8);
  });

  it('are closed, with the right volume and normals', async () => {
    const solids = [
      ['shape="box" radius=".2"', roundedVolume(1, 1, 1, 0.2)],
      ['shape="box" radius="9" segments="3"', PI / 6],
      ['shape="box" radius=".25" scale="4 2 -1"', roundedVolume(4, 2, 1, 0.25) / 8],
      ['shape="sphere" arc="270"', PI / 8],
      ['shape="sphere" arc="40deg"', PI / 54],
      ['shape="cylinder" arc="90"', PI / 16],
      ['shape="cylinder" radius=".5"', PI / 6],
      ['shape="cone" arc="180"', PI / 24],
      ['shape="torus" tube=".2"', 2 * PI * PI * 0.4 * 0.01],
      ['shape="torus" tube=".2" arc="180"', PI * PI * 0.4 * 0.01],
      ['shape="capsule"', PI / 32 + PI / 48],
      ['shape="capsule" tube=".2" arc="180"', (PI * 0.008 + (4 / 3) * PI * 0.001) / 2],
      ['shape="arrow"', PI * 0.0025 * 0.7 + (PI * 0.0225 * 0.3) / 3],
      ['shape="arrow" path="1 1 1, 1 1 -1" tube=".2"', PI * 0.01 * 1.4 + (PI * 0.09 * 0.6) / 3],
      ['shape="tube" path="0 0, 3 4" tube=".2"', PI * 0.01 * 5],
      [`shape="tube" path="${knot.join(';')}"`, PI * 0.0025 * curveThrough(knot.slice(1), true).getLength()],
      ['shape="lathe" path="0 0, 1 0, 1 2, 0 2"', 2 * PI],
      ['shape="lathe" path="0 2, -1 2, -1 0, 0 0" arc="180"', PI],
      ['shape="lathe" path="1 0, 2 0, 2 1, 1 1, 1 0" arc="120"', PI],
    ];
    for (const [i, mesh] of (await meshes(...solids.map(([text]) => text))).entries()) {
      const [text, exact] = solids[i];
      const { volume, openEdges, worstNormal } = measure(mesh);
      expect([openEdges, geometryOf(mesh).isClosed], text).to.deep.equal([0, true]);
      // A polygon of 24 sides has 1.1% less area than its circle.
      expect(volume / exact, text).to.be.within(0.984, 1.0001);
      // Across a tube a normal is half of a 15° step from its triangle's, and along it up to a whole step of 7.5°.
      if (!text.includes('scale')) expect(worstNormal, text).to.be.below(Math.hypot(7.5, 7.5));
      for (const { uv } of verticesOf(mesh))
        if (!uv.every((at) => at >= 0 && at < 1.00001)) expect.fail(text);
    }
  });

  it('have the right area where they are flat or open', async () => {
    const sheets = [
      ['shape="plane" radius=".25"', 1 - (4 - PI) / 16],
      ['shape="ring"', PI * (0.25 - 0.0625)],
      ['shape="ring" tube=".1" arc="90"', (PI * 0.09) / 4],
      ['shape="circle" arc="300"', ((PI / 4) * 5) / 6],
      ['shape="lathe" path="1 0, 1 1"', 2 * PI],
    ];
    for (const [i, mesh] of (await meshes(...sheets.map(([text]) => text))).entries()) {
      const { area, worstNormal } = measure(mesh);
      expect(area / sheets[i][1], sheets[i][0]).to.be.within(0.997, 1);
      expect(worstNormal).to.be.below(4);
      expect(geometryOf(mesh).isClosed).to.equal(false);
    }
  });

  it("have three.js's vertices, normals and uvs", async () => {
    const pairs = [
      ['shape="torus" tube=".2"', new THREE.TorusGeometry(0.4, 0.1, 24, 48), true],
      ['shape="ring" arc="270"', new THREE.RingGeometry(0.25, 0.5, 36, 1, 0, 1.5 * PI), true],
      ['shape="torus" arc="90"', new THREE.TorusGeometry(0.35, 0.15, 24, 12, PI / 2)],
      ['shape="capsule"', new THREE.CapsuleGeometry(0.25, 0.5, 12, 48)],
      ['shape="cylinder" arc="270"', new THREE.CylinderGeometry(0.5, 0.5, 1, 36, 1, false, PI / 2, 1.5 * PI)],
    ];
    for (const [i, mesh] of (await meshes(...pairs.map(([text]) => text))).entries()) {
      const [text, { attributes }, hasSameUvs] = pairs[i];
      const ours = verticesOf(mesh);
      for (let vertex = 0; vertex < attributes.position.count; vertex++) {
        const matches = (own) =>
          ['position', 'normal', ...(hasSameUvs ? ['uv'] : [])].every((name) =>
            own[name].every(
              (value, axis) => Math.abs(value - attributes[name].getComponent(vertex, axis)) < 1e-5,
            ),
          );
        if (!ours.some(matches)) expect.fail(`${text}: vertex ${vertex}`);
      }
    }
  });

  it('take a tube along the spline that three.js makes, with no twist', async () => {
    const [mesh] = await meshes(`shape="tube" tube=".4" path="${knot.join(' ')}"`);
    const curve = curveThrough(knot.slice(1), true)
      .getPoints(3000)
      .map((point) => point.toArray());
    const vertices = verticesOf(mesh);
    const seam = vertices.filter((_, i) => i % 25 === 0);
    for (const { position, normal } of seam) {
      const middle = vec3.scaleAndAdd([], position, normal, -0.2);
      expect(Math.min(...curve.map((point) => vec3.distance(point, middle)))).to.be.below(0.008);
    }
    const turns = seam.slice(1).map(({ normal }, i) => (vec3.angle(normal, seam[i].normal) * 180) / PI);
    expect(Math.max(...turns)).to.be.below(9);
  });

  it('keep corners round as scale changes, as a 2D canvas draws them', async () => {
    const canvas = await scene('<gl-mesh shape="box" radius=".3" shading="unlit"></gl-mesh>');
    const [mesh] = canvas.children;
    for (const [shape, width, height] of [
      ['box', 1.75, 1],
      ['box', 0.5, 1.5],
      ['plane', 1.75, 1],
      ['cylinder', 1, 1.75],
    ]) {
      Object.assign(mesh, { shape, scale: [width, height, shape === 'plane' ? 0.1 : 1] });
      const context = new OffscreenCanvas(64, 64).getContext('2d');
      context.lineWidth = 0.2;
      context.roundRect(
        32 - 16 * width,
        32 - 16 * height,
        32 * width,
        32 * height,
        9.6 * Math.min(width, height),
      );
      const picture = await pictureOf(canvas);
      for (let i = 0; i < 64 * 64; i++) {
        const [x, y] = [(i % 64) + 0.5, (i >> 6) + 0.5];
        const isWrong = !!picture.data[4 * i] !== context.isPointInPath(x, y);
        if (isWrong && !context.isPointInStroke(x, y)) expect.fail(`${shape} at ${x} ${y}`);
      }
    }
  });

  it('shade and texture a whole turn as the plain shape does', async () => {
    const texture = `<gl-texture src="${imageUrl([
      ['red', 'lime', 'blue'],
      ['white', 'cyan', 'gray'],
    ])}"></gl-texture>`;
    const canvas = await scene(`<gl-mesh scale="1.3">${texture}</gl-mesh>`);
    const [mesh] = canvas.children;
    for (const [shape, tilt] of [
      ['sphere', 30],
      ['cylinder', 30],
      ['cone', -50],
      ['torus', 30],
      ['circle', 0],
    ]) {
      Object.assign(mesh, { shape, arc: null, rotation: [tilt, 50, 0] });
      const plain = await pictureOf(canvas);
      mesh.arc = 359.9999;
      expectSamePicture(await pictureOf(canvas), plain, { tolerance: 3, share: 0.998 });
    }
  });

  it('share geometry, and can be picked', async () => {
    const [a, b, c, d, ring] = await meshes(
      'id="rounded" shape="box" radius=".1" scale=".2 .1 .1" position="0 .9"',
      'shape="box" radius=".1" scale=".1 .05 .05" position=".5 .9"',
      'geometry="#rounded" scale=".2 .1 .1" position="-.5 .9"',
      'geometry="#rounded" scale=".1" position="-.8 .9"',
      'shape="ring" arc="180"',
    );
    expect([b, c, d].map((mesh) => geometryOf(mesh) === geometryOf(a))).to.deep.equal([true, true, false]);
    const canvas = ring.parentElement;
    const picked = [20, 30, 44].map((y) => canvas.pick(32, y)?.element ?? null);
    expect(picked).to.deep.equal([ring, null, null]);
  });

  it('draw as wireframes', async () => {
    const [mesh] = await meshes('shape="extrude" d="M0 0h9v9H0z" mode="lines" scale=".97"');
    expect(countPixels(await pictureOf(mesh.parentElement), (red) => red)).to.be.closeTo(4 * 31, 4);
  });

  it('follow a path that is changed in place', async () => {
    const [mesh] = await meshes('shape="capsule"');
    const path = new Float32Array([0, 0, 0, 1, 0, 0]);
    Object.assign(mesh, { shape: 'tube', path });
    expect(mesh.getBounds().max[0]).to.equal(1);
    path[3] = 2;
    mesh.path = path;
    expect(mesh.getBounds().max[0]).to.equal(2);
  });

  it('animate, and leave no buffers behind', async () => {
    const canvas = await scene(
      `<gl-mesh shape="ring" shading="unlit" scale="2"><gl-animate attribute="arc" from="0" to="360" duration="20s"></gl-animate></gl-mesh>`,
      'paused',
    );
    const held = new Set();
    const { createBuffer, deleteBuffer } = WebGL2RenderingContext.prototype;
    Object.assign(WebGL2RenderingContext.prototype, {
      createBuffer() {
        const buffer = createBuffer.call(this);
        held.add(buffer);
        return buffer;
      },
      deleteBuffer(buffer) {
        held.delete(buffer);
        deleteBuffer.call(this, buffer);
      },
    });
    try {
      for (let time = 1; time < 20; time++) {
        canvas.time = time;
        const picture = await pictureOf(canvas);
        const angles = [-0.06, 0.06].map((off) => (time / 20) * 2 * PI + off);
        const reds = angles.map(
          (angle) => pixelAtClip(picture, 0.8 * Math.cos(angle), 0.8 * Math.sin(angle))[0],
        );
        expect(reds).to.deep.equal([255, 0]);
      }
    } finally {
      Object.assign(WebGL2RenderingContext.prototype, { createBuffer, deleteBuffer });
    }
    expect(held.size).to.be.within(1, 8);
  });

  it('take values at the ends of their ranges, and paths that turn straight back', async () => {
    const all = await meshes(
      ...['torus', 'capsule', 'ring', 'arrow'].flatMap((shape) =>
        [0, 99].map((tube) => `shape="${shape}" tube="${tube}"`),
      ),
      'shape="sphere" arc="0"',
      'shape="box" radius=".1" scale="0"',
      'shape="box" radius=".1" scale="1 0 2" segments="1"',
      'shape="cylinder" radius=".1" segments="1" arc="10"',
      'shape="tube" path="0 0 0, 0 0 0, 0 0 1, 0 0 0"',
      'shape="arrow" path="0 0 0, 1 0 0, 1 1 0, 0 0 0"',
      'shape="lathe" path="0 0, 0 1"',
    );
    for (const mesh of all)
      expect(verticesOf(mesh).flatMap(Object.values).flat().every(Number.isFinite), mesh.outerHTML).to.equal(
        true,
      );
  });

  it('name each mistake, and keep the last good shape', async () => {
    const [mesh] = await meshes('shape="tube" path="0 0 0, 1 0 0"');
    const good = geometryOf(mesh);
    const mistakes = [
      [{ path: '1 2 3' }, 'invalid-value', 'two or more points'],
      [{ path: '1 2 3 4 5' }, 'buffer-length', 'path has 5 numbers'],
      [{ path: new Float32Array([0, 0, 0, NaN, 1, 1]) }, 'invalid-value', 'NaN'],
      [{ path: new Float32Array(600_000) }, 'limit-exceeded', '50000'],
      [{ path: knot.concat(...Array(99).fill(knot)), segments: 1024 }, 'limit-exceeded', 'vertices'],
      [{ shape: 'lathe', path: '-1 0, 1 1' }, 'invalid-value', 'one side'],
      [
        { shape: 'extrude', path: null, segments: null, d: 'M0 0 L1 oops' },
        'invalid-value',
        'not SVG path data',
      ],
      [{ d: 'M0 0 L1 1' }, 'invalid-value', 'no area'],
    ];
    for (const [values, code, fragment] of mistakes) {
      Object.assign(mesh, values);
      await mesh.parentElement.drawn();
      takeError(code, fragment);
      expect(geometryOf(mesh)).to.equal(good);
    }
    mesh.parentElement.debug = true;
    Object.assign(mesh, { shape: 'sphere', d: null, radius: 2 });
    await mesh.parentElement.drawn();
    expect(takeWarnings().join()).to.match(/radius does nothing on shape="sphere".*use scale/);
    Object.assign(mesh, { shape: 'tube', radius: null });
    await mesh.parentElement.drawn();
    expect(takeWarnings().join()).to.include('draws nothing until it has path');
    expect(mesh.getBounds()).to.equal(null);
  });

  it("give way to an add-on's shape, and to a subclass's attribute, of the same name", async () => {
    const seen = [];
    const build = (options) => (seen.push(options), { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
    use({ shapes: { arrow: build } });
    customElements.define(
      'own-radius',
      class extends GlMesh {
        static attributes = { radius: attribute(number(0), Change.Shape, '3') };
      },
    );
    const canvas = await scene(
      '<gl-mesh shape="arrow" depth="2"></gl-mesh><own-radius shape="arrow"></own-radius><own-radius shape="box"></own-radius>',
    );
    expect(seen.map(({ depth, radius }) => [depth, radius])).to.deep.equal([
      [2, undefined],
      [undefined, 3],
    ]);
    expect(geometryOf(canvas.lastChild).vertexCount).to.equal(24);
  });
});
