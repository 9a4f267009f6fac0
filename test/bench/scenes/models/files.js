// Generates the model files, laid out as common exporters write them. Each holds a rippled torus.
import { png } from '../support/png.js';

const TURN = 2 * Math.PI;
const TILT = 1;

function surfacePoint(u, v) {
  const tube = 0.3 + 0.03 * Math.sin(12 * TURN * u) * Math.cos(3 * TURN * v);
  const ring = 0.65 + tube * Math.cos(TURN * v);
  const [x, z] = [ring * Math.cos(TURN * u), tube * Math.sin(TURN * v)];
  const [cos, sin] = [Math.cos(TILT), Math.sin(TILT)];
  return [x * cos + z * sin, ring * Math.sin(TURN * u), z * cos - x * sin];
}

function unitNormal(a, b, c) {
  const [p, q] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
  const cross = [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
  const length = Math.hypot(...cross);
  return cross.map((value) => value / length);
}

/** About `count` triangles, as lists of tuples. */
function torus(count) {
  const columns = Math.round(Math.sqrt(count));
  const rows = Math.round(count / columns / 2);
  const mesh = { positions: [], normals: [], uvs: [], triangles: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      const point = surfacePoint(u, v);
      const at = mesh.positions.push(point) - 1;
      mesh.normals.push(unitNormal(point, surfacePoint(u + 1e-6, v), surfacePoint(u, v + 1e-6)));
      mesh.uvs.push([u, v]);
      const above = at + columns + 1;
      if (row < rows && column < columns)
        mesh.triangles.push([at, at + 1, above + 1], [at, above + 1, above]);
    }
  }
  return mesh;
}

const decimals = (numbers) => numbers.map((number) => number.toFixed(6)).join(' ');
const textFile = (lines) => Buffer.from(`${lines.join('\n')}\n`);
const bytesOf = (TypedArray, tuples) => Buffer.from(new TypedArray(tuples.flat()).buffer);

function obj({ positions, uvs, normals, triangles }) {
  return textFile([
    ...positions.map((position) => `v ${decimals(position)}`),
    ...uvs.map((uv) => `vt ${decimals(uv)}`),
    ...normals.map((normal) => `vn ${decimals(normal)}`),
    ...triangles.map((corners) => `f ${corners.map((i) => `${i + 1}/${i + 1}/${i + 1}`).join(' ')}`),
  ]);
}

function facet({ positions }, corners) {
  const points = corners.map((i) => positions[i]);
  return [unitNormal(...points), ...points];
}

function binaryStl(mesh) {
  const file = Buffer.alloc(84 + 50 * mesh.triangles.length);
  file.writeUInt32LE(mesh.triangles.length, 80);
  mesh.triangles.forEach((corners, i) => {
    let at = 84 + 50 * i;
    for (const vector of facet(mesh, corners)) for (const value of vector) at = file.writeFloatLE(value, at);
  });
  return file;
}

function textStl(mesh) {
  const facets = mesh.triangles.map((corners) => {
    const [normal, ...points] = facet(mesh, corners).map(decimals);
    return `facet normal ${normal}\nouter loop\nvertex ${points.join('\nvertex ')}\nendloop\nendfacet`;
  });
  return textFile(['solid torus', ...facets, 'endsolid torus']);
}

const plyHeader = (format, { positions, triangles }) => [
  'ply',
  `format ${format} 1.0`,
  `element vertex ${positions.length}`,
  ...['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `property float ${name}`),
  `element face ${triangles.length}`,
  'property list uchar int vertex_indices',
  'end_header',
];

const plyVertices = ({ positions, normals }) => positions.map((position, i) => [...position, ...normals[i]]);

function binaryPly(mesh) {
  const faces = Buffer.alloc(13 * mesh.triangles.length, 3);
  mesh.triangles.forEach((corners, i) =>
    corners.forEach((vertex, corner) => faces.writeInt32LE(vertex, 13 * i + 1 + 4 * corner)),
  );
  const header = textFile(plyHeader('binary_little_endian', mesh));
  return Buffer.concat([header, bytesOf(Float32Array, plyVertices(mesh)), faces]);
}

const textPly = (mesh) =>
  textFile([
    ...plyHeader('ascii', mesh),
    ...plyVertices(mesh).map(decimals),
    ...mesh.triangles.map((corners) => `3 ${corners.join(' ')}`),
  ]);

const wave = (turns) => Math.sin(TURN * turns);
const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...numbers) => bytesOf(Uint32Array, numbers);

/** With the three maps that most products have: colour, metalness and roughness, and normals. */
function glb({ positions, normals, uvs, triangles }, { textureSize }) {
  const [FLOAT, UNSIGNED_INT] = [5126, 5125];
  const views = [
    ...[positions, normals, uvs].map((tuples) => bytesOf(Float32Array, tuples)),
    bytesOf(Uint32Array, triangles),
    png(textureSize, (u, v) => [200 + 50 * wave(6 * u), 120 + 80 * wave(6 * u + 2 * v), 70]),
    png(textureSize, (u, v) => [0, 140 + 60 * wave(9 * u + v), 60 + 60 * wave(3 * v)]),
    png(textureSize, (u, v) => [128 + 30 * wave(40 * u), 128 + 30 * wave(20 * v), 250]),
  ];
  let byteLength = 0;
  const bufferViews = views.map(({ length }) => {
    const byteOffset = byteLength;
    byteLength += length + (-length & 3);
    return { buffer: 0, byteOffset, byteLength: length };
  });
  const extreme = (pick) =>
    positions.reduce((best, point) => best.map((value, axis) => pick(value, point[axis]))).map(Math.fround);
  const perVertex = { componentType: FLOAT, count: positions.length };
  const json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3, material: 0 }] },
    ],
    materials: [
      {
        pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 1 } },
        normalTexture: { index: 2 },
      },
    ],
    textures: [0, 1, 2].map((source) => ({ source })),
    images: [4, 5, 6].map((bufferView) => ({ bufferView, mimeType: 'image/png' })),
    accessors: [
      { bufferView: 0, type: 'VEC3', ...perVertex, min: extreme(Math.min), max: extreme(Math.max) },
      { bufferView: 1, type: 'VEC3', ...perVertex },
      { bufferView: 2, type: 'VEC2', ...perVertex },
      { bufferView: 3, type: 'SCALAR', componentType: UNSIGNED_INT, count: 3 * triangles.length },
    ],
    bufferViews,
    buffers: [{ byteLength }],
  };
  const chunk = (type, bytes) => Buffer.concat([words(bytes.length), Buffer.from(type), bytes]);
  const chunks = Buffer.concat([
    chunk('JSON', padded(Buffer.from(JSON.stringify(json)), ' ')),
    chunk('BIN\0', Buffer.concat(views.map((view) => padded(view, 0)))),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}

const WRITERS = {
  'text.obj': obj,
  'binary.stl': binaryStl,
  'text.stl': textStl,
  'binary.ply': binaryPly,
  'text.ply': textPly,
  'binary.glb': glb,
};

let last;

export function modelFile(settings) {
  if (last?.count !== settings.count) last = { count: settings.count, mesh: torus(settings.count) };
  return WRITERS[settings.file](last.mesh, settings);
}
