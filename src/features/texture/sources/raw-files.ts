import { classOf } from './feed.js';

const RAW_NAME = /^(?!data:)[^?#]*\.(raw|bin|dat|vol)($|[?#])/i;

/** Whether a source is bare numbers with no type of their own, or by its name is a file of them. */
export const isRaw = (source: unknown): boolean =>
  classOf(source) === 'ArrayBuffer' ||
  RAW_NAME.test(typeof source === 'string' ? source : ((source as Partial<File> | undefined)?.name ?? ''));
