// The package as a user gets it: installed in a project outside the checkout.
import assert from 'node:assert/strict';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createServer } from 'vite';
import html from 'vscode-html-languageservice';
import { freePort } from '../../scripts/free-port.js';
import { root } from '../../scripts/run.js';
import { serve } from '../../scripts/static-server.js';
import { findOnPath, tryDebianPackages } from '../../scripts/system-programs.js';
import { allDrawn, colorOf, launchBrowser, openPage, screenshot } from '../pages/support.js';
import { ADD_ON_SCENES, addOnPage, files as addOnFiles } from './add-on-scenes.js';
import { COLORS, files, SCENES } from './scenes.js';
import { binOf, execute, install, pack, routesOf } from './support.js';

const here = join(root, 'test/package');
const workshop = realpathSync(mkdtempSync(join(tmpdir(), 'gl-elements-')));
const node = (args, cwd) => execute(process.execPath, args, cwd);
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

function newFolder(name) {
  mkdirSync(join(workshop, name));
  return join(workshop, name);
}

/** A repository with the checkout's files as they are now, so that changes are tested before they are committed. */
async function gitUrl() {
  if (!findOnPath('git', 'git.exe')) tryDebianPackages(['git']);
  const repository = newFolder('gl-elements.git');
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  const git = (...args) =>
    execute(
      'git',
      [...settings.flatMap((each) => ['-c', each]), '--git-dir', repository, '--work-tree', root, ...args],
      root,
    );
  await execute('git', ['init', '--bare'], repository);
  await git('add', '--all');
  await git('commit', '--no-verify', '--message', 'Snapshot');
  return `git+${pathToFileURL(repository)}`;
}

async function newProject(name, source) {
  const project = newFolder(name);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await install(source, project);
  return project;
}

let browser, tarball;
const projects = {};
const installed = (source = 'tarball') => join(projects[source], 'node_modules/gl-elements');

before(async () => {
  // Each builds the library, which is most of this file's time.
  [projects.tarball, projects.git] = await Promise.all([
    pack(newFolder('packed')).then((file) => newProject('from-tarball', (tarball = file))),
    gitUrl().then((url) => newProject('from-git', url)),
  ]);
  browser = await launchBrowser();
});
after(async () => {
  await browser?.close();
  rmSync(workshop, { recursive: true });
});

async function serveFor(t, routes, headers) {
  const server = await serve({ routes, headers });
  t.after(() => server.close());
  return server.origin;
}

/** Opens a page of SCENES, which must draw them, say nothing, and ask nothing of any origin but these. */
async function expectScenes(t, origin, ...otherOrigins) {
  const { page, messages } = await openPage(browser);
  t.after(() => page.close());
  const asked = new Set();
  page.on(
    'request',
    (request) => request.url().startsWith('http') && asked.add(new URL(request.url()).origin),
  );
  await page.goto(`${origin}/index.html`);
  await page.waitForFunction(() => customElements.get('gl-canvas'));
  await allDrawn(page);
  const colors = {};
  for (const id in COLORS) colors[id] = await colorOf(page, `#${id}`);
  const complaints = messages.filter((message) => !/^debug: \[vite\]|Lit is in dev mode/.test(message));
  assert.deepEqual([colors, [...asked]], [COLORS, [origin, ...otherOrigins]], complaints.join('\n'));
  return { page, complaints };
}

const fileRoutes = Object.fromEntries(Object.entries(files).map(([name, body]) => [`/${name}`, body]));
const site = (head) => ({ ...fileRoutes, '/index.html': `<!doctype html>${head}${SCENES}` });

