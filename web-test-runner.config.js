import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { chromeLauncher } from '@web/test-runner-chrome';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from './scripts/chromium.js';
import { servedGlsl } from './scripts/compact-glsl.js';
import { servedDecoders } from './scripts/decoders-plugin.js';
import { firefoxOptions } from './scripts/firefox.js';
import { freePort } from './scripts/free-port.js';
import { servedPapaParse } from './scripts/papaparse-plugin.js';
import { quit } from './scripts/run.js';
import { slowFilesReporter } from './scripts/slow-files-reporter.js';
import { serveTestFiles } from './scripts/test-files.js';
import { WebKitLauncher } from './scripts/webkit.js';

const MINUTE = 60_000;

const browser = process.env.TEST_BROWSER ?? 'chromium';

async function chromium(...flags) {
  const options = await chromiumOptions();
  const args = [...options.args, '--autoplay-policy=no-user-gesture-required', ...flags];
  return chromeLauncher({ puppeteer, launchOptions: { ...options, args } });
}

const launchers = {
  chromium,
  // Chrome on Android's limit. The page takes away the rest of what a phone lacks.
  phone: () => chromium('--max-active-webgl-contexts=8'),
  firefox: () => chromeLauncher({ puppeteer, launchOptions: firefoxOptions() }),
  webkit: () => new WebKitLauncher(),
};

function integerSetting(name) {
  const text = process.env[name];
  if (text && !/^-?\d+$/.test(text)) quit(`${name} is "${text}"; expected a whole number.`);
  return text ? Number(text) : undefined;
}

/** Each test file loads hundreds of modules, which cannot change during a run, and need not be asked for again. */
async function cacheModules(context, next) {
  await next();
  if (context.status === 200 && /^\/(src|node_modules|test\/browser\/support)\//.test(context.path))
    context.set('cache-control', 'max-age=3600');
}

const { middleware, otherOrigin } = await serveTestFiles();
const testSettings = {
  browser,
  otherOrigin,
  fuzzRuns: integerSetting('FUZZ_RUNS'),
  fuzzSeed: integerSetting('FUZZ_SEED'),
};

export default {
  files: 'test/browser/**/*.test.js',
  browsers: [await launchers[browser]()],
  // The server listens on every interface for "localhost" and "127.0.0.1", but takes this spelling as given.
  hostname: '127.1',
  port: await freePort(),
  // Pages in the background get no animation frames.
  concurrency: 1,
  // lit's production build, which is what ships and which keeps the console quiet.
  nodeResolve: { exportConditions: ['production'] },
  plugins: [
    servedDecoders(),
    servedGlsl(),
    servedPapaParse(),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
  ],
  middleware: [middleware, ...(process.argv.includes('--watch') ? [] : [cacheModules])],
  reporters: [defaultReporter(), slowFilesReporter()],
  browserStartTimeout: 2 * MINUTE,
  testsStartTimeout: MINUTE,
  // A fuzzing run on demand takes as long as it was asked to.
  testsFinishTimeout: (testSettings.fuzzRuns ? 24 * 60 : 10) * MINUTE,
  testFramework: { config: { timeout: 20_000, grep: process.env.TEST_GREP } },
  testRunnerHtml: (testFramework) => `<!doctype html>
    <meta charset="utf-8">
    <link rel="icon" href="data:,">
    <body>
    <script>globalThis.testSettings = ${JSON.stringify(testSettings)};</script>
    ${browser === 'phone' ? '<script type="module" src="/test/browser/support/phone.js"></script>' : ''}
    <script type="module" src="${testFramework}"></script>`,
};
