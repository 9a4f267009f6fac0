// The example of a 3D scatter straight from a CSV file.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { exampleNamed } from '../../../demo/pages/content.js';
import { root } from '../../../scripts/run.js';
import { PHONE, useDemoSite } from './demo-site.js';

const rows = readFileSync(join(root, 'demo/media/quakes.csv'), 'utf8')
  .trim()
  .split('\n')
  .slice(2)
  .map((line) => line.split(','));

/** The row that stands most apart in the picture, and where it is on the page. */
const loneliest = (page) =>
  page.$eval(
    'gl-canvas',
    async (canvas, rows) => {
      canvas.scrollIntoView({ block: 'center', behavior: 'instant' });
      await canvas.drawn();
      const axes = canvas.querySelector('gl-axes');
      const places = rows.map((row) => canvas.project(axes.toWorld(row.slice(1, 4).map(Number))));
      const gaps = places.map((a) =>
        Math.min(...places.map((b) => (a === b ? Infinity : Math.hypot(a.x - b.x, a.y - b.y)))),
      );
      const index = gaps.indexOf(Math.max(...gaps));
      const { left, top } = canvas.getBoundingClientRect();
      return { row: rows[index], x: left + places[index].x, y: top + places[index].y };
    },
    rows,
  );

async function tooltipOf(page, isShown) {
  const tip = await page.waitForSelector(
    'gl-canvas >>> [role=tooltip]',
    isShown ? { visible: true } : { hidden: true },
  );
  const texts = await tip.evaluate(({ shadowRoot }) =>
    [...shadowRoot.children].map((cell) => cell.textContent),
  );
  return Object.fromEntries(texts.flatMap((text, i) => (i % 2 ? [[texts[i - 1], text]] : [])));
}

function assertShows({ lon, lat, depth, mag, place }, row) {
  assert.deepEqual(
    [lon, lat, depth, mag].map((text) => Number(text.replace('−', '-'))),
    row.slice(1, 5).map(Number),
  );
  assert.equal(place, row[5]);
}

describe('the scatter example', () => {
  const open = useDemoSite();

  it("is at most 8 lines of markup with no script, and is the manual's recipe", () => {
    const markup = exampleNamed('scatter').markup.trim();
    assert.ok(markup.split('\n').length <= 8);
    assert.ok(markup.split('\n').every((line) => line.length <= 110 && line.match(/<gl-/g)?.length !== 2));
    assert.doesNotMatch(markup, /<script|\son\w+=/);
    // The manual's copy takes its colours from the page.
    const unstyled = markup.replace(/ (background|style)="[^"]*"/g, '');
    assert.ok(readFileSync(join(root, 'docs/figures.md'), 'utf8').includes(unstyled));
  });

  it('shows the row of a point under or near the mouse, until Escape or the mouse leaves', async () => {
    const { page, messages } = await open('example-scatter.html');
    const { row, x, y } = await loneliest(page);
    for (const [offset, leave] of [
      [0, () => page.keyboard.press('Escape')],
      [6, () => page.mouse.move(1, 1)],
    ]) {
      await page.mouse.move(x + offset, y);
      assertShows(await tooltipOf(page, true), row);
      await leave();
      await tooltipOf(page, false);
    }
    assert.deepEqual(messages, []);
  });

  it('shows the row of a point that a finger taps beside, inside the canvas', async () => {
    const { page, messages } = await open('example-scatter.html', PHONE);
    const { row, x, y } = await loneliest(page);
    await page.touchscreen.tap(x + 5, y);
    assertShows(await tooltipOf(page, true), row);
    const [tip, canvas] = await Promise.all(
      ['gl-canvas >>> [role=tooltip]', 'gl-canvas'].map(async (selector) =>
        (await page.$(selector)).boundingBox(),
      ),
    );
    assert.ok(tip.x >= canvas.x && tip.x + tip.width <= canvas.x + canvas.width + 1);
    assert.deepEqual(messages, []);
  });
});
