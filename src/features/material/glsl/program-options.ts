import type { Lighting } from '../../../glsl/lighting.js';

export const MAP_SAMPLER = 'gle_map';
export const MAP_IS_PREMULTIPLIED = 'gle_mapIsPremultiplied';
export const FIT_ASPECT = 'gle_fitAspect';

/** The built-in material's sampler for the map of a name. The colour map has no name. */
export const mapSampler = (name: string): string => MAP_SAMPLER + name.replace('-', '');

/** The properties of a mesh that decide the text of a supplied stage. */
export interface ProgramOptions {
  shading: 'unlit' | 'flat' | 'smooth';
  lighting: Lighting;
  isScreen: boolean;
  isRoundPoints: boolean;
  isThickLines: boolean;
  hasUvs: boolean;
  hasColors: boolean;
  hasOffsets: boolean;
  hasPointSizes: boolean;
  /** The names of the mesh's texture maps. */
  maps: readonly string[];
  /** Whether the colour map may have alpha below 1, down to fully transparent. */
  usesAlpha: boolean;
  fit: 'fill' | 'cover' | 'contain';
}

export const optionsKey = (options: ProgramOptions): string =>
  JSON.stringify({ ...options, lighting: options.lighting.key });

export const when = (condition: unknown, code: string): string => (condition ? code : '');
