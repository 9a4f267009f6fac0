// The central directory of a zip archive, by PKWARE's APPNOTE. It has the true sizes, which local headers may lack.

import { checkLimit, LIMITS } from '../../../../diagnostics/limits.js';
import { invalidModel, type Reading } from '../reading.js';
import type { Bytes } from './inflate.js';

export interface ZipRecord {
  /** With forward slashes. */
  path: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  /** The size when unpacked, by the archive's own word. */
  size: number;
  packed: Bytes;
}

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const RECORD_BYTES = { local: 30, central: 46, end: 22, zip64Locator: 20 };
const LONGEST_COMMENT = 0xffff;
const ZIP64_FIELD = 0x0001;
const UNICODE_PATH_FIELD = 0x7075;
/** Stands for a number that is in the zip64 field. */
const IN_ZIP64 = 0xffffffff;

const UPPER_CP437 =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\xa0';

const utf8 = new TextDecoder();

/** macOS writes UTF-8 without setting the flag for it, so the bytes decide. `TextDecoder` has no code page 437. */
function decodeName(bytes: Bytes): string {
  const text = utf8.decode(bytes);
  if (!text.includes('\ufffd')) return text;
  return Array.from(bytes, (byte) => UPPER_CP437[byte - 128] ?? String.fromCharCode(byte)).join('');
}

const damaged = (): Error => invalidModel('it is a zip archive that is cut short or corrupt');

/** Reads little-endian numbers and ranges, none of them past the end. */
class Fields {
  constructor(readonly bytes: Bytes) {}

  range(at: number, length: number): Bytes {
    if (at < 0 || at + length > this.bytes.length) throw damaged();
    return this.bytes.subarray(at, at + length);
  }

  number(at: number, length: 2 | 4 | 8): number {
    return this.range(at, length).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  has(record: keyof typeof SIGNATURES, at: number): boolean {
    return (
      at >= 0 && this.bytes[at] === (SIGNATURES[record] & 255) && this.number(at, 4) === SIGNATURES[record]
    );
  }

  /** The body of one of a record's extra fields. */
  extra(id: number): Fields | undefined {
    for (let at = 0; at + 4 <= this.bytes.length; at += 4 + this.number(at + 2, 2))
      if (this.number(at, 2) === id) return new Fields(this.range(at + 4, this.number(at + 2, 2)));
    return undefined;
  }
}

function findDirectory(zip: Fields): { start: number; count: number } {
  const last = zip.bytes.length - RECORD_BYTES.end;
  let end = last;
  while (!zip.has('end', end)) if (--end < Math.max(0, last - LONGEST_COMMENT)) throw damaged();
  const locator = end - RECORD_BYTES.zip64Locator;
  if (!zip.has('zip64Locator', locator)) {
    if (zip.number(end + 4, 2))
      throw invalidModel('it is one part of a split zip archive. Save it as one file');
    return { count: zip.number(end + 10, 2), start: zip.number(end + 16, 4) };
  }
  const end64 = zip.number(locator + 8, 8);
  return { count: zip.number(end64 + 32, 8), start: zip.number(end64 + 48, 8) };
}

/** The record at `at`, and where the next one starts. */
function readRecord(zip: Fields, at: number): [ZipRecord, number] {
  if (!zip.has('central', at)) throw damaged();
  const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((field) => zip.number(at + field, 2));
  const nameAt = at + RECORD_BYTES.central;
  const extras = new Fields(zip.range(nameAt + nameBytes, extraBytes));
  let wideCount = 0;
  // The zip64 field has only the numbers that need it, in this order.
  const [size, packedSize, local] = [24, 20, 42].map((field) => {
    const value = zip.number(at + field, 4);
    return value === IN_ZIP64 ? (extras.extra(ZIP64_FIELD)?.number(8 * wideCount++, 8) ?? value) : value;
  });
  if (!zip.has('local', local)) throw damaged();
  const dataAt = local + RECORD_BYTES.local + zip.number(local + 26, 2) + zip.number(local + 28, 2);
  // A version and a checksum come before the Unicode path.
  const name = extras.extra(UNICODE_PATH_FIELD)?.bytes.subarray(5) ?? zip.range(nameAt, nameBytes);
  const record = {
    path: decodeName(name).replaceAll('\\', '/'),
    isEncrypted: !!(zip.number(at + 8, 2) & 1),
    method: zip.number(at + 10, 2),
    checksum: zip.number(at + 16, 4),
    size,
    packed: zip.range(dataAt, packedSize),
  };
  return [record, nameAt + nameBytes + extraBytes + commentBytes];
}

/** The archive's files, in its own order and without its folders. */
export async function readDirectory(bytes: Bytes, { pause }: Pick<Reading, 'pause'>): Promise<ZipRecord[]> {
  const zip = new Fields(bytes);
  const { start, count } = findDirectory(zip);
  checkLimit('files in one zip archive', count, LIMITS.archiveFiles);
  const records: ZipRecord[] = [];
  for (let index = 0, at = start; index < count; index++) {
    const [record, next] = readRecord(zip, at);
    if (!record.path.endsWith('/')) records.push(record);
    at = next;
    await pause();
  }
  return records;
}
