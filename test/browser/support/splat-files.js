// Writes Gaussian splats in each format. A splat is `{position, scale, rotation, color, opacity, harmonics}`: its
// standard deviations, a unit quaternion as x y z w, a base colour from 0 to 1, and an r g b for each further coefficient.
// Each writer stores the coordinates that it is given. This file runs in Node too.

import { gzipSync, zipSync, zlibSync } from 'fflate';

const FLAT = 0.5 / Math.sqrt(Math.PI);
const AXES = [0, 1, 2];

const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength);
const toBytes = (values) => bytesOf(Uint8ClampedArray.from(values));
const coefficient = (channel) => (channel - 0.5) / FLAT;
const wFirst = ([x, y, z, w]) => [w, x, y, z];
const byChannel = ({ harmonics = [] }) => AXES.flatMap((channel) => harmonics.map((rgb) => rgb[channel]));

export function join(parts) {
  const all = new Uint8Array(parts.reduce((sum, { byteLength }) => sum + byteLength, 0));
  parts.reduce((at, part) => (all.set(bytesOf(part), at), at + part.byteLength), 0);
  return all;
}

/** The index of a quaternion's largest part, and the other three with the sign that makes that one positive. */
function smallestThree(parts) {
  const largest = parts.reduce((best, part, i) => (Math.abs(part) > Math.abs(parts[best]) ? i : best), 0);
  return [largest, parts.filter((_, i) => i !== largest).map((part) => part * Math.sign(parts[largest]))];
}

const element = (name, count, type, names) =>
  `element ${name} ${count}\n${names.map((property) => `property ${type} ${property}\n`).join('')}`;
const numbered = (name, count) => Array.from({ length: count }, (_, i) => `${name}_${i}`);

/** The header of a plain PLY file whose splats have `restCount` numbers for view-dependent colour. */
export function plyHeader(count, restCount, format = 'binary_little_endian', type = 'float') {
  const names = ['x', 'y', 'z', ...numbered('f_dc', 3), ...numbered('f_rest', restCount), 'opacity'];
  names.push(...numbered('scale', 3), ...numbered('rot', 4));
  return utf8(`ply\nformat ${format} 1.0\n${element('vertex', count, type, names)}end_header\n`);
}

/** Its quaternion is not of length 1, as in training. */
export const plyRow = (splat) => [
  ...splat.position,
  ...splat.color.map(coefficient),
  ...byChannel(splat),
  Math.log(splat.opacity / (1 - splat.opacity)),
  ...splat.scale.map(Math.log),
  ...wFirst(splat.rotation).map((part) => 1.7 * part),
];

/** `format` may also be `ascii`, or `binary_big_endian`, which is written in doubles. */
export function plainPly(splats, format = 'binary_little_endian') {
  const rows = splats.map(plyRow);
  const isBig = format.includes('big');
  const header = plyHeader(splats.length, byChannel(splats[0]).length, format, isBig ? 'double' : 'float');
  if (format === 'ascii') return join([header, utf8(rows.map((row) => row.join(' ')).join('\r\n'))]);
  if (!isBig) return join([header, Float32Array.from(rows.flat())]);
  return join([header, bytesOf(Float64Array.from(rows.flat().reverse())).reverse()]);
}

export function compressedPly(splats) {
  const [chunks, vertices] = [[], []];
  const pack = (shares, widths) =>
    widths.reduce((bits, width, i) => bits * 2 ** width + Math.round(shares[i] * (2 ** width - 1)), 0);
  for (let first = 0; first < splats.length; first += 256) {
    const own = splats.slice(first, first + 256);
    const [places, scales, colors] = [
      own.map(({ position }) => position),
      own.map(({ scale }) => scale.map(Math.log)),
      own.map(({ color }) => color),
    ].map((triples) => {
      const [low, high] = [Math.min, Math.max].map((of) => AXES.map((i) => of(...triples.map((t) => t[i]))));
      chunks.push(...low, ...high);
      return triples.map((triple) => AXES.map((i) => (triple[i] - low[i]) / (high[i] - low[i]) || 0));
    });
    own.forEach(({ rotation, opacity }, i) => {
      const [largest, rest] = smallestThree(wFirst(rotation));
      const turn = [largest / 3, ...rest.map((part) => part / Math.SQRT2 + 0.5)];
      vertices.push(
        pack(places[i], [11, 10, 11]),
        pack(turn, [2, 10, 10, 10]),
        pack(scales[i], [11, 10, 11]),
      );
      vertices.push(pack([...colors[i], opacity], [8, 8, 8, 8]));
    });
  }
  const ranges = ['x y z', 'scale_x scale_y scale_z', 'r g b'].flatMap((names) =>
    ['min', 'max'].flatMap((end) => names.split(' ').map((name) => `${end}_${name}`)),
  );
  const packed = ['position', 'rotation', 'scale', 'color'].map((name) => `packed_${name}`);
  const restCount = byChannel(splats[0]).length;
  const elements = [
    element('chunk', chunks.length / 18, 'float', ranges),
    element('vertex', splats.length, 'uint', packed),
    restCount ? element('sh', splats.length, 'uchar', numbered('f_rest', restCount)) : '',
  ];
  return join([
    utf8(`ply\nformat binary_little_endian 1.0\n${elements.join('')}end_header\n`),
    Float32Array.from(chunks),
    Uint32Array.from(vertices),
    toBytes(splats.flatMap(byChannel).map((value) => Math.floor((value / 8 + 0.5) * 256))),
  ]);
}

