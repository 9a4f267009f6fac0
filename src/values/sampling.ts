import { expected } from '../diagnostics/diagnostic.js';
import { keyword, text, type Parser, type TextInput } from './parsers.js';

export type Wrap = 'clamp' | 'repeat' | 'mirror';
/** Only a model's file asks for `nearest-mipmap`: square texels up close, and mipmaps from afar. */
export type Filter = 'mipmap' | 'linear' | 'nearest' | 'nearest-mipmap';
export type TextureFormat = 'rgba8' | 'float16' | 'float32';

const wrapWord = keyword('clamp', 'repeat', 'mirror');

/** One keyword for both axes, or one for each. */
export const wrapModes: Parser<readonly [Wrap, Wrap], TextInput> = (input) => {
  const words = Array.isArray(input) ? input : text(input).split(/[\s,;]+/);
  if (words.length > 2) throw expected('one keyword, or one for each of the two axes');
  return [wrapWord(words[0]), wrapWord(words.at(-1))];
};
