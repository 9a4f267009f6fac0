// Draws every capture of Gaussian splats under a folder from three sides, and writes a contact sheet. Files whose names
// differ only in their endings are one capture. Each is compared with PlayCanvas's picture of that capture's PLY or SOG,
// and with ours of the same. It needs the benchmark's peers: npm install --prefix test/bench
// Usage: npm run splat-sheet -- FOLDER [--out sheet.png] [--turn PATTERN]
// --turn gives half a turn to the files that match, for one whose writer left y down against its format's convention.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { quit, root } from '../../scripts/run.js';
import { serve } from '../../scripts/static-server.js';
import { launchBrowser, openPage } from '../pages/support.js';
import { modelFolder } from './model-folder.js';

/** The mean difference in colour, out of 255, over the pixels that either picture covers. */
const MOST_DIFFERENCE = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: join(root, '.cache/splat-sheet.png') },
    turn: { type: 'string', default: '$^' },
  },
});
if (positionals.length !== 1) quit('Usage: npm run splat-sheet -- FOLDER [--out sheet.png] [--turn PATTERN]');
const { files, pathOf, routes, holdsSplats } = modelFolder(positionals[0]);
const captures = new Map();
for (const name of files.filter(holdsSplats)) {
  const stem = name.replace(/\.[^/]*$/, '');
  captures.set(stem, [...(captures.get(stem) ?? []), name]);
}
if (!captures.size) quit(`${positionals[0]} holds no splats.`);

routes['/'] =
  `<!doctype html><style>body { background: #333; color: white } gl-canvas, body > canvas { position: fixed; opacity: 0 }
  figure { display: inline-grid; margin: 4px; font: 12px sans-serif }</style><main></main>
  <script src="/dist/gl-elements.min.js"></script>
  <script src="/test/bench/node_modules/playcanvas/build/playcanvas.min.js"></script>
  <script type="module" src="/test/models/splat-pictures.js"></script>`;
const server = await serve({ folders: ['dist', 'test'], routes });
const browser = await launchBrowser();
let failures = 0;
try {
  const { page, messages } = await openPage(browser, { width: 1240 });
  await page.goto(server.origin);
  for (const [stem, names] of captures) {
    const reference = [`${stem}.ply`, `${stem}.sog`, `${stem}.compressed.ply`].find((name) =>
      names.includes(name),
    );
    if (!reference) {
      console.log('skip', stem, 'has no PLY or SOG for PlayCanvas');
      continue;
    }
    const models = [reference, ...names.filter((name) => name !== reference)].map((name) => ({
      name,
      url: pathOf(name),
      isTurned: RegExp(values.turn).test(name),
    }));
    for (const { title, fromPeer, fromOurs } of await page.evaluate(
      (all) => globalThis.compare(all),
      models,
    )) {
      const isGood = Math.max(fromPeer, fromOurs) <= MOST_DIFFERENCE;
      if (!isGood) failures++;
      console.log(
        isGood ? 'ok  ' : 'FAIL',
        title,
        `${fromPeer.toFixed(2)} from PlayCanvas, ${fromOurs.toFixed(2)} from ${reference}`,
      );
    }
  }
  for (const message of messages) console.log(message);
  mkdirSync(dirname(values.out), { recursive: true });
  await page.screenshot({ path: values.out, fullPage: true });
  console.log(`The sheet is ${values.out}.`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
if (failures) quit(`${failures} pictures differ by more than ${MOST_DIFFERENCE}/255.`);
