// npm run bench -- [scene ...] [--all] [--only id,id] [--profile] [--pictures folder]
//                  [--count n] [--size pixels] [--rounds n] [--frames n]
// Prints Markdown; progress goes to stderr. Fails when a contender breaks or draws a different picture,
// and not for a missed target. README.md in this folder has the method.
import { launchBrowser, startServer } from '../pages/support.js';
import { readCommandLine } from './command-line.js';
import { runContest } from './contest.js';
import { describeMachine } from './machine.js';
import { savePictures } from './pictures.js';
import { sceneReport } from './report.js';
import { Summary } from './summary.js';

// Only a cross-origin isolated page gets a clock that reads microseconds.
const isolation = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};
// Every page compiles its shaders afresh, as on a first visit.
const coldShaders = ['--disable-gpu-program-cache', '--disable-gpu-shader-disk-cache'];

const { contests, pictures } = readCommandLine();
const summary = new Summary();
const rig = { browser: await launchBrowser({ args: coldShaders }), server: await startServer({}, isolation) };

async function runScene({ scene, contenders, settings }) {
  if (!rig.browser.connected) rig.browser = await launchBrowser({ args: coldShaders });
  const entries = await runContest(rig, scene, contenders, settings);
  console.log(sceneReport(scene, entries, settings));
  if (!settings.profile) summary.add(scene, entries, settings);
  if (pictures) savePictures(pictures, scene, entries);
  for (const { contender, failure } of entries) if (failure) fail(scene, `${contender.name}: ${failure}`);
}

function fail(scene, reason) {
  summary.failures.push(`\`${scene.name}\`, ${reason}`);
  process.exitCode = 1;
}

// A run that is stopped still sums up the scenes that it finished.
process.on('exit', () => console.log(summary.report()));
process.on('SIGTERM', () => process.exit(1));

try {
  console.log(`# Benchmark\n\n${await describeMachine(rig)}`);
  console.log(
    '- In brackets, the figure divided by that in the first column: above 1×, the first is ahead\n',
  );
  for (const contest of contests) {
    const start = performance.now();
    await runScene(contest).catch((error) => fail(contest.scene, error.message));
    console.error(`${contest.scene.name} took ${Math.round((performance.now() - start) / 1000)} s`);
  }
} finally {
  await rig.browser.close();
  await rig.server.close();
}
