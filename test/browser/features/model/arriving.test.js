// What a model shows while its file is on its way.

import { expect } from 'chai';
import { letGo, serveFile } from '../../support/files.js';
import { recordCalls } from '../../support/gl-spy.js';
import { Gltf, imageFile, SQUARE, squareGlb } from '../../support/gltf-files.js';
import { frames, record, scene, takeError, until } from '../../support/harness.js';
import { BLACK, colorAt, expectColor, GREEN, pixelAtClip, RED, shown } from '../../support/pixels.js';

const GREY = [200, 200, 200];

const middleOf = (canvas) => [...pixelAtClip(shown(canvas), 0, 0)].slice(0, 3);
const isGrey = (canvas) => middleOf(canvas).every((value, i) => Math.abs(value - GREY[i]) < 3);

/** A square whose colour map is the last thing in the file, or is at a URL. */
function mappedSquare(image, fields) {
  const file = new Gltf();
  const mesh = file.mesh({ ...SQUARE, material: 0 });
  file.unlit([1, 1, 1, 1], { index: file.texture(image) }, fields);
  file.node({ mesh });
  return file.glb();
}

describe('a GLB whose image is late', () => {
  const realFetch = window.fetch;
  afterEach(() => (window.fetch = realFetch));
  let count = 0;

  /** Gives a model a file of which all but the last bytes have come. */
  async function withhold(model, fields) {
    const bytes = mappedSquare(await imageFile([['lime']]), fields);
    let stream;
    const body = new ReadableStream({ start: (controller) => void (stream = controller) });
    window.fetch = async () => new Response(body);
    stream.enqueue(bytes.slice(0, -20));
    model.src = `/arriving-${count++}.glb`;
    return { stream, finish: () => (stream.enqueue(bytes.slice(-20)), stream.close()) };
  }

  /** Long enough for a draft to have been shown, as another canvas with the same file proves. */
  async function untilDraftOf({ src }) {
    const other = await scene('<gl-model></gl-model>');
    other.firstChild.src = src;
    await until(() => other.stats.meshes);
    await frames(2);
  }

  it('shows its shape first, with the program of the whole, which drawn(), an export and gl-load wait for', async () => {
    const canvas = await scene('<gl-model></gl-model>');
    const loads = record(canvas, 'gl-load');
    const { finish } = await withhold(canvas.firstChild);
    const settled = [];
    const waits = [canvas.drawn(), canvas.toBlob()].map((wait) => wait.then(() => settled.push(wait)));
    await until(() => isGrey(canvas));
    await frames(2);
    expect([settled.length, loads.length]).to.deep.equal([0, 0]);
    const calls = await recordCalls(() => (finish(), Promise.all(waits)));
    expectColor(await colorAt(canvas), GREEN);
    expect([calls.count(/linkProgram/), loads.length]).to.deep.equal([0, 1]);
  });

  it('leaves the previous model up until it is whole', async () => {
    const canvas = await scene(`<gl-model src="${await serveFile('red.glb', squareGlb())}"></gl-model>`);
    const { finish } = await withhold(canvas.firstChild);
    await untilDraftOf(canvas.firstChild);
    expectColor(pixelAtClip(shown(canvas), 0, 0), RED);
    finish();
    expectColor(await colorAt(canvas), GREEN);
  });

  it('does not fill the holes that the image may cut', async () => {
    const canvas = await scene('<gl-model></gl-model>');
    const { finish } = await withhold(canvas.firstChild, { alphaMode: 'MASK' });
    await untilDraftOf(canvas.firstChild);
    expectColor(pixelAtClip(shown(canvas), 0, 0), BLACK);
    finish();
    expectColor(await colorAt(canvas), GREEN);
  });

  for (const [how, end, code, cause] of [
    ['ends early', (stream) => stream.close(), 'invalid-model', 'cut short'],
    ['breaks off', (stream) => stream.error(new TypeError()), 'load-failed', 'cannot be reached'],
  ]) {
    it(`takes its shape away if the file ${how}`, async () => {
      const canvas = await scene('<gl-model></gl-model>');
      const { stream } = await withhold(canvas.firstChild);
      await until(() => isGrey(canvas));
      end(stream);
      expectColor(await colorAt(canvas), BLACK);
      takeError(code, cause);
    });
  }

  it('shows its shape while an image beside it downloads', async () => {
    const image = await serveFile('green.png', await imageFile([['lime']]), { held: true });
    const canvas = await scene('<gl-model></gl-model>');
    canvas.firstChild.src = await serveFile('square.glb', mappedSquare(image));
    await until(() => isGrey(canvas));
    await letGo(image);
    expectColor(await colorAt(canvas), GREEN);
  });
});
