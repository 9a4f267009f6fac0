import { expect } from 'chai';
import { gunzipSync, gzipSync, zipSync } from 'fflate';
import { Matrix4 } from 'three';
import { HTML_PAGE, serveFile } from '../../support/files.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { scene, takeError, takeWarnings } from '../../support/harness.js';
import { colorAt, expectColor, pictureOf } from '../../support/pixels.js';
import { filesOf } from '../../support/show-model.js';
import {
  compressedPly,
  dotSplat,
  join,
  plainPly,
  plyHeader,
  sog,
  sogFiles,
  splatPrimitive,
  spz,
} from '../../support/splat-files.js';
import {
  ball,
  cameraAt,
  drawSplats,
  expectLike,
  someSplats,
  transform,
  Y_DOWN,
} from '../../support/splat-oracle.js';

const EYES = [
  [0.5, 1, 5],
  [-4, -2, -2.5],
];
/** Scales and rotations in 8 bits move a splat's edge, and positions in 11 can swap two splats. */
const QUANTIZED = { mean: 1, worst: 24 };

function glb(splats, fields, node) {
  const gltf = new Gltf();
  gltf.require('KHR_gaussian_splatting');
  gltf.node({ mesh: gltf.mesh(splatPrimitive(gltf, splats, fields)), ...node });
  return gltf.glb();
}

const emptyCanvas = () => scene(`${cameraAt(EYES[0])}<gl-model></gl-model>`);

async function show(canvas, name, body) {
  canvas.lastChild.src = await serveFile(name, body);
  await canvas.drawn();
}

async function expectCapture(canvas, capture, tolerance) {
  for (const eye of EYES) {
    canvas.firstChild.position = eye;
    expectLike(await pictureOf(canvas), drawSplats([capture], eye), tolerance);
  }
}

