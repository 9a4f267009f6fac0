import { join } from 'node:path';
import { after, afterEach, before } from 'node:test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from '../../scripts/chromium.js';
import { firefoxOptions } from '../../scripts/firefox.js';
import { root } from '../../scripts/run.js';
import { serve } from '../../scripts/static-server.js';

/** The built classic script on disk. A server from `startServer` has it at /dist/gl-elements.min.js. */
export const builtScript = join(root, 'dist/gl-elements.min.js');

export const isFirefox = process.env.TEST_BROWSER === 'firefox';

/** The options of a test that Firefox's driver cannot run, for the reason given. */
export const chromiumOnly = (reason) => ({ skip: isFirefox && reason });

/** Starts the browser of this run, headless. `args` adds flags to Chromium, such as `--disable-3d-apis`. */
export async function launchBrowser({ args = [] } = {}) {
  if (isFirefox) return puppeteer.launch(firefoxOptions());
  const options = await chromiumOptions();
  return puppeteer.launch({ ...options, args: [...options.args, ...args] });
}

/** Serves `routes` (see `serve`) with dist/, demo/ and test/ on a free loopback port. */
export function startServer(routes = {}, headers = {}) {
  return serve({ folders: ['dist', 'demo', 'test'], routes, headers });
}

/** The hint moves over the picture, and would get into screenshots. A constructed sheet passes any CSP. */
function hideDragHint() {
  const sheet = new globalThis.CSSStyleSheet();
  sheet.replaceSync('::part(drag-hint) { display: none }');
  globalThis.document.adoptedStyleSheets = [sheet];
}

/** Opens a blank tab. `messages` collects all that reaches its console, and every uncaught error. */
export async function openPage(
  browser,
  { width = 800, height = 600, pixelRatio = 1, hasTouch, showsHint } = {},
) {
  const page = await browser.newPage();
  const messages = [];
  page.on('console', (message) => {
    // With no GPU, Chromium's own compositor reads every canvas back, and the driver remarks on it.
    if (!message.text().includes('GPU stall due to ReadPixels'))
      messages.push(`${message.type()}: ${message.text()}`);
  });
  page.on('pageerror', (error) => messages.push(`uncaught: ${error.message}`));
  if (!showsHint) await page.evaluateOnNewDocument(hideDragHint);
  await page.setViewport({ width, height, deviceScaleFactor: pixelRatio, hasTouch });
  return { page, messages };
}

/** What a page or an element handle shows, as `{width, height, data}`: RGBA device pixels, top row first. */
export async function screenshot(target, options = {}) {
  // Capturing beyond the viewport resizes it, which would disturb the page under test.
  const png = await target.screenshot({ captureBeyondViewport: false, ...options });
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  return { width, height, data };
}

/** The `[r, g, b, a]` of one pixel of a screenshot. */
export function pixelAt({ width, data }, x, y) {
  const start = (y * width + x) * 4;
  return [...data.subarray(start, start + 4)];
}

export const SCRIPT = '<script src="/dist/gl-elements.min.js"></script>';
export const preset = (name) => SCRIPT.replace('.min', `.${name}.min`);

/**
 * Gives the calling file one browser and one server. `visit(body, options)` opens a page with that body, or one that
 * a handler writes, and takes the options of `openPage`. Pages are closed after each test.
 */
export function useSite({ args, headers, routes = {} } = {}) {
  let browser, server;
  const pages = [];
  before(
    async () =>
      ([browser, server] = await Promise.all([launchBrowser({ args }), startServer(routes, headers)])),
  );
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  after(() => Promise.all([browser.close(), server.close()]));
  return async function visit(body, { prepare, ...options } = {}) {
    const opened = await openPage(browser, options);
    const path = `/page-${pages.push(opened.page)}`;
    server.routes[path] = typeof body === 'string' ? `<!doctype html>${body}` : body;
    await prepare?.(opened.page);
    const loaded = opened.page.goto(server.origin + path);
    // A handler decides for itself when its page ends.
    if (typeof body === 'string') await loaded;
    return { ...opened, loaded };
  };
}

/** Waits until every canvas on the page has drawn its present state. */
export const allDrawn = (page) =>
  page.$$eval('gl-canvas', (all) => Promise.all(all.map((canvas) => canvas.drawn())));

/** The `[r, g, b]` on the screen in the middle of an element. */
export async function colorOf(page, selector = 'gl-canvas') {
  const picture = await screenshot(await page.$(selector));
  return pixelAt(picture, picture.width >> 1, picture.height >> 1).slice(0, 3);
}

/** Drags fingers over a page that was opened with `hasTouch`. Each is `[x, y, dx, dy]`. */
export async function swipe(page, ...fingers) {
  const STEPS = 5;
  const touches = [];
  for (const [x, y, dx, dy] of fingers) {
    const touch = await page.touchscreen.touchStart(x, y);
    touches.push({ touch, moveBy: (share) => touch.move(x + dx * share, y + dy * share) });
  }
  for (let step = 1; step <= STEPS; step++) {
    for (const { moveBy } of touches) {
      await moveBy(step / STEPS);
      // A busy browser would join one finger's moves, and so change the path of their middle.
      if (fingers.length > 1) await passFrames(page, 1);
    }
    // The driver moves one finger at a time. They take turns to lead, so that their middle does not drift.
    touches.reverse();
  }
  for (const { touch } of touches) await touch.end();
}

export const passFrames = (page, count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(globalThis.requestAnimationFrame);
  }, count);
