// What other features may use.

export type { FileMesh } from './file-mesh.js';
export type { GlModel } from './gl-model.js';
export type { GlPart } from './gl-part.js';
export { choose, findName } from './names.js';
