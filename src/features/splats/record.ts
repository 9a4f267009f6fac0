// How a splat is stored, for the GPU and the page alike: its position as three floats, and ten 16-bit numbers.

export const RECORD_WORDS = 8;

/** Where each part starts, in 16-bit numbers. */
export const COLOR = 6;
export const ALPHA = 9;
export const SCALE = 10;
/** The rotation is x y z of its quaternion over 1 + w, with w not negative. That loses no precision at any angle. */
export const ROTATION = 13;

/** Each part runs from minus its range to plus that. A base colour may be outside 0 to 1, since harmonics add to it. */
export const COLOR_RANGE = 8;
export const LOG_SCALE_RANGE = 24;

/** For each channel, 15 signed bytes and a sixteenth that scales them. */
export const HARMONIC_WORDS = 12;
/** A coefficient is its byte times the scale, over this. */
export const HARMONIC_UNIT = 2032;

/** The bits of an entry of the order that say which splat of its capture it is. The others say which placement. */
export const INDEX_BITS = 23;

export const encode = (value: number, range: number): number =>
  value > -range ? Math.min(65535, (value * 32767) / range + 32768.5) : 1;

export const decode = (stored: number, range: number): number => ((stored - 32768) * range) / 32767;

/** Two views of the same records. */
export interface Records {
  readonly floats: Float32Array;
  readonly shorts: Uint16Array;
  readonly shown: number;
}

/** The greatest of a splat's three scales, as stored. `at` is its record's first word. */
export const largestScale = (shorts: Uint16Array, at: number): number =>
  Math.max(shorts[2 * at + SCALE], shorts[2 * at + SCALE + 1], shorts[2 * at + SCALE + 2]);

export const deviationOf = (stored: number): number => Math.exp(decode(stored, LOG_SCALE_RANGE));
