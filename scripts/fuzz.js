// Runs the random-edit test at length. Each batch has a browser and a seed of its own, so that a long run shows its
// progress, keeps its pace, and a failure can be replayed in minutes.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { quit, root } from './run.js';

const BATCH_RUNS = 500;

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '10000' },
    seed: { type: 'string', default: '1' },
    browser: { type: 'string', default: 'chromium' },
  },
});
const [runs, firstSeed] = ['runs', 'seed'].map((name) =>
  /^[1-9]\d*$/.test(values[name])
    ? Number(values[name])
    : quit(`--${name} is "${values[name]}"; expected a whole number above 0.`),
);

const test = [
  'scripts/test-browser.js',
  '--browser',
  values.browser,
  'test/browser/kernel/random-edits.test.js',
];
const failedSeeds = [];
for (let done = 0, seed = firstSeed; done < runs; seed++) {
  const batchRuns = Math.min(BATCH_RUNS, runs - done);
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, test, {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, FUZZ_RUNS: batchRuns, FUZZ_SEED: seed },
  });
  done += batchRuns;
  if (status !== 0) {
    failedSeeds.push(seed);
    console.log(stdout, stderr);
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`${done} of ${runs}: seed ${seed} ${status === 0 ? 'passed' : 'FAILED'} in ${seconds} s`);
}
if (failedSeeds.length) {
  quit(
    `Seeds ${failedSeeds.join(', ')} failed. Replay one with: npm run fuzz -- --runs ${Math.min(BATCH_RUNS, runs)} --seed ${failedSeeds[0]}`,
  );
}
