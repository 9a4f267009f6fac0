import { readFileSync } from 'node:fs';
import { openPage, screenshot } from '../pages/support.js';
import { serveBundles } from './bundles.js';
import { allHeapsFigure, heapFigures, sampleAllocations } from './memory.js';
import { profileReport, sampleTime } from './profile.js';
import { SCRIPT_FETCHED, watchScripts } from './script-size.js';
import { median } from './statistics.js';
import { watchTasks } from './tasks.js';

const WARM_UP_FRAMES = 8;
const PROFILED_FRAMES = 60;
const QUIET_MS = 600;
const PAGE_TIMEOUT_MS = 180_000;
const probe = readFileSync(new URL('probe.js', import.meta.url), 'utf8');

function pageFor(contender, settings) {
  return `<!doctype html>
    <meta charset="utf-8">
    <style>body { margin: 0 } body > :not(script, style) { display: block }</style>
    <script>${probe}; bench.settings = ${JSON.stringify(settings)};</script>
    <body>${contender.html(settings)}`;
}

const runFrames = (page, action, count, options) =>
  page.evaluate((...args) => bench.timeFrames(...args), action, count, options);

const warmUp = ({ page, settings }, action) =>
  runFrames(page, action, settings.warmUp ?? WARM_UP_FRAMES, { isDry: true });

async function frameFigures(visit, { action, label, isDry, showsPace, picture }) {
  await warmUp(visit, action);
  const frames = await runFrames(visit.page, action, visit.settings.frames, { isDry });
  if (isDry && picture) await runFrames(visit.page, action, 1);
  const typical = (pick) => median(frames.map(pick));
  return {
    [`${label}: JavaScript, ms`]: typical(({ script }) => script),
    ...(!isDry && { [`${label}: whole frame, ms`]: typical(({ script, wait }) => script + wait) }),
    ...(showsPace && { [`${label}: frame to frame, ms`]: typical(({ interval }) => interval) }),
    [`${label}: draw calls`]: typical(({ drawCalls }) => drawCalls),
  };
}

async function garbageFigures(visit, { action, label }) {
  const { page, devTools, settings } = visit;
  await warmUp(visit, action);
  const samples = await sampleAllocations(devTools, () =>
    runFrames(page, action, settings.frames, { isDry: true }),
  );
  if (settings.profile)
    visit.profiles.push(profileReport(`${visit.name}: ${label}, bytes a frame`, samples, settings.frames));
  const bytes = samples.reduce((sum, { amount }) => sum + amount, 0);
  return { [`${label}: garbage, kB a frame`]: bytes / settings.frames / 1000 };
}

/** For work that takes many tasks. The clock runs on for a moment after it, to count whatever was put off. */
async function mainThreadFigures(visit, { action, label }) {
  const { page, devTools } = visit;
  const timeInTasks = async () => {
    await page.evaluate((ms) => new Promise((resolve) => setTimeout(resolve, ms)), QUIET_MS);
    const { metrics } = await devTools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  };
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const before = await timeInTasks();
  await profiled(visit, `${label}, ms`, () => page.evaluate((name) => bench.run(name), action));
  const time = (await timeInTasks()) - before;
  await devTools.send('Performance.disable');
  return { [`${label}: main thread, ms`]: time };
}

async function caseFigures(visit, testCase) {
  const { action, label } = testCase;
  if (testCase.timesMainThread) return mainThreadFigures(visit, testCase);
  if (testCase.timesItself)
    return profiled(visit, `${action}, ms`, () => visit.page.evaluate((name) => bench.run(name), action));
  if (testCase.measuresGarbage) return garbageFigures(visit, testCase);
  if (!label) return void (await runFrames(visit.page, action, 1));
  const figures = await frameFigures(visit, testCase);
  if (visit.settings.profile) {
    const work = () => runFrames(visit.page, action, PROFILED_FRAMES, { isDry: true });
    await profiled(visit, `${label}, ms a frame`, work, PROFILED_FRAMES);
  }
  return figures;
}

/** Does `work`, under the profiler if that was asked for. */
async function profiled({ devTools, settings, profiles, name }, heading, work, frames) {
  if (!settings.profile) return work();
  let result;
  const samples = await sampleTime(devTools, async () => (result = await work()));
  profiles.push(profileReport(`${name}: ${heading}`, samples, frames));
  return result;
}

async function takePicture(page) {
  // A contender that animates by itself draws before the action in a frame, and shows it in the next.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  return screenshot(page, { omitBackground: true });
}

async function runCases(visit, scene, origin) {
  const { page, devTools, settings, profiles } = visit;
  const scriptSize = watchScripts(page);
  // A profile does not outlive the change of process that a first visit to the origin brings.
  if (settings.profile) await page.goto(`${origin}/blank`);
  const taskFigures = scene.measuresTasks && (await watchTasks(page));
  const { time, wait } = await profiled(visit, 'To the first picture, ms', async () => {
    await page.goto(origin, { timeout: 0 });
    return page.evaluate(() => bench.firstPicture());
  });
  const figures = { [scene.firstPictureLabel]: time, 'Of that, waiting for the rasteriser, ms': wait };
  if (taskFigures) Object.assign(figures, await taskFigures());
  if (scene.measuresScript) figures[SCRIPT_FETCHED] = await scriptSize();
  if (scene.measuresHeap) Object.assign(figures, await heapFigures(devTools));

  const pictures = {};
  for (const testCase of scene.cases) {
    if (testCase.action) {
      if (!(await page.evaluate((action) => bench.can(action), testCase.action))) continue;
      Object.assign(figures, await caseFigures(visit, testCase));
    }
    if (testCase.measuresAllHeaps) Object.assign(figures, await allHeapsFigure(page, devTools));
    if (testCase.picture) pictures[testCase.picture] = await takePicture(page);
  }
  return { figures, pictures, profiles };
}

/** Takes one contender through a scene's cases in a fresh page. Returns its figures, pictures and profiles. */
export async function measure({ browser, server }, scene, contender, settings) {
  const html = pageFor(contender, settings);
  Object.assign(server.routes, { '/': html, '/blank': '<!doctype html>' });
  await serveBundles(html, server.routes);
  // A context of its own gives the page a new process and empty caches.
  const context = await browser.createBrowserContext();
  try {
    const { page } = await openPage(context, { width: settings.size, height: settings.size });
    if (scene.network) await page.emulateNetworkConditions(scene.network);
    const complaint = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error('Its page took too long.')), PAGE_TIMEOUT_MS).unref();
      page.on('error', reject);
      page.on('pageerror', reject);
      page.on('console', (message) => {
        if (message.type() === 'error') reject(new Error(`${message.text()} (${message.location().url})`));
      });
    });
    const visit = {
      page,
      devTools: await page.createCDPSession(),
      settings,
      name: contender.name,
      profiles: [],
    };
    return await Promise.race([runCases(visit, scene, server.origin), complaint]);
  } finally {
    await context.close();
  }
}
