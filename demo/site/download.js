/* global SITE_FILES */
// Markup as one HTML file that needs no network.
import { withAllMedia } from './media.js';
import { pageHead } from './page-head.js';

/** A script can ask for any chunk at any time, so all go in. The library never fetches one that has already run. */
const SCRIPTS = ['dist/gl-elements.min.js', ...SITE_FILES.chunks];

async function fetchText(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} did not load`);
  return response.text();
}

/** In minified code these two, which would derail HTML's parser, occur only where an escape means the same. */
const inlineScript = (code) =>
  `<script>${code
    .replace(/^\/\/# sourceMappingURL=.*/m, '')
    .replace(/<(?=\/script|!--)/gi, '\\x3C')
    .trim()}</script>`;

/** Rejects if any file that the page needs cannot be fetched. */
export async function standalonePage(markup, title) {
  const [body, style, licences, ...scripts] = await Promise.all([
    withAllMedia(markup),
    ...['assets/stage.css', 'dist/THIRD-PARTY-LICENSES.txt', ...SCRIPTS].map(fetchText),
  ]);
  return `${pageHead(title)}
<!-- Your markup is at the end of this file, after gl-elements (MIT licence) and the licences of what that holds. -->
<style>${style.trim()}</style>
${scripts.map(inlineScript).join('\n')}
<script type="text/plain">\n${licences}</script>
<body class="stage">
${body}
`;
}

export function saveFile(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser may read the blob only once the user has chosen a folder.
  addEventListener('pagehide', () => URL.revokeObjectURL(href), { once: true });
}
