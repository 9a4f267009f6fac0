// Runs test/browser in one browser, straight from the source.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { quit, root, run } from './run.js';
import { CI_SHARES } from './test-groups.js';
import { onVirtualDisplay } from './virtual-display.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: 'string', default: 'chromium' },
    files: { type: 'string', multiple: true, default: [] },
    grep: { type: 'string' },
    watch: { type: 'boolean' },
    'ci-share': { type: 'boolean' },
  },
});
if (!['chromium', 'phone', 'firefox', 'webkit'].includes(values.browser)) {
  quit(`--browser is "${values.browser}"; expected chromium, phone, firefox or webkit.`);
}

const runner = [
  process.execPath,
  join(root, 'node_modules/@web/test-runner/dist/bin.js'),
  ...values.files,
  ...positionals,
  ...((values['ci-share'] && CI_SHARES[values.browser]) || []),
  ...(values.watch ? ['--watch'] : []),
];
const [program, ...args] = ['chromium', 'phone'].includes(values.browser) ? runner : onVirtualDisplay(runner);
run(program, args, { env: { ...process.env, TEST_BROWSER: values.browser, TEST_GREP: values.grep } });
