const LARGEST_SCALE = 1e15;
/** Below this, a decimal times a power of ten rounds to the right whole number. */
const LARGEST_WHOLE = 2 ** 49;

/** The range of some numbers, and the least power of ten that makes them all whole. */
function survey(values: Float64Array): { min: number; max: number; scale: number; gaps: number } {
  let scale = 1;
  let min = Infinity;
  let max = -Infinity;
  let gaps = 0;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
    if (value !== value) gaps++;
    else
      while (Math.floor(value * scale + 0.5) / scale !== value && value % 1 && scale <= LARGEST_SCALE)
        scale *= 10;
  }
  return min > max ? { min: 0, max: 0, scale, gaps } : { min, max, scale, gaps };
}

/**
 * Numbers in as few bytes as keep them exact. Most of a table's are short decimals, so each is stored as a count of
 * the last decimal place above the smallest. NaN is a missing value.
 */
export class Packed {
  /** How many of the values are not missing. */
  readonly present: number;
  readonly #count: number;
  /** Counts of `#width` bytes each, or floats for numbers that have too many digits. */
  #stored: DataView | Float64Array | Float32Array;
  #base = 0;
  #scale = 1;
  #width = 0;
  #missing = -1;

  constructor(values: Float64Array) {
    this.#count = values.length;
    const { min, max, scale, gaps } = survey(values);
    this.present = values.length - gaps;
    const base = Math.round(min * scale);
    const largest = Math.round(max * scale) - base + Math.sign(gaps);
    this.#scale = scale;
    if (scale > LARGEST_SCALE || Math.max(-min, max) * scale > LARGEST_WHOLE || largest >= 2 ** 31) {
      this.#stored = values.slice();
      // `shorten` measures from here, which keeps the digits that tell far coordinates apart.
      this.#base = Math.abs(min) > max - min ? min : 0;
      return;
    }
    this.#width = Math.ceil((32 - Math.clz32(largest)) / 8);
    this.#base = base;
    if (gaps) this.#missing = largest;
    this.#stored = this.#counts(values);
  }

  #counts(values: Float64Array): DataView {
    const width = this.#width;
    const scale = this.#scale;
    const shift = 0.5 - this.#base;
    const missing = this.#missing;
    // Each count is written as four bytes, whose spare ones the next count overwrites.
    const counts = new DataView(new ArrayBuffer(values.length * width + 4));
    for (let i = 0; width && i < values.length; i++) {
      const value = values[i];
      counts.setInt32(i * width, value === value ? Math.floor(value * scale + shift) | 0 : missing, true);
    }
    return counts;
  }

  /** Rounds fractions that would take 64 bits each to 32. Whole numbers, such as ids and times, stay exact. */
  shorten(): void {
    const stored = this.#stored;
    if (!(stored instanceof Float64Array) || this.#scale === 1) return;
    const short = (this.#stored = new Float32Array(this.#count));
    for (let i = 0; i < short.length; i++) short[i] = stored[i] - this.#base;
  }

  /** Writes into `room`, if that is given, and returns the part that it has used. */
  unpack(room?: Float64Array): Float64Array {
    const stored = this.#stored;
    const values = room?.subarray(0, this.#count) ?? new Float64Array(this.#count);
    const base = stored instanceof Float64Array ? 0 : this.#base;
    if (!(stored instanceof DataView)) {
      for (let i = 0; i < values.length; i++) values[i] = base + stored[i];
      return values;
    }
    const width = this.#width;
    const scale = this.#scale;
    const missing = this.#missing;
    const mask = (2 ** (8 * width) - 1) | 0;
    for (let i = 0; i < values.length; i++) {
      const count = stored.getInt32(i * width, true) & mask;
      values[i] = count === missing ? NaN : (base + count) / scale;
    }
    return values;
  }
}
