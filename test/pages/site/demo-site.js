import { after, afterEach, before } from 'node:test';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from '../../../scripts/chromium.js';
import { writeSite } from '../../../scripts/site-files.js';
import { serve } from '../../../scripts/static-server.js';
import { isFirefox, launchBrowser, openPage } from '../support.js';

/** One for each browser, since their runs may overlap. */
export const SITE_FOLDER = `.cache/${isFirefox ? 'firefox' : 'chromium'}/any/path`;
export const PHONE = { width: 390, height: 800 };

/** Chromium as people have it, with sandboxed frames in a process of their own. Puppeteer switches that off. */
export async function launchIsolating() {
  const options = await chromiumOptions();
  const args = puppeteer.defaultArgs(options).map((flag) => flag.replace(/,IsolateSandboxedIframes\b/, ''));
  return puppeteer.launch({ ...options, args, ignoreDefaultArgs: true });
}

/**
 * Builds the site, and serves it alone, with no CORS header. `open(path, options)` opens a page with its clocks stopped
 * by a preference for reduced motion. The pages of one test share their storage, and no others do.
 */
export function useDemoSite(launch = launchBrowser) {
  let browser, server, context;
  before(async () => {
    await writeSite(SITE_FOLDER);
    // The server's own "no-store" would keep pages out of the back/forward cache.
    const headers = { 'cache-control': 'no-cache' };
    [browser, server] = await Promise.all([launch(), serve({ folders: [SITE_FOLDER], headers })]);
  });
  afterEach(async () => {
    await context?.close();
    context = undefined;
  });
  after(() => Promise.all([browser.close(), server.close()]));

  return async function open(path, { prepare, ...size } = {}) {
    context ??= await browser.createBrowserContext();
    const { page, messages } = await openPage(context, size);
    page.on('request', (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(`${server.origin}/`))
        messages.push(`asked another host for ${request.url()}`);
    });
    if (!isFirefox) await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await prepare?.(page);
    await page.goto(new URL(path, `${server.origin}/${SITE_FOLDER}/`).href);
    return { page, messages };
  };
}

/** The preview's frame, once it is the only one, holds `text` if that is given, and has loaded. */
export async function previewOf(page, text = '') {
  const holder = await page.waitForFunction(
    (text) => {
      const frame = document.querySelector('.preview iframe:only-child');
      return frame?.srcdoc.includes(text) && frame;
    },
    {},
    text,
  );
  await holder.scrollIntoView();
  const frame = await holder.contentFrame();
  await frame.waitForFunction(() => globalThis.GlElements && document.readyState === 'complete', {
    polling: 50,
  });
  return frame;
}

export const waitForText = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    {},
    selector,
    text,
  );

/** A `prepare` that makes `Math.random` give the same numbers on every visit. */
export const seedRandom = (page) =>
  page.evaluateOnNewDocument(() => {
    let state = 1;
    Math.random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
  });
