// Seeded scenes of translucent meshes, as plain data for both the markup and the oracle.

import { seeded } from './random-scenes.js';

const quad = (a, b, c, d) => [
  [a, b, c],
  [a, c, d],
];
const square = (z = 0) => quad([-0.5, -0.5, z], [0.5, -0.5, z], [0.5, 0.5, z], [-0.5, 0.5, z]);

/** In the order of a box's `face-colors`: front, right, top, left, bottom, back. */
const BOX = [
  ([x, y]) => [x, y, 0.5],
  ([x, y]) => [0.5, y, -x],
  ([x, y]) => [x, 0.5, -y],
  ([x, y]) => [-0.5, y, x],
  ([x, y]) => [x, -0.5, y],
  ([x, y]) => [-x, y, -0.5],
].flatMap((place) => square().map((corners) => corners.map(place)));

/** A ribbon that winds twice around the y axis, and so hides itself from every side. */
const SPIRAL = Array.from({ length: 20 }, (_, i) => {
  const at = (step, y) => [
    (0.5 - step / 50) * Math.cos(step * 0.63),
    y,
    (0.5 - step / 50) * Math.sin(step * 0.63),
  ];
  return quad(at(i, -0.4), at(i + 1, -0.4), at(i + 1, 0.4), at(i, 0.4));
}).flat();

function tools(seed) {
  const random = seeded(seed);
  for (let i = 0; i < 5; i++) random();
  const between = (low, high) => Math.round((low + random() * (high - low)) * 1024) / 1024;
  const oneOf = (...choices) => choices[Math.floor(random() * choices.length)];
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const color = () => many(3, () => oneOf(0, 85, 170, 255));
  const turned = () => many(3, () => between(-180, 180));
  /** Each way of being translucent takes another path through the renderer. */
  const look = (faces) => {
    const alpha = oneOf(0.25, 0.5, 0.75, 0.99);
    return oneOf(
      { colors: many(faces, color), opacity: alpha },
      { colors: many(faces, color), opacity: alpha },
      { colors: many(faces, () => [...color(), oneOf(0.4, 1)]) },
      { colors: many(faces, () => [...color(), oneOf(0.4, 1)]), hasShader: true },
      { colors: many(faces, color) },
    );
  };
  const sheet = (rest) => ({ shape: 'plane', triangles: square(), side: 'both', ...look(1), ...rest });
  const box = (rest) => ({ shape: 'box', triangles: BOX, side: oneOf('front', 'both'), ...look(6), ...rest });
  const shuffled = (list) =>
    list
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { between, oneOf, many, color, turned, look, sheet, box, shuffled };
}

