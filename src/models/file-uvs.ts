// A page's shaders and textures see uvs from 0 to 1 with v = 0 at the bottom, on a model as on any mesh.

import { mat2d } from 'gl-matrix';
import { plainStream, readFloats } from '../geometry/streams.js';
import type { Stream } from '../scene/geometry.js';
import type { ModelPrimitive } from '../scene/model.js';
import { getOrAdd } from '../support/collections.js';
import { Data } from '../values/data.js';

const TURN_OVER: mat2d = [1, 0, 0, -1, 0, 1];

const converted = new WeakMap<Stream, Stream>();

/**
 * Takes a set of a glTF primitive's uvs to the page's. Integer uvs are quantized, and mean nothing until the
 * transform of a map has unpacked them.
 */
export function toPageUvs({ streams, material }: ModelPrimitive, set: number): mat2d {
  const isPacked = streams.some(({ name, type }) => name === `uv${set || ''}` && type !== 'f32');
  const transform = isPacked && Object.values(material.maps).find(({ uvSet }) => uvSet === set)?.transform;
  return transform && mat2d.invert([], transform) ? mat2d.multiply([], TURN_OVER, transform) : TURN_OVER;
}

export function withPageUvs(primitive: ModelPrimitive): Stream[] {
  return primitive.streams.map((stream) =>
    stream.name.startsWith('uv')
      ? getOrAdd(converted, stream, () => {
          const [a, b, c, d, e, f] = toPageUvs(primitive, Number(stream.name === 'uv1'));
          const uvs = readFloats(stream).slice();
          for (let i = 0; i < uvs.length; i += 2) {
            const u = uvs[i];
            uvs[i] = a * u + c * uvs[i + 1] + e;
            uvs[i + 1] = b * u + d * uvs[i + 1] + f;
          }
          return plainStream(stream.name, new Data(uvs), 2);
        })
      : stream,
  );
}
