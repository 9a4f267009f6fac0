import { expected } from '../diagnostics/diagnostic.js';
import { keyword, text, type Parser, type TextInput } from './parsers.js';

export type Wrap = 'clamp' | 'repeat' | 'mirror';
/** Only a model's file asks for `nearest-mipmap`: square texels up close, and mipmaps from afar. */
export type Filter = 'mipmap' | 'linear' | 'nearest' | 'nearest-mipmap';
export type TextureFormat = 'rgba8' | 'float16' | 'float32' | `${'int' | 'uint'}${8 | 16 | 32}`;
export type TextureType = '2d' | 'cube' | '3d' | 'array';
/** Without a third, a 3D texture wraps along its depth as it does along its height. */
export type Wraps = readonly [Wrap, Wrap, ...Wrap[]];

const wrapWord = keyword('clamp', 'repeat', 'mirror');

/** One keyword for all axes, or one for each. */
export const wrapModes: Parser<Wraps, TextInput> = (input) => {
  const words = Array.isArray(input) ? input : text(input).split(/[\s,;]+/);
  if (words.length > 3) throw expected('one keyword, or one for each axis');
  return (words.length > 1 ? words : [words[0], words[0]]).map(wrapWord) as unknown as Wraps;
};
