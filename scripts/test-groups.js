// Groups of the files in test/browser, as globs.

const inFeatures = (pattern) => `test/browser/features/${pattern}.test.js`;

/**
 * The comparisons of shading with an oracle. A software GPU takes seconds to compile each of their programs, so `npm test`
 * leaves them out, and CI runs them as the phone, in Firefox and in WebKit.
 */
export const SLOW = [
  '@(effect|ground|pbr)/*',
  'light/!(lights)',
  'mesh/@(transparency-oracle|order-with-features)',
  'model/@(animation-pointers|live-material|model-layers|model-materials)',
].map(inFeatures);

/** The others in which a phone's limits come into play. */
export const NEAR_LIMITS = [
  ...['@(decal|export|text|texture)/*', 'light/lights', 'mesh/transparency', 'model/model-texture-units'].map(
    inFeatures,
  ),
  'test/browser/kernel/@(drawing-buffer|lost-context|many-canvases|phone).test.js',
];
