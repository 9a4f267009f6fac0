// Runs the library's tests in Chromium, in two browsers at a time. One alone spends much of its time waiting for frames.
import concurrently from 'concurrently';
import { chromiumOptions } from './chromium.js';
import { SLOW } from './test-groups.js';

// Installs the browser if there is none, which two runs must not both try.
await chromiumOptions();

const browser = (glob) =>
  `npm run test:browser -- ${[glob, ...SLOW.map((slow) => `!${slow}`)].map((each) => `"${each}"`).join(' ')}`;

// The longest comes first, so that the two browsers finish at about the same time.
const commands = [
  { name: 'features', command: browser('test/browser/features/**/*.test.js') },
  { name: 'pages', command: 'npm run test:pages' },
  { name: 'kernel', command: browser('test/browser/!(features)/*.test.js') },
];
await concurrently(commands, { maxProcesses: 2, group: true }).result.catch(() => (process.exitCode = 1));
