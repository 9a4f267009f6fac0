// A GLB starts with its JSON. So the code that it needs can be fetched, and its meshes read, while the rest arrives.

import { LIMITS } from '../../../../diagnostics/limits.js';
import type { Pieces } from '../../loading/model-files.js';
import { glbLengths, type Bytes } from './container.js';

/** Settles once the file has arrived up to an offset. It never does if the file stops short of that. */
export type Until = (end: number) => Promise<void> | undefined;

/**
 * Gathers a GLB in one array of its final length, and gives that to `start` once the JSON is in it. The array is handed
 * on when it is full. Any other file, and one that comes in a single piece, is handed on as it is.
 */
export async function* gatherGlb(pieces: Pieces, start: (bytes: Bytes, until: Until) => void): Pieces {
  const waiting = new Set<{ end: number; resolve(): void }>();
  let filled = 0;
  let bytes: Bytes | undefined;
  const until: Until = (end) =>
    end > filled ? new Promise((resolve) => waiting.add({ end, resolve })) : undefined;
  for await (const piece of pieces) {
    const { whole = 0, head = 0 } = filled ? {} : glbLengths(piece);
    if (whole > piece.length && whole < LIMITS.modelBytes) {
      const all = (bytes = new Uint8Array(whole));
      void until(head)?.then(() => start(all, until));
    }
    if (bytes) bytes.set(piece.subarray(0, bytes.length - filled), filled);
    else yield piece;
    filled = Math.min(filled + piece.length, bytes?.length ?? Infinity);
    for (const waiter of waiting) if (waiter.end <= filled && waiting.delete(waiter)) waiter.resolve();
  }
  if (bytes) yield filled < bytes.length ? bytes.subarray(0, filled) : bytes;
}
