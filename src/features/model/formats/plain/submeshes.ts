import { Data } from '../../../../values/data.js';
import type { Vector3 } from '../../../../values/parsers.js';
import { colorStream, plainStream } from '../../../geometry/index.js';
import { PLAIN_MATERIAL, type ModelMaterial } from '../../../pbr/index.js';
import { AT_ORIGIN, type Model, type ModelNode, type ModelPrimitive } from '../../model.js';
import { inSteps, invalidModel, type Pausing } from '../reading.js';
import { copyInto } from './lists.js';

export type Mode = 'triangles' | 'lines' | 'points';

export interface Vertices {
  position: Float32Array;
  normal?: Float32Array;
  uv?: Float32Array;
  /** sRGB: r g b as floats, or r g b a as bytes. */
  color?: Float32Array | Uint8Array;
}

export interface Submesh {
  name: string;
  /** The index of an earlier submesh. */
  parent?: number;
  matrix?: ArrayLike<number>;
  primitives: ModelPrimitive[];
}

/** Double-sided: OBJ, STL and PLY have no such flag, and scans and exports are often open or wound both ways. */
export const DEFAULT_MATERIAL: ModelMaterial = {
  ...PLAIN_MATERIAL,
  metallic: 0,
  roughness: 0.5,
  isDoubleSided: true,
};

/** Exporters write NaN for the uvs of a face that was never unwrapped. */
async function zeroNotFinite(values: Float32Array, reading: Pausing): Promise<Float32Array> {
  await inSteps(reading, values.length, (start, end) => {
    for (let at = start; at < end; at++) if (!Number.isFinite(values[at])) values[at] = 0;
  });
  return values;
}

export async function primitive(
  reading: Pausing,
  mode: Mode,
  { position, normal, uv, color }: Vertices,
  indices?: Int32Array,
  material = DEFAULT_MATERIAL,
): Promise<ModelPrimitive> {
  const vertexCount = position.length / 3;
  const streams = [plainStream('position', new Data(position), 3)];
  if (normal) streams.push(plainStream('normal', new Data(normal), 3));
  if (uv) streams.push(plainStream('uv', new Data(await zeroNotFinite(uv, reading)), 2));
  if (color) streams.push(colorStream('color', new Data(color), color.length / vertexCount));
  const Indices = vertexCount <= 0xffff ? Uint16Array : Uint32Array;
  return {
    mode,
    streams,
    vertexCount,
    indices: indices && new Data(await copyInto(new Indices(indices.length), indices, reading)),
    material: mode === 'triangles' ? material : { ...material, isUnlit: true },
  };
}

export function modelOfNodes(nodes: readonly ModelNode[], origin?: Vector3): Model {
  if (!nodes.some(({ mesh }) => mesh)) throw invalidModel('it holds nothing to draw');
  return { nodes, origin, clips: [], variants: [], isUvFromTop: false, hasLinearColors: false };
}

export const modelOf = (submeshes: readonly Submesh[], origin?: Vector3): Model =>
  modelOfNodes(
    submeshes.map(({ name, parent = -1, matrix, primitives }) => ({
      ...AT_ORIGIN,
      name,
      parent,
      matrix,
      mesh: primitives.length ? { name, primitives } : undefined,
    })),
    origin,
  );

/** Scales each x y z to length 1, or to 0 0 0 if it has no direction. Returns the number of such zero vectors. */
export async function normalize(normals: Float32Array, reading: Pausing): Promise<number> {
  let unusable = 0;
  await inSteps(reading, normals.length / 3, (start, end) => {
    for (let at = 3 * start; at < 3 * end; at += 3) {
      const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
      const isUsable = length > 0 && length < Infinity;
      for (let axis = at; axis < at + 3; axis++) normals[axis] = isUsable ? normals[axis] / length : 0;
      if (!isUsable) unusable++;
    }
  });
  return unusable;
}

export const isZeroAt = (vectors: Float32Array, index: number): boolean =>
  vectors[3 * index] === 0 && vectors[3 * index + 1] === 0 && vectors[3 * index + 2] === 0;
