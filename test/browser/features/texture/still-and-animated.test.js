import { expect } from 'chai';
import { requestLog, serveFile } from '../../support/files.js';
import { frames, until } from '../../support/harness.js';
import { swatches } from '../../support/media-files.js';
import { BLUE, colorAt, expectColor, GREEN, pixelAtClip, RED, shown } from '../../support/pixels.js';
import { textured, textureOf } from '../../support/textures.js';

// Each has a red, a green and a blue frame of 40 ms, but for the last, which has only the red.
const [GIF, WEBP, APNG, GIF_PLAYED_ONCE, STILL_GIF] = [
  'R0lGODlhAQABAIEAAP8AAAD/AAAA/wAAACH/C05FVFNDQVBFMi4wAwEAAAAh+QQABAAAACwAAAAAAQABAAACAkQBACH5BAAEAAAALAAAAAABAAEAAAICTAEAIfkEAAQAAAAsAAAAAAEAAQAAAgJUAQA7',
  'UklGRrQAAABXRUJQVlA4WAoAAAACAAAAAAAAAAAAQU5JTQYAAAAAAP//AABBTk1GKAAAAAAAAAAAAAAAAAAAACgAAAJWUDhMDwAAAC8AAAAABxD9j/4HIqL/AQBBTk1GKAAAAAAAAAAAAAAAAAAAACgAAABWUDhMDwAAAC8AAAAAB9D/iP4HIqL/AQBBTk1GKAAAAAAAAAAAAAAAAAAAACgAAABWUDhMDwAAAC8AAAAABxDR//4HIqL/AQA=',
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAACGFjVEwAAAADAAAAAM7tusAAAAAaZmNUTAAAAAAAAAABAAAAAQAAAAAAAAAAAAQAZAAA0NZZigAAAAxJREFUeJxj+M/AAAADAQEAyf6S7wAAABpmY1RMAAAAAQAAAAEAAAABAAAAAAAAAAAABABkAABLpbNeAAAAEGZkQVQAAAACeJxjYPjPAAACAgEAGz+uYAAAABpmY1RMAAAAAwAAAAEAAAABAAAAAAAAAAAABABkAACmM2C3AAAAEGZkQVQAAAAEeJxjYGD4DwABAwEAyFoyKQAAAABJRU5ErkJggg==',
  'R0lGODlhAQABAIEAAP8AAAD/AAAA/wAAACH5BAAEAAAALAAAAAABAAEAAAICRAEAIfkEAAQAAAAsAAAAAAEAAQAAAgJMAQAh+QQABAAAACwAAAAAAQABAAACAlQBADs=',
  'R0lGODlhAQABAIEAAP8AAAD/AAAA/wAAACH5BAAEAAAALAAAAAABAAEAAAICRAEAOw==',
];
const blobOf = (base64, type) =>
  new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], { type });
const gifUrl = (base64) => `data:image/gif;base64,${base64}`;

const nowShown = (canvas) => pixelAtClip(shown(canvas), 0, 0);

async function expectToPlay(canvas) {
  for (const color of [GREEN, BLUE, RED])
    await until(() => String(nowShown(canvas).slice(0, 3)) === String(color), `the frame ${color}`);
}

async function expectToRest(canvas) {
  await canvas.drawn();
  await frames(3);
  const before = canvas.stats.frames;
  expect(before).to.be.above(0);
  await new Promise((resolve) => setTimeout(resolve, 150));
  await frames(2);
  expect(canvas.stats.frames).to.equal(before);
}

describe('a still canvas as a texture', () => {
  it('lets the page rest, and is read again when it is assigned', async () => {
    const canvas = await textured('still');
    const source = (textureOf(canvas).source = swatches([['red']]));
    await expectToRest(canvas);
    expectColor(nowShown(canvas), RED);
    swatches([['lime', 'lime']], 3, source);
    textureOf(canvas).source = source;
    await until(() => nowShown(canvas)[1] === 255);
    textureOf(canvas).still = false;
    await canvas.drawn();
    swatches([['blue']], 1, source);
    await until(() => nowShown(canvas)[2] === 255);
  });
});

describe('an animated image as a texture', () => {
  if (!window.ImageDecoder) {
    it('shows its first frame in a browser that cannot decode the others', async () => {
      expectColor(await colorAt(await textured(`src="${gifUrl(GIF)}"`)), RED);
    });
    return;
  }

  for (const [name, base64, type] of [
    ['frames.gif', GIF, 'image/gif'],
    ['frames.png', APNG, 'image/png'],
    ['no-ending', WEBP, 'image/webp'],
  ]) {
    it(`plays from "${name}", which is downloaded once`, async () => {
      const url = await serveFile(name, blobOf(base64, type), { cached: true });
      await expectToPlay(await textured(`src="${url}"`));
      expect((await requestLog(url)).requests).to.equal(1);
    });
  }

  it('plays from a File', async () => {
    const canvas = await textured('');
    textureOf(canvas).source = new File([blobOf(GIF)], 'logo.gif', { type: 'image/gif' });
    await canvas.drawn();
    await expectToPlay(canvas);
  });

  it('holds while the canvas is paused, and its first frame while it is still', async () => {
    const canvas = await textured(`src="${gifUrl(GIF)}"`, 'paused');
    await expectToRest(canvas);
    expectColor(nowShown(canvas), RED);
    canvas.paused = false;
    await expectToPlay(canvas);
    textureOf(canvas).still = true;
    await expectToRest(canvas);
    expectColor(nowShown(canvas), RED);
  });

  it('rests on its last frame if its file plays once, or has only one', async () => {
    const once = await textured(`src="${gifUrl(GIF_PLAYED_ONCE)}"`);
    await until(() => nowShown(once)[2] === 255);
    await expectToRest(once);
    expectColor(nowShown(once), BLUE);
    const still = await textured(`src="${gifUrl(STILL_GIF)}"`);
    await expectToRest(still);
    expectColor(nowShown(still), RED);
  });
});
