/** A torus of about `vertexCount` vertices and twice as many triangles, in typed arrays. */
export function torus(vertexCount) {
  const side = Math.round(Math.sqrt(vertexCount));
  const count = side * side;
  const [positions, normals, uvs] = [3, 3, 2].map((size) => new Float32Array(size * count));
  const indices = new Uint32Array(6 * count);
  const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
    Float64Array.from({ length: side }, (_, step) => wave((2 * Math.PI * step) / side)),
  );
  for (let row = 0, vertex = 0; row < side; row++)
    for (let column = 0; column < side; column++, vertex++) {
      const [at, ring] = [3 * vertex, 0.7 + 0.3 * cos[row]];
      positions[at] = ring * cos[column];
      positions[at + 1] = ring * sin[column];
      positions[at + 2] = 0.3 * sin[row];
      normals[at] = cos[row] * cos[column];
      normals[at + 1] = cos[row] * sin[column];
      normals[at + 2] = sin[row];
      uvs[2 * vertex] = column / side;
      uvs[2 * vertex + 1] = row / side;
      const next = row * side + ((column + 1) % side);
      indices[2 * at] = indices[2 * at + 3] = vertex;
      indices[2 * at + 1] = next;
      indices[2 * at + 2] = indices[2 * at + 4] = (next + side) % count;
      indices[2 * at + 5] = (vertex + side) % count;
    }
  return { count, positions, normals, uvs, indices };
}

/** x y z for each corner of each triangle. */
export function unindexed({ positions, indices }) {
  const corners = new Float32Array(3 * indices.length);
  for (let corner = 0; corner < indices.length; corner++)
    for (let axis = 0; axis < 3; axis++) corners[3 * corner + axis] = positions[3 * indices[corner] + axis];
  return corners;
}

export const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
