import { expect } from 'chai';
import { gzipSync, unzipSync, zipSync } from 'fflate';
import { entriesOf } from '../../../../../src/features/model/formats/packed/zip-entry.ts';
import { use } from '../../../../../src/kernel/registry.ts';
import { requestLog, serveFile } from '../../../support/files.js';
import { Gltf, imageFile, SQUARE, squareGlb } from '../../../support/gltf-files.js';
import { scene, takeError } from '../../../support/harness.js';
import { BLUE, colorAt, expectColor, RED, WHITE } from '../../../support/pixels.js';
import { bytesOf, expectRefusal, fuzz } from '../../../support/plain-models.js';
import { filesOf, showSource } from '../../../support/show-model.js';
import { deflatedZeros, zipOf } from '../../../support/zip-files.js';

const png = async (color) => new Uint8Array(await new Blob([await imageFile([[color]])]).arrayBuffer());
const [RED_PNG, BLUE_PNG] = await Promise.all(['red', 'blue'].map(png));
/** The start of what macOS writes as "._NAME". */
const APPLE_DOUBLE = '\0\x05\x16\x07';

/** A .gltf and its .bin in a folder: two squares side by side, each with the image at one URI. */
function pair(folder, ...uris) {
  const file = new Gltf();
  for (const [index, uri] of uris.entries()) {
    const material = file.unlit([1, 1, 1, 1], { index: file.texture(uri) });
    file.node({ mesh: file.mesh({ ...SQUARE, material }), translation: [2 * index - 1, 0, 0] });
  }
  return { [`${folder}scene.gltf`]: bytesOf(file.gltf('scene.bin')), [`${folder}scene.bin`]: file.binary() };
}

const KIT = {
  'license.txt': bytesOf('CC0'),
  ...pair('', 'textures/left.png', 'textures/right.png'),
  'textures/left.png': RED_PNG,
  'textures/right.png': BLUE_PNG,
};

async function expectSides(canvas, left = RED, right = BLUE) {
  expectColor(await colorAt(canvas, -0.5, 0), left);
  expectColor(await colorAt(canvas, 0.5, 0), right);
}

const showUrl = (url) => scene(`<gl-model src="${url}"></gl-model>`);
const reading = { pause: async () => {} };

describe('a zip archive with a model and its textures opens', () => {
  it('by its URL, whatever its name', async () => {
    for (const name of ['kit.zip', '42', 'kit.glb'])
      await expectSides(await showUrl(await serveFile(name, zipSync(KIT))));
  });

  it('with format="zip"', async () => {
    await expectSides(await showSource(zipSync(KIT), { model: 'format="zip"' }));
  });

  it('unless an add-on’s format claims it, whose reader gets it whole', async () => {
    const zip = zipSync(KIT);
    let given;
    const read = (bytes) => ((given = bytes), { meshes: [{ vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0] }] });
    use({ formats: { bundle: { extensions: ['bundle'], read } } });
    await showSource(new File([zip], 'a.bundle'));
    expect(given).to.deep.equal(zip);
  });

  it('as a file, as bytes, and among other files', async () => {
    const zip = zipSync(KIT);
    for (const source of [new File([zip], 'Kit.ZIP'), zip, filesOf({ 'notes.txt': '', 'kit.zip': zip })])
      await expectSides(await showSource(source));
  });

  for (const [form, options] of Object.entries({
    stored: { method: 0 },
    'with data descriptors': { hasDescriptors: true },
    'with zip64 headers': { isZip64: true },
    'with a comment': { comment: 'Made by PK and friends' },
  })) {
    it(form, async () => {
      const zip = zipOf(KIT, options);
      expect(unzipSync(zip)['textures/left.png'], 'as fflate reads it').to.deep.equal(RED_PNG);
      await expectSides(await showSource(zip));
    });
  }

  it('as Finder saves it: in a folder, with "._" files and decomposed accents', async () => {
    const zip = zipOf({
      'Café/': '',
      '__MACOSX/Café/._scene.gltf': APPLE_DOUBLE,
      '__MACOSX/Café/._été.png': APPLE_DOUBLE,
      ...pair('Café/', 'été.png', 'my%20map.png'),
      ['Café/été.png'.normalize('NFD')]: RED_PNG,
      'Café/my map.png': BLUE_PNG,
    });
    await expectSides(await showSource(zip));
  });

  it('as Windows saves it: with backslashes, its own code page and another case', async () => {
    const zip = zipOf({
      ...pair('Kit\\', 'maps/grün.png', 'maps/синий.png'),
      left: { name: bytesOf('Kit\\MAPS\\GR', Uint8Array.of(0x9a), 'N.PNG'), body: RED_PNG },
      'Kit\\maps\\_____.png': { unicodeName: 'Kit\\maps\\синий.png', body: BLUE_PNG },
    });
    await expectSides(await showSource(zip));
  });

  it('as Sketchfab saves it: in an archive of its own, with textures in that or beside it', async () => {
    const inner = zipOf({ ...pair('', 'left.png', 'right.jpg'), 'maps/left.png': RED_PNG });
    const files = {
      'source/chair.zip': inner,
      'textures/left.png': BLUE_PNG,
      'textures/right.jpeg': BLUE_PNG,
    };
    await expectSides(await showSource(zipOf({ 'extras.zip': zipOf({ 'a.txt': '' }), ...files })));
    await expectSides(await showSource(filesOf(files)));
  });

  it('of an OBJ whose MTL has paths from its author’s machine', async () => {
    const zip = zipOf({
      'a.obj.gz': gzipSync(
        bytesOf('mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 3 -1 0\nv -1 3 0\nvt 0 0\nf 1/1 2/1 3/1\n'),
      ),
      'a.mtl': 'newmtl m\nKs 0\nmap_Kd C:\\Users\\me\\paint.png\n',
      'textures/paint.png': BLUE_PNG,
    });
    const [red, , blue] = await colorAt(await showSource(zip));
    expect(blue - red).to.be.above(150);
  });

  it('and shows the first of several models, unpacking nothing that it does not use', async () => {
    const unreadable = { body: 'x', method: 14, size: 2 ** 31 };
    await expectSides(await showSource(zipOf({ 'film.mp4': unreadable, ...KIT, 'other.glb': squareGlb() })));
  });

  it('and asks the network for nothing that it lacks', async () => {
    const url = await serveFile('kit.zip', '');
    const beside = url.replace('kit.zip', 'right.png');
    await fetch(beside, { method: 'PUT', body: BLUE_PNG });
    for (const uri of ['right.png', beside]) {
      await fetch(url, { method: 'PUT', body: zipOf({ ...pair('', 'left.png', uri), 'left.png': RED_PNG }) });
      await expectSides(await showUrl(`${url}?v=${uri.length}`), RED, WHITE);
      takeError('load-failed', 'right.png', 'not in the zip archive');
    }
    expect((await requestLog(beside)).requests).to.equal(0);
  });
});

