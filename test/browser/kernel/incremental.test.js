import { expect } from 'chai';
import { liveObjects, recordCalls } from '../support/gl-spy.js';
import { frames, scene, takeError } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  imageUrl,
  pictureOf,
  RED,
} from '../support/pixels.js';

const LINKS = /^(linkProgram|compileShader)$/;
const BUFFER_UPLOADS = /^buffer(Sub)?Data$/;
const DRAWS = /^draw(Arrays|Elements)/;

const after = (canvas, change) =>
  recordCalls(async () => {
    change();
    await canvas.drawn();
  });

const boxes = (count, attributes = () => '') =>
  Array.from(
    { length: count },
    (
      _,
      i,
    ) => `<gl-mesh shape="box" scale=".01" position="${(i % 100) / 50 - 1} ${Math.floor(i / 100) / 50 - 1} 0"
      color="hsl(${i} 80% 50%)" ${attributes(i)}></gl-mesh>`,
  ).join('');

describe('a change rebuilds only what it touches', () => {
  const triangle = '<gl-mesh vertices="0 1, -1 -1, 1 -1" colors="white white white" color="red"></gl-mesh>';

  for (const [name, value, expected] of [
    ['color', 'lime', GREEN],
    ['opacity', '.5', [128, 0, 0]],
    ['position', '.9 0 0', BLACK],
    ['rotation', '0 0 180', RED],
    ['scale', '0', BLACK],
  ]) {
    it(`${name} links no program and uploads no buffer`, async () => {
      const canvas = await scene(triangle);
      const { count } = await after(canvas, () => canvas.firstChild.setAttribute(name, value));
      expect([count(LINKS), count(BUFFER_UPLOADS), count(DRAWS)]).to.deep.equal([0, 0, 1]);
      expectColor(await colorAt(canvas), expected);
    });
  }

  it('new vertices upload one buffer and link no program', async () => {
    const canvas = await scene(triangle);
    const { count } = await after(canvas, () => (canvas.firstChild.vertices = '.5 1, .5 -1, 1 -1'));
    expect([count(LINKS), count(BUFFER_UPLOADS)]).to.deep.equal([0, 1]);
    expectColor(await colorAt(canvas), BLACK);
  });

  it('new shader source links one program and uploads no buffer', async () => {
    const canvas = await scene(square('', paint('vec4(1, 0, 0, 1)')));
    const script = canvas.querySelector('script');
    const { count } = await after(
      canvas,
      () => (script.textContent = script.textContent.replace('1, 0, 0', '0, 0, 1')),
    );
    expect([count(/^linkProgram$/), count(BUFFER_UPLOADS)]).to.deep.equal([1, 0]);
    expectColor(await colorAt(canvas), BLUE);
  });

  it('a uniform costs one uniform call', async () => {
    const canvas = await scene(
      paint('vec4(tint, 1)', 'uniform vec3 tint;', '<gl-uniform name="tint" value="red"></gl-uniform>'),
    );
    const { count } = await after(canvas, () => (canvas.querySelector('gl-uniform').value = 'blue'));
    expect([count(LINKS), count(BUFFER_UPLOADS), count(/^uniform/)]).to.deep.equal([0, 0, 1]);
    expectColor(await colorAt(canvas), BLUE);
  });

  it('of two spellings of one name in uniforms, the later wins from the first assignment on', async () => {
    const canvas = await scene(
      square('', paint('vec4(lamp.tint, 1)', 'struct Lamp { vec3 tint; }; uniform Lamp lamp;')) +
        '<gl-uniform name="lamp.tint" value="white"></gl-uniform>',
    );
    for (const [tint, expected] of Object.entries({ lime: GREEN, blue: BLUE })) {
      canvas.firstChild.uniforms = { lamp: { tint: 'red' }, 'lamp.tint': tint };
      expectColor(await colorAt(canvas), expected);
    }
  });

  it('invalidate() uploads only the vertices that it names', async () => {
    const canvas = await scene('<gl-mesh color="red"><gl-buffer layout="position:2"></gl-buffer></gl-mesh>');
    const buffer = canvas.querySelector('gl-buffer');
    const data = (buffer.data = new Float32Array(600));
    expectColor(await colorAt(canvas), BLACK);
    data.set([0, 1, -1, -1, 1, -1], 60);
    const { named } = await after(canvas, () => buffer.invalidate(30, 3));
    expect(named(BUFFER_UPLOADS).map(({ args }) => [args[1], args[4]])).to.deep.equal([[240, 6]]);
    expectColor(await colorAt(canvas), RED);
  });

  it('one move among many uploads one row of records, and the camera or a group no more', async () => {
    const canvas = await scene(`<gl-camera position="0 0 3"></gl-camera><gl-group>${boxes(2000)}</gl-group>`);
    const rowsUploaded = async (change) =>
      (await after(canvas, change)).named(/^tex(Sub)?Image2D$/).reduce((sum, { args }) => sum + args[5], 0);
    expect(await rowsUploaded(() => (canvas.querySelector('gl-mesh').position = [0, 0, 1]))).to.equal(1);
    expect(await rowsUploaded(() => (canvas.querySelector('gl-group').rotation = [0, 20, 0]))).to.equal(1);
    expect(await rowsUploaded(() => (canvas.querySelector('gl-camera').position = [1, 0, 3]))).to.equal(0);
  });

  it('a steady frame asks the context nothing', async () => {
    const canvas = await scene(`<gl-camera></gl-camera>${boxes(10)}`);
    const { count } = await after(canvas, () => (canvas.lastChild.position = [0, 0, 1]));
    expect([count(/^(get|create|check)/), count(DRAWS)]).to.deep.equal([0, 1]);
  });
});

