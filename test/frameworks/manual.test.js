// Builds each framework example of the manual as it is written, and runs it. `run.js` installs the library first.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { serve } from '../../scripts/static-server.js';
import { Gltf, SQUARE } from '../browser/support/gltf-files.js';
import { countPixels } from '../browser/support/pixels.js';
import { binOf, execute, routesOf } from '../package/support.js';
import { byMark, frameworkExamples } from '../pages/manual-examples.js';
import { allDrawn, launchBrowser, openPage, screenshot } from '../pages/support.js';
import { folderOf } from './toolchains.js';

const VUE_OPTIONS = 'isCustomElement';
const LEAST_PIXELS = 1000;
const TRIANGLE = 'Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0)';

const inReact = (name, props) => `
  import 'gl-elements/react';
  import { createElement, useEffect, useRef } from 'react';
  import { createRoot } from 'react-dom/client';
  import { ${name} } from './example.jsx';
  Object.assign(window, { useEffect, useRef });
  createRoot(app).render(createElement(${name}, ${props}));`;

/** By a piece of the example's text: its kind of file, a script that mounts it, and what it logs up to a click. */
const APPS = {
  'export const Ball': {
    kind: 'jsx',
    main: inReact('Ball', "{ color: 'red', onPick: (point) => console.log(point.length) }"),
    isRed: true,
    logs: ['3'],
  },
  'function Chair': {
    kind: 'jsx',
    main: inReact(
      'Chair',
      `{ color: 'red', variant: 'Velvet', onVariants: (names) => console.log(names.join()),
         onHotspot: () => console.log('hotspot') }`,
    ),
    isRed: true,
    clicks: 'gl-label button',
    logs: ['Velvet', 'hotspot'],
  },
  'function Surface': { kind: 'jsx', main: inReact('Surface', `{ vertices: ${TRIANGLE}, onError() {} }`) },
  defineProps: {
    kind: 'vue',
    main: `import { createApp } from 'vue'; import Ball from './example.vue';
      createApp(Ball, { color: 'red', onPick: (point) => console.log(point.length) }).mount(app);`,
    isRed: true,
    logs: ['3'],
  },
  '$props()': {
    kind: 'svelte',
    main: `import { mount } from 'svelte'; import Ball from './example.svelte';
      mount(Ball, { target: app, props: { color: 'red', onpick: (point) => console.log(point.length) } });`,
    isRed: true,
    logs: ['3'],
  },
  '@Component': {
    kind: 'ts',
    main: `import '@angular/compiler'; import { bootstrapApplication } from '@angular/platform-browser';
      import { Ball } from './example.ts';
      app.innerHTML = '<app-ball></app-ball>';
      bootstrapApplication(Ball);`,
    logs: ['Angular is running in development mode.'],
  },
  "from 'lit'": {
    kind: 'js',
    main: `import { render } from 'lit'; import { triangle } from './example.js';
      render(triangle(${TRIANGLE}, ({ point }) => console.log(point.length)), app);`,
    logs: ['3'],
  },
};

const examples = byMark(frameworkExamples, [...Object.keys(APPS), VUE_OPTIONS]);
const folder = folderOf('.cache/manual');

function write(name, text) {
  mkdirSync(join(folder, name, '..'), { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** A model with the part and the variant that the React example names. */
function chairStandIn() {
  const file = new Gltf();
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Velvet' }] } };
  const material = file.material(
    { baseColorFactor: [0.8, 0.2, 0.1, 1], metallicFactor: 0 },
    { doubleSided: true },
  );
  const mesh = file.mesh({ ...SQUARE, material });
  file.node({ mesh, scale: [0.5, 0.5, 0.5] });
  file.node({ name: 'Seat', mesh, scale: [0.2, 0.2, 0.2], translation: [0.6, 0, 0] });
  return file.glb();
}

let browser, server;
before(async () => {
  rmSync(folder, { recursive: true, force: true });
  const pages = Object.entries(APPS).map(([mark, { kind, main }], index) => {
    write(`${index}/example.${kind}`, examples[mark]);
    write(`${index}/main.js`, main);
    write(
      `${index}/index.html`,
      '<!doctype html><body style="background: black"><div id="app"></div><script type="module" src="./main.js"></script>',
    );
    return `${index}/index.html`;
  });
  write('tsconfig.json', '{ "compilerOptions": { "experimentalDecorators": true } }');
  write(
    'vite.config.js',
    `import { svelte } from '@sveltejs/vite-plugin-svelte';
     import react from '@vitejs/plugin-react';
     import vue from '@vitejs/plugin-vue';
     const asInTheManual = ${examples[VUE_OPTIONS]}
     export default {
       plugins: [react(), svelte(), asInTheManual],
       build: { rollupOptions: { input: ${JSON.stringify(pages)} } },
     };`,
  );
  await execute(process.execPath, [binOf(folderOf(''), 'vite'), 'build'], folder, { NODE_ENV: 'production' });
  server = await serve({ routes: { ...routesOf(join(folder, 'dist')), '/chair.glb': chairStandIn() } });
  browser = await launchBrowser();
});
after(() => Promise.all([browser?.close(), server?.close()]));

Object.entries(APPS).forEach(([mark, { isRed, clicks = 'gl-canvas', logs = [] }], index) => {
  test(`the manual's example with ${mark} draws, and calls its handlers`, async (t) => {
    const { page, messages } = await openPage(browser);
    t.after(() => page.close());
    await page.goto(`${server.origin}/${index}/index.html`);
    await page.waitForSelector('gl-canvas');
    await page.waitForFunction("document.querySelector('gl-canvas').stats.drawCalls");
    await allDrawn(page);
    const matches = countPixels(
      await screenshot(await page.$('gl-canvas')),
      (red, green) => red > 200 && (isRed ? green < 70 : green > 200),
    );
    assert.ok(matches > LEAST_PIXELS, `only ${matches} pixels are ${isRed ? 'red' : 'white'}`);
    await (await page.waitForSelector(clicks, { visible: true })).click();
    await allDrawn(page);
    assert.deepEqual(
      messages,
      logs.map((text) => `log: ${text}`),
    );
  });
});