export const dotSplat = (splats) =>
  join(
    splats.flatMap(({ position, scale, color, opacity, rotation }) => [
      Float32Array.of(...position, ...scale),
      toBytes([...color, opacity].map((value) => 255 * value)),
      toBytes(wFirst(rotation).map((part) => 128 + 128 * part)),
    ]),
  );

/** A Zstandard frame whose blocks are stored as they are. */
function zstdFrame(bytes) {
  const parts = [Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0xa0), Uint32Array.of(bytes.length)];
  for (let at = 0; at < bytes.length; at += 1 << 16) {
    const block = bytes.subarray(at, at + (1 << 16));
    const header = (block.length << 3) | Number(at + block.length === bytes.length);
    parts.push(bytesOf(Uint32Array.of(header)).subarray(0, 3), block);
  }
  return join(parts);
}

/** `axes` is the number of a coordinate system, for an extension record. */
export function spz(splats, version, { axes, isAntialiased = false } = {}) {
  const degree = Math.sqrt((splats[0].harmonics?.length ?? 0) + 1) - 1;
  const column = (of) => toBytes(splats.flatMap(of));
  const littleEndian = (value, length) => Array.from({ length }, (_, i) => (value >> (8 * i)) & 255);
  function turn({ rotation }) {
    if (version === 2)
      return rotation.slice(0, 3).map((part) => 127.5 * (1 + (rotation[3] < 0 ? -part : part)));
    const [largest, rest] = smallestThree(rotation);
    const tenBits = (part) => (part < 0 ? 512 : 0) + Math.round(511 * Math.SQRT2 * Math.abs(part));
    return littleEndian(
      rest.reduce((bits, part) => (bits << 10) | tenBits(part), largest),
      4,
    );
  }
  const columns = [
    column(({ position }) => position.flatMap((value) => littleEndian(Math.round(4096 * value), 3))),
    column(({ opacity }) => 255 * opacity),
    column(({ color }) => color.map((value) => 255 * (0.5 + 0.15 * coefficient(value)))),
    column(({ scale }) => scale.map((value) => 16 * (Math.log(value) + 10))),
    column(turn),
    column(({ harmonics = [] }) => harmonics.flat().map((value) => 128 + 128 * value)),
  ].filter(({ length }) => length);
  const records = Uint32Array.from(axes ? [0x12340001, 4, 6, 0xadbe0003, 4, axes] : []);
  const header = [
    Uint32Array.of(0x5053474e, version, splats.length),
    Uint8Array.of(degree, 12, Number(isAntialiased) + (axes ? 2 : 0), version === 4 ? columns.length : 0),
  ];
  if (version < 4) return gzipSync(join([...header, ...columns, records]), { level: 9, mtime: 0 });
  const frames = columns.map(zstdFrame);
  const contents = Uint32Array.from(columns.flatMap(({ length }, i) => [frames[i].length, 0, length, 0]));
  return join([...header, Uint32Array.of(32 + records.byteLength, 0, 0, 0), records, contents, ...frames]);
}

/** No canvas can write this, since a canvas multiplies colours by alpha. */
function png(width, texels) {
  const height = Math.ceil(texels.length / 4 / width);
  const rows = new Uint8Array(height * (4 * width + 1));
  toBytes(texels).forEach((byte, i) => (rows[i + 1 + Math.floor(i / 4 / width)] = byte));
  const bigEndian = (value) => bytesOf(Uint32Array.of(value)).reverse();
  function chunk(name, data) {
    const body = join([utf8(name), data]);
    // A gzip file ends with the same checksum, and then its length.
    return join([bigEndian(data.length), body, gzipSync(body, { level: 0 }).slice(-8, -4).reverse()]);
  }
  return join([
    Uint8Array.of(137, 80, 78, 71, 13, 10, 26, 10),
    chunk('IHDR', join([bigEndian(width), bigEndian(height), Uint8Array.of(8, 6, 0, 0, 0)])),
    chunk('IDAT', zlibSync(rows)),
    chunk('IEND', new Uint8Array()),
  ]);
}

