// A grid of different texts, in one font for all contenders.
export const { count, size } = bench.settings;

export const FONT_URL = '/texts/rings.ttf';
export const lens = { position: [0, 0, 1], fov: 90, near: 0.1, far: 10 };

const columns = Math.ceil(Math.sqrt(count / 4));
const rows = Math.ceil(count / columns);

/** With 1,000 texts on 1,024 pixels, an em is about 10 pixels. */
export const em = 1.9 / columns / 6;

export const placeOf = (i) => [
  1.9 * (((i % columns) + 0.5) / columns - 0.5),
  1.9 * ((Math.floor(i / columns) + 0.5) / rows - 0.5),
  0,
];

const WORDS = ['Oslo', 'Lima', 'Kyiv', 'Pune', 'Nice', 'Cork', 'Bern'];

/** No text is the same as another, nor as one of an earlier round. */
export const textOf = (i, round) => `${WORDS[(i + round) % WORDS.length]} ${round * count + i}`;

export const eyeAt = (frame) => [0.01 * Math.sin(frame), 0, 1];
