import type { Extension, Format } from '../../entries/extend.js';

/** One reader tells the formats apart, and brings the pass that draws them. */
const splat: Format = {
  extensions: ['splat', 'spz', 'sog'],
  signature: /^NGSP|^ply.* (rot_3|packed_pos)/s,
  gltfExtension: 'KHR_gaussian_splatting',
  load: () => import('./splats.js'),
};

export default { formats: { splat, spz: splat, sog: splat } } satisfies Extension;
