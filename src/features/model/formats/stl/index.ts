import { isBinaryStl } from '../detect.js';
import { isBinaryByte, Scanner, withoutMark } from '../plain/scanner.js';
import { modelOf } from '../plain/submeshes.js';
import type { Reader } from '../reading.js';
import { readBinary } from './binary.js';
import { readText } from './text.js';

const BYTES_SAMPLED = 512;

/** Many binary files start with "solid" too, but their count and numbers are not text. */
function isText({ bytes }: Scanner): boolean {
  const start = bytes.subarray(0, BYTES_SAMPLED);
  return /^\s*(solid|facet)/i.test(String.fromCharCode(...start)) && !start.some(isBinaryByte);
}

export const read: Reader = async (bytes, reading) => {
  const scanner = isBinaryStl(bytes) ? undefined : new Scanner(withoutMark(bytes));
  return scanner && isText(scanner)
    ? readText(scanner, reading)
    : modelOf([await readBinary(bytes, reading)]);
};
