/* global SITE_FILES */
// The document that the preview shows. Its frame has no origin, so a host without CORS lets it read only scripts and styles.
import { withMedia } from './media.js';

const imports = Object.fromEntries(
  SITE_FILES.chunks.map((path) => [`./${path}`, `data:text/javascript,await addChunk('${path}')`]),
);

/** Numbers the library's elements by their place in the outline, so that a report leads back to the text. */
function numbered(markup, elements) {
  let [result, end] = ['', 0];
  for (const [index, { name, to }] of elements.entries()) {
    if (!name.startsWith('gl-')) continue;
    result += `${markup.slice(end, to)} data-outline="${index}"`;
    end = to;
  }
  return result + markup.slice(end);
}

export async function framePage(markup, elements, isPaused) {
  // All on the markup's first line, which keeps the line numbers of its scripts.
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title>',
    '<link rel="stylesheet" href="assets/stage.css">',
    `<script type="importmap">${JSON.stringify({ imports })}</script>`,
    `<script src="assets/frame.js" data-is-paused="${isPaused}"></script>`,
    '<script src="dist/gl-elements.min.js"></script><body class="stage">',
    await withMedia(numbered(markup, elements)),
    '\n',
  ].join('');
}
