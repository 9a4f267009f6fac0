// Each function makes a file of about so many bytes, or an archive that unpacks to so many.
import { gzipSync } from 'node:zlib';
import { bytesOf, torus, unindexed } from './torus.js';

/** A line for each run of `size` numbers. Joining a few at a time keeps millions of strings from living at once. */
function lines(numbers, size, write) {
  const parts = [];
  for (let at = 0; at < numbers.length;) {
    let text = '';
    for (const end = Math.min(numbers.length, at + 1024 * size); at < end; at += size)
      text += write(numbers[at], numbers[at + 1], numbers[at + 2]);
    parts.push(Buffer.from(text, 'latin1'));
  }
  return Buffer.concat(parts);
}

/** Five decimals, several times faster than `toFixed` gives them. */
const fixed = (value) => `${value < 0 ? '-' : ''}0.${Math.round(10_000 + 89_999 * Math.abs(value))}`;

export function obj(bytes) {
  const { positions, normals, indices } = torus(bytes / 160);
  const corner = (vertex) => `${vertex + 1}//${vertex + 1}`;
  return Buffer.concat([
    lines(positions, 3, (x, y, z) => `v ${fixed(x)} ${fixed(y)} ${fixed(z)}\n`),
    lines(normals, 3, (x, y, z) => `vn ${fixed(x)} ${fixed(y)} ${fixed(z)}\n`),
    lines(indices, 3, (a, b, c) => `f ${corner(a)} ${corner(b)} ${corner(c)}\n`),
  ]);
}

export function stl(bytes) {
  const corners = unindexed(torus(bytes / 100));
  const count = corners.length / 9;
  const file = new DataView(new ArrayBuffer(84 + 50 * count));
  file.setUint32(80, count, true);
  for (let facet = 0; facet < count; facet++)
    for (let i = 0; i < 9; i++) file.setFloat32(96 + 50 * facet + 4 * i, corners[9 * facet + i], true);
  return bytesOf(file);
}

/** A scan, with normals and colours. */
export function ply(bytes) {
  const { count, positions, normals, indices } = torus(bytes / 53);
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${count}`,
    ...['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `property float ${name}`),
    ...['red', 'green', 'blue'].map((name) => `property uchar ${name}`),
    `element face ${2 * count}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ];
  const body = new DataView(new ArrayBuffer(53 * count));
  for (let vertex = 0; vertex < count; vertex++)
    for (let i = 0; i < 3; i++) {
      body.setFloat32(27 * vertex + 4 * i, positions[3 * vertex + i], true);
      body.setFloat32(27 * vertex + 12 + 4 * i, normals[3 * vertex + i], true);
      body.setUint8(27 * vertex + 24 + i, 128 + 127 * normals[3 * vertex + i]);
    }
  for (let face = 0, at = 27 * count; face < 2 * count; face++, at += 13) {
    body.setUint8(at, 3);
    for (let i = 0; i < 3; i++) body.setInt32(at + 1 + 4 * i, indices[3 * face + i], true);
  }
  return Buffer.concat([Buffer.from(header.join('\n')), bytesOf(body)]);
}

const u16 = (...values) => bytesOf(Uint16Array.from(values));
const u32 = (...values) => bytesOf(Uint32Array.from(values));

/** An archive of one file. Node's gzip gives the deflated data and its checksum far sooner than a zip library. */
function zipOf(path, body) {
  const gzip = gzipSync(body, { level: 1 });
  const [name, packed] = [Buffer.from(path), gzip.subarray(10, -8)];
  const facts = [
    u16(20, 0, 8, 0, 33),
    gzip.subarray(-8, -4),
    u32(packed.length, body.length),
    u16(name.length, 0),
  ];
  const local = Buffer.concat([u32(0x04034b50), ...facts, name, packed]);
  const central = Buffer.concat([u32(0x02014b50), u16(20), ...facts, u16(0, 0, 0), u32(0, 0), name]);
  return Buffer.concat([
    local,
    central,
    u32(0x06054b50),
    u16(0, 0, 1, 1),
    u32(central.length, local.length),
    u16(0),
  ]);
}

export const zip = (bytes) => zipOf('model.stl', stl(bytes));

export function threeMf(bytes) {
  const { positions, indices } = torus(bytes / 142);
  const model = Buffer.concat([
    Buffer.from('<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'),
    Buffer.from('<resources><object id="1"><mesh><vertices>'),
    lines(positions, 3, (x, y, z) => `<vertex x="${fixed(x)}" y="${fixed(y)}" z="${fixed(z)}"/>\n`),
    Buffer.from('</vertices><triangles>'),
    lines(indices, 3, (a, b, c) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>\n`),
    Buffer.from('</triangles></mesh></object></resources><build><item objectid="1"/></build></model>'),
  ]);
  return zipOf('3D/3dmodel.model', model);
}
