import { sessionOf } from '../../../kernel/canvas/canvas-element.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import type { Renderer } from '../../../kernel/frame/renderer.js';
import { Readiness } from '../../../kernel/graph/node.js';
import { pauser } from '../../files/index.js';
import { batchOf, spaceOf } from '../../mesh/index.js';

/** A frame makes this many batches in a few milliseconds. */
const MOST_MADE_IN_A_FRAME = 256;

/** The elements that block their canvas for no other reason. */
const batching = new WeakSet<object>();

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

async function makeBatches(element: Element, renderer: Renderer, pause: () => Promise<void>): Promise<void> {
  const goesOn = async (): Promise<boolean> => {
    await pause();
    return sessionOf(element)?.display.renderer === renderer && !renderer.device.isLost;
  };
  await nextTask();
  if (!(await goesOn())) return;
  const { scene } = renderer;
  scene.update();
  if (!(await goesOn())) return;
  scene.update();
  // Passes may need a chunk that something else waits for.
  if (scene.objects.some(({ node }) => node.readiness === Readiness.Blocking && !batching.has(node.owner)))
    return;
  const frame = renderer.sceneFrame;
  frame.regroup();
  // The renderer must still find that the layer has changed.
  frame.layer.regroup();
  for (const batch of new Set(spaceOf(frame.layer).meshes.map(batchOf))) {
    if (!(await goesOn())) return;
    // An author's shader may fail to compile, which only the renderer can make up for.
    if (!batch || batch.program.material.shader || batch.program.material.additions.length) continue;
    const { program } = batch;
    while (!batch.isDisposed && program.isCompiling && (await goesOn())) await nextTask();
    if (batch.isDisposed) continue;
    if (!program.isFinished) program.finish();
    batch.wire();
  }
}

/** Has the canvas keep its last picture while the batches of a model with many meshes are made in steps. */
export function batchAhead(meshes: readonly unknown[], deps: Dependencies): void {
  if (meshes.length <= MOST_MADE_IN_A_FRAME) return void batching.delete(deps.owner);
  const { isDone } = deps.hold(meshes, (scheduleResolve) => {
    const stop = new AbortController();
    const renderer = sessionOf(deps.owner)?.display.renderer;
    const hold = { isDone: !renderer, release: () => stop.abort() };
    if (renderer)
      void makeBatches(deps.owner, renderer, pauser(stop.signal))
        // The next frame does whatever is left, and reports what is wrong.
        .catch(() => undefined)
        .then(() => ((hold.isDone = true), scheduleResolve()));
    return hold;
  });
  batching[isDone || deps.readiness === Readiness.Blocking ? 'delete' : 'add'](deps.owner);
  if (!isDone) deps.wait(Readiness.Blocking);
}
