// Each function makes a GLB of about so many bytes.
import { PNG } from 'pngjs';
import { packGlb } from '../../../browser/support/gltf-files.js';
import { bytesOf, torus, unindexed } from './torus.js';

const COMPONENT_TYPES = { Uint8Array: 5121, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const JOINTS = 32;
const TEXTURE_SIDE = 4096;

/** `describe` gets functions that add a buffer view and an accessor, and returns the rest of the JSON. */
function glb(describe) {
  const [parts, bufferViews, accessors] = [[], [], []];
  let byteLength = 0;
  function view(array, byteStride) {
    parts.push(bytesOf(array), Buffer.alloc(-array.byteLength & 3));
    bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength, byteStride });
    byteLength += array.byteLength + parts.at(-1).length;
    return bufferViews.length - 1;
  }
  const accessor = (array, size, place = { bufferView: view(array) }) =>
    accessors.push({
      type: size > 1 ? `VEC${size}` : 'SCALAR',
      componentType: COMPONENT_TYPES[array.constructor.name],
      count: array.length / size,
      ...place,
    }) - 1;
  const json = { nodes: [{ mesh: 0 }], ...describe(accessor, view) };
  const scenes = [{ nodes: [...json.nodes.keys()] }];
  const buffers = [{ byteLength }];
  return packGlb(
    { asset: { version: '2.0' }, scenes, ...json, accessors, bufferViews, buffers },
    Buffer.concat(parts),
  );
}

const primitiveOf = ({ positions, normals, uvs, indices }, accessor, more) => ({
  attributes: {
    POSITION: accessor(positions, 3),
    NORMAL: accessor(normals, 3),
    TEXCOORD_0: accessor(uvs, 2),
    ...more,
  },
  indices: accessor(indices, 1),
});

const oneMesh = (primitive) => ({ meshes: [{ primitives: [primitive] }] });

export const interleaved = (bytes) =>
  glb((accessor, view) => {
    const { count, positions, normals, uvs, indices } = torus(bytes / 56);
    const vertices = new Float32Array(8 * count);
    const fields = [
      ['POSITION', positions, 3, 0],
      ['NORMAL', normals, 3, 3],
      ['TEXCOORD_0', uvs, 2, 6],
    ];
    const bufferView = view(vertices, 32);
    const attributes = {};
    for (const [name, values, size, start] of fields) {
      for (let vertex = 0; vertex < count; vertex++)
        for (let i = 0; i < size; i++) vertices[8 * vertex + start + i] = values[size * vertex + i];
      attributes[name] = accessor(values, size, { bufferView, byteOffset: 4 * start });
    }
    return oneMesh({ attributes, indices: accessor(indices, 1) });
  });

export const bare = (bytes) =>
  glb((accessor) => oneMesh({ attributes: { POSITION: accessor(unindexed(torus(bytes / 72)), 3) } }));

/** Rings of 1,024 vertices in a cube, which share eight materials. */
export const manyMeshes = (bytes) =>
  glb((accessor) => {
    const ring = torus(1024);
    const mesh = { ...ring, indices: Uint16Array.from(ring.indices) };
    const length = Math.round(bytes / 44 / ring.count);
    const side = Math.ceil(Math.cbrt(length));
    return {
      meshes: Array.from({ length }, (_, i) => ({
        primitives: [{ ...primitiveOf(mesh, accessor), material: i % 8 }],
      })),
      nodes: Array.from({ length }, (_, i) => ({
        mesh: i,
        translation: [1, side, side * side].map((step) => 2.5 * (Math.floor(i / step) % side)),
      })),
      materials: Array.from({ length: 8 }, (_, i) => ({
        pbrMetallicRoughness: { baseColorFactor: [i & 1, (i >> 1) & 1, i >> 2, 1] },
      })),
    };
  });

/** Its images are stored without compression, so that each is 50 MB. */
export const textured = (bytes) =>
  glb((accessor, view) => {
    const side = Math.min(TEXTURE_SIDE, Math.round(Math.sqrt(bytes / 6)));
    const image = { width: side, height: side, data: Buffer.alloc(3 * side * side, 'c08040', 'hex') };
    const form = { colorType: 2, inputColorType: 2, inputHasAlpha: false, filterType: 0, deflateLevel: 0 };
    const file = PNG.sync.write(image, form);
    const images = Array.from({ length: Math.round(bytes / file.length) }, () => ({
      bufferView: view(file),
    }));
    return {
      meshes: [
        { primitives: images.map((_, material) => ({ ...primitiveOf(torus(4096), accessor), material })) },
      ],
      materials: images.map((_, index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } })),
      textures: images.map((_, source) => ({ source })),
      images,
    };
  });

/** Each vertex follows two joints, and a clip moves one. */
export const skinned = (bytes) =>
  glb((accessor) => {
    const mesh = torus(bytes / 76);
    const joints = new Uint8Array(4 * mesh.count);
    const weights = new Float32Array(4 * mesh.count);
    for (let vertex = 0; vertex < mesh.count; vertex++)
      for (let i = 0; i < 2; i++) {
        joints[4 * vertex + i] = (Math.floor(JOINTS * mesh.uvs[2 * vertex]) + i) % JOINTS;
        weights[4 * vertex + i] = 0.5;
      }
    const sampler = {
      input: accessor(Float32Array.of(0, 1), 1),
      output: accessor(Float32Array.of(0, 0, 0, 0, 0, 0.5), 3),
    };
    return {
      ...oneMesh(
        primitiveOf(mesh, accessor, { JOINTS_0: accessor(joints, 4), WEIGHTS_0: accessor(weights, 4) }),
      ),
      nodes: [{ mesh: 0, skin: 0 }, ...Array.from({ length: JOINTS }, () => ({}))],
      skins: [{ joints: Array.from({ length: JOINTS }, (_, joint) => joint + 1) }],
      animations: [
        { samplers: [sampler], channels: [{ sampler: 0, target: { node: 1, path: 'translation' } }] },
      ],
    };
  });
