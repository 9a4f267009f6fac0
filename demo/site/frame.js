// Runs first in the preview's frame, and tells the editor what goes wrong there.
import { pauseCanvases } from './pause.js';

const tell = (message) => parent.postMessage(message, '*');

function tellAbout(element, problem) {
  tell({ problem: { ...problem, index: element.closest('[data-outline]')?.dataset.outline } });
}

/** The import map sends each of the library's chunks here: with no origin, the frame can import none without CORS. */
globalThis.addChunk = (src) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
  );

addEventListener(
  'gl-error',
  ({ detail: { element, message, line } }) => tellAbout(element, { message, line }),
  true,
);
addEventListener(
  'gl-warning',
  ({ detail: { element, message } }) => tellAbout(element, { message, isWarning: true }),
  true,
);
addEventListener('error', ({ message, filename, lineno }) =>
  tell({ problem: { message, pageLine: filename.startsWith('about:') && lineno } }),
);
addEventListener('unhandledrejection', ({ reason }) => tell({ problem: { message: `Uncaught ${reason}` } }));

addEventListener('message', ({ source, data }) => source === parent && pauseCanvases(data.isPaused));

const { isPaused } = document.currentScript.dataset;
addEventListener('DOMContentLoaded', () => isPaused === 'true' && pauseCanvases(true));
addEventListener('load', async () => {
  tell({ hasLoaded: true });
  await Promise.all(Array.from(document.querySelectorAll('gl-canvas'), (canvas) => canvas.drawn()));
  tell({ hasDrawn: true });
});
tell({ hasStarted: true });
