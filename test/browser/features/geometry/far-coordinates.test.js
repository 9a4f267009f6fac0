// Each scene is written twice, at the origin and 5,000 km from it, and both must look and answer alike.

import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { Gltf } from '../../support/gltf-files.js';
import { frames, scene, until } from '../../support/harness.js';
import { paint, shader } from '../../support/markup.js';
import {
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
} from '../../support/pixels.js';
import { bytesOf } from '../../support/plain-models.js';

const SITE = [431_200.123, 5_412_300.456, 312.789];
const MILLIMETRE = 1e-3;

/** A tetrahedron 20 cm across, which 32-bit floats would flatten at the site. */
const CORNERS = [
  [-0.1, -0.08, 0],
  [0.11, -0.06, 0.01],
  [0.01, 0.1, -0.02],
  [0.02, 0.01, 0.09],
];
const FACES = [
  [0, 1, 3],
  [1, 2, 3],
  [2, 0, 3],
  [0, 2, 1],
];
const TRIANGLES = FACES.flat().map((corner) => CORNERS[corner]);

/** Gives a function that moves a point by `origin`, and can write it as text. */
const placer = (origin) =>
  Object.assign((point = [0, 0, 0]) => point.map((x, axis) => x + origin[axis]), { origin });
const text = (point) => point.join(' ');
const marker = (position, attributes = 'color="red"') =>
  `<gl-mesh shape="sphere" scale=".04" position="${text(position)}" ${attributes}></gl-mesh>`;
const mesh = (at, attributes = '', inside = '') =>
  `<gl-mesh vertices="${TRIANGLES.map(at).map(text)}" ${attributes}>${inside}</gl-mesh>`;
const model = async (name, body, inside = '', attributes = '') =>
  `<gl-model src="${await serveFile(name, body)}" ${attributes}>${inside}</gl-model>`;
const FRAMING = '<gl-camera></gl-camera>';
const aimed = (at, attributes = '') =>
  `<gl-camera position="${text(at([0.1, 0.1, 0.4]))}" target="${text(at())}" ${attributes}></gl-camera>`;

const plyHeader = (format) => `ply\nformat ${format} 1.0\nelement vertex 5
property double x\nproperty double y\nproperty double z
element face 4\nproperty list uchar uchar vertex_indices\nend_header\n`;
/** After a vertex that no face uses, which must not be taken for the place of the rest. */
const plyVertices = (at) => [[9e6, 0, 0], ...CORNERS.map(at)];
const PLY_FACES = FACES.map((face) => [3, ...face.map((corner) => corner + 1)]);
const obj = (at) =>
  [...CORNERS.map((corner) => `v ${text(at(corner))}`), 'o rock']
    .concat(FACES.map((face) => `f ${text(face.map((corner) => corner + 1))}`))
    .join('\n') + '\n';

function gltf(build) {
  const file = new Gltf();
  const material = file.material({ metallicFactor: 0 });
  build(file, (fields) => file.mesh({ POSITION: TRIANGLES.flat(), material, ...fields }));
  return file.glb();
}

