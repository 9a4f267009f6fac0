// Runs the whole-page tests of the built script in one browser: the files named on the command line, or else the
// library's, or with --site the site's. Firefox runs the marked files of both.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { quit, root, run } from './run.js';
import { onVirtualDisplay } from './virtual-display.js';

/** A file that starts with this line is part of the run in Firefox. */
const FIREFOX_MARK = '// Also runs in Firefox.';

const {
  values: { browser, grep, site },
  positionals: named,
} = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: 'string', default: 'chromium' },
    grep: { type: 'string' },
    site: { type: 'boolean' },
  },
});
if (!['chromium', 'firefox'].includes(browser))
  quit(`--browser is "${browser}"; expected chromium or firefox.`);

const folder = join(root, 'test/pages');
const all = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.test.js'))
  .filter((name) =>
    browser === 'firefox'
      ? readFileSync(join(folder, name), 'utf8').startsWith(FIREFOX_MARK)
      : name.startsWith('site') === !!site,
  )
  .map((name) => join(folder, name));
const files = named.length > 0 ? named : all;
if (files.length === 0) quit('test/pages holds no tests.');

const runner = [
  process.execPath,
  '--test',
  // One file at a time: browsers that render in software starve each other of frames.
  '--test-concurrency=1',
  '--test-reporter=spec',
  ...(grep ? [`--test-name-pattern=${grep}`] : []),
  ...files,
];
const [program, ...args] = browser === 'chromium' ? runner : onVirtualDisplay(runner);
run(program, args, { env: { ...process.env, TEST_BROWSER: browser } });
