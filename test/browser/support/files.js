let count = 0;
const run = Math.random().toString(36).slice(2);

/**
 * Puts a file on the test server, and gives its URL. Options: `type`, `status`, `cors`, `isForeign` for a URL on
 * another origin, `held` to keep back the answer until `letGo`, and `failures` for the number of requests that get a
 * 503 first. A `cached` file may be kept, and has its CORS header only for a request with an Origin, as on S3.
 */
export async function serveFile(name, body, { isForeign, type = body.type, ...options } = {}) {
  const path = `/files/${run}-${count++}/${name}`;
  await fetch(`${path}?${new URLSearchParams({ ...options, ...(type && { type }) })}`, {
    method: 'PUT',
    body,
  });
  return (isForeign ? testSettings.otherOrigin : location.origin) + path;
}

/** Puts another file at a URL from `serveFile`. */
export const replaceFile = (url, body, type = body.type ?? '') =>
  fetch(`${url}?${new URLSearchParams({ type })}`, { method: 'PUT', body });

export const letGo = (url) => fetch(url, { method: 'POST' });

/** `{requests, dropped}`: how often a file was asked for, and how often the browser gave up on it. */
export const requestLog = async (url) => (await fetch(`${url}?log`)).json();

export const HTML_PAGE = '<!DOCTYPE html>\n<html><body><h1>Not here</h1></body></html>';
