import { Chunk } from '../../kernel/chunk.js';

/** What a controller needs to show a canvas's scene elsewhere, to point into it, and to export it. */
export const sceneTools = new Chunk('scene tools', () => import('./scene-tools.js'));

export type SceneTools = NonNullable<typeof sceneTools.module>;
