export const JS_HEAP = 'JS heap with typed arrays, MB';
export const WHOLE_HEAP = 'The same with the DOM heap, MB';
export const ALL_HEAPS = 'JS and WebAssembly memory of the page and its workers at the end, MB';

export async function heapFigures(devTools) {
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await devTools.send('Runtime.getHeapUsage');
  return {
    [JS_HEAP]: (usedSize + backingStorageSize) / 1e6,
    [WHOLE_HEAP]: (usedSize + backingStorageSize + embedderHeapUsedSize) / 1e6,
  };
}

/** The MB of every `WebAssembly.Memory` of a page or worker. `Runtime.getHeapUsage` leaves them out. */
async function webAssemblyMemory(devTools) {
  const { result: prototype } = await devTools.send('Runtime.evaluate', {
    expression: 'WebAssembly.Memory.prototype',
  });
  const { objects } = await devTools.send('Runtime.queryObjects', { prototypeObjectId: prototype.objectId });
  const { result } = await devTools.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration:
      'function () { return this.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) }',
  });
  return result.value / 1e6;
}

export async function allHeapsFigure(page, devTools) {
  let sum = 0;
  for (const session of [devTools, ...page.workers().map(({ client }) => client)])
    sum += (await heapFigures(session))[JS_HEAP] + (await webAssemblyMemory(session));
  return { [ALL_HEAPS]: sum };
}

/** What was allocated while `work` ran, as `{callFrame, amount}` in bytes. The stopwatch's own share is left out. */
export async function sampleAllocations(devTools, work) {
  await devTools.send('HeapProfiler.startSampling', {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  const { profile } = await devTools.send('HeapProfiler.stopSampling');
  // A built-in function has no URL, and allocates for its caller.
  const flatten = ({ callFrame, selfSize, children }, caller) => {
    const owner = callFrame.url ? callFrame : caller;
    return [{ callFrame: owner, amount: selfSize }, ...children.flatMap((child) => flatten(child, owner))];
  };
  return flatten(profile.head).filter(({ callFrame }) => callFrame?.url.endsWith('.js'));
}