describe('a file of splats is drawn as the CPU draws it', () => {
  for (const [what, name, write, degrees, matrix, tolerance] of [
    ['plain PLY', 'a.ply', plainPly, [0, 1, 2, 3, 4], Y_DOWN],
    ['text PLY', 'a.ply', (splats) => plainPly(splats, 'ascii'), [3], Y_DOWN],
    ['big-endian PLY in doubles', 'a.ply', (splats) => plainPly(splats, 'binary_big_endian'), [1], Y_DOWN],
    ['gzipped PLY', 'a.ply.gz', (splats) => gzipSync(plainPly(splats)), [2], Y_DOWN],
    ['zipped PLY', 'a.zip', (splats) => zipSync({ 'scan/a.ply': plainPly(splats) }), [0], Y_DOWN],
    ['compressed PLY', 'a.compressed.ply', compressedPly, [0, 3], Y_DOWN, QUANTIZED],
    ['.splat', 'a.splat', dotSplat, [0], Y_DOWN, QUANTIZED],
    ['SPZ 2', 'a.spz', (splats) => spz(splats, 2), [1], undefined, QUANTIZED],
    ['SPZ 3, with no ending', 'a', (splats) => spz(splats, 3), [0, 3], undefined, QUANTIZED],
    ['SPZ 4', 'a.spz', (splats) => spz(splats, 4), [0, 3, 4], undefined, QUANTIZED],
    ['SOG', 'a.sog', sog, [0, 2, 3], Y_DOWN, QUANTIZED],
    ['glTF', 'a.glb', glb, [0, 2, 3]],
  ]) {
    it(what, async () => {
      const canvas = await emptyCanvas();
      for (const degree of degrees) {
        const splats = someSplats(60, { degree });
        await show(canvas, name, write(splats));
        await expectCapture(canvas, { splats, matrix }, tolerance);
      }
    });
  }

  it('in many chunks and batches', async () => {
    const canvas = await emptyCanvas();
    // Only a few can be seen, so that the picture shows whether each of those is right.
    const splats = someSplats(2500, { degree: 1 }).map((splat, i) =>
      i % 50 === 49 ? splat : { ...splat, opacity: 1e-4 },
    );
    for (const [name, write] of [
      ['a.ply', compressedPly],
      ['a.ply', (all) => plainPly(all, 'ascii')],
      ['a.sog', sog],
    ]) {
      await show(canvas, name, write(splats));
      await expectCapture(
        canvas,
        { splats: splats.filter((_, i) => i % 50 === 49), matrix: Y_DOWN },
        QUANTIZED,
      );
    }
  });

  it('loose SOG files, and bytes with no name', async () => {
    const splats = someSplats(60, { degree: 1 });
    const canvas = await emptyCanvas();
    const model = canvas.lastChild;
    for (const [format, source] of [
      [null, plainPly(splats)],
      ['sog', sog(splats)],
      [null, filesOf({ 'notes.txt': 'x', 'a.sog': sog(splats) })],
    ]) {
      Object.assign(model, { format, source });
      await expectCapture(canvas, { splats, matrix: Y_DOWN }, QUANTIZED);
    }
    const files = sogFiles(splats);
    const meta = await serveFile('meta.json', files['meta.json']);
    for (const name in files)
      await fetch(meta.replace('meta.json', name), { method: 'PUT', body: files[name] });
    Object.assign(model, { format: 'sog', source: null, src: meta });
    await expectCapture(canvas, { splats, matrix: Y_DOWN }, QUANTIZED);
  });

  it('an SPZ file that names its axes, or was trained with antialiasing', async () => {
    const splats = someSplats(60, { degree: 1 });
    const canvas = await emptyCanvas();
    // Right, down and front; left, up and back; right, front and up.
    for (const [version, axes, matrix] of [
      [4, 6, new Matrix4().makeScale(1, -1, -1)],
      [3, 3, new Matrix4().makeScale(-1, 1, 1)],
      [4, 12, new Matrix4().makeRotationX(-Math.PI / 2)],
    ]) {
      await show(canvas, 'a.spz', spz(splats, version, { axes }));
      await expectCapture(canvas, { splats, matrix }, QUANTIZED);
    }
    const small = someSplats(200, { size: 0.06 });
    await show(canvas, 'a.spz', spz(small, 3, { isAntialiased: true }));
    await expectCapture(canvas, { splats: small, isAntialiased: true }, QUANTIZED);
  });

  it('glTF nodes, linear colours, and meshes in the same file', async () => {
    const splats = someSplats(60, { degree: 3 });
    const canvas = await emptyCanvas();
    const matrix = transform([0.2, 0, 0], [20, 50, 0], [0.8, 0.5, 1]);
    await show(canvas, 'a.glb', glb(splats, {}, { matrix: matrix.toArray() }));
    await expectCapture(canvas, { splats, matrix });

    const gltf = new Gltf();
    const grey = splatPrimitive(gltf, [ball([0, 0, 2], 0.6, [0.2, 0.2, 0.2], 0.5)], {
      colorSpace: 'lin_rec709_display',
    });
    gltf.node({ mesh: gltf.mesh([grey, { ...SQUARE, material: gltf.unlit([1, 0, 0, 1]) }]) });
    canvas.firstChild.position = [0, 0, 5];
    await show(canvas, 'a.glb', gltf.glb());
    // A linear 0.2 is 124 in sRGB.
    expectColor(await colorAt(canvas), [(255 + 124) / 2, 62, 62, 255], 2);
  });

  it('without splats that hold NaN', async () => {
    const splats = someSplats(60);
    const broken = [
      ball([NaN, 0, 0], 1, [1, 1, 1]),
      ball([0, Infinity, 0], 1, [1, 1, 1]),
      ball([0, 0, 0], 1, [1, 1, 1], NaN),
    ];
    const canvas = await emptyCanvas();
    await show(canvas, 'a.ply', plainPly([...broken, ...splats]));
    await expectCapture(canvas, { splats, matrix: Y_DOWN });
  });
});