const SUBJECTS = {
  'a text PLY': (at) =>
    model('a.ply', `${plyHeader('ascii')}${[...plyVertices(at), ...PLY_FACES].map(text).join('\n')}\n`),
  'a binary PLY': (at) =>
    model(
      'a.ply',
      bytesOf(
        plyHeader('binary_little_endian'),
        Float64Array.from(plyVertices(at).flat()),
        Uint8Array.from(PLY_FACES.flat()),
      ),
    ),
  'an OBJ': (at) => model('a.obj', obj(at)),
  'a part of an OBJ that is turned': (at) =>
    model('a.obj', obj(at), '<gl-part name="rock" rotation="0 0 40"></gl-part>'),
  'a text STL': (at) => {
    const facet = (face) =>
      `facet normal 0 0 0\nouter loop\n${face.map((i) => `vertex ${text(at(CORNERS[i]))}\n`).join('')}endloop\nendfacet\n`;
    return model('a.stl', `solid a\n${FACES.map(facet).join('')}endsolid a\n`);
  },
  'glTF nodes under a turned root': (at) => {
    const [x, y, z] = at();
    const glb = gltf((file, rock) => {
      const children = [0, 0.07].map((step) => file.node({ mesh: rock(), translation: [x + step, -z, y] }));
      file.node({ children, rotation: [-0.7071068, 0, 0, 0.7071068] });
    });
    return model('a.glb', glb);
  },
  'a skinned glTF with a matrix, a clip and a lamp': (at) => {
    const glb = gltf((file, rock) => {
      const joint = file.node({ translation: [0.01, 0, 0] });
      const each = (values) => TRIANGLES.flatMap(() => values);
      const skinned = rock({ JOINTS_0: Uint8Array.from(each([0, 0, 0, 0])), WEIGHTS_0: each([1, 0, 0, 0]) });
      file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point', color: [0, 0, 1] }] } };
      const children = [
        joint,
        file.node({ mesh: skinned, skin: file.skin([joint]) }),
        file.node({ translation: [0.1, 0.1, 0.3], extensions: { KHR_lights_punctual: { light: 0 } } }),
      ];
      file.node({ children, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...at(), 1] });
      file.animation('a', { node: joint, path: 'translation', times: [0, 1], values: [0.02, 0, 0, 0, 0, 0] });
    });
    return model('a.glb', glb, '', 'animation="a"');
  },
  'vertices as text': (at) => mesh(at),
  'faces with colours': (at) => mesh(at, 'face-colors="teal gold blue white"'),
  'wide lines': (at) => mesh(at, 'mode="line-loop" line-width="5"'),
  'a mesh that holds another': (at) => mesh(at, '', marker(at([0.05, 0.05, 0.05]), 'color="blue"')),
  'a CSV': async (at) => {
    const rows = TRIANGLES.map((corner, row) => [row, ...at(corner)]);
    const url = await serveFile('a.csv', `,x,y,z\n${rows.join('\n')}`);
    return `<gl-mesh><gl-buffer layout="_:1 position:3" src="${url}"></gl-buffer></gl-mesh>`;
  },
  'offsets of instances': (at) =>
    `<gl-mesh vertices="${TRIANGLES.map(text)}"><gl-buffer per="instance" layout="offset:3">
      ${[at(), at([0.06, 0.03, -0.1])].map(text)}</gl-buffer></gl-mesh>`,
  'a group that is placed': (at) =>
    `<gl-group position="${text(at())}" rotation="10 20 30">${mesh(placer([0, 0, 0]))}</gl-group>`,
  'groups that turn and scale': (at) => {
    const inside = (point) => {
      const [x, y, z] = at(point);
      return [0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x, z].map((value) => value * 1000);
    };
    const degrees = (Math.atan2(0.8, 0.6) * 180) / Math.PI;
    return `<gl-group rotation="0 0 ${degrees}"><gl-group scale=".001">${mesh(inside)}</gl-group></gl-group>`;
  },
};

/** The two canvases must show the same, and a pick must give the same point, but for the origin. */
async function expectAlike([near, far], origin = SITE, tolerance = MILLIMETRE) {
  const expected = await pictureOf(near);
  expect(countPixels(expected, (red, green, blue) => red + green + blue > 0)).to.be.above(150);
  // A pixel on an edge may fall to either side.
  expectSamePicture(await pictureOf(far), expected, { tolerance: 2, share: 0.997 });
  let hits = 0;
  for (let step = 0; step < 64; step++) {
    const place = [4.3 + 8 * (step % 8), 4.6 + (step & ~7)];
    const [want, got] = [near.pick(...place), far.pick(...place)];
    expect(!!got, `a hit at ${place}`).to.equal(!!want);
    if (want) hits++;
    want?.point.forEach((x, axis) => expect(got.point[axis] - origin[axis]).to.be.closeTo(x, tolerance));
  }
  expect(hits).to.be.above(0);
}

