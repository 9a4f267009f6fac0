import type { TextureFormat, TextureType } from '../values/sampling.js';

export const SAMPLER_SHAPES = { '2d': '2D', cube: 'Cube', '3d': '3D', array: '2DArray' } as const;

export const isInteger = (format: TextureFormat | undefined): boolean => !!format?.includes('int');

/** The GLSL type that reads a texture, unless that is `sampler2D`. */
export function samplerTypeOf(type: TextureType, format: TextureFormat | undefined): string | undefined {
  const name = `${isInteger(format) ? format![0] : ''}sampler${SAMPLER_SHAPES[type]}`;
  return name === 'sampler2D' ? undefined : name;
}
