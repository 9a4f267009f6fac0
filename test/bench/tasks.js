export const LONGEST_TASK = 'CPU time of the longest task, ms';

/**
 * Starts a trace, and returns a function that ends it and gives the figure. A task's CPU time leaves out its waits
 * for the rasteriser, and for a core on a busy machine.
 */
export async function watchTasks(page) {
  await page.tracing.start({ categories: ['disabled-by-default-devtools.timeline'] });
  return async () => {
    const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
    const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
    const mainThreads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf);
    const tasks = traceEvents.filter(
      (event) => event.name === 'RunTask' && mainThreads.includes(threadOf(event)),
    );
    if (!tasks.length) throw new Error('The trace has no tasks.');
    return { [LONGEST_TASK]: tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000 };
  };
}
