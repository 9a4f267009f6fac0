import type { Color } from '../../../values/color.js';

export interface Stroke {
  width: number;
  cap: string;
  join: string;
  miterLimit: number;
  /** Lengths that are drawn and left out in turn. None for a solid line. */
  dashes: number[];
  dashOffset: number;
  /** The width is not transformed with the path. */
  isFixed: boolean;
}

/** An area of one colour: what a path encloses, or the stroke along it. */
export interface Figure {
  d: string;
  matrix: DOMMatrix;
  color: Color;
  isEvenOdd?: boolean;
  stroke?: Stroke;
}

/** What is kept of a group: where these are painted, or for a luminance mask, where they are light. */
export interface Clip {
  items: Item[];
  isLuminance?: boolean;
}

export interface Group {
  /** Later ones are painted over earlier ones. */
  items: Item[];
  opacity: number;
  clips: Clip[];
}

export type Item = Figure | Group;
