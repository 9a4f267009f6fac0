export const LONGEST_TASK = 'CPU time of the longest task, ms';

const MARK = 'the page under test';

/**
 * Starts a trace, and returns a function that ends it and gives the figure. A task's CPU time leaves out its waits
 * for the rasteriser, and for a core on a busy machine.
 */
export async function watchTasks(page) {
  await page.tracing.start({ categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
  return async () => {
    // The trace also has the browser's own pages. A mark tells which thread is this one's.
    await page.evaluate((name) => void performance.mark(name), MARK);
    const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
    const main = traceEvents.find(({ name }) => name === MARK);
    const tasks = traceEvents.filter(
      ({ name, pid, tid, tdur }) => name === 'RunTask' && pid === main.pid && tid === main.tid && tdur,
    );
    if (!tasks.length) throw new Error('The trace has no tasks.');
    return { [LONGEST_TASK]: tasks.reduce((most, { tdur }) => Math.max(most, tdur), 0) / 1000 };
  };
}