describe('a damaged file of splats', () => {
  const splats = someSplats(300, { degree: 1 });
  const cut = (bytes, less = 40) => bytes.slice(0, -less);
  const patched = (bytes, at, values) => (bytes.set(new Uint8Array(values.buffer), at), bytes);
  const reworded = (bytes, from, to) => {
    const end = new TextDecoder('latin1').decode(bytes).indexOf('end_header');
    const header = new TextDecoder().decode(bytes.subarray(0, end)).replace(from, to);
    return join([new TextEncoder().encode(header), bytes.subarray(end)]);
  };
  const without = (name) =>
    zipSync(Object.fromEntries(Object.entries(sogFiles(splats)).filter(([key]) => key !== name)));

  it('gets an error that names the cause, and the next file loads', async () => {
    const canvas = await emptyCanvas();
    for (const [name, body, cause, code = 'invalid-model'] of [
      ['a.ply', cut(plainPly(splats)), 'counts 300 of "vertex", and it has 299'],
      ['a.ply', cut(plainPly(splats, 'ascii'), 60), 'cut short'],
      ['a.ply', cut(compressedPly(splats)), 'counts 300 of "sh"'],
      ['a.ply', cut(plyHeader(5, 0), 5), 'its header does not end'],
      ['a.ply', plyHeader(0, 0), 'it has no splats'],
      ['a.ply', plyHeader(9e6, 0), '9000000 splats is past the limit of 8388608', 'limit-exceeded'],
      ['a.ply', plyHeader(5, 7), '7 "f_rest" properties'],
      ['a.ply', reworded(plainPly(splats), 'opacity', 'alpha'), 'lack the property "opacity"'],
      [
        'a.ply',
        reworded(compressedPly(splats), 'min_scale_x', 'other'),
        'compressed splats lack the property',
      ],
      ['a.ply', reworded(compressedPly(splats), 'vertex 300', 'vertex 900'), 'only 2 chunks'],
      ['a.splat', cut(dotSplat(splats), 5), 'its last splat has 27 of 32 bytes'],
      ['a.spz', new Uint8Array(6400).fill(7), 'not a PLY, SPZ or SOG file'],
      ['a.splat', HTML_PAGE.repeat(100), 'HTML page', 'load-failed'],
      ['a.spz', cut(spz(splats, 3)), 'cut short'],
      ['a.spz', gzipSync(cut(gunzipSync(spz(splats, 3)))), 'its 300 splats need 8716 bytes'],
      ['a.spz', cut(spz(splats, 4)), 'cut short'],
      ['a.spz', spz(splats, 4).slice(0, 20), 'it ends in its header'],
      ['a.spz', patched(spz(splats, 4), 8, Uint32Array.of(301)), 'its splats need 2709'],
      ['a.spz', patched(spz(splats, 4), 8, Uint32Array.of(4e9)), 'past the limit', 'limit-exceeded'],
      ['a.spz', patched(spz(splats, 4), 4, Uint32Array.of(5)), 'SPZ version 5', 'unsupported'],
      ['a.spz', patched(spz(splats, 4), 128, Uint32Array.of(5)), 'Zstandard streams is corrupt'],
      ['a.spz', patched(spz(splats, 4), 133, Uint32Array.of(2e9)), 'Zstandard streams is corrupt'],
      ['a.sog', cut(sog(splats)), 'cut short or corrupt'],
      ['a.sog', without('meta.json'), 'lacks "meta.json"'],
      ['a.sog', without('quats.png'), 'lacks "quats.png"'],
      ['a.sog', sog(splats, { count: 400 }), '304 pixels for 400 splats'],
      ['a.sog', sog(splats, { count: 1e9 }), 'past the limit', 'limit-exceeded'],
      ['a.sog', sog(splats, { version: 1 }), 'SOG version 1', 'unsupported'],
      ['a.sog', sog(splats, { sh0: 5 }), 'no valid "sh0.codebook"'],
      ['a.sog', sog(splats, { quats: { files: ['meta.json'] } }), '"meta.json" is cut short or corrupt'],
      ['a.glb', glb(splats, { kernel: 'box' }), 'kernel "box"', 'unsupported'],
      [
        'a.glb',
        glb([...splats, { ...splats[0], opacity: [] }]),
        '300 values of KHR_gaussian_splatting:OPACITY for 301',
      ],
    ]) {
      await show(canvas, name, body);
      takeError(code, name, cause);
    }
    await show(canvas, 'a.ply', plainPly(splats.slice(0, 60)));
    await expectCapture(canvas, { splats: splats.slice(0, 60), matrix: Y_DOWN });
  });

  it('gets a warning if it holds more than it counts', async () => {
    await show(await emptyCanvas(), 'a.ply', reworded(plainPly(splats), 'vertex 300', 'vertex 200'));
    expect(takeWarnings().join()).to.include('more than its header counts');
  });
});
