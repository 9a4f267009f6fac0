import { Chunk } from '../../../../kernel/chunk.js';
import { SKINNING } from '../../skinning/chunk.js';

/** The readers of clips and skins. A model with either needs the code that poses it too. */
export const MOVING = new Chunk('glTF animations', () => import('./moving.js'), [SKINNING]);
