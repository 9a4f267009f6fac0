// What other features may use.

export { LAZY_SHAPE_NAMES, SHAPE_ATTRIBUTES, type ShapeValues } from './attributes.js';
export { SHAPING } from './chunk.js';
export { areaOf, distance, side, type Contour, type Point } from './extrusion/contours.js';
export { extrude } from './extrusion/extrude.js';
export { contains, nestContours } from './extrusion/nest-contours.js';
