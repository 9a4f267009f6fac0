// What other features may use.

export { glyphChunk } from './glsl/glyph-chunk.js';
export { GLYPH_FIELDS, withGlyphs } from './glyph-buffer.js';
export { GlyphSet, isMirroredInPlaces } from './glyph-set.js';
