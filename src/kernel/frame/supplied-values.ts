import type { View } from '../../features/camera/view.js';
import type { SuppliedUniform } from '../../values/supplied-names.js';
import type { Inputs } from './inputs.js';

/** What the shaders of one pass can know about the frame being drawn. */
export interface FrameFacts {
  readonly inputs: Inputs;
  readonly view: View;
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;
  readonly frame: number;
}

export interface SuppliedValue {
  /** The input whose changes call for a new frame. */
  follows?: 'clock' | 'pointer' | 'scroll';
  read(facts: FrameFacts, type: string): ArrayLike<number>;
}

export type SuppliedValues = Partial<Record<SuppliedUniform, SuppliedValue>>;

const scratch = new Float64Array(4);

/** A few numbers, valid until the next call. */
export function numbers(x: number, y = 0, z = 0, w = 0): ArrayLike<number> {
  scratch[0] = x;
  scratch[1] = y;
  scratch[2] = z;
  scratch[3] = w;
  return scratch;
}

/** The supplied uniforms of a pass's view. Per-mesh values come from the instance table. */
export const VIEW_VALUES: SuppliedValues = {
  view: { read: ({ view }) => view.view },
  projection: { read: ({ view }) => view.projection },
  'view-projection': { read: ({ view }) => view.viewProjection },
  'camera-position': { read: ({ view }) => view.eye },
  orthographic: { read: ({ view }) => numbers(+view.isOrthographic) },
  resolution: { read: ({ width, height }) => numbers(width, height, 1) },
  'pixel-ratio': { read: ({ pixelRatio }) => numbers(pixelRatio) },
};
