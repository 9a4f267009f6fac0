// What the three contenders share. Each has a viewer, `(url, size, eye) => {element, drawn, turnTo(eye), lookFrom(eye)}`, which looks
// at the origin. `drawn` settles on a whole picture in the right order, and so does what `lookFrom` returns.

export const FOV = 40;
export const CAPTURE_URL = '/capture.ply';

export const FIRST_SPLATS = 'Cold page to the first splats, ms';
export const LONGEST_TASK = 'Longest task, less the wait for the rasteriser (0 if none is over 50), ms';

const eyeAt = (degrees) => [
  4 * Math.sin((degrees * Math.PI) / 180),
  1.5,
  4 * Math.cos((degrees * Math.PI) / 180),
];

/** Watches long tasks. The stopwatch reads one pixel back after each frame, and that wait is no contender's work. */
function watchTasks() {
  const [tasks, waits] = [[], []];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({
    type: 'longtask',
    buffered: true,
  });
  const { readPixels } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.readPixels = function (...args) {
    const start = performance.now();
    readPixels.apply(this, args);
    if (args[2] * args[3] === 1) waits.push([start, performance.now() - start]);
  };
  const ownTime = ({ startTime, duration }) =>
    waits.reduce(
      (left, [at, wait]) => left - (at >= startTime && at < startTime + duration ? wait : 0),
      duration,
    );
  return () => Math.max(0, ...tasks.map(ownTime));
}

/** A viewer may also have `firstSplats`, a promise of the time at which it first showed any. */
export function enter(viewer) {
  const { size, frames } = bench.settings;
  const longestTask = watchTasks();
  const { drawn, turnTo, firstSplats } = viewer(CAPTURE_URL, size, eyeAt(0));
  const actions = {
    async orbit() {
      for (let frame = 1; frame <= frames; frame++) {
        await new Promise(requestAnimationFrame);
        turnTo(eyeAt((120 * frame) / frames));
      }
    },
    report: async () => ({
      [FIRST_SPLATS]: await (firstSplats ?? bench.firstPicture().then(({ time }) => time)),
      [LONGEST_TASK]: longestTask(),
    }),
  };
  bench.enter({ actions, drawn });
}