const PLACERS = [placer([0, 0, 0]), placer(SITE)];
const both = (write, placers = PLACERS) =>
  Promise.all(placers.map(async (at) => scene(await write(at), 'paused')));

describe('at survey coordinates', () => {
  for (const [what, write] of Object.entries(SUBJECTS)) {
    it(`${what} and a marker agree`, async () =>
      expectAlike(await both(async (at) => FRAMING + (await write(at)) + marker(at(CORNERS[3])))));
  }

  it('a Float64Array is drawn, and follows changes in place', async () => {
    const canvases = await both((at) => `${aimed(at)}<gl-mesh></gl-mesh>`);
    const arrays = PLACERS.map((at) => Float64Array.from(TRIANGLES.flatMap(at)));
    for (let round = 0; round < 2; round++) {
      canvases.forEach(({ lastChild }, i) => {
        arrays[i][1] -= 0.03;
        lastChild.vertices = arrays[i];
      });
      await expectAlike(canvases);
    }
  });

  it('vertices that a file holds as 32-bit floats lose no more', async () => {
    const origin = SITE.map(Math.round);
    const write = (at) => {
      const POSITION = TRIANGLES.flatMap((corner) => at(corner.map((x) => Math.round(20 * x))));
      return model(
        'a.glb',
        gltf((file, rock) => file.node({ mesh: rock({ POSITION }) })),
      );
    };
    await expectAlike(
      await both(async (at) => FRAMING + (await write(at)), [PLACERS[0], placer(origin)]),
      origin,
    );
  });

  it('a group or a position brings the scene back to the origin', async () => {
    const back = (at) => `position="${text(at().map((x) => -x))}"`;
    for (const write of [(at) => `<gl-group ${back(at)}>${mesh(at)}</gl-group>`, (at) => mesh(at, back(at))])
      await expectAlike(await both((at) => FRAMING + write(at)), [0, 0, 0]);
  });

  it('lights and their shadows are in place', async () => {
    const write = (at) => `${aimed(at)}${mesh(at)}${marker(at([0.03, 0.03, 0.12]))}
      <gl-light type="directional" shadows></gl-light>
      <gl-light type="point" color="blue" intensity=".02" position="${text(at([-0.1, 0, 0.15]))}"></gl-light>
      <gl-group><gl-light type="spot" color="lime" intensity=".1" angle="15" shadows
        position="${text(at([0.1, 0.05, 0.3]))}" target="${text(at())}"></gl-light></gl-group>`;
    await expectAlike(await both(write));
  });

  it('a marker that waits at the origin is put where a pick says', async () => {
    const canvases = await both((at) => `${aimed(at)}<gl-group>${marker([0, 0, -9])}${mesh(at)}</gl-group>`);
    for (const canvas of canvases) canvas.querySelector('gl-mesh').position = canvas.pick(30, 36).point;
    await expectAlike(canvases);
    expect(countPixels(await pictureOf(canvases[1]), (red, green) => red > 2 * green + 40)).to.be.above(10);
  });

  it('edits after the first frame land in place', async () => {
    const canvases = await both(
      (at) => `${FRAMING}<gl-group position="${text(at())}">
        <gl-group position="${text(at().map((x) => -x))}">${mesh(at)}${marker(at(CORNERS[3]))}</gl-group></gl-group>`,
    );
    for (const edit of [
      ([outer]) => (outer.rotation = [20, 30, 40]),
      ([, , , ball], at) => (ball.position = at(CORNERS[0])),
      ([, , rock], at) => (rock.vertices = TRIANGLES.map(([x, y, z]) => at([y, x, z]))),
      ([outer, , , ball]) => outer.before(ball),
      ([outer], at) => (outer.position = at([0.02, 0, 0])),
    ]) {
      canvases.forEach((canvas, i) =>
        edit((canvas.parts ??= canvas.querySelectorAll('gl-group, gl-mesh')), PLACERS[i]),
      );
      await expectAlike(canvases);
    }
  });

  it('the camera goes from one site to another, and home', async () => {
    const sites = [SITE, [-3e6, 20.5, 7e5], [0, 0, 0]];
    const [near, far] = await both((at) => aimed(at) + mesh(at));
    far.insertAdjacentHTML(
      'beforeend',
      sites
        .slice(1)
        .map((site) => mesh(placer(site)))
        .join(''),
    );
    for (const site of sites) {
      Object.assign(far.firstChild, { position: placer(site)([0.1, 0.1, 0.4]), target: site });
      // Fitted to sites so far apart, the depth buffer would be too coarse.
      for (const { firstChild } of [near, far]) Object.assign(firstChild, { near: 0.1, far: 10 });
      await expectAlike([near, far], site);
    }
  });

  it('labels follow the orbit', async () => {
    const canvases = await both(
      (at) => `${aimed(at, 'controls')}<gl-group id="site">${mesh(at)}</gl-group>
        <gl-label position="${text(at(CORNERS[1]))}"></gl-label>
        <gl-label for="site" position="${text(at(CORNERS[2]))}"></gl-label>`,
    );
    for (const canvas of canvases) {
      for (const key of ['ArrowRight', 'ArrowUp', '+'])
        canvas.dispatchEvent(new KeyboardEvent('keydown', { key }));
      await until(async () => {
        const before = canvas.stats.frames;
        await frames(2);
        return canvas.stats.frames === before;
      });
    }
    await expectAlike(canvases);
    const [near, far] = canvases.map((canvas) =>
      [...canvas.querySelectorAll('gl-label')].flatMap((label) =>
        ['x', 'y'].map((axis) => label.getBoundingClientRect()[axis] - canvas.getBoundingClientRect()[axis]),
      ),
    );
    near.forEach((x, i) => expect(far[i]).to.be.closeTo(x, 1));
  });

  it('a track in degrees of longitude and latitude keeps its shape', async () => {
    const place = [11.576_124, 48.137_154, 0];
    const write = (at) => FRAMING + mesh((corner) => at(corner.map((x) => x * 1e-4)));
    await expectAlike(await both(write, [PLACERS[0], placer(place)]), place, 1e-9);
  });

  it("a fragment shader still gets heights, and a vertex shader the page's own numbers", async () => {
    const at = PLACERS[1];
    const isHigh = paint('vec4(0, abs(vPosition.z - 312.8) < .2, 0, 1)', 'varying vec3 vPosition;');
    expectColor(await colorAt(await scene(aimed(at) + mesh(at, '', isHigh))), GREEN);
    const vertex = 'attribute vec2 position; void main() { gl_Position = vec4(position - 1e6, 0, 1); }';
    const corners = 'vertices="999999 999999, 1000003 999999, 999999 1000003"';
    const own = `<gl-mesh ${corners} color="lime">${shader({ vertex })}</gl-mesh>`;
    expectColor(await colorAt(await scene(aimed(at) + own)), GREEN);
  });
});

it('a scene near the origin keeps its supplied matrices beside something far away', async () => {
  const isAsWritten = paint(
    'vec4(0, modelMatrix[3].xyz == vec3(1, 2, 3) && cameraPosition == vec3(1, 2, 5), 0, 1)',
    'uniform mat4 modelMatrix; uniform vec3 cameraPosition;',
  );
  const canvas = await scene(`<gl-camera position="1 2 5" target="1 2 3"></gl-camera>${marker([0, 9e4, 0])}
    <gl-mesh shape="plane" position="1 2 3">${isAsWritten}</gl-mesh>`);
  expectColor(await colorAt(canvas), GREEN);
});
