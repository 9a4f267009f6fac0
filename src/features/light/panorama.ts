import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import type { Picture } from '../../gpu/picture.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import { fetchFile, loadFailed } from '../files/index.js';
import { findImage } from '../texture/index.js';
import { parseRadiance } from './radiance.js';

async function loadRadiance(url: string, signal: AbortSignal): Promise<Picture> {
  const bytes = new Uint8Array(await (await fetchFile(url, signal)).arrayBuffer());
  try {
    return parseRadiance(bytes);
  } catch (caught) {
    throw loadFailed(url, asDiagnostic(caught).message.replace(/\.$/, ''));
  }
}

/** The panorama at a URL, once it has loaded. Whatever is not an image is tried as a Radiance file. */
export function findPanorama(
  src: string,
  base: string,
  loads: Parameters<typeof findImage>[3],
): Picture | undefined {
  const url = absoluteUrl(src, base);
  const isRadiance = /\.(hdr|rgbe|pic)($|[?#])|^data:image\/vnd\.radiance/i.test(url);
  const image = isRadiance ? 'media' : findImage(src, base, 'anonymous', loads);
  return image === 'media' ? loads.load(`radiance ${url}`, (signal) => loadRadiance(url, signal)) : image;
}