describe('a zip archive is refused with the cause', () => {
  const glb = (more) => zipOf({ 'a.glb': { body: squareGlb(), ...more } });
  const nested = (depth) => (depth ? zipOf({ 'a.zip': nested(depth - 1) }) : glb());
  const otherBytes = squareGlb().map((byte, at) => byte ^ (at === 40));
  for (const [what, zip, code, ...fragments] of [
    ['if it is empty', zipOf({}), 'invalid-model', 'holds no .gltf, .glb', '.3mf'],
    ['with no model', zipOf({ 'a.png': RED_PNG, '._a.glb': APPLE_DOUBLE }), 'invalid-model', 'holds no'],
    [
      'with an FBX',
      zipOf({ 'source/a.zip': zipOf({ 'Chair.FBX': '' }) }),
      'invalid-model',
      '"Chair.FBX"',
      'GLB',
    ],
    ['with a .blend', zipOf({ 'a.blend': '' }), 'invalid-model', '"a.blend"', 'GLB'],
    ['with a RAR', zipOf({ 'source/a.rar': '' }), 'invalid-model', 'Unpack "source/a.rar"'],
    [
      'with a damaged model',
      zipOf({ 'b/a.glb': 'BLENDER-v300' }),
      'invalid-model',
      'kit.zip/b/a.glb',
      'Blender',
    ],
    ['if it is encrypted', glb({ flags: 1, method: 99 }), 'unsupported', '"a.glb"', 'password'],
    ['if it uses Deflate64', glb({ method: 9 }), 'unsupported', 'Deflate64'],
    ['if it is cut short', glb().slice(0, -30), 'invalid-model', 'zip', 'cut short'],
    [
      'if its checksum is wrong',
      glb({ packed: gzipSync(otherBytes).slice(10, -8) }),
      'invalid-model',
      'corrupt',
    ],
    ['if it states too large a size', glb({ size: 2 ** 28 }), 'limit-exceeded', '268435456 bytes'],
    ['if it nests without end', nested(9), 'limit-exceeded', 'first 8'],
  ]) {
    it(what, async () => {
      await showSource(new File([zip], 'kit.zip'));
      takeError(code, 'kit.zip', ...fragments);
    });
  }

  it('if it counts too many files', async () => {
    const zip = glb();
    new DataView(zip.buffer).setUint16(zip.length - 12, 20_001, true);
    await expectRefusal(entriesOf(zip, reading), '20001 files', 'limit-exceeded');
  });

  it('as soon as it unpacks to more than it states', async () => {
    let pauses = 0;
    const zip = zipOf({ 'a.glb': { body: '', packed: deflatedZeros(4000), size: 2 ** 21 } });
    const [entry] = await entriesOf(zip, { pause: async () => void pauses++ });
    await expectRefusal(entry.bytes(), 'more than the 2097152 bytes');
    expect(pauses).to.be.below(600);
  });

  it('if its files pass the limit together, those of an archive inside it too', async () => {
    const large = { body: '', packed: Uint8Array.of(7), size: 2 ** 26 + 2 ** 24 };
    const [outer, inner] = await entriesOf(zipOf({ a: large, 'b.zip': zipOf({ b: large }) }), reading);
    await expectRefusal(outer.bytes(), 'corrupt');
    const [file] = await entriesOf(await inner.bytes(), reading);
    await expectRefusal(file.bytes(), 'bytes of unpacked data', 'limit-exceeded');
  });

  it('or is read, however it is damaged', function () {
    const files = { 'a.txt': 'Some words, and some words again.', 'b/c.txt': 'More.' };
    return fuzz(
      this,
      [zipOf(files, { method: 0 }), zipOf(files, { method: 0, isZip64: true })],
      async (zip) => {
        for (const entry of await entriesOf(zip, reading)) await entry.bytes();
        return {};
      },
    );
  });
});
