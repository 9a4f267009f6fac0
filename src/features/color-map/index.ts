// What other features may use.

export { legendOf, type Legend } from './legend.js';
