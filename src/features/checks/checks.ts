// What `CHECKS` fetches.

export { checkAttributes, misspeltElement } from './spelling.js';
export { reportUnused } from './unused.js';
