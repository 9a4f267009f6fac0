// Also runs in Firefox.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { exampleNamed } from '../../../demo/pages/content.js';
import { toFragment } from '../../../demo/site/share-link.js';
import { axeFindings } from '../axe.js';
import { useDemoSite, waitForText } from './demo-site.js';
import { FROZEN_MARKUP, SHARED_LINK, STORED_DRAFT } from './playground-frozen.js';
import {
  DESKTOP,
  editorText,
  leave,
  listedDrafts,
  openListed,
  reload,
  replaceText,
  runAndLeave,
  textOf,
} from './playground-support.js';

/** Markup with no canvas, which is quick to start. */
const START = await toFragment('start');

describe('the playground’s drafts', () => {
  const openPage = useDemoSite();
  const open = async (path = `playground.html${START}`) => (await openPage(path, DESKTOP)).page;
  const nameOf = (page) => page.$eval('#name', ({ value }) => value);

  async function openAndType(text, path) {
    const page = await open(path);
    await replaceText(page, text);
    return page;
  }

  async function assertKeeps(page, text) {
    await reload(page);
    assert.equal(await editorText(page), text);
  }

  it('open as 0.1.0 stored them, as do its links, and an edit leaves them whole', async () => {
    const page = await open(`playground.html${SHARED_LINK}`);
    assert.equal(await editorText(page), FROZEN_MARKUP);
    await page.evaluate((entry) => localStorage.setItem(...entry), STORED_DRAFT);
    assert.equal(await openListed(page, 'Café ▲ 🙂'), FROZEN_MARKUP);
    await replaceText(page, 'later');
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), STORED_DRAFT[0]), STORED_DRAFT[1]);
  });

  it('stay when a second tab types over them or empties them, however it was opened', async () => {
    const first = await openAndType('A');
    const address = await first.evaluate('location.href');
    await openAndType('', 'playground.html');
    await openAndType('B', 'playground.html');
    await openAndType('C', address);
    // A tab that a script opens gets a copy of sessionStorage, as a duplicated one does.
    await assertKeeps(first, 'A');
    const popup = new Promise((resolve) => first.once('popup', resolve));
    await first.evaluate('void open(location.href)');
    await replaceText(await popup, 'D');
    await assertKeeps(first, 'A');
    assert.deepEqual(await listedDrafts(first), ['D', 'C', 'B', 'A']);
  });

  it('go on in place after a reload, but not after a return by the site’s link', async () => {
    const page = await openAndType('A');
    await assertKeeps(page, 'A');
    await replaceText(page, 'A, more');
    await replaceText(page, '');
    await assertKeeps(page, 'A, more');
    assert.equal(await textOf(page, '#state'), 'Saved');
    await leave(page, () => page.click('.masthead [href="examples.html"]'));
    await leave(page, () => page.click('.masthead [href="playground.html"]'));
    assert.equal(await editorText(page), 'A, more');
    assert.equal(await textOf(page, '#state'), 'Edits go to a copy');
    await replaceText(page, 'B');
    assert.deepEqual(await listedDrafts(page), ['B', 'A, more']);
  });

  it('go on after Back through the back/forward cache, and never over later edits', async () => {
    const page = await openAndType('A');
    const address = await page.evaluate('location.href');
    async function goBack() {
      await runAndLeave(page, 'history.back()');
      assert.equal(await page.evaluate('window.wasHere'), true, 'the page was not in the cache');
    }
    await page.waitForSelector('iframe:only-child[srcdoc$="A\\a "]');
    await page.evaluate('window.wasHere = true');
    await leave(page, () => page.click('.masthead [href="examples.html"]'));
    await goBack();
    await replaceText(page, 'A, more');
    await page.waitForSelector('iframe:only-child[srcdoc*="A, more"]');
    assert.deepEqual(await listedDrafts(page), ['A, more']);

    await runAndLeave(page, `location.assign('${address}&again')`);
    await replaceText(page, 'A, later');
    await goBack();
    await replaceText(page, 'B');
    assert.deepEqual(await listedDrafts(page), ['B', 'A, later']);
  });

  it('are found by Back after an example was opened and edited', async () => {
    const page = await open();
    const { title, markup } = exampleNamed('shapes');
    await editorText(page);
    assert.equal(await openListed(page, title), markup);
    await replaceText(page, 'mine');
    await runAndLeave(page, 'history.back()');
    assert.equal(await editorText(page), 'start');
    await runAndLeave(page, 'history.forward()');
    assert.equal(await editorText(page), 'mine');
  });

  it('can be named, begun anew, deleted and brought back', async () => {
    const page = await openAndType('A');
    await page.type('#name', '<b>Lamp');
    await leave(page, () => page.click('#new'));
    assert.match(await editorText(page), /<gl-camera/);
    assert.deepEqual([await nameOf(page), await textOf(page, '#state')], ['', 'Saved once you edit']);
    await replaceText(page, 'B');
    assert.equal(await openListed(page, '<b>Lamp'), 'A');
    assert.equal(await nameOf(page), '<b>Lamp');

    await page.click('#open');
    assert.equal(await textOf(page, '#drafts [aria-current="true"]'), '<b>Lamp');
    await page.click('[aria-label="Delete: <b>Lamp"]');
    assert.equal(await textOf(page, '#state'), 'Deleted');
    assert.deepEqual(await axeFindings(page), []);
    const other = await open();
    assert.deepEqual(await listedDrafts(other), ['B']);
    await page.bringToFront();
    await page.click('[aria-label="Undo: <b>Lamp"]');

    await other.bringToFront();
    assert.equal(await openListed(other, '<b>Lamp'), 'A');
    await replaceText(other, 'C');
    assert.equal(await nameOf(other), '<b>Lamp (2)');
    assert.deepEqual(await listedDrafts(other), ['C', 'B', 'A']);
  });

  it('hold the front page’s edits over a reload, and hand them to the playground', async () => {
    const page = await openAndType('mine', 'index.html');
    await assertKeeps(page, 'mine');
    await leave(page, () => page.click('.workbench .bar a[href^="playground"]'));
    assert.equal(await editorText(page), 'mine');
    await waitForText(page, '#state', 'Saved');
  });
});
