// What other features may use.

export { BatchVariants } from './batching/batch-variants.js';
export { batchOf } from './batching/batch.js';
export { MESH_SHADERS } from './chunks.js';
export { drawnGeometry, drawnSide } from './drawn.js';
export type { GlMesh } from './gl-mesh.js';
export { instanceFloat, POINT_SIZE, TEXEL_READER } from './glsl/per-mesh.js';
export { MESH_ATTRIBUTES, MeshNode, type MeshInFile, type MeshObject } from './mesh-node.js';
export type { LightingPass } from './mesh-pass.js';
export { OPAQUE, type DrawCall } from './ordering/draw-calls.js';
export { drawListOf, type DrawList, type MeshDrawing } from './ordering/draw-list.js';
export { markExtentStale, measureExtent, ownBounds } from './space/extent.js';
export { IDENTITY_SLOT, type InstanceTable } from './space/instance-table.js';
export { spaceMatrix } from './space/space-matrix.js';
export { powerOfTwoAbove, reachOf, spaceOf, type Space } from './space/space.js';
export { SPATIAL_ATTRIBUTES, SpatialNode } from './space/spatial-node.js';
export { NO_SLOT, type SpatialObject } from './space/spatial-object.js';
export { slotToWorld, translate, worldMatrix, writeMatrix } from './space/transforms.js';
export { worldSphere } from './space/world-sphere.js';
export { SpatialElement } from './spatial-element.js';
export { wrappedBy } from './wrapped.js';
