// What a preset loads when it first sees a `<gl-mesh>`.

import { BUILT_IN_SHAPES } from '../geometry/index.js';
import { GlMesh } from './gl-mesh.js';

export { GlMesh };
export const shapes = BUILT_IN_SHAPES;
