import { getOrAdd } from '../../../../support/collections.js';
import { Data } from '../../../../values/data.js';
import { plainStream, readFloats, smoothNormals } from '../../../geometry/index.js';
import type { ModelMaterial } from '../../../pbr/index.js';
import type { ModelPrimitive } from '../../model.js';
import { gather } from '../plain/gather.js';
import { findInSteps, integerList, isFiniteFloat, type List } from '../plain/lists.js';
import { forEachFace, triangulate } from '../plain/polygons.js';
import { withoutMark } from '../plain/scanner.js';
import { fetchImage, hasAlpha } from '../plain/side-files.js';
import { DEFAULT_MATERIAL, isZeroAt, modelOf, normalize, primitive } from '../plain/submeshes.js';
import { inSteps, invalidModel, type Reader, type Reading } from '../reading.js';
import { readContents, type Contents, type Faces } from './contents.js';
import { readHeader } from './header.js';

type Vertices = Contents['vertices'];

async function pick(
  { position, normal, uv, color }: Vertices,
  picks: Int32Array,
  reading: Reading,
): Promise<Vertices> {
  return {
    position: await gather(reading, position, 3, picks),
    normal: normal && (await gather(reading, normal, 3, picks)),
    uv: uv && (await gather(reading, uv, 2, picks)),
    color: color && (await gather(reading, color, 4, picks)),
  };
}

const firstNotFinite = async (position: Float32Array, reading: Reading): Promise<number> =>
  Math.floor((await findInSteps(position, reading, (value) => !isFiniteFloat(value))) / 3);

/** The logit of the least opacity that changes a pixel. */
const FAINTEST_SPLAT = -Math.log(254);

/** Depth cameras write NaN where they saw nothing, and training leaves splats that cannot be seen. */
async function cloudOf({ vertices, opacities }: Contents, reading: Reading): Promise<ModelPrimitive[]> {
  const { position } = vertices;
  opacities?.forEach((opacity, splat) => {
    if (opacity < FAINTEST_SPLAT) position[3 * splat] = NaN;
  });
  if ((await firstNotFinite(position, reading)) < 0) return [await primitive(reading, 'points', vertices)];
  const seen = integerList();
  await inSteps(reading, position.length / 3, (start, end) => {
    for (let at = 3 * start; at < 3 * end; at += 3)
      if (isFiniteFloat(position[at]) && isFiniteFloat(position[at + 1]) && isFiniteFloat(position[at + 2]))
        seen.add(at / 3);
  });
  return seen.length ? [await primitive(reading, 'points', await pick(vertices, seen.view(), reading))] : [];
}

function fillZeroNormals(position: Float32Array, normal: Float32Array, triangles: Int32Array): void {
  const smooth = readFloats(smoothNormals(plainStream('position', new Data(position), 3), triangles, false));
  for (let at = 0; at < normal.length; at += 3)
    if (isZeroAt(normal, at / 3)) normal.set(smooth.subarray(at, at + 3), at);
}

async function materialOf(path: string | undefined, reading: Reading): Promise<ModelMaterial> {
  const image = path && (await fetchImage(reading, path));
  if (!image) return DEFAULT_MATERIAL;
  return {
    ...DEFAULT_MATERIAL,
    isColorless: false,
    mapReplacesVertexColors: true,
    alphaMode: hasAlpha(image, path) ? 'BLEND' : 'OPAQUE',
    maps: { baseColor: { image, wrap: ['repeat', 'repeat'], filter: 'mipmap', uvSet: 0 } },
  };
}

/** Unshares vertices, for faces with their own colours or uvs. Gives one primitive for each texture. */
async function splitSurfaces(
  vertices: Vertices,
  faces: Faces,
  textures: string[],
  reading: Reading,
): Promise<ModelPrimitive[]> {
  const { corners, sizes, colors, uvs } = faces;
  const faceOf = new Int32Array(corners.length);
  const uvOf = new Int32Array(corners.length);
  let face = 0;
  let uvAt = 0;
  await forEachFace(reading, sizes, (first, size) => {
    const uvCount = uvs?.sizes.items[face] ?? 0;
    if (uvCount && uvCount !== 2 * size)
      throw invalidModel(`face ${face + 1} has ${size} corners and ${uvCount} texture coordinates`);
    for (let i = 0; i < size; i++) {
      faceOf[first + i] = face;
      uvOf[first + i] = uvCount ? uvAt++ : -1;
    }
    face++;
  });

  const everyCorner = new Int32Array(corners.length);
  await inSteps(reading, corners.length, (start, end) => {
    for (let corner = start; corner < end; corner++) everyCorner[corner] = corner;
  });
  const order = await triangulate({ positions: vertices.position, corners, sizes }, everyCorner, reading);
  const byTexture = new Map<string | undefined, List<Int32Array>>();
  await inSteps(reading, order.length, (start, end) => {
    for (const corner of order.subarray(start, end))
      getOrAdd(byTexture, textures[faces.textures?.[faceOf[corner]] ?? 0], integerList).add(corner);
  });

  const surfaces = [...byTexture].map(async ([path, list]) => {
    const through = (table: Int32Array): Promise<Int32Array> => gather(reading, table, 1, list.view());
    const own = await pick(vertices, await through(corners), reading);
    if (uvs?.items.length) own.uv = await gather(reading, uvs.items.view(), 2, await through(uvOf));
    if (colors) own.color = await gather(reading, colors, 4, await through(faceOf));
    return primitive(reading, 'triangles', own, undefined, await materialOf(own.uv && path, reading));
  });
  return Promise.all(surfaces);
}

async function primitivesOf(
  contents: Contents,
  textures: string[],
  reading: Reading,
): Promise<ModelPrimitive[]> {
  const { vertices, faces, edges } = contents;
  const { position, normal, color } = vertices;
  // Programs that have no normals often write zeros.
  const zeroNormals = normal ? await normalize(normal, reading) : 0;
  if (3 * zeroNormals === position.length) vertices.normal = undefined;
  if (!faces && !edges) return cloudOf(contents, reading);

  const notFinite = await firstNotFinite(position, reading);
  if (notFinite >= 0) throw invalidModel(`vertex ${notFinite} is not finite`);
  const lines = edges ? [await primitive(reading, 'lines', { position, color }, edges)] : [];
  const triangles = faces && (await triangulate({ positions: position, ...faces }, faces.corners, reading));
  if (!faces || !triangles?.length) return lines;

  if (vertices.normal && zeroNormals) fillZeroNormals(position, vertices.normal, triangles);
  // MeshLab writes both vertex and face colours, and shows the vertex colours.
  if (color) faces.colors = undefined;
  if (faces.colors || faces.uvs?.items.length || (faces.textures && textures.length > 1))
    return [...(await splitSurfaces(vertices, faces, textures, reading)), ...lines];
  return [
    await primitive(
      reading,
      'triangles',
      vertices,
      triangles,
      await materialOf(vertices.uv && textures[0], reading),
    ),
    ...lines,
  ];
}

export const read: Reader = async (file, reading) => {
  const bytes = withoutMark(file);
  const header = readHeader(bytes);
  const contents = await readContents(bytes, header, reading);
  return modelOf(
    [{ name: '', primitives: await primitivesOf(contents, header.textures, reading) }],
    contents.origin,
  );
};
