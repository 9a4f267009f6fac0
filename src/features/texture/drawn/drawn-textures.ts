// The entry point of the `DRAWN_TEXTURES` chunk.

import { OffscreenFrames } from './offscreen.js';

export default { offscreen: { textures: OffscreenFrames } };
