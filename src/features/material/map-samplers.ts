export const MAP_SAMPLER = 'gle_map';

/** The built-in material's sampler for the map of a name. The colour map has no name. */
export const mapSampler = (name: string): string => MAP_SAMPLER + name.replace('-', '');
