// What other features may use.

export { assemble, DERIVERS, type GeometryRecipe, type VertexBuffer } from './assemble.js';
export type { BoundingBox, Triple } from './bounding-box.js';
export { boundPoints, measureBounds, radiusAround, usedPoints } from './bounds.js';
export type { BufferNode } from './buffer-node.js';
export { DERIVED_GEOMETRY } from './chunks.js';
export { fieldReader, findField, type BufferField, type FieldReader } from './field-reader.js';
export { derivedBuffer } from './derived-buffer.js';
export { DATA_FIELD } from './data-fields.js';
export { CONVEX_SHAPES } from './convex.js';
export { farOrigin, isFarForItsSpan, typicalPlace } from './far-origin.js';
export { FAR, FAR_RATIO, measuredFrom, movedBy } from './far.js';
export { flatAxis } from './flat-axis.js';
export { SHAPE_NAMES, type Bounds, type Geometry, type Glyphs } from './geometry.js';
export { layout as parseLayout } from './layout-parser.js';
export { MeshGeometry, roleOf } from './mesh-geometry.js';
export { optionsKey } from './options-key.js';
export { OBLIQUE, planarFaces, type PlanarFace } from './planar-faces.js';
export { recentered } from './recenter.js';
export { SHAPES, type Shape } from './shape-builder.js';
export { addSurface, BUILT_IN_SHAPES, FACINGS, onFace, type ShapeArrays } from './shapes.js';
export { SMOOTH_NORMALS, smoothNormals } from './smooth-normals.js';
export { colorStream, plainStream, readFloats, wholeCount } from './streams.js';
export type { BufferContent, ColumnInfo, TableInfo, TableRow, TableStream } from './table-info.js';
export { readPoints, segmentEnds, triangleCorners, vertexOrder } from './triangles.js';
export { VERTEX_RULES } from './vertex-rules.js';
