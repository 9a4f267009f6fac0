// Runs the library's tests in Chromium, in two browsers at a time. One alone spends much of its time waiting for frames.
import concurrently from 'concurrently';
import { chromiumOptions } from './chromium.js';

// Installs the browser if there is none, which two runs must not both try.
await chromiumOptions();

const commands = [
  { name: 'kernel', command: 'npm run test:browser -- "test/browser/!(features)/*.test.js"' },
  { name: 'features', command: 'npm run test:browser -- "test/browser/features/**/*.test.js"' },
  { name: 'pages', command: 'npm run test:pages' },
];
await concurrently(commands, { maxProcesses: 2, group: true }).result.catch(() => (process.exitCode = 1));
