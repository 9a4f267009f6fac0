// The built decoders must work wherever the script does, and fetch nothing from anywhere else.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { dracoMesh, greenSquares, sheet } from '../browser/support/gltf-compressed.js';
import { dataUri, Gltf, squareGlb } from '../browser/support/gltf-files.js';
import { allDrawn, builtScript, colorOf, SCRIPT, startServer, useSite } from './support.js';

const GREEN = [0, 255, 0];
const files = { ...(await greenSquares()), plain: squareGlb([0, 1, 0, 1]) };
const DECODERS = ['basis', 'draco', 'meshopt'];

const routes = new Proxy(
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`/${name}.glb`, bytes])),
  {
    get: (pages, path) =>
      path.startsWith('/node_modules/')
        ? readFileSync(new URL(`../..${path}`, import.meta.url))
        : pages[path],
  },
);
const visit = useSite({ routes });

const canvases = (urlOf = (name) => `/${name}.glb`, names = DECODERS) =>
  names
    .map(
      (name) =>
        `<gl-canvas id="${name}" width="60" background="black"><gl-model src="${urlOf(name)}"></gl-model></gl-canvas>`,
    )
    .join('');

/** Opens a page, and notes the URLs that it asks for and how many workers it starts. */
async function watch(html, policy) {
  const seen = { urls: [], workers: 0 };
  const answer = (request, response) =>
    response
      .writeHead(200, { 'content-type': 'text/html', ...(policy && { 'content-security-policy': policy }) })
      .end(`<!doctype html>${html}`);
  const opened = await visit(answer, {
    prepare(page) {
      page.on(
        'request',
        (request) => /^(blob|data):|favicon/.test(request.url()) || seen.urls.push(request.url()),
      );
      page.on('workercreated', () => seen.workers++);
    },
  });
  await opened.loaded;
  await allDrawn(opened.page);
  return { ...opened, seen };
}

async function expectAllGreen(page) {
  for (const name of DECODERS) assert.deepEqual(await colorOf(page, `#${name}`), GREEN, name);
}

const decoderChunks = ({ urls }) =>
  urls.flatMap((url) => /chunks\/((?:basis|draco|meshopt)(?:-worker)?)-[\da-f]{8}/.exec(url)?.[1] ?? []).sort();
const WORKER_CHUNKS = DECODERS.map((name) => `${name}-worker`);

test('a model fetches only the decoder that it needs', async () => {
  for (const name of Object.keys(files)) {
    const { page, messages, seen } = await watch(SCRIPT + canvases(undefined, [name]));
    const needed = name === 'plain' ? [] : [`${name}-worker`];
    assert.deepEqual([await colorOf(page), messages, decoderChunks(seen)], [GREEN, [], needed]);
  }
});

for (const [kind, headers] of [
  ['with', { 'access-control-allow-origin': '*' }],
  ['without', {}],
]) {
  test(`the decoders load from beside a script on another origin, ${kind} CORS`, async (t) => {
    const other = await startServer({}, headers);
    t.after(() => other.close());
    const { page, seen } = await watch(SCRIPT.replace('/dist', `${other.origin}/dist`) + canvases());
    await expectAllGreen(page);
    assert.deepEqual([...new Set(decoderChunks(seen))], WORKER_CHUNKS);
    const own = seen.urls.filter((url) => !url.startsWith(`${other.origin}/dist/`));
    assert.deepEqual(
      own.sort(),
      [page.url(), ...DECODERS.map((name) => new URL(`${name}.glb`, page.url()).href)].sort(),
    );
  });
}

test('the decoders work on a file:// page', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'gl-elements-'));
  t.after(() => rm(folder, { recursive: true }));
  const file = join(folder, 'page.html');
  const markup = canvases((name) => dataUri(files[name], 'model/gltf-binary'));
  await writeFile(file, `<!doctype html><script src="${pathToFileURL(builtScript)}"></script>${markup}`);
  const { page, messages, seen } = await watch('');
  await page.goto(pathToFileURL(file).href);
  await allDrawn(page);
  await expectAllGreen(page);
  assert.deepEqual([messages, decoderChunks(seen)], [[], WORKER_CHUNKS]);
});

test('the decoders need no entries of their own in an import map', async () => {
  const imports = {
    '@lit/reactive-element': '/node_modules/@lit/reactive-element/reactive-element.js',
    'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
    'gl-matrix/': '/node_modules/gl-matrix/',
  };
  const { page, messages } = await watch(
    `<script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module" src="/dist/esm/index.js"></script>${canvases()}`,
  );
  await expectAllGreen(page);
  assert.deepEqual(messages, []);
});

const WITH_WASM = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

test('the decoders run in workers, with no violation, where a policy allows WebAssembly and blobs', async () => {
  const { page, messages, seen } = await watch(SCRIPT + canvases(), `${WITH_WASM}; worker-src blob:`);
  await expectAllGreen(page);
  assert.deepEqual([messages, decoderChunks(seen), seen.workers], [[], WORKER_CHUNKS, 3]);
});

for (const [name, policy] of Object.entries({
  'allows no worker from a blob': WITH_WASM,
  'requires Trusted Types': `${WITH_WASM}; worker-src blob:; require-trusted-types-for 'script'`,
})) {
  test(`the decoders run on the page where a policy ${name}`, async () => {
    const { page, messages } = await watch(SCRIPT + canvases(), policy);
    await expectAllGreen(page);
    assert.equal(messages.length, 3, messages.join('\n'));
    for (const message of messages) assert.match(message, /worker|TrustedScriptURL/);
  });
}

test('under a policy that blocks WebAssembly, each says what it needs and is not fetched', async () => {
  const { page, messages, seen } = await watch(SCRIPT + canvases(), "default-src 'self'");
  const ours = messages.filter((message) => message.includes('<gl-model'));
  assert.equal(ours.length, 3, messages.join('\n'));
  for (const message of ours) assert.match(message, /needs WebAssembly.*Add 'wasm-unsafe-eval'/);
  assert.deepEqual([await colorOf(page, '#basis'), decoderChunks(seen)], [[255, 255, 255], []]);
});

test('a long decode leaves the page free', async () => {
  const file = new Gltf();
  file.node({ mesh: await dracoMesh(file, sheet(600)) });
  routes['/large.glb'] = file.glb();
  const { page } = await watch(SCRIPT + canvases(undefined, ['draco']));
  const turns = await page.evaluate(async () => {
    // Counts the page's turns between the last job that goes to a worker and its answer.
    let [turns, isDecoding] = [0, false];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      [turns, isDecoding] = [0, true];
      this.addEventListener('message', () => (isDecoding = false), { once: true });
      postMessage.call(this, message);
    };
    setInterval(() => (turns += isDecoding));
    const model = document.querySelector('gl-model');
    Object.assign(model, { src: '/large.glb', scale: 0 });
    await new Promise((resolve) => model.addEventListener('gl-load', resolve));
    return turns;
  });
  assert.ok(turns >= 5, `the page had ${turns} turns`);
});
