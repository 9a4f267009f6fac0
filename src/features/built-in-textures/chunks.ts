import type { Picture } from '../../gpu/picture.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Wanted } from './wanted.js';

type Maker = Chunk<{ pictureFor(wanted: Wanted, owner: Element): Picture }>;

const KEYBOARD: Maker = new Chunk('the keyboard', () => import('./keyboard.js'));
const NOISE: Maker = new Chunk('noise', () => import('./noise.js'));
const NOISE_VOLUME: Maker = new Chunk('3D noise', () => import('./noise-volume.js'));

/** The chunk that makes the picture, if `src` names one of ours in place of a file. */
export function builtInTexture(src: unknown, { type }: Wanted): Maker | undefined {
  if (src === 'keyboard') return KEYBOARD;
  return src === 'noise' ? (type === '3d' ? NOISE_VOLUME : NOISE) : undefined;
}
