import type { SceneNode } from '../../kernel/graph/node.js';

/** What a mesh's colours mean, for a colour bar. A new object stands for new contents. */
export interface Legend {
  /** The name of the column that the values came from. */
  readonly title?: string;
  /** The values at the first and the last colour, which may run downwards or be equal. Dates are milliseconds since 1970. */
  readonly range: readonly [number, number];
  readonly kind: 'number' | 'date' | 'category';
  /** In sRGB from 0 to 255: evenly spaced stops that blend in sRGB, or one colour for each category. */
  readonly colors: readonly (readonly [r: number, g: number, b: number])[];
  readonly categories?: readonly string[];
}

export interface MappedNode extends SceneNode {
  legend?: Legend;
}

/** The legend of a mesh that is drawn through a colour map, as of its scene's last update. */
export const legendOf = (node: SceneNode): Legend | undefined => (node as MappedNode).legend;
