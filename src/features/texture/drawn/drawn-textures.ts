// The entry point of the `DRAWN_TEXTURES` chunk.

export { Offscreen } from './offscreen.js';
export { PassTargets } from './pass-targets.js';
