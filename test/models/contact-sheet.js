// Draws every model under a folder beside three.js, with one camera and light, and writes a contact sheet.
// Usage: npm run contact-sheet -- FOLDER [--out sheet.png] [--only PATTERN]
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { quit, root } from '../../scripts/run.js';
import { serve } from '../../scripts/static-server.js';
import { launchBrowser, openPage } from '../pages/support.js';
import { modelFolder } from './model-folder.js';

const LEAST_OVERLAP = 0.98;
/** The mean difference in colour, out of 255, over the pixels that either picture covers. */
const MOST_DIFFERENCE = 6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: join(root, '.cache/contact-sheet.png') },
    only: { type: 'string', default: '' },
  },
});
if (positionals.length !== 1)
  quit('Usage: npm run contact-sheet -- FOLDER [--out sheet.png] [--only PATTERN]');
const { files, pathOf, routes, holdsSplats } = modelFolder(positionals[0]);
// Gaussian splats have a sheet of their own: splat-sheet.js.
const models = files.filter(
  (name) => /\.(gltf|glb|obj|stl|ply)$/i.test(name) && RegExp(values.only).test(name) && !holdsSplats(name),
);
if (!models.length) quit(`${positionals[0]} holds no models.`);

const server = await serve({ folders: ['dist', 'test', 'node_modules/three'], routes });
const browser = await launchBrowser();
let failures = 0;
try {
  const { page } = await openPage(browser, { width: 1640 });
  await page.goto(`${server.origin}/test/models/sheet.html`);
  for (const name of models) {
    const results = await page
      .evaluate((...model) => globalThis.compare(...model), name, pathOf(name))
      .catch((error) => [{ title: name, problems: [error.message] }]);
    for (const { title, overlap, difference, problems } of results) {
      const isAlike = overlap >= LEAST_OVERLAP && difference <= MOST_DIFFERENCE;
      const isGood = !problems.length && isAlike;
      if (!isGood) failures++;
      const figures = `${(100 * overlap).toFixed(1).padStart(5)}% ${difference?.toFixed(2).padStart(6)}`;
      console.log(isGood ? 'ok  ' : 'FAIL', figures, title, ...problems);
    }
  }
  mkdirSync(dirname(values.out), { recursive: true });
  await page.screenshot({ path: values.out, fullPage: true });
  console.log(`The sheet is ${values.out}.`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
if (failures) quit(`${failures} pictures differ from three.js's, or did not load.`);
