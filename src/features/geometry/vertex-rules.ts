import type { DrawMode } from '../../gpu/vertex-stream.js';

/** What the number of vertices must be a multiple of, and at least. */
export const VERTEX_RULES: Record<DrawMode, [multiple: number, fewest: number]> = {
  triangles: [3, 3],
  'triangle-strip': [1, 3],
  'triangle-fan': [1, 3],
  lines: [2, 2],
  'line-strip': [1, 2],
  'line-loop': [1, 2],
  points: [1, 1],
};
