// How float textures are sampled on a GPU that cannot filter 32-bit ones, as no iPhone can.

import { warning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isShadertoy, outline } from '../../../glsl/outline.js';
import type { Device } from '../../../gpu/device.js';
import { floatSupport } from '../../../gpu/floats.js';
import { Picture } from '../../../gpu/picture.js';
import {
  COLOR_MAP,
  isShader,
  mapSampler,
  SURFACE_MAPS,
  type Sampled,
  type ShaderCode,
} from '../../material/index.js';

export const MAP_NAMES = new Map([COLOR_MAP, ...SURFACE_MAPS].map((name) => [mapSampler(name), name]));

/** A texture that Shadertoy code draws is `float32` unless it has a `format`. */
export const isShadertoyCode = (code: ShaderCode | undefined): boolean =>
  !!code?.fragment && isShadertoy(outline(code.fragment));

/** `lack` is what the GPU cannot do with 32-bit floats. */
export const halfFloatWarning = (lack: string, otherFix = ''): Diagnostic =>
  warning(
    'unsupported',
    `this GPU cannot ${lack} float32 textures, so this one is stored as float16, which keeps 3 digits and reaches 65,504. ` +
      `If that is enough, give it format="float16".${otherFix}`,
  );

/** Whether the shader must do the linear filtering, over a `nearest` sampler. Unlike float16, this keeps 32 bits. */
export function isFilteredByHand({ image, filter, samplerType, format }: Sampled, device: Device): boolean {
  if (!image || filter !== 'linear' || samplerType) return false;
  const isPicture = image instanceof Picture;
  // A drawn texture may run its new code or its last good code, so check both. Filtering bytes by hand is harmless.
  const mayBeFloat32 =
    format || isPicture
      ? format === 'float32'
      : image.resources.some(
          (node) => isShader(node) && [node.code, node.lastGoodCode].some(isShadertoyCode),
        );
  return (
    mayBeFloat32 && !floatSupport(device).filtersFloat32 && (isPicture || floatSupport(device).drawsFloat32)
  );
}
