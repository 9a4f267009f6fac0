// The entry of the `CHECKS` chunk.

export { reportAttributes, misspeltElement } from './spelling.js';
export { reportUnused } from './unused.js';