const KINDS = {
  nested: ({ between, many, turned, box, shuffled }) =>
    shuffled([
      ...many(3, (i) =>
        box({
          scale: many(3, () => 1.2 * 0.5 ** i),
          rotation: turned(),
          position: many(3, () => between(-0.03, 0.03)),
          ...(i === 0 && { opacity: 0.5 }),
        }),
      ),
      box({ scale: [0.2, -0.2, 0.2], position: [0.8, 0.8, 0] }),
    ]),
  concave: ({ between, many, turned, look, shuffled, box }) => [
    {
      triangles: SPIRAL,
      side: 'both',
      rotation: turned(),
      scale: [1.6, 1.6, 1.6],
      ...look(20),
      opacity: 0.6,
    },
    box({ scale: [0.1, 0.1, 0.1] }),
    {
      triangles: shuffled(many(4, (i) => square(i / 4 - 0.4))).flat(),
      side: 'both',
      position: [between(-0.7, 0.7), 0.7, 0.7],
      scale: [0.5, 0.5, 0.5],
      rotation: turned(),
      ...look(4),
    },
  ],
  tiled: ({ between, many, sheet, box, shuffled }) =>
    shuffled([
      ...many(16, (i) =>
        sheet({ scale: [0.45, 0.45, 1], position: [(i % 4) * 0.45 - 0.675, (i >> 2) * 0.45 - 0.675, 0] }),
      ),
      sheet({ scale: [0.9, 0.7, 1], position: [0.2, 0.1, 0] }),
      ...many(3, (i) =>
        box({
          scale: [0.4, 0.4, 0.4],
          position: [0.6 * i - 0.6, between(-0.6, 0.6), i === 1 ? -0.25 : 0.25],
        }),
      ),
    ]),
  coplanar: ({ between, oneOf, many, sheet, box, shuffled }) =>
    shuffled([
      ...many(9, () =>
        sheet({
          scale: [between(0.4, 1.3), between(0.4, 1.3), 1],
          rotation: [0, oneOf(0, 180), between(-90, 90)],
          position: [between(-0.5, 0.5), between(-0.5, 0.5), oneOf(0, 0, 0.3)],
        }),
      ),
      // Their fronts are in the sheets' plane.
      ...many(oneOf(0, 2), (i) =>
        box({
          side: 'front',
          scale: [0.6, 0.5 + i / 8, 0.25],
          position: [0.3 * i, between(-0.2, 0.2), -0.125],
        }),
      ),
    ]),
  // Three slats that each lie over the next, so that no order of whole triangles is right.
  woven: ({ many, sheet }) =>
    many(3, (i) => ({
      rotation: [0, 0, 120 * i],
      children: [sheet({ scale: [1.7, 0.35, 1], rotation: [0, 15, 0], position: [0, 0.35, 0] })],
    })),
  turned: ({ between, oneOf, many, turned, sheet, box }) =>
    many(8, () =>
      oneOf(
        sheet,
        box,
      )({
        scale: many(3, () => between(0.3, 0.9) * oneOf(1, 1, -1)),
        rotation: turned(),
        position: many(3, () => between(-0.6, 0.6)),
      }),
    ),
};

export const SCENE_KINDS = Object.keys(KINDS);

const list = (numbers) => numbers.flat(2).join(' ');
/** Its alpha cannot be told from its text. */
const SHADER = '<gl-shader>varying vec4 vColor; void main() { gl_FragColor = abs(vColor); }</gl-shader>';

export function markupOf({ shape, triangles, colors, hasShader, children = [], ...rest }) {
  const attributes = Object.entries(rest).map(([name, value]) => `${name}="${[value].flat().join(' ')}"`);
  if (!triangles) return `<gl-group ${attributes.join(' ')}>${children.map(markupOf).join('')}</gl-group>`;
  const css = colors.map(([red, green, blue, alpha = 1]) => `rgb(${red} ${green} ${blue} / ${alpha})`);
  const paint = colors.length === 1 && !hasShader ? `color="${css}"` : `face-colors="${css.join(' ')}"`;
  const geometry = shape ? `shape="${shape}"` : `vertices="${list(triangles)}"`;
  return `<gl-mesh ${geometry} shading="unlit" ${paint} ${attributes.join(' ')}>${hasShader ? SHADER : ''}</gl-mesh>`;
}

/** A scene of one kind, turned as a whole, at some scale, and seen through some camera or none. */
export function translucentScene(kind, seed) {
  const made = tools(seed);
  const { between, many } = made;
  const projection = ['perspective', 'orthographic', 'perspective', undefined][seed % 4];
  const size = projection ? [1, 1e-6, 1e4][seed % 3] : 1;
  const root = {
    rotation: many(3, () => between(-55, 55)),
    scale: [size, size, size],
    children: KINDS[kind](made),
  };
  const position = [between(-1, 1), between(-1, 1), 3].map((value) => value * size);
  const camera = projection && { position, fov: 40, projection };
  const lens = camera
    ? `<gl-camera position="${list(position)}" fov="40" projection="${projection}"></gl-camera>`
    : '';
  return { parts: [root], camera, size, markup: lens + markupOf(root) };
}

export { BOX, square };
