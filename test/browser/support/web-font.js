// A TrueType font that is made here, so that tests and benchmarks need no font file. Its glyphs are not letters: each
// is a ring and some bars, which differ from one character to the next.

const EM = 1000;
const [FIRST, LAST] = [0x20, 0x7e];
/** This character is a red ring beside blue bars, whatever colour it is written in. */
export const COLORED = '\u263a';

const words = (...numbers) => numbers.flat().flatMap((number) => [(number >> 8) & 255, number & 255]);
const longs = (...numbers) => numbers.flat().flatMap((number) => words(number >> 16, number));
const zeros = (count) => Array(count).fill(0);
const tag = (text) => [...text].map((letter) => letter.charCodeAt(0));

/** Contours are lists of [x, y, isOnCurve], clockwise around what is filled. */
const rectangle = (left, bottom, right, top, isOnCurve = 1) =>
  [
    [left, bottom],
    [left, top],
    [right, top],
    [right, bottom],
  ].map((point) => [...point, isOnCurve]);

const rounded = (...edges) =>
  rectangle(...edges, 0).flatMap((corner, i, all) => [
    [(corner[0] + all.at(i - 1)[0]) / 2, (corner[1] + all.at(i - 1)[1]) / 2, 1],
    corner,
  ]);

const RING = [rounded(60, 0, 400, 440), rounded(160, 100, 300, 340).reverse()];
const barsOf = (code) => [
  rectangle(460, -200 * (code & 1), 560, 440 + 40 * ((code >> 1) & 7)),
  ...(code & 16 ? [rectangle(60, 560, 260 + 40 * (code >> 5), 660)] : []),
];

const leftOf = (contours) => (contours.length ? Math.min(...contours.flat().map(([x]) => x)) : 0);

function glyph(contours) {
  if (!contours.length) return [];
  const points = contours.flat();
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const steps = (values) => words(values.map((value, i) => value - (values[i - 1] ?? 0)));
  let count = 0;
  const bytes = [
    ...words(contours.length, Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)),
    ...words(
      contours.map(({ length }) => (count += length) - 1),
      0,
    ),
    ...points.map(([, , isOnCurve]) => isOnCurve),
    ...steps(xs),
    ...steps(ys),
  ];
  return [...bytes, ...zeros(-bytes.length & 3)];
}

/** The bytes of the font. Each character is `advance` thousandths of an em wide. */
export function fontBytes({ advance = 620, hasColors = false } = {}) {
  const shapes = [[], []];
  for (let code = FIRST + 1; code <= LAST; code++) shapes.push([...RING, ...barsOf(code)]);
  const colored = shapes.push([...RING, ...barsOf(0)], RING, barsOf(0)) - 3;
  const glyphs = shapes.map(glyph);
  const code = COLORED.charCodeAt(0);
  let end = 0;
  // prettier-ignore
  const tables = {
    // The letter "A" has the same colours, as in a colour font.
    ...(hasColors && {
      COLR: [...words(0, 2), ...longs(14, 26), ...words(2, 0x41 - FIRST + 1, 0, 2, colored, 0, 2, colored + 1, 0, colored + 2, 1)],
      CPAL: [...words(0, 2, 1, 2), ...longs(14), ...words(0), 0, 0, 255, 255, 255, 0, 0, 255],
    }),
    'OS/2': [...words(2, advance, 400, 5), ...zeros(50), ...tag('NONE'), ...words(64, FIRST, code, 800, -200, 0, 800, 200), ...longs(1, 0), ...words(440, 720, 0, FIRST, 1)],
    cmap: [...words(0, 1, 3, 1), ...longs(12), ...words(4, 40, 0, 6, 4, 1, 2, LAST, code, 0xffff, 0, FIRST, code, 0xffff, 1 - FIRST, colored - code, 1, 0, 0, 0)],
    glyf: glyphs.flat(),
    head: [...longs(0x10000, 0x10000, 0, 0x5f0f3cf5), ...words(3, EM), ...zeros(16), ...words(0, -200, 560, 720, 0, 8, 2, 1, 0)],
    hhea: [...longs(0x10000), ...words(800, -200, 0, advance, 0, 0, 560, 1), ...zeros(14), ...words(glyphs.length)],
    hmtx: words(shapes.flatMap((contours) => [advance, leftOf(contours)])),
    loca: longs(0, glyphs.map(({ length }) => (end += length))),
    maxp: [...longs(0x10000), ...words(glyphs.length, 32, 4, 0, 0, 2), ...zeros(16)],
    name: words(0, 3, 42, [1, 4, 6].flatMap((id) => [3, 1, 0x409, id, 10, 0]), tag('Rings')),
    post: [...longs(0x30000), ...zeros(28)],
  };
  const count = Object.keys(tables).length;
  const directory = [...longs(0x10000), ...words(count, 128, 3, 16 * count - 128)];
  const body = [];
  for (const [name, bytes] of Object.entries(tables)) {
    directory.push(...tag(name), ...longs(0, 12 + 16 * count + body.length, bytes.length));
    body.push(...bytes, ...zeros(-bytes.length & 3));
  }
  return new Uint8Array([...directory, ...body]);
}
