import type { Frame } from '../../../kernel/frame/frame.js';
import type { CanvasNode } from '../../../kernel/graph/canvas-node.js';
import type { Color } from '../../../values/color.js';
import { brightnessOf, type Lettering } from '../layout/lettering.js';

/** How much of the text colour each part of a figure has. */
export const Strength = { wall: 0.035, grid: 0.13, rim: 0.2, axis: 0.55, number: 0.8, title: 1 } as const;

/** The page's text colour or, where that would be lost on the canvas's own background, black or white. */
export function inkOf({ color }: Lettering, { layer }: Frame, strength: number): Color {
  const { background } = layer.node as Partial<CanvasNode>;
  const behind = background && background[3] > 0.5 ? brightnessOf(background) : NaN;
  const [r, g, b] =
    Math.abs(behind - brightnessOf(color)) < 0.25 ? Array<number>(3).fill(+(behind < 0.5)) : color;
  return [r, g, b, color[3] * strength];
}
