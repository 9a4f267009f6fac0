import assert from 'node:assert/strict';
import { previewOf } from './demo-site.js';
import { colorOf } from '../support.js';

export const DESKTOP = { width: 1000, height: 700 };

export const plain = (color) => `<gl-canvas background="${color}"></gl-canvas>`;

export const textOf = (page, selector) => page.$eval(selector, ({ textContent }) => textContent);

export async function editorText(page) {
  await page.bringToFront();
  await page.waitForSelector('.cm-line');
  return page.$$eval('.cm-line', (lines) => lines.map(({ textContent }) => textContent).join('\n'));
}

/** Selects all, and pastes over it or deletes it. */
export async function replaceText(page, text) {
  await page.bringToFront();
  await (await page.waitForSelector('.cm-content')).focus();
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  if (!text) return page.keyboard.press('Delete');
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    // Firefox empties the data that a script gives to a ClipboardEvent.
    const event = Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData });
    document.activeElement.dispatchEvent(event);
  }, text);
}

export async function assertShows(page, name, rgb) {
  const frame = await previewOf(page, name);
  await frame.$eval('gl-canvas', (canvas) => canvas.drawn());
  assert.deepEqual(await colorOf(page, '.preview'), rgb);
}

/** Waits for the other document that `act` brings. A link within the playground gets there in two navigations. */
export async function leave(page, act) {
  await page.bringToFront();
  const before = await page.evaluate('performance.timeOrigin');
  await act();
  await page.waitForFunction(
    (before) => performance.timeOrigin !== before && document.readyState === 'complete',
    { polling: 50 },
    before,
  );
}

export const runAndLeave = (page, code) => leave(page, () => page.evaluate(`void setTimeout(() => ${code})`));

export const reload = (page) => runAndLeave(page, 'location.reload()');

/** Follows a link of the Open dialog. */
export async function openListed(page, title) {
  await page.click('#open');
  const link = await page.evaluateHandle(
    (title) => [...document.querySelectorAll('dialog a')].find(({ text }) => text === title),
    title,
  );
  await leave(page, () => link.click());
  return editorText(page);
}

/** The markup of each draft that Open lists, in order. */
export async function listedDrafts(page) {
  await editorText(page);
  await page.click('#open');
  const drafts = await page.$$eval('#drafts a', (links) =>
    links.map(({ search }) => {
      const key = `gl-elements.draft.v1.${new URLSearchParams(search).get('draft')}`;
      return JSON.parse(localStorage.getItem(key)).markup;
    }),
  );
  await page.click('dialog form button');
  return drafts;
}

/** What Download offers. Its link is caught before it saves anything to this machine's disk. */
export const downloadedText = (page) =>
  page.evaluate(async () => {
    const url = await new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this.href);
      };
      document.querySelector('#download').click();
    });
    return (await fetch(url)).text();
  });
