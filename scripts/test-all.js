// Runs the library's tests in Chromium, in two browsers at a time. One alone spends much of its time waiting for frames.
import concurrently from 'concurrently';
import { chromiumOptions } from './chromium.js';

// Installs the browser if there is none, which two runs must not both try.
await chromiumOptions();

// These features run with the kernel, so that the two browsers finish at about the same time.
const WITH_KERNEL = 'ground|reading|transition';
const browser = (...globs) =>
  `npm run test:browser -- ${globs.map((glob) => `"test/browser/${glob}"`).join(' ')}`;

const commands = [
  { name: 'kernel', command: browser('!(features)/*.test.js', `features/@(${WITH_KERNEL})/*.test.js`) },
  { name: 'features', command: browser(`features/!(${WITH_KERNEL})/**/*.test.js`) },
  { name: 'pages', command: 'npm run test:pages' },
];
await concurrently(commands, { maxProcesses: 2, group: true }).result.catch(() => (process.exitCode = 1));
