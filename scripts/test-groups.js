// Groups of the files in test/browser, as globs.

const inFeatures = (pattern) => `test/browser/features/${pattern}.test.js`;

/** The comparisons of shading with an oracle. A software GPU takes seconds to compile each of their programs. */
const SHADING = [
  '@(effect|ground|pbr)/*',
  'light/!(lights)',
  'mesh/@(transparency|transparency-oracle|order-with-features)',
  'model/@(animation-pointers|live-material|model-layers|model-materials|model-texture-units)',
].map(inFeatures);

/** What `npm test` leaves to CI. */
export const SLOW = [
  ...SHADING,
  ...[
    '@(axes|glyphs|splats|texture-camera|xr)/*',
    'mesh/draw-state',
    'shader/later-lessons',
    'texture/@(drawn-cubes|float-support|large-images|live-sources|outputs|simulations|texture-fidelity|volumes)',
  ].map(inFeatures),
];

/** The others in which a phone's limits come into play. */
const NEAR_LIMITS = [
  ...['@(decal|export|text|texture)/*', 'light/lights'].map(inFeatures),
  'test/browser/kernel/@(drawing-buffer|lost-context|many-canvases|phone).test.js',
];

/** What CI runs as the phone and in Firefox, to stay within its time. WebKit runs everything. */
export const CI_SHARES = {
  phone: [...SLOW, ...NEAR_LIMITS],
  firefox: ['test/browser/**/*.test.js', ...SHADING.map((glob) => `!${glob}`)],
};
