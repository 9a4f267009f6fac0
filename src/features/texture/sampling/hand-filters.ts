// It comes with the chunks that can make float textures: those of typed arrays, and of drawn textures.

import { warning } from '../../../diagnostics/diagnostic.js';
import type { ProgramSource } from '../../../glsl/program-types.js';
import { OWN_PREFIX } from '../../../values/supplied-names.js';
import { COLOR_MAP, type ProgramContext, type ProgramPart } from '../../material/index.js';
import { isFilteredByHand, MAP_NAMES } from './float-sampling.js';
import { filterByHand } from './glsl/hand-filter.js';

/** A program's source, rewritten to filter in GLSL the material's textures that the GPU cannot filter. */
function withHandFilters(
  source: ProgramSource,
  { material: { textures }, frame: { device }, problems }: ProgramContext,
): ProgramSource {
  const all = [...textures.values()];
  if (!all.some((texture) => isFilteredByHand(texture, device))) return source;
  const wantsFilter = (uniform: string | undefined): boolean | undefined => {
    // A sampler that is a function or macro parameter may be any of the textures.
    if (!uniform)
      return all.every(({ filter, samplerType }) => filter === 'linear' || samplerType) || undefined;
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

export const HAND_FILTERS: ProgramPart = { rewrite: withHandFilters };
