// Where the script looks for its parts, and what it does when they do not come.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { paint, square } from '../browser/support/markup.js';
import { allDrawn, builtScript, colorOf, passFrames, SCRIPT, useSite } from './support.js';

const GREEN = [0, 255, 0];
const SHADER = `<gl-canvas>${paint('vec4(0, 1, 0, 1)')}</gl-canvas>`;
const folder = join(dirname(builtScript), 'chunks');
const chunks = readdirSync(folder).filter((name) => name.endsWith('.js'));
const read = (name) => readFileSync(join(folder, name), 'utf8');
const script = readFileSync(builtScript, 'utf8');

const routes = {};
const visit = useSite({ routes });

const serveScript = (path) =>
  (routes[path] = (_, response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(script));

function logScripts(page, paths) {
  page.on(
    'request',
    (request) => request.resourceType() === 'script' && paths.push(new URL(request.url()).pathname),
  );
}

// A CDN serves a package's default file at these URLs with no redirect. What lies beside them is other packages.
for (const [url, home] of [
  ['/npm/gl-elements@0.1.0', '/npm/gl-elements@0.1.0/dist/'],
  ['/npm/gl-elements', '/npm/gl-elements/dist/'],
  ['/npm/@someone/fork@2', '/npm/@someone/fork@2/dist/'],
  ['/combine/npm/one@1,npm/gl-elements@0,npm/two@2', '/npm/gl-elements@0/dist/'],
]) {
  for (const [how, tag] of Object.entries({
    'a script': `<script src="${url}"></script>`,
    'a module': `<script type="module">import '${url}?v=1';</script>`,
  })) {
    test(`as ${how} at ${url}, it asks only its own package for parts`, async () => {
      serveScript(url);
      for (const name of chunks) routes[`${home}chunks/${name}`] = read(name);
      const paths = [];
      const { page, messages } = await visit(tag + SHADER, { prepare: (page) => logScripts(page, paths) });
      await allDrawn(page);
      assert.deepEqual(
        paths.filter((path) => path !== url && !path.startsWith(home)),
        [],
      );
      assert.deepEqual([await colorOf(page), messages], [GREEN, []]);
    });
  }
}

test('chunks that a page holds inline are not fetched, and every one of them runs', async () => {
  const inline = [script, ...chunks.map(read)].map((code) => `<script>${code}</script>`).join('');
  const paths = [];
  const { page, messages } = await visit(inline + SHADER, { prepare: (page) => logScripts(page, paths) });
  await allDrawn(page);
  const ids = chunks.map((name) => `./chunks/${name.slice(0, -3)}`);
  // A second script runs only on a page that has no first.
  await page.evaluate(() => delete globalThis.GlElements);
  await page.evaluate(
    (all) =>
      new Promise((resolve) =>
        globalThis.defineGlElements('all', ['require'], (require) => resolve(require(all).then(() => {}))),
      ),
    ids,
  );
  assert.deepEqual([await colorOf(page), messages, paths], [GREEN, [], []]);
});

test('the module for import maps can be imported in Node', async () => {
  const { GlMesh } = await import('../../dist/gl-elements.module.js');
  assert.equal(typeof GlMesh, 'function');
});

/** Opens a page whose chunks get a 503 while `network.isDown`. */
async function visitWhileDown(body) {
  const network = { isDown: true, requests: 0 };
  serveScript('/down/gl-elements.min.js');
  for (const name of chunks) {
    routes[`/down/chunks/${name}`] = (_, response) => {
      network.requests++;
      response.writeHead(network.isDown ? 503 : 200, { 'content-type': 'text/javascript' }).end(read(name));
    };
  }
  const opened =
    await visit(`<script>errors = []; addEventListener('gl-error', ({ detail }) => errors.push(detail.message))</script>
    ${body}${SCRIPT.replace('/dist/', '/down/')}`);
  await allDrawn(opened.page);
  return { ...opened, network, errors: () => opened.page.evaluate(() => globalThis.errors) };
}

test('a part that failed comes by itself once the server is back, also where only import() may fetch it', async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'">`;
  const { page, network, errors } = await visitWhileDown(policy + SHADER);
  assert.match((await errors()).join(), /for shaders did not load.*\/down\/chunks\/.*network/);
  network.isDown = false;
  await page.waitForFunction(() => document.querySelector('gl-canvas').stats.drawCalls > 0, {
    timeout: 15_000,
  });
  assert.deepEqual([await colorOf(page), (await errors()).length], [GREEN, 1]);
});

test('a part that failed is asked for at once when its element gets a new src', async () => {
  routes['/green.frag'] = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';
  const { page, network } = await visitWhileDown(`<gl-canvas>${paint('vec4(1)')}</gl-canvas>`);
  network.isDown = false;
  await page.$eval('gl-shader', (shader) => (shader.fragmentSrc = '/green.frag'));
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), GREEN);
});

test('a file that is asked for while offline is blamed on that, and comes once the browser is online', async () => {
  routes['/later.frag'] = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';
  const { page, messages } = await visit(`${SCRIPT}<gl-canvas>${paint('vec4(1)')}</gl-canvas>`);
  await allDrawn(page);
  await page.setOfflineMode(true);
  await page.$eval('gl-shader', (shader) => (shader.fragmentSrc = '/later.frag'));
  await allDrawn(page);
  assert.match(messages.join(), /later\.frag" did not load: the browser is offline/);
  await page.evaluate(
    () => void (globalThis.loaded = new Promise((go) => addEventListener('gl-load', () => go()))),
  );
  await page.setOfflineMode(false);
  await page.evaluate(() => globalThis.loaded);
  await allDrawn(page);
  assert.deepEqual(await colorOf(page), GREEN);
});

test('a part that is missing is not asked for at each move of the mouse, and leaves no elements', async () => {
  const { page, network, errors } = await visitWhileDown(`<gl-canvas>${square('scale="2"')}</gl-canvas>`);
  const countScripts = () => page.$$eval('script', (all) => all.length);
  const before = await countScripts();
  await page.mouse.move(100, 50);
  await page.waitForFunction(() => globalThis.errors.length);
  const [eachTry, start] = [network.requests, performance.now()];
  for (let x = 101; x < 125; x++) await page.mouse.move(x, 50).then(() => passFrames(page, 1));
  // The pauses between tries start at a second.
  const tries = 2 + Math.ceil((performance.now() - start) / 1000);
  assert.ok(network.requests <= tries * eachTry, `${network.requests} requests, at ${eachTry} for each try`);
  await page.waitForFunction((count) => document.scripts.length === count, { timeout: 5000 }, before);
  assert.equal((await errors()).length, 1);
});
