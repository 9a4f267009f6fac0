import { getOrAdd } from '../../support/collections.js';
import { EM, penFor, type TextStyle } from './page/text-style.js';

/** Left, bottom, right and top, in ems, with y up from the first line's baseline. */
export type Box = [number, number, number, number];

export type Align = 'left' | 'center' | 'right' | 'start' | 'end';

interface Line {
  text: string;
  /** Where its baseline starts, on the left. */
  x: number;
  y: number;
  /** Around its glyphs. */
  box: Box;
}

/** The lines of a text. Each is shaped as a whole, so the browser does the joining, the kerning and the bidi order. */
export interface Layout {
  style: TextStyle;
  /** Those that have anything to draw. */
  lines: Line[];
  /** Around all the glyphs. */
  box: Box;
  /** From one baseline to the next, or 0 for a single line. */
  pitch: number;
  /** The edges of the line boxes. */
  top: number;
  bottom: number;
  /** Whether any glyph may have colours of its own. */
  isColored: boolean;
}

const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Presentation}\u20e3]/u;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** In ems: how far an italic letter may lean beyond its advance. */
const LEAN = 0.2;

const pens = new WeakMap<TextStyle, CanvasRenderingContext2D>();
const coloredFonts = new WeakMap<TextStyle, boolean>();

export const grown = (box: Box, by: number): Box => [box[0] - by, box[1] - by, box[2] + by, box[3] + by];

/** Whether a web font paints its own colours: then what is written in black is not black. */
function isColorFont(style: TextStyle, sample: string): boolean {
  if (!style.hasWebFonts || !sample.trim()) return false;
  return getOrAdd(coloredFonts, style, () => {
    const pen = penFor(style, EM, EM);
    pen.fillText(sample.trim(), 0, 0.8 * EM);
    return pen.getImageData(0, 0, EM, EM).data.some((byte, i) => i % 4 < 3 && byte > 8);
  });
}

/** Breaks a paragraph into lines, given a way to measure in ems. */
type Wrap = (paragraph: string, widthOf: (text: string) => number) => string[];

export function layOut(text: string, style: TextStyle, align: Align, wrap?: Wrap): Layout {
  const pen = getOrAdd(pens, style, () => penFor(style));
  const isRightToLeft = style.settings.direction === 'rtl';
  const share = { left: 0, center: 0.5, right: 1, start: +isRightToLeft, end: +!isRightToLeft }[align];
  const widthOf = (part: string): number => pen.measureText(part).width / EM;
  const layout: Layout = {
    style,
    lines: [],
    box: [Infinity, Infinity, -Infinity, -Infinity],
    pitch: 0,
    top: 0,
    bottom: 0,
    isColored: EMOJI.test(text) || isColorFont(style, text),
  };
  const written = text.split('\n').flatMap((paragraph) => wrap?.(paragraph, widthOf) ?? paragraph);
  let lineHeight = 0;
  written.forEach((line, index) => {
    const metrics = pen.measureText(line);
    if (!index) {
      const [ascent, descent] = [metrics.fontBoundingBoxAscent / EM, metrics.fontBoundingBoxDescent / EM];
      lineHeight = style.lineHeight ?? ascent + descent;
      layout.top = (lineHeight + ascent - descent) / 2;
      layout.bottom = layout.top - written.length * lineHeight;
    } else layout.pitch = lineHeight;
    const [x, y] = [(-share * metrics.width) / EM, -index * lineHeight];
    const box: Box = [
      x - metrics.actualBoundingBoxLeft / EM,
      y - metrics.actualBoundingBoxDescent / EM,
      x + metrics.actualBoundingBoxRight / EM,
      y + metrics.actualBoundingBoxAscent / EM,
    ];
    if (box[0] >= box[2] || box[1] >= box[3]) return;
    // Firefox measures the ink of a line's runs of each direction as if they all began at its left end.
    if (isRightToLeft || RIGHT_TO_LEFT.test(line)) box[2] = Math.max(box[2], x + metrics.width / EM + LEAN);
    layout.lines.push({ text: line, x, y, box });
    box.forEach((edge, i) => (layout.box[i] = (i < 2 ? Math.min : Math.max)(layout.box[i], edge)));
  });
  return layout;
}

/**
 * Firefox and WebKit hint glyphs whatever `textRendering` says, which moves their edges by up to a texel, differently
 * at each resolution. They do not hint sheared glyphs. This is the least shear that Skia keeps in a transform, and
 * comes to a tenth of a texel over an em.
 */
const SHEAR = 1 / 1024;

/** Where a text lies on a canvas: the texels for each em along x and y, and its origin, with y down. */
export type Placing = readonly [across: number, down: number, x: number, y: number];

/** Writes the lines that may reach into `within`, with a pen that has the layout's style. */
export function write(
  pen: CanvasRenderingContext2D,
  { lines }: Layout,
  within: Box,
  [across, down, left, top]: Placing,
  how: 'fillText' | 'strokeText' = 'fillText',
): void {
  pen.setTransform(across / EM, 0, SHEAR, down / EM, left, top);
  for (const { text, x, y, box } of lines)
    if (box[0] < within[2] && box[1] < within[3] && box[2] > within[0] && box[3] > within[1])
      pen[how](text, (x + (y * SHEAR * EM) / across) * EM, -y * EM);
}
