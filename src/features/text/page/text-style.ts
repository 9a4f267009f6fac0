import { Interned } from '../../../support/identity.js';
import type { Font } from '../text-values.js';

/** The font size that text is measured at and scaled from, in pixels. */
export const EM = 100;

/** A canvas takes a font's width only as a keyword. These are for 50%, 62.5% and so on, in steps of 12.5%. */
const STRETCHES =
  'ultra-condensed,extra-condensed,condensed,semi-condensed,,semi-expanded,expanded,,extra-expanded,,,,ultra-expanded'.split(
    ',',
  );

/** How CSS has a text shaped. Equal styles are one object. */
export interface TextStyle {
  /** The properties of a 2D context that say so. */
  readonly settings: { font: string; direction: string; lang: string };
  /** In ems, unless the font decides. */
  readonly lineHeight: number | undefined;
  readonly whiteSpace: string;
  readonly textTransform: string;
  /** Its document, whose web fonts it may name. */
  readonly page: Document;
  readonly hasWebFonts: boolean;
  /** The characters that are known to need no more web fonts. */
  readonly loaded: Set<string>;
}

const styles = new Interned<TextStyle>();

/** A computed or written CSS length in ems, or NaN for `normal`. A bare number is a multiple of the font size. */
function inEms(length: string, fontSize: string): number {
  const value = parseFloat(length);
  return /%$/.test(length) ? value / 100 : /(\d|\dem)$/.test(length) ? value : value / parseFloat(fontSize);
}

/** `fontsKey` tells documents apart, and changes with their web fonts. */
export function styleOf(
  element: Element,
  computed: CSSStyleDeclaration,
  given: Font | undefined,
  fontsKey: string,
): TextStyle {
  const { fontStyle, fontVariantCaps, fontWeight, fontStretch, fontSize, lineHeight } = given ?? computed;
  const { whiteSpace, textTransform, direction } = computed;
  const spacing = (length: string): string =>
    `${(parseFloat(length) && EM * inEms(length, computed.fontSize)) || 0}px`;
  const stretch = STRETCHES[parseFloat(fontStretch) / 12.5 - 4] ?? fontStretch.replace(/.*%/, '');
  const caps = fontVariantCaps === 'small-caps' ? fontVariantCaps : '';
  const settings = {
    lang: element.closest('[lang]')?.getAttribute('lang') ?? '',
    font: `${fontStyle} ${caps} ${fontWeight} ${stretch} ${EM}px ${given?.fontFamily || computed.fontFamily}`,
    direction,
    textAlign: 'left',
    letterSpacing: spacing(computed.letterSpacing),
    wordSpacing: spacing(computed.wordSpacing),
    // Hinting would make the shapes and the advances depend on the size that they are drawn at.
    textRendering: 'geometricPrecision',
  };
  const pitch = inEms(lineHeight, fontSize) || undefined;
  return styles.get([fontsKey, pitch, whiteSpace, textTransform, Object.values(settings)].join(), () => ({
    settings,
    lineHeight: pitch,
    whiteSpace,
    textTransform,
    page: element.ownerDocument,
    hasWebFonts: element.ownerDocument.fonts.size > 0,
    loaded: new Set(),
  }));
}

/** Whether a text needs a web font that has yet to load. The browser is slow to say, and is asked only of new characters. */
export function lacksFont({ page, hasWebFonts, settings, loaded }: TextStyle, text: string): boolean {
  for (const character of hasWebFonts ? text : '') {
    if (!loaded.has(character) && !page.fonts.check(settings.font, character)) return true;
    loaded.add(character);
  }
  return false;
}

/** A 2D context that writes in a style. Its canvas belongs to the style's document, and so has its web fonts. */
export function penFor({ page, settings }: TextStyle, width = 1, height = 1): CanvasRenderingContext2D {
  const canvas = Object.assign(page.createElement('canvas'), { width, height });
  return Object.assign(canvas.getContext('2d', { willReadFrequently: true })!, settings);
}
