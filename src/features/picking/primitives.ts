/** The triangles, segments or points of a geometry. */
export class Primitives {
  readonly count: number;

  constructor(
    /** x y z for each vertex. */
    readonly points: Float32Array,
    readonly cornersEach: number,
    /** The vertex of each corner of each primitive in turn. Without it, the vertices are in that order. */
    private readonly corners?: ArrayLike<number>,
  ) {
    this.count = (corners?.length ?? points.length / 3) / cornersEach;
  }

  vertexAt(corner: number): number {
    return this.corners ? this.corners[corner] : corner;
  }
}
