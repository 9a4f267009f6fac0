import { Chunk } from '../../kernel/chunk.js';

/** For a `<gl-texture>` with `camera`: a mirror, or the view of a camera that is elsewhere. */
export const TEXTURE_CAMERAS = new Chunk('mirrors', () => import('./texture-cameras.js'));
