import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';
import { root } from './run.js';

const contentTypes = {
  '.css': 'text/css; charset=utf-8',
  '.frag': 'text/plain; charset=utf-8',
  '.gif': 'image/gif',
  '.glsl': 'text/plain; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.md': 'text/plain; charset=utf-8',
  '.mp4': 'video/mp4',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.vert': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webm': 'video/webm',
  '.webp': 'image/webp',
};

/** Sends a body typed by the extension of its path. A path with no extension is a page. */
function send(response, path, body) {
  const type = contentTypes[extname(path).toLowerCase() || '.html'] ?? 'application/octet-stream';
  response.writeHead(200, { 'content-type': type }).end(body);
}

function notFound(response) {
  response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
}

async function sendFile(response, path, folders) {
  const file = join(root, decodeURIComponent(path), path.endsWith('/') ? 'index.html' : '');
  const allowed = folders.some((folder) => (file + sep).startsWith(join(root, folder) + sep));
  const entry = allowed && (await stat(file).catch(() => undefined));
  if (!entry) notFound(response);
  else if (entry.isDirectory()) response.writeHead(302, { location: `${path}/` }).end();
  else send(response, file, await readFile(file));
}

/**
 * Serves `folders` of the repository on loopback, each under its own path.
 * `routes` maps a path to a body (text or bytes) or to a `(request, response)` handler, and may change later.
 * `headers` go on every response.
 */
export async function serve({ folders = [], routes = {}, headers = {}, port = 0 }) {
  const server = createServer(async (request, response) => {
    try {
      response.setHeaders(new Headers({ 'cache-control': 'no-store', ...headers }));
      const path = new URL(request.url, 'http://127.0.0.1').pathname;
      const route = routes[path];
      if (typeof route === 'function') await route(request, response);
      else if (route !== undefined) send(response, path, route);
      // Browsers ask for this unprompted, and would log a 404 in the console.
      else if (path === '/favicon.ico') response.writeHead(204).end();
      else await sendFile(response, path, folders);
    } catch (error) {
      if (!response.headersSent) response.writeHead(500, { 'content-type': 'text/plain' });
      response.end(String(error));
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    routes,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
