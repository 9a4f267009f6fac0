import type { Extension } from '../../kernel/registry.js';
import { MeshPass } from './mesh-pass.js';
import { Space } from './space/space.js';

export default {
  spaces: { meshes: Space },
  passes: { meshes: MeshPass },
} satisfies Extension;
