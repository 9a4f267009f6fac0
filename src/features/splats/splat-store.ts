import type { DataTexture, DrawTools } from '../../entries/extend.js';

/** One capture's share of a texture. */
export interface Share {
  owner: object;
  /** With room for all that is to come. */
  words: Uint32Array;
  /** How many of the words have been written. */
  filled: number;
}

/** Keeps the words of several captures in one texture, and uploads only what has been added. */
export class SplatStore {
  #texture?: DataTexture;
  /** For each owner: its first word in the texture, and how many are there. */
  #places = new Map<object, { start: number; uploaded: number }>();

  constructor(private readonly name: string) {}

  update(tools: DrawTools, shares: readonly Share[]): DataTexture | undefined {
    const length = shares.reduce((sum, { words }) => sum + words.length, 0);
    const texture = length ? tools.data(this.name, length) : undefined;
    const before = texture === this.#texture ? this.#places : undefined;
    this.#texture = texture;
    this.#places = new Map();
    let start = 0;
    for (const { owner, words, filled } of shares) {
      const known = before?.get(owner);
      const isInPlace = known?.start === start;
      // What another capture left in this place has to be written over with zeros.
      const [from, to] = isInPlace ? [known.uploaded, filled] : [0, before ? words.length : filled];
      texture!.set(words.subarray(from, to), start + from);
      this.#places.set(owner, { start, uploaded: filled });
      start += words.length;
    }
    return texture;
  }

  /** The first texel of an owner's share, or -1. */
  texelOf(owner: object): number {
    return (this.#places.get(owner)?.start ?? -4) / 4;
  }
}
