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
    'geometry/far-coordinates',
    'mesh/@(crowd-edits|draw-state)',
    'model/formats/gltf-@(decoders|exports)',
    'model/large-models',
    'shader/later-lessons',
  ].map(inFeatures),
  'test/browser/kernel/@(drawing-buffer|extending-together|lost-context|many-canvases|phone|random-edits).test.js',
];

/** Slow files that are mostly about our own logic, which is the same in every browser. */
const LOGIC = [
  'test/browser/kernel/@(extending|extending-together|failed-loads|incremental|random-edits).test.js',
  ...[
    'camera/@(first-person|views)',
    'mesh/crowd-edits',
    'model/@(damaged-models|model-edits|model-lights|model-up|morph-weights)',
    'model/formats/@(gltf-exports|gltf-fuzz|obj|ply|stl)',
    'picking/pick-@(oracle|work)',
    'reading/*',
    'shader/@(lessons|later-lessons)',
    'transition/*',
    'xr/webxr',
  ].map(inFeatures),
];

/** Between them these have most of the GLSL of shading, which each browser's compiler should meet. */
const SOME_SHADING = [
  'effect/depth-effects',
  'light/panorama-light',
  'mesh/transparency',
  'pbr/mesh-materials',
].map(inFeatures);

const allBut = (globs) => ['test/browser/**/*.test.js', ...globs.map((glob) => `!${glob}`)];

/** What CI runs in each of the others, to stay within its time. */
export const CI_SHARES = {
  phone: SLOW,
  firefox: allBut([...SHADING, ...LOGIC]),
  webkit: [...allBut([...SHADING, ...LOGIC]), ...SOME_SHADING],
};
