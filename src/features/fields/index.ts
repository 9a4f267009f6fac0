// What other features may use.

export { COLOR_MAP_ATTRIBUTES, unreadRange } from './attributes.js';
export { FIELDS, requireFields } from './chunk.js';
