// What other features may use.

export { LAZY_SHAPE_NAMES, SHAPE_ATTRIBUTES, type ShapeValues } from './attributes.js';
export { SHAPING } from './chunk.js';
export { areaOf, distance, type Contour, type Point } from './extrusion/contours.js';
export { contains } from './extrusion/nest-contours.js';
