// What other features may use.

export { FORM_CONTROLS } from './chunks.js';
