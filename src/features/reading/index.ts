// What other features may use.

export { boxAround } from './bounds.js';
