// A large model is checked, measured and uploaded in steps. Its vertices here are mostly unused, so it is quick to draw.

import { expect } from 'chai';
import { Asset } from '../../../../src/features/model/asset.ts';
import { contextOf } from '../../support/canvases.js';
import { liveObjects, loseContext, recordCalls } from '../../support/gl-spy.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { expectClose, expectRefusal, fileOf, readGltf } from '../../support/gltf-reading.js';
import { scene, until } from '../../support/harness.js';
import { encode, swatches } from '../../support/media-files.js';
import { BLUE, colorAt, expectColor, GREEN, RED, YELLOW } from '../../support/pixels.js';

const COUNT = 200_000;
const STEP = 2 ** 14;
const MOST_BYTES_AT_ONCE = 2 ** 21;
const CAMERA = '<gl-camera position="0 0 2" fov="53.13"></gl-camera>';

/** Numbers for `COUNT` vertices, of which the last few are given. */
function endingIn(numbers, filler) {
  const all = new Float32Array((numbers.length / 4) * COUNT).fill(filler);
  all.set(numbers, all.length - numbers.length);
  return all;
}

const largeSquare = () => ({
  POSITION: endingIn(SQUARE.POSITION, 9),
  TEXCOORD_0: endingIn(SQUARE.TEXCOORD_0, 0),
  indices: Uint32Array.from(SQUARE.indices, (index) => index + COUNT - 4),
});

const redSquare = () => fileOf((file) => ({ ...largeSquare(), material: file.unlit([1, 0, 0, 1]) })).glb();

/** Gives the canvas, and the GL calls that were made while it loaded and drew a file. */
async function load(source) {
  const canvas = await scene(`<gl-model></gl-model>${CAMERA}`);
  return { canvas, ...(await recordCalls(() => ((canvas.firstChild.source = source), canvas.drawn()))) };
}

/** Calls `interrupt` when the first part of a buffer has been uploaded. */
function duringUpload(canvas, interrupt) {
  const gl = contextOf(canvas);
  gl.bufferSubData = (...args) => {
    delete gl.bufferSubData;
    gl.bufferSubData(...args);
    interrupt();
  };
}

function countingPauses() {
  const reading = { count: 0, pause: async () => void reading.count++ };
  return reading;
}

