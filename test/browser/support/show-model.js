import { scene } from './harness.js';

/** A canvas with one model, drawn. `source` is its bytes or files. `inside` and `beside` are markup. */
export async function showSource(source, { inside = '', beside = '', model = '', canvas: attributes } = {}) {
  const canvas = await scene(`<gl-model ${model}>${inside}</gl-model>${beside}`, attributes);
  canvas.firstChild.source = source;
  await canvas.drawn();
  return canvas;
}

/** Files from their contents by name. */
export const filesOf = (contents) => Object.entries(contents).map(([name, body]) => new File([body], name));