for (const source of ['tarball', 'git']) {
  describe(`installed from ${source === 'git' ? 'a git URL' : 'npm pack'}, it draws`, () => {
    before(() => {
      const project = projects[source];
      mkdirSync(join(project, 'public'));
      for (const name in files) writeFileSync(join(project, 'public', name), files[name]);
      writeFileSync(join(project, 'main.js'), "import 'gl-elements';");
      const page = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>${SCENES}`;
      writeFileSync(join(project, 'index.html'), page);
    });

    test('through a Vite build', async (t) => {
      const output = await node([binOf(here, 'vite'), 'build'], projects[source]);
      assert.doesNotMatch(output, /warn|externalized|\(!\)/i);
      const { complaints } = await expectScenes(
        t,
        await serveFor(t, routesOf(join(projects[source], 'dist'))),
      );
      assert.deepEqual(complaints, []);
    });

    test("through Vite's development server", async (t) => {
      const server = { host: '127.0.0.1', port: await freePort(), strictPort: true };
      const vite = await createServer({ root: projects[source], server, logLevel: 'warn' });
      t.after(() => vite.close());
      await vite.listen();
      const { complaints } = await expectScenes(t, `http://127.0.0.1:${server.port}`);
      assert.deepEqual(complaints, []);
    });

    test('through an import map', async (t) => {
      const head = `<script type="importmap">{ "imports": { "gl-elements": "/lib/dist/gl-elements.module.js" } }</script>
        <script type="module">import * as all from 'gl-elements'; window.all = all;</script>`;
      const origin = await serveFor(t, { ...routesOf(installed(source), '/lib/'), ...site(head) });
      const { page, complaints } = await expectScenes(t, origin);
      assert.deepEqual(complaints, []);
      const names = `const [all, extend] = await Promise.all([import('gl-elements'), import('gl-elements/extend')]);
        console.log(Object.keys({ ...all, ...extend }).sort().join())`;
      const inNode = await node(['--input-type=module', '--eval', names], projects[source]);
      assert.equal(await page.evaluate('Object.keys(all).join()'), inNode.trim());
      assert.ok(await page.evaluate('document.querySelector("gl-mesh") instanceof all.GlMesh'));
    });

    /** Serves the package as a CDN does. Its own URL redirects to the `unpkg` file, or gives the `jsdelivr` one. */
    function serveAsCdn(t, headers) {
      const { unpkg, jsdelivr } = readJson(installed(source), 'package.json');
      const routes = {
        ...routesOf(installed(source), '/gl-elements@0/'),
        ...routesOf(installed(source), '/npm/gl-elements/'),
      };
      routes['/gl-elements@0'] = (_, response) =>
        response.writeHead(302, { location: `/gl-elements@0/${unpkg}` }).end();
      routes['/npm/gl-elements'] = (_, response) =>
        response
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end(readFileSync(join(installed(source), jsdelivr)));
      return serveFor(t, routes, headers);
    }

    for (const [name, path, hasCors] of [
      ["unpkg's short URL", '/gl-elements@0', true],
      ["jsDelivr's short URL", '/npm/gl-elements', true],
      ['a host without CORS', '/gl-elements@0/dist/gl-elements.min.js', false],
    ]) {
      test(`as a classic script from another origin, like ${name}`, async (t) => {
        const cdn = await serveAsCdn(t, hasCors ? { 'access-control-allow-origin': '*' } : {});
        const { complaints } = await expectScenes(
          t,
          await serveFor(t, site(`<script src="${cdn}${path}"></script>`)),
          cdn,
        );
        // The browser logs each import() that it blocks, before a script element takes over.
        const unexpected = complaints.filter((message) => hasCors || !/CORS policy|ERR_FAILED/.test(message));
        assert.deepEqual(unexpected, []);
      });
    }
  });
}

describe('with nothing but gl-elements/extend, from the tarball', () => {
  let routes;
  before(async () => {
    const folder = join(projects.tarball, 'add-ons');
    mkdirSync(folder);
    copyFileSync(join(here, 'add-ons.ts'), join(folder, 'add-ons.ts'));
    const flags = ['--strict', '--noImplicitOverride', '--module', 'nodenext', '--target', 'es2022'];
    await node([binOf(root, 'typescript', 'tsc'), ...flags, 'add-ons.ts'], folder);
    // The library comes first, so the markup is parsed before the add-ons arrive.
    writeFileSync(join(folder, 'main.js'), "import 'gl-elements'; import './add-ons.js';");
    writeFileSync(
      join(folder, 'index.html'),
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    );
    // Vite's development server has set NODE_ENV in this process.
    await execute(process.execPath, [binOf(here, 'vite'), 'build'], folder, { NODE_ENV: 'production' });
    routes = routesOf(join(folder, 'dist'));
    for (const name in addOnFiles) routes[`/${name}`] = Buffer.from(addOnFiles[name]);
  });

  for (const [name, scene] of Object.entries(ADD_ON_SCENES)) {
    test(`${name} draws, and survives a lost context and a move to another canvas`, async (t) => {
      const origin = await serveFor(t, {
        ...routes,
        '/index.html': routes['/index.html'] + addOnPage(scene),
      });
      const { page, messages } = await openPage(browser);
      t.after(() => page.close());
      await page.goto(`${origin}/index.html`);
      const worstDifference = async (id) => {
        await allDrawn(page);
        const [found, wanted] = [
          await screenshot(await page.$(id)),
          await screenshot(await page.$('#plain')),
        ];
        return found.data.reduce((worst, value, i) => Math.max(worst, Math.abs(value - wanted.data[i])), 0);
      };
      assert.ok((await worstDifference('#other')) > 100, 'the picture to match is blank');
      const differences = [await worstDifference('#added')];
      await page.$eval('#added gl-canvas', (canvas) =>
        canvas.shadowRoot
          .querySelector('canvas')
          .getContext('webgl2')
          .getExtension('WEBGL_lose_context')
          .loseContext(),
      );
      differences.push(await worstDifference('#added'));
      await page.$eval('#added gl-canvas', (canvas) =>
        document.querySelector('#other gl-canvas').append(...canvas.children),
      );
      differences.push(await worstDifference('#other'));
      assert.ok(Math.max(...differences) <= 1, `the worst pixels are off by ${differences}`);
      assert.deepEqual(
        messages.filter((message) => !message.includes('CONTEXT_LOST')),
        [],
      );
    });
  }
});

