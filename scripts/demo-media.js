// Draws the demo's pictures, its video and its model with the built script. The video needs ffmpeg, with libvpx, on the PATH.
// Usage: node scripts/demo-media.js [part of a file's name]...
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { examples } from '../demo/pages/content.js';
import { launchBrowser, openPage } from '../test/pages/support.js';
import { chairFile } from './demo-chair.js';
import { quakesFile } from './demo-quakes.js';
import { treeFile } from './demo-splats.js';
import { root } from './run.js';
import { writeSite } from './site-files.js';
import { serve } from './static-server.js';

const VIDEO = { width: 768, height: 432, seconds: 4, frameRate: 30 };

const CARD = { width: 640, type: 'image/webp' };
const PHOTO = { type: 'image/jpeg', quality: 0.9 };
const CUBE_FACES = ['px', 'nx', 'py', 'ny', 'pz', 'nz'];

/** Frames to run before the picture is taken, for examples that start plain. */
const WARM_UP = { 'reaction-diffusion': 700 };

const routes = {
  '/boat.html': `<!doctype html><script src="/site/dist/gl-elements.min.js"></script>
    <gl-canvas paused><gl-shader fragment-src="/site/media/boat.frag"></gl-shader></gl-canvas>`,
  '/sky.html': `<!doctype html><script src="/site/dist/gl-elements.min.js"></script>
    <gl-canvas><gl-shader fragment-src="/site/media/sky.frag"></gl-shader><gl-uniform name="u_face"></gl-uniform></gl-canvas>`,
};
const server = await serve({ folders: ['site'], routes });
const browser = await launchBrowser();
const { page } = await openPage(browser);
await page.emulateMediaFeatures([
  { name: 'prefers-color-scheme', value: 'dark' },
  { name: 'prefers-reduced-motion', value: 'reduce' },
]);

async function exportCanvas(options) {
  const bytes = await page.$eval(
    'gl-canvas',
    async (canvas, options) => new Uint8Array(await (await canvas.toBlob(options)).arrayBuffer()).join(),
    options,
  );
  return Buffer.from(bytes.split(','));
}

async function boatFrames(count, size) {
  await page.goto(`${server.origin}/boat.html`);
  const frames = [];
  for (let frame = 0; frame < count; frame++) {
    await page.$eval('gl-canvas', (canvas, time) => (canvas.time = time), frame / VIDEO.frameRate);
    frames.push(await exportCanvas(size));
  }
  return Buffer.concat(frames);
}

async function boatVideo() {
  const { width, height, seconds, frameRate } = VIDEO;
  const input = await boatFrames(seconds * frameRate, { width, height });
  const options = `-v error -f image2pipe -framerate ${frameRate} -i -
    -c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 4 -pix_fmt yuv420p -colorspace smpte170m -y`;
  // A file, since a WebM written to a pipe has no duration and cannot be looped.
  execFileSync('ffmpeg', [...options.split(/\s+/), join(root, 'demo/media/boat.webm')], { input });
}

/** `face` is a place in `CUBE_FACES`, or -1 for the panorama. */
async function skyPicture(face, width, height) {
  await page.goto(`${server.origin}/sky.html`);
  await page.$eval('gl-uniform', (uniform, face) => (uniform.value = face), face);
  return exportCanvas({ width, height, ...PHOTO });
}

async function examplePicture(name, options) {
  await page.goto(`${server.origin}/site/example-${name}.html`);
  const canvas = await page.waitForSelector('gl-canvas');
  await canvas.evaluate(async (element, steps) => {
    for (let step = 0; step < steps; step++) await element.step();
  }, WARM_UP[name] ?? 0);
  return exportCanvas(options);
}

const saving = (make) => async (file) => writeFileSync(join(root, file), await make());

const makers = {
  'demo/media/boat.png': saving(() => boatFrames(1, { width: 128, height: 128 })),
  'demo/media/boat.jpg': saving(() => boatFrames(1, { width: 960, height: 600, ...PHOTO })),
  'demo/media/sky.jpg': saving(() => skyPicture(-1, 2048, 1024)),
  'demo/media/chair.glb': saving(chairFile),
  'demo/media/tree.spz': saving(treeFile),
  'demo/media/quakes.csv': saving(quakesFile),
  'demo/media/boat.webm': boatVideo,
  'docs/picture.png': saving(() => examplePicture('shapes', { width: 640, height: 420 })),
};
for (const [face, name] of CUBE_FACES.entries())
  makers[`demo/media/sky-${name}.jpg`] = saving(() => skyPicture(face, 512, 512));
for (const { name } of examples) makers[`demo/media/${name}.webp`] = saving(() => examplePicture(name, CARD));

try {
  const filters = process.argv.slice(2);
  for (const [file, make] of Object.entries(makers)) {
    if (filters.length === 0 || filters.some((filter) => file.includes(filter))) {
      // A picture may show what was made before it.
      await writeSite('site');
      await make(file);
    }
  }
} finally {
  await browser.close();
  await server.close();
}