describe('a large model', () => {
  it('uploads its vertices in steps, and only once', async () => {
    const { canvas, named } = await load(redSquare());
    const whole = named(/^bufferData/).map(({ args }) => args[1].byteLength ?? 0);
    const parts = named(/^bufferSubData/).map(({ args }) => args[2].BYTES_PER_ELEMENT * args[4]);
    expect(Math.max(...whole, ...parts)).to.be.at.most(MOST_BYTES_AT_ONCE);
    expect(parts.reduce((sum, bytes) => sum + bytes)).to.equal(12 * COUNT + 4 * 6);
    expectColor(await colorAt(canvas), RED);
    expect(canvas.getBounds()).to.deep.include({ min: [-1, -1, 0], max: [1, 1, 0] });
  });

  it('uploads a texture in steps, each to its own rows', async () => {
    const rows = [
      ['red', 'lime'],
      ['blue', 'yellow'],
    ];
    const image = await (await encode(swatches(rows, 512), 'image/png')).arrayBuffer();
    const map = (file) => file.unlit([1, 1, 1, 1], { index: file.texture(image) });
    const { canvas, named } = await load(fileOf((file) => ({ ...largeSquare(), material: map(file) })).glb());
    const uploads = named(/^tex(Sub)?Image2D/).filter(({ args }) => args.at(-1) instanceof ImageBitmap);
    expect(uploads.map(({ args }) => 4 * args[4] * args[5])).to.deep.equal(Array(2).fill(MOST_BYTES_AT_ONCE));
    for (const [i, color] of [RED, GREEN, BLUE, YELLOW].entries())
      expectColor(await colorAt(canvas, (i % 2) - 0.5, 0.5 - (i >> 1)), color);
  });

  it('is skinned and morphed as a small one is', async () => {
    const file = new Gltf();
    const primitive = {
      ...largeSquare(),
      POSITION: endingIn(
        SQUARE.POSITION.map((value) => value / 4),
        0,
      ),
      JOINTS_0: Uint8Array.from(endingIn(Array(16).fill(1), 0)),
      WEIGHTS_0: new Float32Array(4 * COUNT).fill(0.25),
      targets: [{ POSITION: endingIn(Array(4).fill([0, 0.5, 0]).flat(), 0) }],
      material: file.unlit([1, 0, 0, 1]),
    };
    const joints = [file.node({}), file.node({ translation: [0.5, 0, 0] })];
    file.node({ mesh: file.mesh(primitive, { weights: [1] }), skin: file.skin(joints) });
    const { canvas, named } = await load(file.glb());
    expectColor(await colorAt(canvas, 0.5, 0.5), RED);
    expectColor(await colorAt(canvas, 0.5, 0), [0, 0, 0]);
    expectClose(canvas.getBounds().max, [0.75, 0.75, 0], 0.05);
    for (const { args } of named(/^texImage2D/))
      expect(args[8]?.byteLength ?? 0).to.be.below(MOST_BYTES_AT_ONCE);
  });

  it('is measured in steps before its first frame, whatever its layout', async () => {
    const vertices = Float32Array.from({ length: 4 * COUNT }, (_, at) => Math.sin(at * at) * (1 + (at % 4)));
    const file = new Gltf();
    const POSITION = file.add('accessors', {
      bufferView: file.view(vertices, { byteStride: 16 }),
      ...{ byteOffset: 4, componentType: 5126, type: 'VEC3', count: COUNT },
    });
    const indices = Uint32Array.from({ length: COUNT / 4 }, (_, at) => 1000 + 3 * at);
    file.node({ mesh: file.mesh({ POSITION, indices, mode: 0 }) });
    const bytes = file.glb();
    const reading = countingPauses();
    const { pieces } = await Asset.prepare(await readGltf(bytes), [], reading.pause, document.body);
    expect(reading.count).to.be.above((2 * COUNT) / STEP);

    // Bounds that were left for later would now be those of zeros.
    bytes.fill(0);
    const used = Array.from(indices, (index) => vertices.subarray(4 * index + 1, 4 * index + 4));
    const [min, max] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) => used.reduce((end, point) => pick(end, point[axis]), 0)),
    );
    const distance = (point) => Math.hypot(...min.map((low, axis) => point[axis] - (low + max[axis]) / 2));
    const { bounds } = pieces[0].geometry;
    expect(bounds).to.deep.include({ min, max });
    expect(bounds.radius).to.be.closeTo(
      used.reduce((most, point) => Math.max(most, distance(point)), 0),
      1e-6,
    );
  });

  it('has its numbers checked in steps, to the last', async () => {
    const reading = countingPauses();
    const POSITION = new Float32Array(3 * COUNT).fill(NaN, -1);
    await expectRefusal(
      fileOf(() => ({ POSITION })),
      'invalid-model',
      'NaN',
      { pause: reading.pause },
    );
    expect(reading.count).to.be.above(COUNT / STEP);
  });

  it('leaves nothing on the GPU if it is taken away while it uploads', async () => {
    const canvas = await scene(`<gl-model></gl-model>${CAMERA}`);
    const { WebGLBuffer: before = 0 } = liveObjects();
    const model = canvas.firstChild;
    duringUpload(canvas, () => (model.source = null));
    const { count } = await recordCalls(() => ((model.source = redSquare()), canvas.drawn()));
    expect(count(/^bufferSubData/)).to.be.above(0);
    await until(() => (liveObjects().WebGLBuffer ?? 0) === before);
  });

  it('frees its vertices when it goes', async () => {
    const { canvas } = await load(redSquare());
    canvas.firstChild.source = null;
    await canvas.drawn();
    expect(canvas.stats.buffers).to.equal(0);
  });

  it('is drawn though the context is lost while it uploads', async () => {
    const canvas = await scene(`<gl-model></gl-model>${CAMERA}`);
    const gl = contextOf(canvas);
    duringUpload(canvas, () => loseContext(gl));
    canvas.firstChild.source = redSquare();
    expectColor(await colorAt(canvas), RED);
    expect(gl.isContextLost()).to.equal(true);
  });

  it('has the vertex arrays of many meshes before its first frame, which shows them all', async () => {
    const file = new Gltf();
    const material = file.unlit([1, 0, 0, 1]);
    for (let x = 0; x < 300; x++)
      file.node({
        mesh: file.mesh({ ...SQUARE, material }),
        translation: [x / 150 - 1, 0, 0],
        scale: [0.004, 1, 1],
      });
    const canvas = await scene(`<gl-model></gl-model>${CAMERA}`);
    const atLoad = new Promise((resolve) =>
      canvas.firstChild.addEventListener('gl-load', () => resolve(liveObjects())),
    );
    canvas.firstChild.source = file.glb();
    for (const x of [-0.9, 0, 0.9]) expectColor(await colorAt(canvas, x), RED);
    expect((await atLoad).WebGLVertexArrayObject)
      .to.be.at.least(300)
      .and.equal(liveObjects().WebGLVertexArrayObject);
  });

  it('sets the uniforms of a material once for all the meshes that share it', async () => {
    const uniformsFor = async (length) => {
      const file = new Gltf();
      const material = file.material({ baseColorFactor: [1, 0, 0, 1] });
      for (let i = 0; i < length; i++)
        file.node({ mesh: file.mesh({ ...SQUARE, material }), translation: [0, 0, -i] });
      return (await load(file.glb())).count(/^uniform.*v$/) / length;
    };
    expect(await uniformsFor(40)).to.be.below((await uniformsFor(2)) / 2);
  });
});
