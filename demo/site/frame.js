// Runs first in the preview's frame, and tells the editor what goes wrong there.
import { fitCanvases } from './frame-fit.js';
import { keepLinksInFrame } from './frame-links.js';
import { pauseCanvases } from './pause.js';

const tell = (message) => parent.postMessage(message, '*');

function tellOfReport({ type, detail: { element, message, line } }) {
  const index = element.closest('[data-outline]')?.dataset.outline;
  tell({ problem: { message, line, index, isWarning: type === 'gl-warning' } });
}

/** The import map sends each of the library's chunks here: with no origin, the frame can import none without CORS. */
globalThis.addChunk = (src) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
  );

for (const type of ['gl-error', 'gl-warning']) addEventListener(type, tellOfReport, true);
addEventListener('error', ({ message, filename, lineno }) =>
  tell({ problem: { message, pageLine: filename.startsWith('about:') && lineno } }),
);
addEventListener('unhandledrejection', ({ reason }) => tell({ problem: { message: `Uncaught ${reason}` } }));

keepLinksInFrame((href) =>
  tell({ problem: { message: `The preview does not follow the link to "${href}".`, isWarning: true } }),
);
for (const type of ['DOMContentLoaded', 'load', 'resize']) addEventListener(type, fitCanvases);

addEventListener('message', ({ source, data }) => source === parent && pauseCanvases(data.isPaused));

const { isPaused } = document.currentScript.dataset;
addEventListener('DOMContentLoaded', () => isPaused === 'true' && pauseCanvases(true));
addEventListener('load', async () => {
  tell({ hasLoaded: true });
  await Promise.all(Array.from(document.querySelectorAll('gl-canvas'), (canvas) => canvas.drawn()));
  tell({ hasDrawn: true });
});
tell({ hasStarted: true });
