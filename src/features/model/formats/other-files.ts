// Files that people mistake for a readable model. A separate chunk, loaded only once a reader has refused a file.

import { isBinaryStl, isZip } from './detect.js';
import { formatOfName } from './format-name.js';
import type { OpenFile } from './open-file.js';

const EXPORT_IT = 'Export it as GLB';
const UNPACK_IT = 'Unpack it first: only zip and gzip are opened';

/** By their first bytes, read as Latin-1. */
const SIGNATURES: readonly [start: RegExp, what: string][] = [
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, and not the file itself. Run "git lfs pull"'],
  [/^\(\xb5\/\xfd/, `compressed with Zstandard. ${UNPACK_IT}`],
  [/^BZh\d1AY/, `compressed with bzip2. ${UNPACK_IT}`],
  [/^\xfd7zXZ/, `compressed with xz. ${UNPACK_IT}`],
  [/^7z\xbc\xaf/, `a 7z archive. ${UNPACK_IT}`],
  [/^Rar!/, `a RAR archive. ${UNPACK_IT}`],
  [/^.{257}ustar/s, 'a tar archive. Unpack it first'],
  [/^(Kaydara FBX|; FBX)/, `an FBX file. ${EXPORT_IT}`],
  [/^BLENDER/, `a Blender file. ${EXPORT_IT}`],
  [/^(PXR-USDC|#usda)/, `a USD file. ${EXPORT_IT}`],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|COLLADA)/, `an XML file, as COLLADA's are. ${EXPORT_IT}`],
  [/^(.PNG|GIF8|RIFF.{4}WEBP|.{3,6}(JFIF|Exif))/s, 'an image'],
];

/** For a file named as glTF that starts as nothing that we read. Brotli has no signature. */
const NOT_GLTF: typeof SIGNATURES = [
  [/^(\xff\xfe|\xfe\xff)/, 'UTF-16 text. Save it as UTF-8, which glTF requires'],
  [
    /^(?!glTF|ply|solid|.\x8b|(\xef\xbb\xbf)?\s*\{).{0,20}[^\s -~]/s,
    'not glTF, but other binary data. If it is compressed with Brotli, its host must send "Content-Encoding: br"',
  ],
];

/** A sentence that says what a file that could not be read really is, if its start tells. */
export function identify({ bytes, files }: OpenFile, stated: string | undefined): string | undefined {
  if (isBinaryStl(bytes) || isZip(bytes)) return undefined;
  const format = stated ?? formatOfName(files.path);
  const start = String.fromCharCode(...bytes.subarray(0, 512));
  const signatures = format === 'gltf' || format === 'glb' ? [...SIGNATURES, ...NOT_GLTF] : SIGNATURES;
  const what = signatures.find(([pattern]) => pattern.test(start))?.[1];
  return what && `it is ${what}.`;
}
