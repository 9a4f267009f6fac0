import type { TextureType } from '../../values/sampling.js';

/** What a texture's attributes ask of its picture. */
export interface Wanted {
  type: TextureType;
  width?: number;
  height?: number;
  depth?: number;
}
