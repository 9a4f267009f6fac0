// PlayCanvas's SOG, version 2: a meta.json and some lossless images with a pixel for each splat, loose or in a zip archive.

import { Diagnostic, type FormatReading } from '../../../entries/extend.js';
import { checkCount, coefficientsOf, FLAT_HARMONIC, Splat } from '../capture.js';
import type { Bytes } from './byte-queue.js';
import { Y_DOWN, type Progress } from './progress.js';
import { fromSmallestThree, smallPart } from './quaternions.js';

type Section = Partial<Record<'files' | 'mins' | 'maxs' | 'codebook', unknown>>;
type SectionName = 'means' | 'quats' | 'scales' | 'sh0' | 'shN';
type Meta = Partial<Record<SectionName, Section> & Record<'version' | 'count' | 'antialias', unknown>>;

/** Each row of the palette of harmonics has this many entries. */
const PALETTE_ROW = 64;
/** The alpha of a rotation whose largest part is w. */
const FIRST_MODE = 252;

/** The text of meta.json, and a way to get the files beside it. */
async function open(bytes: Bytes, reading: FormatReading): Promise<[string, FormatReading['fetch']]> {
  const decoder = new TextDecoder();
  if (decoder.decode(bytes.subarray(0, 2)) !== 'PK') return [decoder.decode(bytes), reading.fetch];
  const files = await reading.unzip(bytes);
  const folder =
    [...files.keys()].find((path) => /(^|\/)meta\.json$/.test(path))?.replace(/[^/]*$/, '') ?? '';
  const find = (name: string): Promise<Blob> =>
    files.get(folder + name)?.() ?? Promise.reject(new Error(`it is a zip archive that lacks "${name}".`));
  return [await (await find('meta.json')).text(), find];
}

function parse(text: string): Meta {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw new Error('its meta.json is not JSON.');
  }
}

export async function readSog(bytes: Bytes, progress: Progress): Promise<void> {
  const [text, fetchFile] = await open(bytes, progress.reading);
  const meta = parse(text);
  const { version = 1, count, shN } = meta;
  const lacks = (what: string): Error => new Error(`its meta.json has no valid "${what}".`);
  if (!meta.means) throw lacks('means');
  if (version !== 2)
    throw new Diagnostic('unsupported', `it is SOG version ${Number(version)}. Only version 2 is read.`);
  if (typeof count !== 'number' || count % 1 || count < 1) throw lacks('count');
  checkCount(count);
  function listOf(section: SectionName, key: keyof Section, length: number): unknown[] {
    const list = meta[section]?.[key];
    if (!Array.isArray(list) || list.length < length) throw lacks(`${section}.${key}`);
    return list.slice(0, length);
  }
  const numbersOf = (section: SectionName, key: keyof Section, length: number): Float64Array =>
    Float64Array.from(listOf(section, key, length), Number);
  const [lows, highs] = [numbersOf('means', 'mins', 3), numbersOf('means', 'maxs', 3)];
  const [scaleBook, colorBook] = [numbersOf('scales', 'codebook', 256), numbersOf('sh0', 'codebook', 256)];
  const harmonicBook = shN && numbersOf('shN', 'codebook', 256);

  const names = [
    ...listOf('means', 'files', 2),
    ...(['quats', 'scales', 'sh0'] as const).flatMap((section) => listOf(section, 'files', 1)),
    ...(shN ? listOf('shN', 'files', 2).reverse() : []),
  ].map(String);
  const decoded = await progress.reading.decodeImages(
    await Promise.all(names.map((name) => fetchFile(name))),
  );
  const [fine, coarse, turns, scales, colors, labels, palette] = decoded.map((image, index) => {
    if (!image) throw new Error(`its image "${names[index]}" is cut short or corrupt.`);
    if (index < 6 && image.data.length < 4 * count)
      throw new Error(`its image "${names[index]}" has ${image.data.length / 4} pixels for ${count} splats.`);
    return image.data;
  });
  const each = shN ? decoded[6]!.width / PALETTE_ROW : 0;
  if (![0, 1, 2, 3].some((degree) => each === coefficientsOf(degree)))
    throw new Error(
      `its image "${names[6]}" is ${PALETTE_ROW * each} pixels wide; expected 192, 512 or 960.`,
    );

  const capture = progress.start(count, Y_DOWN);
  capture.isAntialiased = meta.antialias === true;
  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  const coefficients = new Float32Array(3 * each);
  await progress.each(count, (index) => {
    const at = 4 * index;
    const entry = each && 4 * each * (labels[at] + 256 * labels[at + 1]);
    if (each && entry >= palette.length)
      throw new Error(`splat ${index} names harmonics that its palette lacks.`);
    for (let axis = 0; axis < 3; axis++) {
      const log =
        lows[axis] + ((highs[axis] - lows[axis]) * (256 * coarse[at + axis] + fine[at + axis])) / 65535;
      position[axis] = Math.sign(log) * Math.expm1(Math.abs(log));
      logScale[axis] = scaleBook[scales[at + axis]];
      color[axis] = 0.5 + FLAT_HARMONIC * colorBook[colors[at + axis]];
      for (let i = 0; i < each; i++)
        coefficients[axis * each + i] = harmonicBook![palette[entry + 4 * i + axis]];
    }
    color[3] = colors[at + 3] / 255;
    const a = smallPart(turns[at], 255);
    const b = smallPart(turns[at + 1], 255);
    fromSmallestThree(rotation, 3, (turns[at + 3] - FIRST_MODE) & 3, a, b, smallPart(turns[at + 2], 255));
    capture.add(splat);
    if (each) capture.addHarmonics(coefficients, each);
  });
}
