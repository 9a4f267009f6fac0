import type { ModelMaterial } from '../../../pbr/index.js';
import type { ModelPrimitive } from '../../model.js';
import { gather } from '../plain/gather.js';
import { copyOf, findInSteps } from '../plain/lists.js';
import { triangulate } from '../plain/polygons.js';
import { Scanner, withoutMark } from '../plain/scanner.js';
import { modelOf, primitive, type Submesh } from '../plain/submeshes.js';
import { VertexTable } from '../plain/vertex-table.js';
import { inSteps, type Reader, type Reading } from '../reading.js';
import { checkEnding } from './ending.js';
import { loadMaterials } from './materials.js';
import { completeNormals } from './normals.js';
import { NONE, ObjFile, type Piece } from './statements.js';

function numberCorners(
  { positions, uvs, normals }: Piece,
  table: VertexTable,
  out: Int32Array,
  start: number,
  end: number,
): void {
  for (let corner = start; corner < end; corner++)
    out[corner] = table.numberOf(positions.items[corner], uvs.items[corner], normals.items[corner]);
}

async function primitiveOf(
  file: ObjFile,
  piece: Piece,
  material: ModelMaterial,
  table: VertexTable,
  reading: Reading,
): Promise<ModelPrimitive | undefined> {
  const positions = file.positions.view();
  const corners = piece.positions.view();
  const vertexOf = new Int32Array(corners.length);
  table.clear();
  await inSteps(reading, corners.length, (start, end) => numberCorners(piece, table, vertexOf, start, end));
  const indices =
    piece.mode === 'triangles'
      ? await triangulate({ positions, corners, sizes: piece.sizes.view() }, vertexOf, reading)
      : vertexOf;
  if (!indices.length) return undefined;

  const optional = async (
    values: Float32Array,
    size: number,
    picks: Int32Array,
  ): Promise<Float32Array | undefined> =>
    values.length && (await findInSteps(picks, reading, (pick) => pick !== NONE)) >= 0
      ? gather(reading, values, size, picks)
      : undefined;
  const vertices = {
    position: await gather(reading, positions, 3, table.positions.view()),
    color: await optional(file.colors.view(), 3, table.positions.view()),
    uv: await optional(file.uvs.view(), 2, table.seconds.view()),
    normal: await optional(file.normals.view(), 3, table.thirds.view()),
  };
  return primitive(
    reading,
    piece.mode,
    vertices,
    indices,
    vertices.uv ? material : { ...material, maps: {} },
  );
}

/** A file with vertices but no faces, lines or points is a point cloud. */
async function cloudOf({ positions, colors }: ObjFile, reading: Reading): Promise<Submesh> {
  const position = await copyOf(positions.view(), reading);
  const color = colors.length ? await copyOf(colors.view(), reading) : undefined;
  return { name: '', primitives: [await primitive(reading, 'points', { position, color })] };
}

/** Each object becomes a submesh, and each of its named groups a child submesh. */
export const read: Reader = async (bytes, reading) => {
  const scanner = new Scanner(withoutMark(bytes));
  const file = new ObjFile(scanner);
  await file.read(reading);
  const pieces = [...file.objects.values()].flatMap((groups) =>
    [...groups.values()].flatMap((group) => [...group.values()]),
  );
  await checkEnding(scanner.bytes, file, pieces, reading);
  if (!pieces.length) return modelOf([await cloudOf(file, reading)], file.origin);

  const [materials] = await Promise.all([
    loadMaterials(file.libraries, new Set(pieces.map(({ material }) => material)), reading),
    completeNormals(file, pieces, reading),
  ]);

  const table = new VertexTable(file.positions.length / 3);
  const submeshes: Submesh[] = [];
  for (const [objectName, groups] of file.objects) {
    const parent = submeshes.push({ name: objectName, primitives: [] }) - 1;
    for (const [name, group] of groups) {
      const submesh = name
        ? submeshes[submeshes.push({ name, parent, primitives: [] }) - 1]
        : submeshes[parent];
      for (const piece of group.values()) {
        const drawn = await primitiveOf(file, piece, materials.get(piece.material)!, table, reading);
        if (drawn) submesh.primitives.push(drawn);
      }
    }
  }
  return modelOf(submeshes, file.origin);
};
