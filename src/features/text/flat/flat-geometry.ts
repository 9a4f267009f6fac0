import { nextId } from '../../../support/identity.js';
import { Data } from '../../../values/data.js';
import { MeshGeometry, plainStream, type Bounds, type Geometry } from '../../geometry/index.js';
import type { Box } from '../layout.js';

const stream = (name: string, size: number, numbers: number[]): ReturnType<typeof plainStream> =>
  plainStream(name, new Data(new Float32Array(numbers)), size);

const UVS = stream('uvs', 2, [0, 0, 1, 0, 0, 1, 1, 1]);
const NORMALS = stream('normals', 3, [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
const makeNormals = (): typeof NORMALS => NORMALS;

/**
 * Every flat text's geometry has this id, so one batch draws them all: its vertex stage places each corner by the uvs
 * and the text's own box. A text's own positions serve to bound and to pick it.
 */
const SHARED = { id: nextId() };

/** The rectangle around a text's glyphs and their outline. */
export function flatGeometry(box: Box, outlineWidth: number, size: number, lift: number): Geometry {
  const left = size * (box[0] - outlineWidth);
  const bottom = size * (box[1] - outlineWidth + lift);
  const right = size * (box[2] + outlineWidth);
  const top = size * (box[3] + outlineWidth + lift);
  const streams = [
    stream('vertices', 3, [left, bottom, 0, right, bottom, 0, left, top, 0, right, top, 0]),
    UVS,
  ];
  const bounds: Bounds = {
    min: [left, bottom, 0],
    max: [right, top, 0],
    center: [(left + right) / 2, (bottom + top) / 2, 0],
    radius: Math.hypot(right - left, top - bottom) / 2,
  };
  return Object.assign(
    new MeshGeometry({ mode: 'triangle-strip', streams, bounds, vertexCount: 4, makeNormals }),
    SHARED,
  );
}
