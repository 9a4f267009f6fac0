// Groups of the files in test/browser, as globs.

const inFeatures = (pattern) => `test/browser/features/${pattern}.test.js`;

/** The comparisons of shading with an oracle. A software GPU takes seconds to compile each of their programs. */
const SHADING = [
  '@(effect|ground|pbr)/*',
  'light/!(lights)',
  'mesh/@(transparency|transparency-oracle|order-with-features)',
  'model/@(animation-pointers|live-material|model-layers|model-materials|model-texture-units)',
].map(inFeatures);

/** What `npm test` leaves to CI: the slowest files, and those in which a phone's limits come into play. */
export const SLOW = [
  ...SHADING,
  ...[
    '@(axes|decal|export|glyphs|splats|text|texture|texture-camera|xr)/*',
    'light/lights',
    'mesh/draw-state',
    'model/formats/gltf-@(decoders|exports)',
    'shader/later-lessons',
  ].map(inFeatures),
  'test/browser/kernel/@(drawing-buffer|extending-together|lost-context|many-canvases|phone).test.js',
];

/** What CI runs as the phone and in Firefox, to stay within its time. WebKit runs everything. */
export const CI_SHARES = {
  phone: SLOW,
  firefox: ['test/browser/**/*.test.js', ...SHADING.map((glob) => `!${glob}`)],
};
