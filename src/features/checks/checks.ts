// The entry of the `CHECKS` chunk.

export { checkAttributes, misspeltElement } from './spelling.js';
export { reportUnused } from './unused.js';
