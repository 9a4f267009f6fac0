// The entry point of the chunk for files with clips or skins.

export { blinkingNodes, readClips } from './clips.js';
export { readSkin } from './skins.js';
