import { OWN_PREFIX } from '../values/supplied-names.js';

// What a stage's own identifiers are renamed to inside our wrapper.

export const RENAMED = `${OWN_PREFIX}own_`;
export const FRAG_COLOR = `${OWN_PREFIX}fragColor`;
export const FRAG_DATA = 'gle_fragData';
export const AUTHOR_MAIN = `${OWN_PREFIX}main`;

/** The name that the author wrote, given the one that the compiler saw. */
export const authorsNames = (text: string): string => text.replaceAll(RENAMED, '');