describe('a mesh whose vertices change looks as it does on a fresh canvas', () => {
  const STEPS = [
    [0, 0.6, 0, -0.6, -0.6, 0, 0.2, -0.6, 0],
    [0.3, 0.2, 0.3, -0.2, -0.7, 0, 0.7, -0.3, -0.2],
    [0, 0, 0, 0.6, 0, 0, 0, 0.6, 0.3, 0, 0, 0, -0.6, 0, 0.2, 0, -0.6, 0],
    [-0.5, 0.7, 0, -0.7, 0, 0.3, 0, 0.1, 0],
  ];
  const ownTint = (i) =>
    `<gl-mesh shape="plane" scale=".05" position="${i / 40 - 0.9} .9"><gl-uniform name="tint" value="red"></gl-uniform></gl-mesh>`;

  for (const [what, around, attributes, inside = ''] of [
    ['with normals that we make', '', 'shading="smooth"'],
    [
      'with its shadow',
      '<gl-light position="1 1 3" intensity="3" shadows></gl-light><gl-mesh shape="plane" scale="2" position="0 0 -.5"></gl-mesh>',
      'shading="flat" color="red"',
    ],
    [
      'among many with their own uniforms',
      paint('vec4(tint, 1)', 'uniform vec3 tint;') +
        Array.from({ length: 70 }, (_, i) => ownTint(i)).join(''),
      '',
      '<gl-uniform name="tint" value="lime"></gl-uniform>',
    ],
  ]) {
    it(what, async () => {
      const withVertices = (vertices) =>
        scene(`${around}<gl-mesh ${attributes} vertices="${vertices.join(' ')}">${inside}</gl-mesh>`);
      const canvas = await withVertices(STEPS.at(-1));
      let array = [];
      for (const vertices of STEPS) {
        if (array.length !== vertices.length) array = new Float32Array(vertices.length);
        array.set(vertices);
        const { count } = await after(canvas, () => (canvas.lastChild.vertices = array));
        expect(count(LINKS)).to.equal(0);
        expectSamePicture(await pictureOf(canvas), await pictureOf(await withVertices(vertices)));
      }
    });
  }
});

describe('drawing on demand', () => {
  it('a still canvas requests no frames', async () => {
    const canvas = await scene(`<gl-camera></gl-camera>${boxes(3)}`);
    await frames(3);
    const request = window.requestAnimationFrame;
    let requests = 0;
    window.requestAnimationFrame = (callback) => (requests++, request(callback));
    try {
      await new Promise((resolve) => setTimeout(resolve, 200));
      expect(requests).to.equal(0);
      canvas.lastChild.color = 'red';
      canvas.lastChild.position = '0 0 0';
      await new Promise((resolve) => canvas.addEventListener('gl-frame', resolve));
      await new Promise((resolve) => setTimeout(resolve, 100));
      expect(requests).to.equal(1);
    } finally {
      window.requestAnimationFrame = request;
    }
  });
});

