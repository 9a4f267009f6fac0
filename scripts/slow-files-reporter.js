import { relative } from 'node:path';

const LEAST_SECONDS = 4;

/** A reporter for @web/test-runner that ends with the slowest files, which are the ones to move when CI is short of time. */
export function slowFilesReporter() {
  const times = [];
  let last;
  const report = () =>
    times
      .filter(({ seconds }) => seconds >= LEAST_SECONDS)
      .sort((a, b) => b.seconds - a.seconds)
      .forEach(({ seconds, file }) => console.log(`${seconds.toFixed(1).padStart(6)} s  ${file}`));
  return {
    onTestRunStarted: () => (last = performance.now()),
    // Files run one at a time, so each began when the one before ended.
    reportTestFileResults({ testFile }) {
      times.push({ file: relative('.', testFile), seconds: (performance.now() - last) / 1000 });
      last = performance.now();
    },
    stop: report,
  };
}
