// Also runs in Firefox.
// The manual as the site shows it. manual.test.js runs each of its examples.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { marked } from 'marked';
import { chapters } from '../../../demo/pages/chapters.js';
import { manualPages } from '../../../demo/pages/manual.js';
import { root } from '../../../scripts/run.js';
import { axeFindings } from '../axe.js';
import { copyFrom, pictureFromDisk } from './copied-page.js';
import { assertNotBlank, pictureOf } from './demo-pictures.js';
import { PHONE, previewOf, SITE_FOLDER, useDemoSite, waitForText } from './demo-site.js';
import { htmlExamples } from '../manual-examples.js';
import { useScratchFolder } from '../scratch-folder.js';
import { chromiumOnly, pixelAt } from '../support.js';

const DESKTOP = { width: 1200, height: 800 };
const [PURPLE, LIME] = [
  [0x2a, 0x21, 0x60, 255],
  [0, 255, 0, 255],
];

const ONCE = chromiumOnly('axe-core is slow, and Firefox cannot emulate a colour scheme');

const onSite = (file) => join(root, SITE_FOLDER, file);
const readSite = (file) => readFileSync(onSite(file), 'utf8');

function linksIn(markdown) {
  const links = [];
  marked.walkTokens(marked.lexer(markdown), ({ type, href }) => type === 'link' && links.push(href));
  return links.filter((href) => !/^https?:/.test(href));
}

const previewPicture = async (page, text) => pictureOf(await (await previewOf(page, text)).$('gl-canvas'));