describe('what is in it', () => {
  const manifestElements = () =>
    readJson(installed(), readJson(installed(), 'package.json').customElements).modules.flatMap(
      ({ declarations }) => declarations,
    );

  test('both ways install the same files, and no sources or tests', () => {
    const [packed, cloned] = ['tarball', 'git'].map((source) =>
      Object.keys(routesOf(installed(source))).sort(),
    );
    assert.deepEqual(cloned, packed);
    assert.deepEqual(
      packed.filter((name) => !name.startsWith('/dist/')),
      ['/LICENSE', '/README.md', '/custom-elements.json', '/package.json'],
    );
  });

  test('publint has nothing to say', () => node([binOf(here, 'publint'), 'run', '--strict', tarball], here));

  test('are-the-types-wrong finds them right', async () => {
    // The package is ES modules only, and the built scripts are for browsers.
    const flags = [
      '--profile',
      'esm-only',
      '--exclude-entrypoints',
      ...['', 'shader.', 'mesh.', 'viewer.'].map((preset) => `./dist/gl-elements.${preset}min.js`),
    ];
    await node([binOf(here, '@arethetypeswrong/cli', 'attw'), tarball, ...flags], here);
  });

  test('every entry imports on a server', async () => {
    const entries = ['', '/core', '/shader', '/mesh', '/viewer', '/react', '/svelte', '/vue'].map(
      (name) => `gl-elements${name}`,
    );
    const code = `for (const name of ${JSON.stringify(entries)}) console.log(typeof (await import(name)).GlCanvas)`;
    assert.equal(
      await node(['--input-type=module', '--eval', code], projects.tarball),
      'function\n'.repeat(entries.length),
    );
  });

  test('its types compile, know every tag and event of the manifest, and hide what is internal', async () => {
    const uses = manifestElements().flatMap(({ name, tagName, events = [] }) => [
      `document.createElement('${tagName}') satisfies all.${name};`,
      // Such members may change in any release.
      `// @ts-expect-error\ndocument.createElement('${tagName}').syncContents();`,
      ...events.map((event) => `document.addEventListener('${event.name}', (event) => event.detail);`),
    ]);
    writeFileSync(
      join(projects.tarball, 'uses.ts'),
      `import * as all from 'gl-elements';\n${uses.join('\n')}`,
    );
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
    await node([binOf(root, 'typescript', 'tsc'), ...flags, 'uses.ts'], projects.tarball);
  });

  test('it has the licence of each package that the source maps name, and of the decoders', () => {
    const named = Object.entries(routesOf(join(installed(), 'dist')))
      .filter(([name]) => name.endsWith('.map'))
      .flatMap(([, map]) => JSON.parse(map).sources)
      .flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []);
    assert.ok(named.includes('gl-matrix'));
    const notices = readFileSync(join(installed(), 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8').split(
      /^={80}\n/m,
    );
    for (const name of new Set([...named, 'Draco', 'Basis Universal']))
      assert.match(notices.find((notice) => notice.startsWith(`${name} `)) ?? '', /copyright/i, name);
  });

  test("VS Code's HTML service completes tags, attributes and keywords, and explains them", () => {
    const data = readJson(installed(), 'dist/editors/vscode.html-custom-data.json');
    const service = html.getLanguageService({ customDataProviders: [html.newHTMLDataProvider('gl', data)] });
    const completions = (text) => {
      const document = html.TextDocument.create('page.html', 'html', 0, text);
      return service.doComplete(
        document,
        document.positionAt(text.length),
        service.parseHTMLDocument(document),
      ).items;
    };
    const labels = (text) => completions(text).map(({ label }) => label);
    const item = (text, name) => completions(text).find(({ label }) => label === name);
    assert.deepEqual(
      labels('<').filter((label) => label.startsWith('gl-')),
      manifestElements().map(({ tagName }) => tagName),
    );
    assert.match(item('<gl-mesh ', 'point-size').documentation.value, /width of a point.*Default: `1`/);
    assert.equal(item('<gl-group ', 'point-size'), undefined);
    assert.deepEqual(labels('<gl-mesh side="'), ['front', 'back', 'both']);
    assert.deepEqual(labels('<gl-texture flip-y="'), ['on', 'off']);
    assert.equal(item('<gl-camera ', 'controls').textEdit.newText, 'controls');
  });

  test('JetBrains editors are pointed to web-types with every tag', () => {
    const { name, version, 'web-types': path } = readJson(installed(), 'package.json');
    const webTypes = readJson(installed(), path);
    const { elements } = webTypes.contributions.html;
    assert.deepEqual(
      [webTypes.name, webTypes.version, elements.map((element) => element.name)],
      [name, version, manifestElements().map(({ tagName }) => tagName)],
    );
    const mesh = elements.find((element) => element.name === 'gl-mesh');
    assert.equal(
      mesh.attributes.find((each) => each.name === 'side').value.type,
      "'front' | 'back' | 'both'",
    );
    assert.ok(mesh.js.properties.some((each) => each.name === 'uniforms'));
  });
});
