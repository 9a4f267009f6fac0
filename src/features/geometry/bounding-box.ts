export type Triple = [x: number, y: number, z: number];

/** An AABB in world space. */
export interface BoundingBox {
  min: Triple;
  max: Triple;
  center: Triple;
  size: Triple;
}
