import type { Data } from '../values/data.js';
import type { Field } from '../values/layout.js';

export type DrawMode =
  'triangles' | 'triangle-strip' | 'triangle-fan' | 'lines' | 'line-strip' | 'line-loop' | 'points';

/** Each mode's index is its constant in WebGL and glTF. */
export const DRAW_MODES: readonly DrawMode[] = [
  'points',
  'lines',
  'line-loop',
  'line-strip',
  'triangles',
  'triangle-strip',
  'triangle-fan',
];

/** One vertex attribute: where its numbers are, and how to read them. */
export interface Stream extends Field {
  data: Data;
  /** In bytes. */
  stride: number;
  /** How many vertices, or instances, it has values for. */
  count: number;
  perInstance: boolean;
}
