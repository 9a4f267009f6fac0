import { expected } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';

/** The absolute form of a URL, if it has one. */
export function resolveUrl(url: string, base: string): string | undefined {
  try {
    return new URL(url, base).href;
  } catch {
    return undefined;
  }
}

export function absoluteUrl(url: string, base: string): string {
  const resolved = resolveUrl(url, base);
  if (resolved) return resolved;
  throw expected(`a URL, not ${quote(url)}`);
}
