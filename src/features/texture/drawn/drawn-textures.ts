// The entry point of the `DRAWN_TEXTURES` chunk.

import { HAND_FILTERS } from '../sampling/hand-filters.js';
import { OffscreenFrames } from './offscreen.js';

export default { programs: { 'hand filters': HAND_FILTERS }, offscreen: { textures: OffscreenFrames } };