describe('the manual on the site', () => {
  const open = useDemoSite();
  const save = useScratchFolder();

  it('has a page for each file of docs/, with each HTML example live', () => {
    const docs = readdirSync(join(root, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
    for (const path of docs.map((name) => `docs/${name}`)) {
      const chapter = chapters.find((listed) => listed.path === path);
      assert.ok(chapter, `the README does not list ${path}`);
      const live = readSite(chapter.page).split('<div class="live">').length - 1;
      assert.equal(live, htmlExamples.filter(({ file }) => file === path).length, path);
    }
  });

  it('has no link to a missing file or heading, on the site or in the repository', () => {
    for (const [path, html] of manualPages) {
      for (const [link, file, anchor] of html.matchAll(/ (?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"/g)) {
        assert.ok(existsSync(onSite(file || path)), `${path} has${link}`);
        if (anchor && file !== 'playground.html')
          assert.ok(readSite(file || path).includes(` id="${anchor}"`), `${path} has${link}`);
      }
    }
    for (const { path, markdown } of chapters) {
      for (const link of linksIn(markdown).filter((href) => !/^#|\.\.\/site\//.test(href)))
        assert.ok(existsSync(join(root, dirname(path), link.split('#')[0])), `${path} links to ${link}`);
    }
  });

  it('lists every chapter in llms.txt, as Markdown whose links work', () => {
    const index = readSite('llms.txt');
    assert.match(index, /^# gl-elements\n\n> \S/);
    const files = linksIn(index);
    assert.deepEqual(
      files.map((file) => readSite(file).split('\n')[0]),
      chapters.map(({ title }) => `# ${title}`),
    );
    const full = readSite('llms-full.txt');
    for (const file of files) assert.ok(full.includes(readSite(file)), file);
    for (const { code, place } of htmlExamples.filter(({ file }) => file !== 'README.md'))
      assert.ok(full.includes(code), place);
    for (const link of linksIn(full)) assert.ok(existsSync(onSite(link.split('#')[0])), link);
  });

  it('fits a phone and passes axe-core, on every page', ONCE, async () => {
    // The previews and the colours are the same on all pages and slow to check, so the next test has them.
    const prepare = (page) => page.evaluateOnNewDocument('IntersectionObserver.prototype.observe = () => {}');
    const { page, messages } = await open('manual.html', { ...PHONE, prepare });
    for (const [path] of manualPages) {
      await page.goto(new URL(path, page.url()).href);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, path);
      assert.deepEqual(await axeFindings(page, { 'color-contrast': { enabled: false } }), [], path);
    }
    assert.deepEqual(messages, []);
  });

  it('passes axe-core, light and dark, with a preview, an editor and search results', ONCE, async () => {
    const { page } = await open('manual-get-started.html', DESKTOP);
    await page.click('.live .edit');
    await page.waitForSelector('.cm-focused');
    await copyFrom(page, '.live');
    for (const [scheme, query] of [
      ['light', ''],
      ['dark', 'shadow'],
    ]) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
      await page.type('.search input', query);
      if (query) await page.waitForSelector('.search li');
      assert.deepEqual(await axeFindings(page), []);
    }
  });

  it('finds a section by its words, a name or a misspelling, and goes there', async () => {
    const { page, messages } = await open('manual.html', PHONE);
    async function search(query) {
      await page.locator('.search input').fill(query);
      return page.$$eval('.search a', (links) => links.map((link) => link.getAttribute('href')));
    }
    await search('<img src=x> zzzzqqq');
    await page.waitForSelector('.search li');
    assert.ok((await search('max-pixel-ratio')).includes('manual-reference.html#gl-canvas'));
    assert.ok((await search('skybbox')).includes('manual-recipes-skybox.html'));
    assert.deepEqual(await search('<zzzzqqq>'), []);
    await waitForText(page, '.search p', 'Nothing was found for “<zzzzqqq>”');

    await search('lost context');
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    assert.ok(page.url().endsWith('manual-pages.html#lost-contexts'), page.url());
    assert.ok(await (await page.$(':target')).isIntersectingViewport());
    assert.deepEqual(messages, []);
  });

  it('runs an example, edits it where it is clicked, copies the edit, and keeps it over a reload', async () => {
    const { page, messages } = await open('manual-get-started.html', DESKTOP);
    await (await page.$('.live')).scrollIntoView();
    const first = await previewPicture(page);
    assertNotBlank(first, 'the first example');
    assert.deepEqual(pixelAt(first, 0, 0), PURPLE);

    const [color] = await page.$$('xpath///pre/span[contains(., "#2a2160")]');
    await color.scrollIntoView();
    const { width, height } = await color.boundingBox();
    // Just before the closing quote.
    await color.click({ offset: { x: (width * 8) / 9, y: height / 2 } });
    await page.waitForSelector('.cm-focused');
    for (let left = '#2a2160'.length; left > 0; left--) await page.keyboard.press('Backspace');
    await page.keyboard.type('lime');
    assert.deepEqual(pixelAt(await previewPicture(page, 'background="lime"'), 0, 0), LIME);
    const copied = await copyFrom(page, '.live');

    await page.reload();
    await (await page.$('.live')).scrollIntoView();
    await waitForText(page, '.cm-content', 'background="lime"');
    assert.deepEqual(
      messages.filter((message) => !message.includes('background=')),
      [],
    );
    assert.deepEqual(pixelAt(await pictureFromDisk(open, copied), 0, 0), LIME);
  });

  it('runs only the examples near the screen, and fetches no editor or index until asked', async () => {
    const scripts = [];
    const prepare = (page) =>
      page.on('request', (request) => {
        const [, file] = /\/(assets\/.*\.js|search\.json)$/.exec(request.url()) ?? [];
        if (file) scripts.push(file);
      });
    const { page } = await open('manual-models.html', { width: 1200, height: 400, prepare });
    const running = (wanted) =>
      page.waitForFunction(
        (wanted) => {
          const all = [...document.querySelectorAll('.preview')];
          return all.length > 2 && all.every((one) => !!one.firstChild === (one === all.at(wanted)));
        },
        {},
        wanted,
      );
    await running(0);
    await page.$$eval('.preview', (all) => all.at(-1).scrollIntoView());
    await running(-1);
    const bytes = [...new Set(scripts)].reduce((sum, file) => sum + readSite(file).length, 0);
    assert.ok(bytes > 0 && bytes < 20_000, `${bytes} bytes in ${scripts}`);
  });

  it('copies other code as it is written', async () => {
    const { page } = await open('manual-errors.html', DESKTOP);
    const { markdown } = chapters.find(({ path }) => path === 'docs/errors.md');
    assert.equal(await copyFrom(page, '.snippet'), /```js\n([^]*?)\n```/.exec(markdown)[1]);
  });

  it('offers a zip whose page draws from disk, with a chunk, and asks no host for anything', async () => {
    const { page } = await open('manual-get-started.html', DESKTOP);
    const url = await page.$eval('::-p-text(Download gl-elements.zip)', ({ href }) => href);
    const files = unzipSync(new Uint8Array(await (await fetch(url)).arrayBuffer()));
    const paths = new Map(Object.entries(files).map(([name, bytes]) => [name, save(name, bytes)]));
    for (const name of ['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt']) assert.ok(files[name]?.length, name);

    const requests = [];
    const prepare = (page) => page.on('request', (request) => requests.push(request.url()));
    const home = await open(pathToFileURL(paths.get('index.html')).href, { prepare });
    assertNotBlank(await pictureOf(await home.page.$('gl-canvas')), 'the zip’s page');
    // The camera controls are a chunk, and make the canvas focusable.
    assert.equal(await home.page.$eval('gl-canvas', (canvas) => canvas.tabIndex), 0);
    assert.ok(requests.every((request) => request.startsWith('file:')));
    assert.deepEqual(home.messages, []);
  });
});
