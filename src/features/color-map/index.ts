// What other features may use.

export { ColorMapping } from './color-mapping.js';
export { legendOf, type Legend } from './legend.js';
export { valueBuffer, valuesOf } from './values.js';
