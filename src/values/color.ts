import { expected } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { getOrAdd } from '../support/collections.js';
import { clamp } from '../support/numbers.js';
import { stripComments } from './number-text.js';
import { fewNumbers, type Parser } from './parsers.js';

/** sRGB and straight alpha, each from 0 to 1. */
export type Color = readonly [number, number, number, number];
export type ColorInput = string | ArrayLike<number> | null | undefined;

let cssParser: { context: CanvasRenderingContext2D; noColor: CanvasGradient } | undefined;

/** The browser's serialisation of a CSS colour, or `undefined` if the text is not a colour. */
function askBrowser(text: string): string | undefined {
  if (!cssParser) {
    const context = document.createElement('canvas').getContext('2d')!;
    cssParser = { context, noColor: context.createLinearGradient(0, 0, 0, 0) };
  }
  const { context, noColor } = cssParser;
  // `fillStyle` ignores an invalid colour, which leaves the gradient in place.
  context.fillStyle = noColor;
  context.fillStyle = text;
  const answer: unknown = context.fillStyle;
  return typeof answer === 'string' ? answer : undefined;
}

/** A page's colours repeat, and reading one is most of the cost of setting it. */
const known = new Map<string, number[] | undefined>();
const MOST_KNOWN = 1000;

function readColor(text: string): number[] | undefined {
  if (known.size > MOST_KNOWN) known.clear();
  return getOrAdd(known, text, () => {
    const spelling = !NEEDS_STYLE.test(text) && askBrowser(text.trim());
    return spelling ? channelsOf(spelling) : undefined;
  });
}

function channelsOf(spelling: string): number[] {
  if (spelling.startsWith('#')) {
    const bits = parseInt(spelling.slice(1), 16);
    return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
  }
  // Relative colour syntax makes the browser convert any other colour space to sRGB.
  if (!/^(rgb|color\(srgb )/.test(spelling)) return readColor(`color(from ${spelling} srgb r g b / alpha)`)!;
  const scale = spelling.startsWith('rgb') ? 255 : 1;
  return spelling
    .replace(/^\w+\((srgb )?|\)$/g, '')
    .split(/[ /,]+/)
    .map((channel, index) => clamp((Number(channel) || 0) / (index < 3 ? scale : 1), 0, 1));
}

/** `currentColor`, and the system colours, which follow the colour scheme. */
export const PAGE_COLOR =
  /\b((current|accent)color|canvas|field|mark|highlight|selecteditem|button(face|border)|\w+text)(?![\w:-])/i;

/** Text whose meaning depends on the page's style. Parsers refuse it until the style's values are substituted. */
export const NEEDS_STYLE = RegExp(`\\b(var|light-dark)\\(|${PAGE_COLOR.source}`, 'i');

const A_COLOR = 'a CSS colour, such as orange or rgb(255 128 0), or 3–4 numbers from 0 to 1';

function cssColor(text: string, isInList = false): Color {
  // Six hex digits are already in serialised form. Asking the browser would be a tenth of the cost of a new mesh.
  const channels = /^#[\da-f]{6}$/i.test(text) ? channelsOf(text) : readColor(text);
  if (!channels) throw expected(isInList ? `a CSS colour, not ${quote(text)}` : A_COLOR);
  const [red, green, blue, alpha = 1] = channels;
  return [red, green, blue, alpha];
}

/** Whether text starts with a colour's name, function or hex code, and not with a number. */
export function isCssText(text: string): boolean {
  return /^[\s[("']*[#a-z]/i.test(stripComments(text));
}

/** CSS colours, separated in any of the ways that numbers may be. */
export function cssColors(source: string): Color[] {
  const text = stripComments(source);
  const colors: Color[] = [];
  let token = '';
  let depth = 0;
  for (const character of `${text} `) {
    if (character === '(' && token) depth++;
    if (depth || !/[\s,;[\]()"']/.test(character)) {
      token += character;
      if (character === ')') depth--;
    } else if (token) {
      colors.push(cssColor(token, true));
      token = '';
    }
  }
  if (token) throw expected(`a ")" to close ${quote(token)}`);
  return colors;
}

export const color: Parser<Color, ColorInput> = (input) => {
  if (typeof input === 'string' && isCssText(input)) return cssColor(input);
  const channels = fewNumbers(input);
  if (channels.length === 3) channels.push(1);
  if (channels.length !== 4 || channels.some((channel) => channel < 0 || channel > 1)) {
    throw expected(A_COLOR);
  }
  return channels as unknown as Color;
};
