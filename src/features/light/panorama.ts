import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import type { Picture } from '../../gpu/picture.js';
import { fetchFile, loadFailed } from '../files/index.js';
import { parseRadiance } from './radiance.js';

export async function loadRadiance(url: string, signal: AbortSignal): Promise<Picture> {
  const bytes = new Uint8Array(await (await fetchFile(url, signal)).arrayBuffer());
  try {
    return parseRadiance(bytes);
  } catch (caught) {
    throw loadFailed(url, asDiagnostic(caught).message.replace(/\.$/, ''));
  }
}
