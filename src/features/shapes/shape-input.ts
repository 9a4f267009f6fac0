import { checkLimit } from '../../diagnostics/limits.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Shape, ShapeArrays } from '../geometry/index.js';
import type { ShapeValues } from './attributes.js';

/** What a shape is built from. */
export interface ShapeInput extends ShapeValues {
  segments?: number;
  /** The mesh's scale over its shortest side, for a shape that is rounded. */
  proportions?: Vector3;
}

export type Builder = (input: ShapeInput) => Shape;

export const TURN = 2 * Math.PI;

const MOST_VERTICES = 2_000_000;

export const checkVertices = (count: number): void => checkLimit('vertices', count, MOST_VERTICES);

/** How many segments go round a whole turn. */
export const roundOf = ({ segments = 48 }: ShapeInput): number => Math.max(3, segments);

export const emptyShape = (): ShapeArrays => ({ vertices: [], normals: [], uvs: [], indices: [], edges: [] });
