import { crc32 } from './crc32.js';

export type Bytes = Uint8Array<ArrayBuffer>;

const ALIGNMENT = 64;
const LOCAL_HEADER_SIZE = 30;
/** The id of the extra field that OpenUSD pads with, and the size of such a field when it is empty. */
const PADDING_ID = 0x1986;
const FIELD_HEAD = 4;
/** 1 January 1980, the first date that a zip can hold. */
const DATE = 0x21;

const shorts = (...values: number[]): number[] =>
  values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
const longs = (...values: number[]): number[] => values.flatMap((value) => shorts(value, value >>> 16));

/** A zip as USDZ wants it: in order, not compressed, and with each file's data at a multiple of 64 bytes. */
export function packUsdz(files: ReadonlyMap<string, Bytes>): Blob {
  const parts: Bytes[] = [];
  const directory: number[] = [];
  let offset = 0;
  for (const [path, data] of files) {
    const name = new TextEncoder().encode(path);
    const padding = -(offset + LOCAL_HEADER_SIZE + name.length + FIELD_HEAD) & (ALIGNMENT - 1);
    // Version, flags, method, time and date; checksum and both sizes; the length of the name.
    const shared = [
      ...shorts(10, 0, 0, 0, DATE),
      ...longs(crc32(data), data.length, data.length),
      ...shorts(name.length),
    ];
    const extra = [...shorts(PADDING_ID, padding), ...new Uint8Array(padding)];
    const header = Uint8Array.from([
      ...longs(0x04034b50),
      ...shared,
      ...shorts(extra.length),
      ...name,
      ...extra,
    ]);
    directory.push(
      ...longs(0x02014b50),
      ...shorts(10),
      ...shared,
      ...shorts(0, 0, 0, 0),
      ...longs(0, offset),
      ...name,
    );
    parts.push(header, data);
    offset += header.length + data.length;
  }
  const end = [
    ...longs(0x06054b50),
    ...shorts(0, 0, files.size, files.size),
    ...longs(directory.length, offset),
    0,
    0,
  ];
  return new Blob([...parts, Uint8Array.from(directory.concat(end))], { type: 'model/vnd.usdz+zip' });
}
