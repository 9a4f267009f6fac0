import { Diagnostic, type CustomMesh, type FormatMesh } from '../../entries/extend.js';
import { RayCaster } from './ray-caster.js';
import {
  ALPHA,
  COLOR,
  COLOR_RANGE,
  encode,
  HARMONIC_UNIT,
  HARMONIC_WORDS,
  INDEX_BITS,
  LOG_SCALE_RANGE,
  RECORD_WORDS,
  ROTATION,
  SCALE,
} from './record.js';
import { findSubject, type Subject } from './subject.js';

/** In one file, and in all that one canvas shows. */
export const MOST_SPLATS = 2 ** INDEX_BITS;

/** The spherical harmonic of degree 0. A base colour is a half, plus this times its coefficient. */
export const FLAT_HARMONIC = 0.5 / Math.sqrt(Math.PI);

/** Coefficients for each channel, besides the base colour, by degree. */
export const coefficientsOf = (degree: number): number => (degree + 1) ** 2 - 1;

export function checkCount(count: number, most = MOST_SPLATS): void {
  if (count > most) throw new Diagnostic('limit-exceeded', `${count} splats is past the limit of ${most}.`);
}

/** One splat as a reader gives it. Readers fill the same one again and again. */
export class Splat {
  readonly position = new Float32Array(3);
  /** The natural logarithms of its standard deviations. */
  readonly logScale = new Float32Array(3);
  /** x y z w, of any length. */
  readonly rotation = new Float32Array(4);
  /** sRGB and opacity, from 0 to 1. */
  readonly color = new Float32Array(4);
}

/** The splats of one file, or of one glTF primitive. It only grows, so it can be drawn while it is read. */
export class Capture implements CustomMesh {
  count = 0;
  /** How many splats `subject` is of. Only those are drawn. */
  shown = 0;
  subject!: Subject;
  records!: Uint32Array;
  floats!: Float32Array;
  shorts!: Uint16Array;
  /** For view-dependent colour. */
  harmonics: Uint32Array | undefined;
  harmonicCount = 0;
  /** It was trained with the blur of small splats made up for in their opacity. */
  isAntialiased = false;
  hasLinearColors = false;
  #harmonicBytes?: Int8Array;
  #caster?: RayCaster;

  constructor(capacity: number) {
    this.#reserve(capacity);
  }

  get capacity(): number {
    return this.records.length / RECORD_WORDS;
  }

  add({ position, logScale, rotation, color }: Splat): void {
    if (this.count === this.capacity) {
      checkCount(this.count + 1);
      this.#reserve(Math.min(2 * this.count, MOST_SPLATS));
    }
    const { floats, shorts } = this;
    const at = RECORD_WORDS * this.count++;
    // Training can leave NaN behind. Such a splat stays clear.
    if (!Number.isFinite(position[0] + position[1] + position[2])) return;
    const w = rotation[3];
    const length = Math.sqrt(rotation[0] ** 2 + rotation[1] ** 2 + rotation[2] ** 2 + w * w);
    const shrink = 1 / (w < 0 ? w - length : w + length);
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = position[axis];
      shorts[2 * at + COLOR + axis] = encode(color[axis], COLOR_RANGE);
      shorts[2 * at + SCALE + axis] = encode(logScale[axis], LOG_SCALE_RANGE);
      shorts[2 * at + ROTATION + axis] = encode(rotation[axis] * shrink || 0, 1);
    }
    shorts[2 * at + ALPHA] = color[3] > 0 ? Math.min(color[3], 1) * 65535 + 0.5 : 0;
  }

  /** For the next splat that has none. There are `each` for red, then for green and blue. Those past degree 3 are left out. */
  addHarmonics(coefficients: Float32Array, each: number): void {
    this.harmonics ??= new Uint32Array(HARMONIC_WORDS * this.capacity);
    const bytes = (this.#harmonicBytes ??= new Int8Array(this.harmonics.buffer));
    const kept = Math.min(each, 15);
    let at = 4 * HARMONIC_WORDS * this.harmonicCount++;
    for (let from = 0; from < 3 * each; from += each, at += 16) {
      let largest = 0;
      for (let i = 0; i < kept; i++) {
        const size = Math.abs(coefficients[from + i]);
        if (size > largest) largest = size;
      }
      const scale = (bytes[at + 15] = Math.min(127, Math.ceil((largest * HARMONIC_UNIT) / 127)));
      const factor = Math.min(HARMONIC_UNIT / scale, 127 / largest);
      // Adding 128.5 and cutting off is rounding, and much faster than `Math.round`.
      for (let i = 0; i < kept; i++)
        bytes[at + i] = scale && ((coefficients[from + i] * factor + 128.5) | 0) - 128;
    }
  }

  /** The splats so far, as a mesh whose vertices are a sample of the subject. */
  toMesh(matrix?: readonly number[]): FormatMesh {
    if (!this.count) throw new Error('it has no splats.');
    this.shown = this.count;
    this.subject = findSubject(this);
    this.#caster = undefined;
    return { mode: 'points', vertices: this.subject.points, matrix, custom: this };
  }

  cast(
    from: ArrayLike<number>,
    to: ArrayLike<number>,
    clips: readonly ArrayLike<number>[],
  ): number | undefined {
    return (this.#caster ??= new RayCaster(this)).cast(from, to, clips);
  }

  #reserve(capacity: number): void {
    checkCount(capacity);
    const records = new Uint32Array(RECORD_WORDS * capacity);
    records.set(this.records ?? []);
    this.records = records;
    this.floats = new Float32Array(records.buffer);
    this.shorts = new Uint16Array(records.buffer);
  }
}
