/* global SITE_FILES */
// The site's own media, for a page that cannot fetch them: the preview, which has no origin, or a saved file.

/** A whole path that starts a value, or follows other such paths in a list. Its query means nothing to a static host. */
const MEDIA_PATH =
  /(?<=(?:["'`(=]|; *\/\/)\s*(?:media\/\S+\s+)*)(?:\.\/)?(media\/[^\s"'`<>(),?#]+)(?:\?[^\s"'`<>()#]*)?/g;
const DATA_URL = /data:[\w/+.-]+;base64,[\w+/=]*…?/g;
const LONGEST_DATA_URL_SHOWN = 40;

const dataUrls = new Map();

async function fetchDataUrl(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} did not load`);
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  dataUrls.set(path, reader.result.replace(/; ?charset=[\w-]+/, ''));
}

/** The site's files that some markup names, and that have yet to be fetched. */
function unfetchedMedia(markup) {
  const paths = new Set(Array.from(markup.matchAll(MEDIA_PATH), ([, path]) => path));
  return SITE_FILES.media.filter((path) => paths.has(path) && !dataUrls.has(path));
}

/** Puts data URLs in place of the site's media. A file that fails keeps its path, and its element reports that. */
export async function withMedia(markup) {
  await Promise.allSettled(unfetchedMedia(markup).map(fetchDataUrl));
  return markup.replace(MEDIA_PATH, (match, path) => dataUrls.get(path) ?? match);
}

/** Like `withMedia`, but rejects if a file fails: a page that leaves the site could not fetch it later. */
export async function withAllMedia(markup) {
  const result = await withMedia(markup);
  const [missing] = unfetchedMedia(markup);
  if (missing) throw new Error(`${missing} did not load`);
  return result;
}

/** The path that a data URL stands for. Messages may have cut the URL short. */
function pathOf(dataUrl) {
  const start = dataUrl.replace('…', '');
  const [path] = [...dataUrls].find(([, whole]) => whole.startsWith(start)) ?? [];
  return path ?? `${start.slice(0, LONGEST_DATA_URL_SHOWN)}…`;
}

function missingFile(path) {
  const offered = SITE_FILES.media.filter((file) => !file.endsWith('.webp'));
  return `this site has no file "${path}". It has ${offered.join(', ')}. For any other, give its whole URL.`;
}

/** A message from the preview, in terms of the paths that the user wrote. The frame itself can only suspect CORS. */
export function explainMedia(message) {
  const named = message.replace(DATA_URL, pathOf);
  const site = new URL('.', location.href).href;
  const [failure, url, cause] = /"([^"]+)" did not load: (.*)/s.exec(named) ?? [];
  if (!url?.startsWith(site) || url.startsWith(`${site}dist/`)) return named;
  const path = url.slice(site.length).replace(/[?#].*/, '');
  if (!SITE_FILES.media.includes(path)) return named.replace(failure, () => missingFile(path));
  if (!cause.includes('CORS')) return named;
  return named.replace(
    failure,
    `"${path}" did not load. The preview has it only where the markup spells out its path.`,
  );
}
