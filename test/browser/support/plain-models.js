// What the tests of the OBJ, STL and PLY readers share.
import { expect } from 'chai';
import fc from 'fast-check';
import { Diagnostic } from '../../../src/diagnostics/diagnostic.ts';
import { encode, swatches } from './media-files.js';

/** Joins text and typed arrays. */
export function bytesOf(...pieces) {
  const lists = pieces.map((piece) =>
    typeof piece === 'string'
      ? new TextEncoder().encode(piece)
      : new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength),
  );
  const bytes = new Uint8Array(lists.reduce((sum, { length }) => sum + length, 0));
  lists.reduce((at, list) => (bytes.set(list, at), at + list.length), 0);
  return bytes;
}

/** A PNG of these rows of r g b, from the top. */
export const imageFile = (rows) =>
  encode(swatches(rows.map((row) => row.map((color) => `rgb(${color})`))), 'image/png');

export const utf16 = (text) => Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0));

/** Runs a reader on a file, with `files` by URL beside it. Gives the model, and what the reader asked for. */
export async function open(read, file, files = {}, pause = async () => {}) {
  const log = { reports: [], fetched: [] };
  // At an odd offset in a larger buffer, as a slice of the page's own may be.
  const model = await read(bytesOf('?', file).subarray(1), {
    pause,
    report: (problem) => log.reports.push(problem),
    async fetch(url) {
      log.fetched.push(url);
      if (!Object.hasOwn(files, url)) throw new Diagnostic('load-failed', `"${url}" did not load.`);
      return new Blob([files[url]]);
    },
  });
  return { ...log, model, primitives: model.nodes.flatMap(({ mesh }) => mesh?.primitives ?? []) };
}

export async function expectRefusal(opening, fragment, code = 'invalid-model') {
  const problem = await opening.then(
    () => expect.fail(`it was read, and not refused with "${fragment}"`),
    (caught) => caught,
  );
  expect(problem, problem.stack).to.be.instanceOf(Diagnostic);
  expect(problem.message).to.include(fragment);
  expect(problem.code).to.equal(code);
}

/** One attribute's tuple at each corner in turn, with bytes scaled to 1. */
export function cornersOf(primitives, name = 'position') {
  return [primitives].flat().flatMap(({ streams, indices, vertexCount }) => {
    const stream = streams.find((stream) => stream.name === name);
    if (!stream) return [];
    const { data, size, normalized } = stream;
    return Array.from(indices?.array ?? Array(vertexCount).keys(), (vertex) =>
      Array.from(data.array.subarray(size * vertex, size * (vertex + 1)), (n) => (normalized ? n / 255 : n)),
    );
  });
}

/** The same of a geometry of three.js. */
export function threeCornersOf(geometry, name = 'position') {
  const attribute = (geometry.index ? geometry.toNonIndexed() : geometry).attributes[name];
  return Array.from({ length: attribute.count }, (_, vertex) =>
    Array.from({ length: attribute.itemSize }, (_, i) => attribute.getComponent(vertex, i)),
  );
}

export function expectNear(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [actual.flat(), expected.flat()];
  expect(got).to.have.length(wanted.length);
  got.forEach((value, i) => expect(value, `number ${i}`).to.be.closeTo(wanted[i], tolerance));
}