describe('batching', () => {
  const drawsOf = async (contents) => {
    const canvas = await scene(contents);
    return (await after(canvas, () => (canvas.background = '#111'))).count(DRAWS);
  };

  it('draws 10,000 boxes of differing colours in one call', async () => {
    expect(await drawsOf(`<gl-camera></gl-camera>${boxes(10_000)}`)).to.equal(1);
  });

  it('batches across groups, and shapes that alternate', async () => {
    const pair = (i) =>
      `<gl-group position="${i} 0 0"><gl-mesh shape="box"></gl-mesh><gl-mesh shape="sphere"></gl-mesh></gl-group>`;
    expect(
      await drawsOf(`<gl-camera></gl-camera>${Array.from({ length: 50 }, (_, i) => pair(i)).join('')}`),
    ).to.equal(2);
  });

  it('batches equal vertex text, equal textures and equal shaders', async () => {
    const texture = `<gl-texture src="${imageUrl([['red']])}"></gl-texture>`;
    expect(await drawsOf('<gl-mesh vertices="0 1, -1 -1, 1 -1"></gl-mesh>'.repeat(20))).to.equal(1);
    expect(await drawsOf(square('', texture).repeat(20))).to.equal(1);
    expect(await drawsOf(square('', paint('u_color', 'uniform vec4 u_color;')).repeat(20))).to.equal(1);
  });

  it('batches sorted transparent meshes', async () => {
    expect(await drawsOf(`<gl-camera></gl-camera>${boxes(300, () => 'opacity=".5"')}`)).to.equal(1);
  });
});

describe('freeing', () => {
  it('frees the buffers, programs and textures of a removed mesh, and keeps shared ones', async () => {
    const canvas = await scene(square());
    const baseline = liveObjects();
    const texture = `<gl-texture src="${imageUrl([['red']])}"></gl-texture>`;
    canvas.insertAdjacentHTML(
      'beforeend',
      `<gl-group>${square()}<gl-mesh shape="torus">${texture}</gl-mesh></gl-group>`,
    );
    await canvas.drawn();
    expect(liveObjects().WebGLProgram).to.equal(baseline.WebGLProgram + 1);
    canvas.lastChild.remove();
    await canvas.drawn();
    expect(liveObjects()).to.deep.equal(baseline);
  });
});

describe('many meshes with their own uniforms', () => {
  const SHADER = `<gl-shader vertex="uniform float lift; uniform vec2 aside; attribute vec4 position; uniform mat4 mvp;
    void main() { gl_Position = mvp * (position + vec4(aside.x, lift, 0, 0)); }"
    fragment="uniform vec3 tint; uniform float lift; void main() { gl_FragColor = vec4(lift == .25 ? tint.bgr : tint, 1); }"
    ><gl-uniform name="aside" value=".1 0"></gl-uniform></gl-shader>`;
  const tile = (
    i,
  ) => `<gl-mesh shape="plane" scale=".1" position="${(i % 8) / 4 - 0.9} ${(i >> 3) / 4 - 0.9}">
    <gl-uniform name="tint" value="hsl(${40 * i} 80% 50%)"></gl-uniform><gl-uniform name="lift" value="${(i % 3) / 4}"></gl-uniform></gl-mesh>`;
  const tiles = (count) => Array.from({ length: count }, (_, i) => tile(i)).join('');
  const UNSEEN = tile(200).repeat(40);

  it('take as many calls as on a fresh page, however their number came about', async () => {
    const canvas = await scene(SHADER + tiles(63));
    for (const count of [100, 63, 64]) {
      const meshes = [...canvas.querySelectorAll('gl-mesh')];
      for (const mesh of meshes.slice(count)) mesh.remove();
      for (let i = meshes.length; i < count; i++) canvas.insertAdjacentHTML('beforeend', tile(i));
      const fresh = await scene(SHADER + tiles(count));
      expectSamePicture(await pictureOf(canvas), await pictureOf(fresh));
      expect([canvas.stats.drawCalls, fresh.stats.drawCalls]).to.deep.equal(
        Array(2).fill(count < 64 ? count : 1),
      );
    }
  });

  it('draw in one call what a few draw in one each, through changes and mistakes', async () => {
    const [few, many] = [await scene(SHADER + tiles(40)), await scene(SHADER + tiles(40) + UNSEEN)];
    expect([few.stats.drawCalls, many.stats.drawCalls]).to.deep.equal([40, 1]);
    for (const change of [
      () => undefined,
      (meshes) => (meshes[3].firstElementChild.value = 'white'),
      (meshes) => (meshes[4].uniforms = { lift: -1, aside: [1, 0] }),
      (meshes) => meshes[5].remove(),
      (meshes) => meshes[6].before(meshes[9]),
      (meshes) => meshes[7].append(meshes[8]),
      (meshes) => (meshes[2].position = '0 .8'),
    ]) {
      for (const canvas of [few, many]) change(canvas.querySelectorAll('gl-mesh'));
      expectSamePicture(await pictureOf(few), await pictureOf(many));
    }
    const uniform = many.children[11].firstElementChild;
    uniform.value = '1 0';
    expectSamePicture(await pictureOf(few), await pictureOf(many));
    expect(takeError('uniform-mismatch', 'vec3 tint').element).to.equal(uniform);
  });
});
