import { anyOf } from '../../../diagnostics/wording.js';
import { formatOfName } from './format-name.js';
import { FORMATS } from './format.js';
import { invalidModel } from './reading.js';

export const isAddedFormat = (name: string | undefined): boolean =>
  !!name && !/^(gltf|glb|obj|stl|ply|3mf)$/.test(name);

/** For a message: the library's own formats, then those that were added. */
export const formatNames = (): string[] =>
  [...FORMATS.keys()].sort((a, b) => +isAddedFormat(a) - +isAddedFormat(b));

/** A binary STL may start with anything, but its length follows from its count of triangles. */
export function isBinaryStl({ buffer, byteOffset, length }: Uint8Array): boolean {
  return length >= 84 && length === 84 + 50 * new DataView(buffer, byteOffset).getUint32(80, true);
}

export const isGzip = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, 3).join() === '31,139,8' && !isBinaryStl(bytes);

/** A zip archive starts with its first file, with its end if it is empty, or with a mark if it is split. */
export const isZip = (bytes: Uint8Array): boolean =>
  /^80,75,(3,4|5,6|7,8)$/.test(bytes.subarray(0, 4).join()) && !isBinaryStl(bytes);

export const SIGNATURE_BYTES = 4096;

const startOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes.subarray(0, SIGNATURE_BYTES));

/** The add-on's format that a file is in, if any. Its files may start like any other, so its name comes first. */
export function addedFormatOf(
  bytes: Uint8Array,
  stated: string | undefined,
  name: string,
): string | undefined {
  const claimed = stated ?? formatOfName(name);
  const start = startOf(bytes);
  return isAddedFormat(claimed)
    ? claimed
    : [...FORMATS].find(([, { signature }]) => signature?.test(start))?.[0];
}

/** A file's format: by its signature, else as the page states, else by its text or its name. */
export function detectFormat(bytes: Uint8Array, stated: string | undefined, name: string): string {
  if (!bytes.length) throw invalidModel('it is empty');
  const added = addedFormatOf(bytes, stated, name);
  if (added) return added;
  // Any other archive has been opened by now.
  if (isZip(bytes)) return '3mf';
  const start = startOf(bytes);
  if (isBinaryStl(bytes)) return 'stl';
  if (start.startsWith('glTF')) return 'glb';
  if (/^\s*ply\s/i.test(start)) return 'ply';
  const format =
    stated ??
    (/^\s*\{/.test(start) ? 'gltf' : /^\s*solid\b/i.test(start) ? 'stl' : formatOfName(name)) ??
    (/^\s*(v|mtllib)\s/m.test(start) ? 'obj' : undefined);
  if (format) return format;
  throw invalidModel(
    `neither its name nor its start tells what it is. Give it a format: ${anyOf(formatNames())}`,
  );
}