/** Each triangle's area as seen down an axis: negative where it faces away. */
export function signedAreas(primitives, axis = 2) {
  const corners = cornersOf(primitives);
  const [x, y] = [(axis + 1) % 3, (axis + 2) % 3];
  return Array.from({ length: corners.length / 3 }, (_, i) => {
    const [a, b, c] = corners.slice(3 * i);
    return ((b[x] - a[x]) * (c[y] - a[y]) - (b[y] - a[y]) * (c[x] - a[x])) / 2;
  });
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A U of area 7, anticlockwise. No fan from any one corner covers it. */
export const U_SHAPE = '0 0,3 0,3 3,2 3,2 1,1 1,1 3,0 3'
  .split(',')
  .map((pair) => pair.split(' ').map(Number));

const { fuzzRuns = 1500, fuzzSeed = 1 } = globalThis.testSettings;

/** Tuples of every magnitude that a model has, the same at each run. */
export const randomTuples = (count, size) =>
  fc
    .sample(
      fc.array(fc.tuple(fc.integer(), fc.integer({ min: 6, max: 15 })), { minLength: size, maxLength: size }),
      {
        numRuns: count,
        seed: size,
        unbiased: true,
      },
    )
    .map((tuple) => tuple.map(([digits, shift]) => digits / 10 ** shift));

/** A long read must pause all along, and stop at the pause that throws. */
export async function expectPauses(read, file) {
  let pauses = 0;
  await open(read, file, {}, async () => void pauses++);
  expect(pauses).to.be.above(file.length / 2 ** 20);
  const stop = new Error('No longer wanted');
  expect(await open(read, file, {}, () => Promise.reject(stop)).catch((caught) => caught)).to.equal(stop);
}

/** What `ModelPrimitive` promises, and that a small file has not made a large model. */
function expectSound({ mode, streams, indices, vertexCount, material }, fileBytes) {
  expect(vertexCount).to.be.within(1, fileBytes);
  for (const { name, count, data } of streams) {
    expect(count, name).to.equal(vertexCount);
    expect(data.array.every(Number.isFinite), `${name} is finite`).to.equal(true);
  }
  expect((indices?.array.length ?? vertexCount) % { triangles: 3, lines: 2, points: 1 }[mode]).to.equal(0);
  expect(indices?.array.find((index) => index >= vertexCount)).to.equal(undefined);
  const { baseColor, emissive, specularColor, metallic, roughness, specular } = material;
  const factors = [...baseColor, ...emissive, ...specularColor, metallic, roughness, specular];
  expect(factors.every(Number.isFinite), `material has ${factors}`).to.equal(true);
}

const TRAPS =
  '0 -1 -9 255 4294967295 99999999999999999999 1e39 1e300 1e999 nan . / // \\ # \n \r \0 \\\n'.split(' ');

function damage(bytes, { kind, place, length, byte, trap }) {
  const at = place % (bytes.length + 1);
  const splice = (start, end, piece) => bytesOf(bytes.subarray(0, start), piece, bytes.subarray(end));
  if (kind === 'cut') return bytes.subarray(0, at);
  if (kind === 'drop') return splice(at, at + length, '');
  if (kind === 'repeat') return splice(at, at, bytes.subarray(at, at + length));
  if (kind === 'byte') return splice(at, at + 1, Uint8Array.of(byte));
  if (kind === 'ones') return splice(at, at + 4, Int32Array.of(-1));
  const wordEnd = bytes.findIndex((byte, i) => i >= at && byte <= 32);
  return splice(bytes.findLastIndex((byte, i) => i < at && byte <= 32) + 1, wordEnd < 0 ? at : wordEnd, trap);
}

/** Damages good files at random. `openFile` must give a sound model or throw a `Diagnostic`. */
export async function fuzz(test, files, openFile) {
  test.timeout(20_000 + 20 * fuzzRuns);
  const edit = fc.record({
    kind: fc.constantFrom('cut', 'drop', 'repeat', 'byte', 'ones', 'word', 'word', 'word'),
    place: fc.noBias(fc.nat(1e6)),
    length: fc.nat(40),
    byte: fc.nat(255),
    trap: fc.constantFrom(...TRAPS),
  });
  let sound = 0;
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.nat(files.length - 1), edits, async (which, steps) => {
    const bytes = steps.reduce(damage, bytesOf(files[which]));
    const opened = await openFile(bytes).catch((caught) => {
      if (!(caught instanceof Diagnostic)) throw caught;
    });
    for (const primitive of opened?.primitives ?? []) expectSound(primitive, Math.max(100, bytes.length));
    if (opened) sound++;
  });
  await fc.assert(property, { numRuns: fuzzRuns, seed: fuzzSeed, includeErrorInReport: true });
  expect(sound, 'files that could still be read').to.be.above(0);
}
