import { declared, outline } from '../../glsl/outline.js';
import { looseForms } from '../../values/supplied-names.js';
import { GLYPH_FIELDS } from '../glyphs/index.js';
import type { Material } from '../material/index.js';

/** Whether an author's GLSL reads the fields, so that the built-in material must leave them alone. */
interface Claims {
  value: boolean;
  glyphs: boolean;
}

/** The attributes that the chunks which add to the built-in material declare, in each form that a field matches. */
const attributesOfAdditions = ({ additions }: Material): string[] =>
  additions.flatMap(({ code }) => {
    const { vertex } = code.chunkFor!({
      shading: 'unlit',
      shape: undefined,
      hasUvs: false,
      maps: [],
      chunks: [],
    });
    return vertex ? declared(outline(vertex), 'attribute', 'in').flatMap(({ name }) => looseForms(name)) : [];
  });

export function claimsOf(material: Material): Claims {
  const names = attributesOfAdditions(material);
  return {
    value: !!material.shader || names.includes('value'),
    glyphs: !!material.code?.vertex || GLYPH_FIELDS.some((name) => names.includes(name)),
  };
}
