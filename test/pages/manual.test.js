// Runs every `html` block of README.md and docs/. The site shows each one live, so it must have its own canvas, and use
// only the site's files. A block with JavaScript gets a page of its own, and the rest take turns on one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { root } from '../../scripts/run.js';
import { assertNotBlank, pictureOf } from './site/demo-pictures.js';
import { htmlExamples } from './manual-examples.js';
import { launchBrowser, openPage, pixelAt, SCRIPT, startServer } from './support.js';

const MEDIA = join(root, 'demo/media');
const LEAST_DRAWN = 0.003;
const LOADS_LIBRARY = /<script[^>]*\ssrc="[^"]*gl-elements/;
const HAS_JAVASCRIPT = /<script(?! [^>]*x-shader)/;
const FOREIGN_FILE = /\s(?:src|poster)="(?!#|data:|media\/|dist\/|noise"|keyboard")/;

const inCanvas = (contents) => `<gl-canvas>${contents}</gl-canvas>`;

describe('the manual', () => {
  let browser, server, shared;

  before(async () => {
    const routes = { '/': `<!doctype html>${SCRIPT}<body>` };
    for (const name of readdirSync(MEDIA)) routes[`/media/${name}`] = readFileSync(join(MEDIA, name));
    [browser, server] = await Promise.all([launchBrowser(), startServer(routes)]);
    shared = await open('/');
  });
  after(() => Promise.all([browser.close(), server.close()]));

  async function open(path) {
    const opened = await openPage(browser);
    await opened.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await opened.page.goto(server.origin + path);
    return opened;
  }

  async function show(markup) {
    if (HAS_JAVASCRIPT.test(markup)) {
      server.routes['/own'] = `<!doctype html>${LOADS_LIBRARY.test(markup) ? '' : SCRIPT}${markup}`;
      return open('/own');
    }
    await shared.page.bringToFront();
    await shared.page.evaluate((markup) => (document.body.innerHTML = markup), markup);
    return shared;
  }

  /** Gives the first canvas's picture after so many frames. Every `gl-error` is also a console error. */
  async function run(markup, steps = 1) {
    const { page, messages } = await show(markup);
    try {
      const pictures = [];
      for (const canvas of await page.$$('pierce/gl-canvas')) {
        await canvas.hover();
        pictures.push(await pictureOf(canvas, steps));
      }
      // Problems are announced from a timer.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      assert.deepEqual(messages, []);
      assert.ok(pictures.length > 0, 'there is no canvas');
      for (const [index, picture] of pictures.entries())
        assertNotBlank(picture, `canvas ${index + 1}`, LEAST_DRAWN);
      return pictures[0];
    } finally {
      messages.length = 0;
      if (page !== shared.page) await page.close();
    }
  }

  for (const { place, code } of htmlExamples) {
    it(`has a working example at ${place}`, async () => {
      assert.doesNotMatch(code, FOREIGN_FILE);
      await run(code);
    });
  }

  it('has a Shadertoy example whose buffers remember and blur', async () => {
    const picture = await run(htmlExamples.find(({ file }) => file === 'docs/shadertoy.md').code, 20);
    // The brush started here, and has moved on. Red is Buffer A's memory of it, and blue is Buffer B's blur.
    const [x, y] = [408, 135];
    const [red] = pixelAt(picture, x, y + 4);
    // Under reduced motion, as here, a simulation is first shown at frame 60.
    assert.ok(Math.abs(red - 0.98 ** (60 + 20) * 255) < 4, `the trail's red is ${red}`);
    const glow = pixelAt(picture, x + 13, y);
    assert.ok(glow[0] === 0 && glow[2] > 20, `the glow is ${glow}`);
  });

  it('would fail on an error, a warning, a missing file, a blank canvas or none', async () => {
    const runMesh = (attributes, children = '') =>
      run(inCanvas(`<gl-mesh shape="box" ${attributes}>${children}</gl-mesh>`));
    await assert.rejects(runMesh('colour="red"'), /no such attribute/);
    await assert.rejects(runMesh('texture="#none"'), /no element has the id/);
    await assert.rejects(runMesh('', '<gl-texture src="media/crate.png"></gl-texture>'), /404/);
    await assert.rejects(runMesh('position="9 0"'), /is blank/);
    await assert.rejects(run('<p>Hello</p>'), /no canvas/);
  });
});
