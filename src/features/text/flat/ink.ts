import type { Color } from '../../../values/color.js';
import { grown, write, type Box, type Layout, type Placing } from '../layout.js';
import { EM } from '../page/text-style.js';

/** In ems: how far glyphs may reach beyond their measured boxes, which browsers round. */
const OVERHANG = 0.02;

/** Fully red, and of middle brightness, since browsers thicken bright text and thin dark text. */
const LETTER_MASK = '#ff6600';

/**
 * All that a flat text's raster depends on. Letters are written in `LETTER_MASK` over a black outline, and the shader
 * colours both. Where glyphs have colours of their own, the raster has the final colours.
 */
export interface Ink {
  layout: Layout;
  /** Around all that is drawn. */
  box: Box;
  /** In ems. */
  outlineWidth: number;
  fillStyle: string;
  strokeStyle: string;
  /** The one part that may change with the raster left as it is. */
  outlineColor: Color;
}

const toCss = ([red, green, blue]: Color, alpha = 1): string =>
  `rgb(${255 * red} ${255 * green} ${255 * blue} / ${alpha})`;

function contrasting([red, green, blue]: Color): Color {
  const level = +(0.3 * red + 0.59 * green + 0.11 * blue < 0.4);
  return [level, level, level, 1];
}

const RASTER_INPUTS = ['layout', 'outlineWidth', 'fillStyle', 'strokeStyle'] as const;

/** Gives the `old` ink again if the raster would be the same. */
export function inkOf(
  old: Ink | undefined,
  layout: Layout,
  fill: Color,
  outlineWidth: number,
  outlineColor = outlineWidth ? contrasting(fill) : fill,
): Ink {
  const ink: Ink = {
    layout,
    box: grown(layout.box, outlineWidth + OVERHANG),
    outlineWidth,
    fillStyle: layout.isColored ? toCss(fill) : LETTER_MASK,
    strokeStyle: layout.isColored ? toCss(outlineColor, outlineColor[3]) : '#000',
    outlineColor,
  };
  return old && RASTER_INPUTS.every((key) => old[key] === ink[key]) ? Object.assign(old, ink) : ink;
}

/** Paints the part of a text that is `within` a box, with a pen as `write` takes it. */
export function paint(pen: CanvasRenderingContext2D, ink: Ink, within: Box, placing: Placing): void {
  const { layout, outlineWidth, fillStyle, strokeStyle } = ink;
  const reach = grown(within, outlineWidth + OVERHANG);
  if (outlineWidth) {
    Object.assign(pen, { strokeStyle, lineWidth: 2 * EM * outlineWidth, lineJoin: 'round' });
    write(pen, layout, reach, placing, 'strokeText');
  }
  pen.fillStyle = fillStyle;
  write(pen, layout, reach, placing);
}
