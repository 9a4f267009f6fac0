import type { ProgramOptions } from './glsl/program-options.js';

export const MAP_SAMPLER = 'gle_map';

/** The built-in material's sampler for the map of a name. The colour map has no name. */
export const mapSampler = (name: string): string => MAP_SAMPLER + name.replaceAll('-', '');

/** GLSL for the uv at which to read the map of a name. */
export const mapUv = ({ transformedMaps }: ProgramOptions, name: string): string =>
  transformedMaps?.includes(name)
    ? `(${mapSampler(name)}Transform * vec3(gle_mapUv(), 1)).xy`
    : 'gle_mapUv()';
