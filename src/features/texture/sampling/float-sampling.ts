// How float textures are sampled on a GPU that cannot filter 32-bit ones, as no iPhone can.

import { warning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isShadertoy, outline } from '../../../glsl/outline.js';
import type { ProgramSource } from '../../../glsl/program-types.js';
import type { Device } from '../../../gpu/device.js';
import { floatSupport } from '../../../gpu/floats.js';
import { Picture } from '../../../gpu/picture.js';
import { OWN_PREFIX } from '../../../values/supplied-names.js';
import {
  COLOR_MAP,
  isShader,
  mapSampler,
  SURFACE_MAPS,
  type ProgramContext,
  type Sampled,
  type ShaderCode,
} from '../../material/index.js';
import { filterByHand } from './glsl/hand-filter.js';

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
export function isFilteredByHand({ image, filter, isCube }: Sampled, device: Device): boolean {
  if (!image || filter !== 'linear' || isCube) return false;
  const isPicture = image instanceof Picture;
  // A drawn texture may run its new code or its last good code, so check both. Filtering bytes by hand is harmless.
  const mayBeFloat32 =
    image.format || isPicture
      ? image.format === 'float32'
      : image.resources.some(
          (node) => isShader(node) && [node.code, node.lastGoodCode].some(isShadertoyCode),
        );
  return (
    mayBeFloat32 && !floatSupport(device).filtersFloat32 && (isPicture || floatSupport(device).drawsFloat32)
  );
}

/** A program's source, rewritten to filter in GLSL the material's textures that the GPU cannot filter. */
export function withHandFilters(
  source: ProgramSource,
  { material: { textures }, frame: { device }, problems }: ProgramContext,
): ProgramSource {
  const all = [...textures.values()];
  if (!all.some((texture) => isFilteredByHand(texture, device))) return source;
  const wantsFilter = (uniform: string | undefined): boolean | undefined => {
    // A sampler that is a function or macro parameter may be any of the textures.
    if (!uniform) return all.every(({ filter, isCube }) => filter === 'linear' || isCube) || undefined;
    const texture = uniform.startsWith(OWN_PREFIX)
      ? textures.get(MAP_NAMES.get(uniform)!)
      : (textures.get(uniform) ?? textures.get(COLOR_MAP));
    return !!texture && isFilteredByHand(texture, device);
  };
  let isMissed = false;
  const [vertex, fragment] = [source.vertex, source.fragment].map((stage) => ({
    ...stage,
    text: filterByHand(stage.text, wantsFilter, () => (isMissed = true)),
  }));
  if (isMissed && source.dialects)
    problems.push(
      warning(
        'unsupported',
        'this GPU cannot filter a float32 texture, so a lookup may take the nearest texel. ' +
          'Name the sampler itself in texture() or textureLod(), or give the texture format="float16".',
      ),
    );
  return { ...source, vertex, fragment, key: vertex.text + fragment.text };
}
