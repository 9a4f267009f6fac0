// What `DRAWN_TEXTURES` fetches.

export { Offscreen } from './offscreen.js';
export { PassTargets } from './pass-targets.js';
