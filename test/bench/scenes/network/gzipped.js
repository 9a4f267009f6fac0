// Files as a host would send them. They have a folder of their own, so that other scenes' files stay as they are.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { root } from '../../../../scripts/run.js';
import { serveBundles } from '../../bundles.js';

export const GZIPPED = '/gzipped';

/** The same contender, with each file that its markup names fetched from that folder. */
export const gzipped = (contender) => ({
  ...contender,
  html: (settings) => contender.html(settings).replaceAll('src="/', `src="${GZIPPED}/`),
});

function route(path, body) {
  const packed = gzipSync(body, { level: 9 });
  const type = path.endsWith('.js') ? 'text/javascript' : 'application/octet-stream';
  const headers = { 'content-type': type, 'content-encoding': 'gzip', 'content-length': packed.length };
  return (request, response) => response.writeHead(200, headers).end(packed);
}

/** Routes for our chunks, for the scripts that `html` names, and for `more` files by their paths. */
export async function gzippedRoutes(html, more) {
  const files = { ...more };
  await serveBundles(html, files);
  const chunks = readdirSync(join(root, 'dist/chunks'), { recursive: true }).map(
    (name) => `/dist/chunks/${name.replaceAll('\\', '/')}`,
  );
  const named = [...html.matchAll(RegExp(`src="${GZIPPED}(.*?)"`, 'g'))].map(([, path]) => path);
  for (const path of [...chunks, ...named])
    if (path.endsWith('.js')) files[path] ??= readFileSync(join(root, path));
  return Object.fromEntries(Object.entries(files).map(([path, body]) => [GZIPPED + path, route(path, body)]));
}
