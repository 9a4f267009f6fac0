import { warning } from '../../../../diagnostics/diagnostic.js';
import type { Vector3 } from '../../../../values/parsers.js';
import { mayBeCut, mayLackDigit, unfinishedLine } from '../plain/endings.js';
import { FarPositions } from '../plain/far-positions.js';
import { findInSteps, integerList } from '../plain/lists.js';
import type { Vertices } from '../plain/submeshes.js';
import { invalidModel, type Reading } from '../reading.js';
import { sourceOf, Table, type Lists } from './body.js';
import { askForColors } from './colors.js';
import type { Header } from './header.js';

export interface Faces {
  corners: Int32Array;
  sizes: Int32Array;
  /** r g b a for each face. */
  colors?: Uint8Array;
  /** For each face, u v for each corner, or nothing. */
  uvs?: Lists<Float32Array>;
  /** For each face, which of the header's textures it shows. */
  textures?: Float32Array;
}

export interface Contents {
  vertices: Vertices & { color?: Uint8Array };
  /** What the positions are measured from. */
  origin?: Vector3;
  /** For Gaussian splats, the logit of each one's opacity. */
  opacities?: Float32Array;
  faces?: Faces;
  /** Two vertex indices for each edge. */
  edges?: Int32Array;
}

/** Some exporters add a line end or padding after binary data. */
const MOST_SPARE_BYTES = 16;
const CORNER_NAMES = ['vertex_indices', 'vertex_index'];

/** Strips end at -1. */
function stripsToFaces({ items, sizes }: Lists<Int32Array>): Faces {
  const triangles = integerList();
  const vertices = items.view();
  let at = 0;
  for (const size of sizes.view()) {
    for (let run = 0, end = at + size; at < end; at++) {
      run = vertices[at] === -1 ? 0 : run + 1;
      if (run >= 3) triangles.add3(vertices[at - 1 - (run % 2)], vertices[at - 2 + (run % 2)], vertices[at]);
    }
  }
  return { corners: triangles.view(), sizes: new Int32Array(triangles.length / 3).fill(3) };
}

/** Asks the table for the properties that are drawn. Call the result once the table is read, to get them. */
function ask(table: Table, reading: Reading): () => Promise<Partial<Contents>> {
  const { name } = table.element;
  if (name === 'vertex') {
    const far = new FarPositions();
    const position = table.positions(far);
    if (!position) throw invalidModel('its vertices lack one of the properties x, y and z');
    const normal = table.tuples('nx ny nz', 'normal_x normal_y normal_z')?.values;
    const uv = table.tuples('s t', 'u v', 'texture_u texture_v', 'texture_s texture_t', 'tx ty')?.values;
    const colors = askForColors(table, reading);
    const isSplats = table.element.properties.some((property) => property.name === 'f_dc_0');
    const opacities = isSplats ? table.tuples('opacity')?.values : undefined;
    return async () => ({
      vertices: { position, normal, uv, color: await colors() },
      origin: await far.recenter(position, reading),
      opacities,
    });
  }
  if (name === 'edge') {
    const ends = table.indices('vertex1', 'vertex2');
    return async () => ({ edges: ends?.view() });
  }
  if (name !== 'face' && name !== 'tristrips') return async () => ({});
  const lists = table.indexLists(...CORNER_NAMES);
  if (!lists) throw invalidModel(`its faces have no list named ${CORNER_NAMES[0]}`);
  if (name === 'tristrips') return async () => ({ faces: stripsToFaces(lists) });
  const uvs = table.floatLists('texcoord');
  const textures = table.tuples('texnumber')?.values;
  const colors = askForColors(table, reading);
  return async () => ({
    faces: { corners: lists.items.view(), sizes: lists.sizes.view(), colors: await colors(), uvs, textures },
  });
}

async function checkRange(
  what: string,
  indices: Int32Array,
  vertexCount: number,
  reading: Reading,
): Promise<void> {
  const at = await findInSteps(indices, reading, (index) => index < 0 || index >= vertexCount);
  if (at >= 0)
    throw invalidModel(`${what} uses vertex ${indices[at]}, but they run from 0 to ${vertexCount - 1}`);
}

/** Warns of data beyond the header's counts, and of a last index that may have lost digits, which no count shows. */
function checkEnding(
  bytes: Uint8Array,
  end: number,
  { format }: Header,
  lastVertex: number,
  reading: Reading,
): void {
  const rest = bytes.subarray(end);
  const isText = format === 'ascii';
  if (
    isText ? /^\s*-?\.?\d/.test(String.fromCharCode(...rest.subarray(0, 64))) : rest.length > MOST_SPARE_BYTES
  )
    reading.report(
      warning('invalid-model', 'the file holds more than its header counts. The rest is not drawn.'),
    );
  else if (isText && !rest.length && mayLackDigit(unfinishedLine(bytes), lastVertex))
    reading.report(mayBeCut());
}

export async function readContents(bytes: Uint8Array, header: Header, reading: Reading): Promise<Contents> {
  const source = sourceOf(bytes, header);
  const found: Partial<Contents> = {};
  for (const element of header.elements) {
    const table = new Table(element);
    const take = ask(table, reading);
    await table.read(source, reading);
    Object.assign(found, await take());
  }
  const { vertices, faces, edges } = found;
  if (!vertices) throw invalidModel('it has no vertices');
  if (faces) await checkRange('a face', faces.corners, vertices.position.length / 3, reading);
  if (edges) await checkRange('an edge', edges, vertices.position.length / 3, reading);
  const endsWithIndex = header.elements.at(-1)!.properties.at(-1)!.name.startsWith('vertex');
  checkEnding(bytes, source.at, header, endsWithIndex ? vertices.position.length / 3 - 1 : 0, reading);
  return { ...found, vertices };
}
