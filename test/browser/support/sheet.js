/** A square from -.5 to .5 at z = 0, of `2 * side ** 2` triangles that are listed row by row. */
export function sheet(side) {
  const vertices = new Float32Array(3 * (side + 1) ** 2);
  const indices = new Uint32Array(6 * side ** 2);
  for (let row = 0, vertex = 0; row <= side; row++) {
    for (let column = 0; column <= side; column++, vertex++) {
      vertices.set([column / side - 0.5, row / side - 0.5], 3 * vertex);
      const above = vertex + side + 1;
      if (row < side && column < side)
        indices.set([vertex, vertex + 1, above + 1, vertex, above + 1, above], 6 * (row * side + column));
    }
  }
  return { vertices, indices };
}
