// Also runs in Firefox.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { exampleNamed } from '../../../demo/pages/content.js';
import { root } from '../../../scripts/run.js';
import { Gltf, SQUARE, squareGlb } from '../../browser/support/gltf-files.js';
import { matchingShare } from '../../browser/support/pixels.js';
import { axeFindings } from '../axe.js';
import { pictureOf } from './demo-pictures.js';
import { previewOf, useDemoSite, waitForText } from './demo-site.js';
import { useScratchFolder } from '../scratch-folder.js';
import { allDrawn, chromiumOnly, isFirefox, pixelAt } from '../support.js';

const LAPTOP = { width: 1366, height: 650 };
const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const BACKGROUND = [0x32, 0x2b, 0x5c];
/** The start of what macOS writes as "._NAME". */
const APPLE_DOUBLE = Buffer.from('0005160700020000', 'hex');

const save = useScratchFolder();

const png = (color) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...color, 255]) });

/** A blue square as a .gltf and its .bin. */
function saveInTwo(name, binaryName) {
  const file = new Gltf();
  file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([0, 0, 1, 1]) }) });
  return [save(join(dirname(name), binaryName), file.binary()), save(name, file.gltf(binaryName))];
}

/** A row of squares, each with the image at one URI. */
function texturedRow(...uris) {
  const file = new Gltf();
  for (const [index, uri] of uris.entries()) {
    const material = file.unlit([1, 1, 1, 1], { index: file.texture(uri) });
    file.node({ mesh: file.mesh({ ...SQUARE, material }), translation: [2 * index, 0, 0] });
  }
  return file.gltf();
}

/** A file with its bytes, or a folder with its children. */
const treeOf = (path) =>
  statSync(path).isDirectory()
    ? { name: basename(path), children: readdirSync(path).map((name) => treeOf(join(path, name))) }
    : { name: basename(path), bytes: [...readFileSync(path)] };

/** Firefox's driver can hand a page no folder and no drag, so this imitates the event and its entries. */
function imitateDrop(trees) {
  const fileOf = ({ name, bytes }) => new File([Uint8Array.from(bytes)], name);
  function entryOf(tree, folder = '') {
    const fullPath = `${folder}/${tree.name}`;
    const left = tree.children?.map((child) => entryOf(child, fullPath));
    // A reader gives a folder in batches.
    const createReader = () => ({ readEntries: (give) => give(left.splice(0, 2)) });
    return { fullPath, isFile: !left, isDirectory: !!left, createReader, file: (give) => give(fileOf(tree)) };
  }
  const items = trees.map((tree) => ({
    webkitGetAsEntry: () => entryOf(tree),
    getAsFile: () => fileOf(tree),
  }));
  document.dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: { items } }));
}

/** Drags files from outside the browser on to the page, and gives the message, which must hold `text`. */
async function drop(page, files, text) {
  await page.$eval('#status', (status) => status.replaceChildren());
  if (isFirefox) await page.evaluate(imitateDrop, files.map(treeOf));
  else {
    const session = await page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 300, y: 400, data });
  }
  await page.waitForFunction(() => /^(?!Loading)./.test(document.querySelector('#status').textContent));
  await allDrawn(page);
  const message = await page.$eval('#status', ({ textContent }) => textContent);
  assert.ok(message.includes(text), message);
  return message;
}

const pictureIn = async (frame) => pictureOf(await frame.$('gl-canvas'));

async function colorIn(frame, across = 0.5) {
  const picture = await pictureIn(frame);
  return pixelAt(picture, Math.round(across * picture.width), picture.height >> 1).slice(0, 3);
}

