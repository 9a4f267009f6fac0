import type { Frame } from '../../kernel/frame/frame.js';
import { registry } from '../../kernel/registry.js';

/** A value that a uniform gets by its name alone. */
export interface SuppliedValue {
  /** For an add-on's value, the GLSL types that it may be declared as, with spaces between. */
  type?: string;
  /** The input whose changes call for a new frame. */
  follows?: 'clock' | 'pointer' | 'scroll';
  read(frame: Frame, type: string): ArrayLike<number>;
}

export type SuppliedValues = Record<string, SuppliedValue>;

export const UNIFORMS = registry<SuppliedValue>('uniforms');

const scratch = new Float64Array(4);

/** A few numbers, valid until the next call. */
export function numbers(x: number, y = 0, z = 0, w = 0): ArrayLike<number> {
  scratch[0] = x;
  scratch[1] = y;
  scratch[2] = z;
  scratch[3] = w;
  return scratch;
}

/** The supplied uniforms of a frame's view. Per-mesh values come from the instance table. */
export const VIEW_VALUES: SuppliedValues = {
  view: { read: ({ view }) => view.view },
  projection: { read: ({ view }) => view.projection },
  'view-projection': { read: ({ view }) => view.viewProjection },
  'camera-position': { read: ({ view }) => view.eye },
  orthographic: { read: ({ view }) => numbers(+view.isOrthographic) },
  resolution: { read: ({ width, height }) => numbers(width, height, 1) },
  'pixel-ratio': { read: ({ pixelRatio }) => numbers(pixelRatio) },
};
