import type { Side } from '../../../gpu/state.js';
import { toLines } from '../../../values/shader-source.js';
import { when, type MaterialChunk, type ProgramOptions } from '../../material/index.js';

export const GLYPH_ATTRIBUTE = 'gle_aGlyph';

/**
 * Scales and turns each instance about its offset. The cofactors turn a normal, and reverse a mirrored instance's.
 * That is right, since the fragment stage takes such an instance's outside for a back face, and reverses it again.
 */
export function glyphChunk({ shading, hasNormals, chunks }: ProgramOptions, keptSide: Side): MaterialChunk {
  const turnsNormal = shading === 'smooth' || hasNormals;
  const isWide = chunks.some(({ key }) => key === 'wide');
  const place = (point: string, own: string): string =>
    `${point}.xyz = ${GLYPH_ATTRIBUTE} * ${own}.xyz + gle_aOffset * ${own}.w;`;
  const cofactors = [1, 2, 0].map(
    (i) => `cross(${GLYPH_ATTRIBUTE}[${i}], ${GLYPH_ATTRIBUTE}[${(i + 1) % 3}])`,
  );
  return {
    key: `glyph ${turnsNormal}`,
    vertex: toLines(`in mat3 ${GLYPH_ATTRIBUTE};`),
    varyings: { gle_glyphSign: ['float', `sign(determinant(${GLYPH_ATTRIBUTE}))`] },
    beforeVaryings: `${place('gle_point', 'gle_aPosition')}
${when(isWide, place('gle_otherEnd', 'gle_aOtherEnd'))}
${when(turnsNormal, `gle_normal = normalize(mat3(${cofactors.join()}) * gle_normal);`)}`,
    atEnd: when(
      keptSide !== 'both',
      `if (gl_FrontFacing ${keptSide === 'front' ? '==' : '!='} gle_glyphSign < 0.) discard;`,
    ),
  };
}
