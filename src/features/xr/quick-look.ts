// The entry point of the chunk for Apple's Quick Look.

import { Diagnostic, type CanvasSession, type SceneTools } from '../../entries/extend.js';
import { measureStage } from './stage.js';
import { writeUsdz } from './usdz/usdz.js';

/** Quick Look does not say when it has read a file, so the last one is kept until the next, or until its canvas goes. */
let release: (() => void) | undefined;

async function exportScene(host: CanvasSession, tools: SceneTools): Promise<string> {
  await host.element.drawn();
  const { upright, foot } = measureStage(host, tools);
  const toStage = new DOMMatrix().translateSelf(...foot.map((value) => -value)).multiplySelf(upright);
  const file = await writeUsdz(tools.readSurfaces(host), toStage);
  const { signal } = host;
  if (signal.aborted) throw new Diagnostic('unsupported', 'the canvas has left the page.');
  release?.();
  const url = URL.createObjectURL(file);
  const revoke = (): void => {
    URL.revokeObjectURL(url);
    signal.removeEventListener('abort', revoke);
    release = undefined;
  };
  signal.addEventListener('abort', (release = revoke));
  return url;
}

export async function openQuickLook(host: CanvasSession, tools: SceneTools): Promise<void> {
  const model = tools.findShown(host, 'gl-model').find(({ node }) => node.iosSrc);
  const link = document.createElement('a');
  link.rel = 'ar';
  // Safari opens a link in AR only if it holds an image.
  link.append(document.createElement('img'));
  link.href = model
    ? new URL(model.node.iosSrc!, model.baseOf('iosSrc')).href
    : await exportScene(host, tools);
  // A blob has no name to tell its type by.
  if (link.protocol === 'blob:') link.download = 'scene.usdz';
  link.click();
}
