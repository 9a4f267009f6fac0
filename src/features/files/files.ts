import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { requestFile } from './early-requests.js';

export { absoluteUrl, resolveUrl } from '../../kernel/element/urls.js';

const LONGEST_URL_SHOWN = 300;

/** Quotes a URL for a message, in full unless it is as long as data URLs tend to be. */
export const showUrl = (url: string): string => (url.length > LONGEST_URL_SHOWN ? quote(url) : `"${url}"`);

export function loadFailed(url: string, cause: string): Diagnostic {
  return new Diagnostic('load-failed', `${showUrl(url)} did not load: ${cause}.`);
}

export const SERVE_THE_FOLDER = 'Serve the folder over HTTP, or use a data: URL';

const isForeign = (url: string): boolean => url.startsWith('http') && new URL(url).origin !== window.origin;

/** The browser does not say why a request failed, so this lists the possible causes. */
export function unreachable(url: string): Diagnostic {
  if (url.startsWith('file:'))
    return loadFailed(url, `browsers do not let a page read local files. ${SERVE_THE_FOLDER}`);
  // A server on this machine can be reached while offline, so being offline is only a likely cause.
  const offline = navigator.onLine ? '' : 'the browser is offline, ';
  const noCors = isForeign(url)
    ? 'it is on another origin that sends no CORS header (Access-Control-Allow-Origin), '
    : '';
  return loadFailed(
    url,
    `${offline}${noCors}the server cannot be reached, or the page's Content-Security-Policy forbids it`,
  );
}

/** Servers answer a request for a missing file with an HTML page, often with status 200. */
const HTML_PAGE = /^\s*<(!doctype html|html|head|body|!--|meta|title|script|div|h1)\b/i;

/** Fetches a file, or throws a `Diagnostic` that names it and the cause. */
export function fetchFile(
  url: string,
  signal: AbortSignal,
  credentials?: RequestCredentials,
  read?: (response: Response) => Promise<Blob>,
): Promise<Blob> {
  const request = requestFile(url, signal, credentials).catch((caught: unknown) => {
    // The cache may hold the response to a plain <img> request, for which many hosts send no CORS header.
    if (isForeign(url)) return fetch(url, { signal, credentials, cache: 'reload' });
    throw caught;
  });
  return receiveFile(url, request, read);
}

/** Like `fetchFile`, for a request that is already under way. */
export async function receiveFile(
  url: string,
  request: Promise<Response>,
  read = (response: Response) => response.blob(),
): Promise<Blob> {
  let response: Response;
  let blob: Blob;
  try {
    response = await request;
    blob = await read(response);
  } catch {
    throw unreachable(url);
  }
  const { ok, status, statusText } = response;
  if (!ok) {
    const problem = loadFailed(url, `the server answered ${`${status} ${statusText}`.trim()}`);
    problem.mayPass = status >= 500 || status === 408 || status === 429;
    throw problem;
  }
  if (HTML_PAGE.test(await blob.slice(0, 256).text()))
    throw loadFailed(url, 'the server sent an HTML page in its place. Check the path');
  return blob;
}

/** Fetches only the start of a file, which may be a long video. Returns its MIME type, or throws like `fetchFile`. */
export async function checkFile(url: string, signal: AbortSignal, crossOrigin: string): Promise<string> {
  const credentials = crossOrigin === 'use-credentials' ? 'include' : undefined;
  const start = await fetchFile(url, signal, credentials, async ({ body, headers }) => {
    const reader = body?.getReader();
    const first = await reader?.read();
    await reader?.cancel();
    return new Blob([first?.value ?? ''], { type: headers.get('content-type') ?? '' });
  });
  return start.type;
}

/** Uses `FileReader`, which unlike `Blob.text()` heeds the byte-order mark of a UTF-16 file. */
export function readText(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string);
    reader.readAsText(blob);
  });
}
