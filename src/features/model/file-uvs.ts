// A page's shaders and textures see uvs from 0 to 1 with v = 0 at the bottom, on a model as on any mesh.

import { mat2d } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import { plainStream, readFloats } from '../geometry/index.js';
import type { ModelPrimitive } from './model.js';

const TURN_OVER: mat2d = [1, 0, 0, -1, 0, 1];

/**
 * The matrix from a glTF uv set to the page's uvs: the colour map's texture transform, then a flip of v. Integer
 * uvs are quantized, and meaningless until a transform unpacks them, so for those any map's transform will do.
 */
export function toPageUvs({ streams, material: { maps } }: ModelPrimitive, set: number): mat2d {
  const isPacked = streams.some(({ name, type }) => name === `uv${set || ''}` && type !== 'f32');
  const transform = [maps.baseColor, ...(isPacked ? Object.values(maps) : [])].find(
    (map) => map?.uvSet === set,
  )?.transform;
  return transform && mat2d.invert([], transform) ? mat2d.multiply([], TURN_OVER, transform) : TURN_OVER;
}

export function transformUvs(stream: Stream, [a, b, c, d, e, f]: mat2d): Float32Array {
  const uvs = readFloats(stream).slice();
  for (let i = 0; i < uvs.length; i += 2) {
    const u = uvs[i];
    uvs[i] = a * u + c * uvs[i + 1] + e;
    uvs[i + 1] = b * u + d * uvs[i + 1] + f;
  }
  return uvs;
}

/** Names a stream's converted uvs among what is derived from its data, which primitives may share. */
export const uvKey = ({ offset, type, normalized }: Stream, matrix: mat2d): string =>
  [offset, type, normalized, matrix].join();

export const withPageUvs = (primitive: ModelPrimitive): Stream[] =>
  primitive.streams.map((stream) => {
    const { name, data } = stream;
    if (!name.startsWith('uv')) return stream;
    const matrix = toPageUvs(primitive, Number(name === 'uv1'));
    return plainStream(
      name,
      data.derive(uvKey(stream, matrix), () => transformUvs(stream, matrix)),
      2,
    );
  });
