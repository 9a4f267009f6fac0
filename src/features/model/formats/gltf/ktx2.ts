import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import type { CompressedImage } from '../../../../gpu/picture.js';
import type { Bytes } from './container.js';
import { Pool } from './decoders/pool.js';
import type { GltfFile } from './file.js';

const BASIS = new Pool(
  'a KTX2 texture',
  () => import('built:basis-worker'),
  () => import('./decoders/basis.js'),
);

const HEADER_BYTES = 80;
/** The supercompression scheme of ETC1S, and of nothing else. */
const BASIS_LZ = 1;
const BLOCK_SIDE = 4;

/** A GPU format, with the transcoder's number for it. All have alpha, and all but RGBA take one byte per texel. */
type Target = Pick<CompressedImage, 'extension' | 'format' | 'srgbFormat'> & { target: number };

const BC7 = { extension: 'EXT_texture_compression_bptc', format: 0x8e8c, srgbFormat: 0x8e8d, target: 6 };
const ASTC = { extension: 'WEBGL_compressed_texture_astc', format: 0x93b0, srgbFormat: 0x93d0, target: 10 };
const ETC2 = { extension: 'WEBGL_compressed_texture_etc', format: 0x9278, srgbFormat: 0x9279, target: 1 };
const RGBA: Target = { format: 0x8058, srgbFormat: 0x8c43, target: 13 };

/** Transcodes a Basis Universal texture to the best format that the GPU has. */
export async function decodeKtx2(bytes: Bytes, name: string, file: GltfFile): Promise<CompressedImage> {
  const fault = (cause: string): Diagnostic => new Diagnostic('load-failed', `the texture ${name} ${cause}.`);
  const corrupt = 'is cut short or corrupt';
  if (bytes.length < HEADER_BYTES) throw fault(corrupt);
  const [vulkanFormat, , width, height, depth, layers, faces, levels, scheme] = new Uint32Array(
    bytes.slice(12, 48).buffer,
  );
  if (vulkanFormat || !width || !height || depth || layers > 1 || faces !== 1)
    throw fault('is KTX2, but not one flat picture in ETC1S or UASTC, as glTF requires');
  const side = Math.max(width, height);
  checkLimit(`pixels on a side of the texture ${name}`, side, LIMITS.pixelsPerSide);
  if (2 ** (levels - 1) > side) throw fault(corrupt);

  // BC7 comes first since desktop drivers that also offer the others unpack them in software.
  const choices = scheme === BASIS_LZ ? [BC7, ETC2, ASTC] : [BC7, ASTC, ETC2];
  const offered = width % BLOCK_SIDE || height % BLOCK_SIDE ? [] : file.reading.gpuExtensions();
  const { target, ...format }: Target = choices.find(({ extension }) => offered.includes(extension)) ?? RGBA;
  const mostBytes = file.bytesLeft;
  file.reserve(Math.ceil(width * height * (format.extension ? 1 : 4) * (levels > 1 ? 4 / 3 : 1)));
  const decoded = await BASIS.decode(
    () => ({ bytes: bytes.slice(), target, levelCount: levels || 1, mostBytes }),
    file.reading,
  );
  if (!decoded) throw fault(corrupt);
  return { width, height, ...format, levels: decoded.arrays };
}
