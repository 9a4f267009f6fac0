// Groups of the files in test/browser, as globs.

const inFeatures = (pattern) => `test/browser/features/${pattern}.test.js`;

/**
 * The files that take a software GPU longest, most of them comparisons of shading with an oracle. `npm test`
 * leaves them out, and CI runs them as the phone, in Firefox and in WebKit.
 */
export const SLOW = [
  '@(effect|ground|pbr)/*',
  'light/!(lights)',
  'mesh/@(transparency|transparency-oracle|order-with-features)',
  'model/@(animation-pointers|live-material|model-layers|model-materials|model-texture-units)',
  'texture/@(float-support|large-images|live-sources|simulations|texture-fidelity)',
].map(inFeatures);

/** The others in which a phone's limits come into play. */
export const NEAR_LIMITS = [
  ...['@(decal|export|text|texture)/*', 'light/lights'].map(inFeatures),
  'test/browser/kernel/@(drawing-buffer|lost-context|many-canvases|phone).test.js',
];