describe('the model viewer', () => {
  const open = useDemoSite();

  async function openViewer() {
    const opened = await open('example-viewer.html', LAPTOP);
    await waitForText(opened.page, '#status', 'Showing chair.glb');
    return opened;
  }

  it('opens a dropped file, several, and a folder, and passes over macOS’s files', async () => {
    const { page, messages } = await openViewer();
    const [, kit] = saveInTwo('kit/kit.gltf', 'data/kit.bin');
    save('kit/._kit.gltf', APPLE_DOUBLE);
    for (const [files, name, color] of [
      [[save('._two.gltf', APPLE_DOUBLE), ...saveInTwo('two.gltf', 'two.bin')], 'two.gltf', BLUE],
      [[save('Red Square.GLB', squareGlb())], 'Red Square.GLB', RED],
      [[dirname(kit)], 'kit/kit.gltf', BLUE],
    ]) {
      await drop(page, files, `Showing ${name}.`);
      assert.deepEqual(await colorIn(page), color);
    }
    assert.equal(await (await page.$('#variant')).isVisible(), false);
    assert.deepEqual(messages, []);
  });

  it('tells a folder’s files of one name apart, and offers each of its models', async () => {
    const { page, messages } = await openViewer();
    const images = [save('set/red/diffuse.png', png(RED)), save('set/blue/diffuse.png', png(BLUE))];
    const both = save('set/both.gltf', texturedRow('red/diffuse.png', 'blue/diffuse.png'));
    save('set/green/diffuse.png', png(GREEN));
    save('set/green/own.gltf', texturedRow('diffuse.png', '../red/diffuse.png'));
    const sides = async () => [await colorIn(page, 0.4), await colorIn(page, 0.6)];

    await drop(page, [dirname(both)], 'Showing set/both.gltf, model 1 of 2.');
    assert.deepEqual(await sides(), [RED, BLUE]);
    await page.select('#file', '1');
    await waitForText(page, '#status', 'Showing set/green/own.gltf, model 2 of 2.');
    assert.deepEqual(await sides(), [GREEN, RED]);
    assert.deepEqual(messages, []);
    await drop(page, [both, ...images], 'does not tell which file is meant');
  });

  it('opens a dropped zip, and offers one that lies beside a model after it', async () => {
    const { page, messages } = await openViewer();
    const files = { 'scene.gltf': Buffer.from(texturedRow('maps/a.png')), 'maps/a.png': png(GREEN) };
    const zip = save('kit.zip', zipSync(files));
    await drop(page, [zip], 'Showing kit.zip.');
    assert.deepEqual(await colorIn(page), GREEN);
    await drop(page, [zip, save('square.glb', squareGlb())], 'Showing square.glb, model 1 of 2.');
    assert.deepEqual(await colorIn(page), RED);
    await page.select('#file', '1');
    await waitForText(page, '#status', 'Showing kit.zip, model 2 of 2.');
    assert.deepEqual(await colorIn(page), GREEN);
    assert.deepEqual(messages, []);
  });

  it('opens files from its button, in the playground too', chromiumOnly('a file chooser'), async () => {
    const { page, messages } = await open(`playground.html${exampleNamed('viewer').fragment}`, LAPTOP);
    const frame = await previewOf(page);
    await waitForText(frame, '#status', 'Showing');
    const [chooser] = await Promise.all([page.waitForFileChooser(), frame.click('#choose')]);
    await chooser.accept(saveInTwo('chosen.gltf', 'chosen.bin'));
    await waitForText(frame, '#status', 'Showing chosen.gltf');
    assert.deepEqual(await colorIn(frame), BLUE);
    assert.deepEqual(messages, []);
  });

  it('refuses a bad file in plain sight each time, and leaves the model and the view as they were', async () => {
    const { page } = await openViewer();
    const look = () =>
      page.$eval('#status', (status) => {
        const { top, bottom } = status.getBoundingClientRect();
        return {
          isInSight: top >= 0 && bottom <= innerHeight,
          color: getComputedStyle(status).backgroundColor,
        };
      });
    const success = await look();
    await page.select('#variant', 'Midnight');
    await page.$eval('gl-camera', (camera) => (camera.position = '2 1 2'));
    const before = await pictureIn(page);
    const cut = save('cut.glb', readFileSync(join(root, 'demo/media/chair.glb')).subarray(0, 9000));
    const noModel = [save('a.txt', 'a'), save('b.txt', 'b')];
    for (const [files, scroll] of [
      [[cut], 0],
      [[cut], 400],
      [[save('empty.stl', '')], 0],
      [noModel, 0],
    ]) {
      await page.evaluate((top) => scrollTo({ top }), scroll);
      await drop(page, files, 'Not opened');
      const { isInSight, color } = await look();
      assert.ok(isInSight, 'the message is off screen');
      assert.notEqual(color, success.color);
    }
    assert.equal(matchingShare(before, await pictureIn(page), 0), 1);
    assert.equal(await page.$eval('#variant', ({ value }) => value), 'Midnight');
    assert.deepEqual(await axeFindings(page), []);
  });

  it('never calls a cut-off or empty file a success', async () => {
    const { page } = await openViewer();
    const facet =
      'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n';
    for (const [name, bytes] of [
      ['cut.stl', `solid a\n${facet}${facet}`],
      ['hollow.stl', 'solid a\nendsolid a\n'],
      ['cut.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2'],
      ['hollow.obj', '# Nothing here\n'],
      ['hollow.glb', new Gltf().glb()],
    ]) {
      assert.match(await drop(page, [save(name, bytes)], name), /^(Not opened|Problem in)/);
    }
  });

  it('offers the file’s variants, and plays each of two clips with one name', async () => {
    const { page, messages } = await openViewer();
    const first = await pictureIn(page);
    await page.select('#variant', 'Midnight');
    assert.ok(matchingShare(first, await pictureIn(page), 8) < 0.95, 'the variant did not change');

    const file = new Gltf();
    const node = file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit([1, 0, 0, 1]) }) });
    for (const x of [-1.5, 1.5])
      file.animation('Slide', { node, path: 'translation', times: [0, 1], values: [x, 0, 0, x, 0, 0] });
    await drop(page, [save('clips.glb', file.glb())], 'Showing clips.glb');
    await page.$eval('gl-camera', (camera) => (camera.position = '0 0 8'));
    await page.$eval('gl-model', (model) => (model.fade = 0));
    const clips = await page.$$eval('#animation option', (all) => all.slice(1).map(({ value }) => value));
    const seen = [];
    for (const clip of clips) {
      await page.select('#animation', clip);
      seen.push([await colorIn(page, 0.25), await colorIn(page, 0.75)]);
    }
    assert.deepEqual(seen, [
      [RED, BACKGROUND],
      [BACKGROUND, RED],
    ]);
    assert.deepEqual(messages, []);
  });

  it('frames a new file afresh, and stands a Z-up one upright', async () => {
    const { page } = await openViewer();
    const framed = await pictureIn(page);
    await page.focus('gl-canvas');
    for (let press = 0; press < 3; press++) await page.keyboard.press('ArrowDown');
    assert.ok(matchingShare(framed, await pictureIn(page), 8) < 0.98, 'the view did not turn');
    // The square faces -y, which is the front in a Z-up file, and is seen edge on until it is turned.
    await drop(
      page,
      [save('cad.glb', squareGlb(undefined, { rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] }))],
      'Showing',
    );
    assert.deepEqual(await colorIn(page), BACKGROUND);
    await page.click('#z-up');
    assert.deepEqual(await colorIn(page), RED);
  });
});