/** A SOG capture's files by name. `changes` go into its meta.json. */
export function sogFiles(splats, changes) {
  /** Evenly spaced levels over some values, and the index of a value among them. */
  function levels(values, steps) {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const codebook = Array.from({ length: 256 }, (_, i) => low + ((high - low) * i) / 255);
    return {
      low,
      high,
      codebook,
      indexOf: (value) => Math.round((steps * (value - low)) / (high - low)) || 0,
    };
  }
  const logs = splats.map(({ position }) => position.map((x) => Math.sign(x) * Math.log1p(Math.abs(x))));
  const means = AXES.map((axis) =>
    levels(
      logs.map((log) => log[axis]),
      65535,
    ),
  );
  const scales = levels(
    splats.flatMap(({ scale }) => scale.map(Math.log)),
    255,
  );
  const colors = levels(
    splats.flatMap(({ color }) => color.map(coefficient)),
    255,
  );
  const image = (of) => png(16, splats.flatMap(of));
  const mean = (shift) =>
    image((_, i) => [...AXES.map((a) => (means[a].indexOf(logs[i][a]) >> shift) & 255), 255]);
  const files = {
    'low.png': mean(0),
    'high.png': mean(8),
    'scales.png': image(({ scale }) => [...scale.map(Math.log).map(scales.indexOf), 255]),
    'sh0.png': image(({ color, opacity }) => [...color.map(coefficient).map(colors.indexOf), 255 * opacity]),
    'quats.png': image(({ rotation }) => {
      const [largest, rest] = smallestThree(wFirst(rotation));
      return [...rest.map((part) => 255 * (part / Math.SQRT2 + 0.5)), 252 + largest];
    }),
  };
  const meta = {
    version: 2,
    count: splats.length,
    means: {
      mins: means.map(({ low }) => low),
      maxs: means.map(({ high }) => high),
      files: ['low.png', 'high.png'],
    },
    scales: { codebook: scales.codebook, files: ['scales.png'] },
    quats: { files: ['quats.png'] },
    sh0: { codebook: colors.codebook, files: ['sh0.png'] },
  };
  const each = splats[0].harmonics?.length;
  if (each) {
    const { codebook, indexOf } = levels(splats.flatMap(byChannel), 255);
    const palette = splats
      .toReversed()
      .flatMap(({ harmonics }) => harmonics.flatMap((rgb) => [...rgb.map(indexOf), 255]));
    files['palette.png'] = png(64 * each, palette);
    files['labels.png'] = image((_, i) => [
      (splats.length - 1 - i) & 255,
      (splats.length - 1 - i) >> 8,
      0,
      255,
    ]);
    meta.shN = {
      count: splats.length,
      bands: Math.sqrt(each + 1) - 1,
      codebook,
      files: ['palette.png', 'labels.png'],
    };
  }
  return { ...files, 'meta.json': utf8(JSON.stringify({ ...meta, ...changes })) };
}

export const sog = (splats, changes) => zipSync(sogFiles(splats, changes), { level: 0 });

/** A primitive for a `Gltf`'s `mesh`. `fields` go into its extension. */
export function splatPrimitive(gltf, splats, fields) {
  const primitive = {
    mode: 0,
    POSITION: splats.flatMap(({ position }) => position),
    extensions: {
      KHR_gaussian_splatting: { kernel: 'ellipse', colorSpace: 'srgb_rec709_display', ...fields },
    },
  };
  const add = (name, type, of) =>
    (primitive[`KHR_gaussian_splatting:${name}`] = gltf.accessor(splats.flatMap(of), type));
  add('ROTATION', 'VEC4', ({ rotation }) => rotation);
  add('SCALE', 'VEC3', ({ scale }) => scale);
  add('OPACITY', 'SCALAR', ({ opacity }) => opacity);
  add('SH_DEGREE_0_COEF_0', 'VEC3', ({ color }) => color.map(coefficient));
  splats[0].harmonics?.forEach((_, i) => {
    const degree = Math.floor(Math.sqrt(i + 1));
    add(`SH_DEGREE_${degree}_COEF_${i + 1 - degree * degree}`, 'VEC3', ({ harmonics }) => harmonics[i]);
  });
  return primitive;
}
