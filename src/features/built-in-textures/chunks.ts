import type { Picture } from '../../gpu/picture.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

/** What a texture's attributes ask of its picture. */
export interface Wanted {
  type: string;
  width?: number;
  height?: number;
  depth?: number;
}

/** The pictures that a `src` can name in place of a file. */
export const BUILT_IN_TEXTURES = new Map<
  string,
  Chunk<{ pictureFor(wanted: Wanted, deps: Dependencies): Picture }>
>([
  ['keyboard', new Chunk('the keyboard', () => import('./keyboard.js'))],
  ['noise', new Chunk('noise', () => import('./noise.js'))],
]);
