import { anyOf } from '../../../diagnostics/wording.js';
import { FORMATS } from './format.js';
import { invalidModel } from './reading.js';

export function formatOfName(name: string): string | undefined {
  const plain = name.toLowerCase().replace(/\.gz$/, '');
  const hasEnding = (ending: string): boolean =>
    plain.endsWith(`.${ending.toLowerCase().replace(/^\./, '')}`);
  return [...FORMATS].find(([, { extensions }]) => extensions?.some(hasEnding))?.[0];
}

const BUILT_IN = /^(gltf|glb|obj|stl|ply)$/;

/** A binary STL may start with anything, but its length follows from its count of triangles. */
export function isBinaryStl({ buffer, byteOffset, length }: Uint8Array): boolean {
  return length >= 84 && length === 84 + 50 * new DataView(buffer, byteOffset).getUint32(80, true);
}

export const isGzip = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, 3).join() === '31,139,8' && !isBinaryStl(bytes);

/** A file's format: by its signature, else as the page states, else by its text or its name. */
export function detectFormat(bytes: Uint8Array, stated: string | undefined, name: string): string {
  if (!bytes.length) throw invalidModel('it is empty');
  // An add-on's files may start like any other.
  const claimed = stated ?? formatOfName(name);
  if (claimed && !BUILT_IN.test(claimed)) return claimed;
  const start = new TextDecoder().decode(bytes.subarray(0, 4096));
  if (isBinaryStl(bytes)) return 'stl';
  if (start.startsWith('glTF')) return 'glb';
  if (/^\s*ply\s/i.test(start)) return 'ply';
  const format =
    stated ??
    (/^\s*\{/.test(start) ? 'gltf' : /^\s*solid\b/i.test(start) ? 'stl' : formatOfName(name)) ??
    (/^\s*(v|mtllib)\s/m.test(start) ? 'obj' : undefined);
  if (format) return format;
  throw invalidModel(
    `neither its name nor its start tells what it is. Give it a format: ${anyOf([...FORMATS.keys()])}`,
  );
}
