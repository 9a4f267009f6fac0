// What other features may use.

export { readPage, watchOf } from './page/page-watch.js';
export { EM, lacksFont, penFor, styleOf, type TextStyle } from './page/text-style.js';
export { UNSEEN } from './page/unseen.js';
