// Files that a browser test puts up for itself, under /files/ on the runner's origin and on a second one.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const files = new Map();

function send({ body, type, status, cors, cached, failures, log }, request, response) {
  const headers = { 'content-type': type, 'cache-control': 'no-store', 'accept-ranges': 'bytes' };
  if (cors || (cached && request.headers.origin)) headers['access-control-allow-origin'] = '*';
  if (log.requests <= failures) return response.writeHead(503, headers).end();
  if (cached) headers['cache-control'] = 'max-age=600';
  const [, first, last] = (status === 200 && /^bytes=(\d+)-(\d*)$/.exec(request.headers.range)) || [];
  const part = first ? body.subarray(Number(first), last ? Number(last) + 1 : undefined) : body;
  if (first) headers['content-range'] = `bytes ${first}-${Number(first) + part.length - 1}/${body.length}`;
  response.writeHead(first ? 206 : status, { ...headers, 'content-length': part.length }).end(part);
}

/** PUT stores a file, with its options as the query. POST lets a held file go, and `?log` tells of its requests. */
async function answer(request, response) {
  const { pathname, searchParams: query } = new URL(request.url, 'http://127.0.0.1');
  const file = files.get(pathname);
  if (request.method === 'PUT') {
    files.set(pathname, {
      body: await buffer(request),
      type: query.get('type') ?? 'application/octet-stream',
      status: Number(query.get('status') ?? 200),
      cors: query.has('cors'),
      cached: query.has('cached'),
      failures: Number(query.get('failures')),
      held: query.has('held') ? [] : undefined,
      log: { requests: 0, dropped: 0 },
    });
    response.end();
  } else if (!file) {
    response.writeHead(404).end();
  } else if (request.method === 'POST') {
    file.held?.forEach((resume) => resume());
    file.held = undefined;
    response.end();
  } else if (query.has('log')) {
    response.writeHead(200, { 'cache-control': 'no-store' }).end(JSON.stringify(file.log));
  } else {
    file.log.requests++;
    response.on('close', () => response.writableEnded || file.log.dropped++);
    if (file.held) file.held.push(() => send(file, request, response));
    else send(file, request, response);
  }
}

/** Gives the runner's middleware, and the second origin. */
export async function serveTestFiles() {
  const other = createServer(answer);
  await once(other.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    otherOrigin: `http://127.0.0.1:${other.address().port}`,
    middleware(context, next) {
      if (!context.path.startsWith('/files/')) return next();
      // Koa's default status would have the runner list each request as a missing file.
      Object.assign(context, { respond: false, status: 200 });
      return answer(context.req, context.res);
    },
  };
}
