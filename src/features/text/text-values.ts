// The parsers of a text's own attributes.

import { expected } from '../../diagnostics/diagnostic.js';
import { color, type Color } from '../../values/color.js';
import { number, text, type NumberInput, type Parser, type TextInput } from '../../values/parsers.js';

/** The parts of a CSS font that shape text. An empty family stands for the inherited one. */
export type Font = Pick<
  CSSStyleDeclaration,
  'fontStyle' | 'fontVariantCaps' | 'fontWeight' | 'fontStretch' | 'fontSize' | 'lineHeight' | 'fontFamily'
>;

const KEYWORDS =
  /^((normal|italic|oblique|small-caps|bold(er)?|lighter|\d+|\S*(condensed|expanded))(\s+|$))*/i;

/** The CSS shorthand, which here may also lack its size or its family. */
export const font: Parser<Font, TextInput> = (input) => {
  const written = text(input);
  const [keywords] = KEYWORDS.exec(written)!;
  const { style } = document.createElement('p');
  const family = written.slice(keywords.length);
  for (const attempt of [written, `${keywords} 1em ${family}`, `${written} _`, `${written} 1em _`]) {
    style.font = '';
    style.font = attempt;
    if (!/\d|[a-z]$/.test(style.fontSize) || style.fontSize === style.fontFamily) continue;
    if (attempt.endsWith(' _')) style.fontFamily = '';
    return style;
  }
  throw expected('a CSS font, such as "bold serif"');
};

/** A length in scene units, or in ems of the text. */
export interface Length {
  value: number;
  isInEms: boolean;
}

const [inUnits, inEms] = [number(0), number(0, Infinity, 'em')];

export const length: Parser<Length, NumberInput> = (input) => {
  const isInEms = /em\s*$/i.test(String(input));
  return { value: (isInEms ? inEms : inUnits)(input), isInEms };
};

export const toEms = ({ value, isInEms }: Length, size: number): number => (isInEms ? value : value / size);

export interface Outline {
  width: Length;
  color: Color | undefined;
}

const USUAL_WIDTH = '.06em';

/** A width, a colour or both, in either order. */
export const outline: Parser<Outline | undefined, NumberInput | boolean> = Object.assign(
  (input: unknown) => {
    const written = String(input)
      .replace(/\b(solid|true)\b/i, '')
      .trim();
    if (/^(none|off|false)$/i.test(written)) return undefined;
    const [width = ''] = /^[-\d.]\S*|\s[-\d.][^\s)]*$/.exec(written) ?? [];
    const rest = written.replace(width, '').trim();
    return { width: length(width || USUAL_WIDTH), color: rest ? color(rest) : undefined };
  },
  { takesEmpty: true },
);
