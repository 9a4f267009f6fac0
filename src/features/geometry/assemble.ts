import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import { registry } from '../../kernel/registry.js';
import type { Data } from '../../values/data.js';
import type { Layout } from '../../values/layout.js';
import type { Geometry } from './geometry.js';
import { roleOf, type GeometryParts } from './mesh-geometry.js';
import type { ShapeBuilder } from './shape-builder.js';
import { edgesOf, shapeData } from './shape-data.js';
import { colorStream, plainStream } from './streams.js';
import { VERTEX_RULES } from './vertex-rules.js';

/** A mesh's geometry attributes and buffers, before validation. */
export interface GeometryRecipe {
  shape?: string;
  segments?: number;
  /** The attributes that a subclass has added, for the shape's builder. */
  added?: Record<string, unknown>;
  /** Takes the place of the shape's own builder. All that it reads must be in `added`, which is its key. */
  build?: ShapeBuilder;
  isClosed?: boolean;
  vertices?: Data;
  vertexSize?: number;
  count?: number;
  indices?: Data;
  colors?: Data;
  faceColors?: Data;
  normals?: Data;
  uvs?: Data;
  mode?: DrawMode;
  buffers: VertexBuffer[];
}

export interface VertexBuffer {
  data: Data;
  layout: Layout;
  perInstance: boolean;
  /** It comes with the buffer, so that a build without `<gl-buffer>` leaves it out. A table checks that it fits the `recipe`. */
  toStreams(data: Data, layout: Layout, perInstance: boolean, recipe?: GeometryRecipe): Stream[];
}

/** Makes new vertices from a mesh's own, for `face-colors` and `line-width`. */
interface Deriver {
  paintFaces(parts: GeometryParts, faceColors: Data): GeometryParts;
  thickLines(geometry: Geometry): Geometry;
}

export const DERIVERS = registry<Deriver>('derivedGeometry');

/** WebGL 2 reads the largest value of an index type as a primitive restart, so 16 bits reach one vertex fewer. */
const MOST_VERTICES_FOR_16_BITS = 0xffff;

/** The recipe with its shape spelled out as vertices. */
function expandShape(recipe: GeometryRecipe, name: string): GeometryRecipe {
  const shape = shapeData(name, { ...recipe.added, segments: recipe.segments }, recipe.build);
  const { mode = 'triangles', indices } = recipe;
  const isLines = mode.startsWith('line');
  const isSurface = !isLines && mode !== 'points';
  return {
    ...recipe,
    isClosed: shape.isClosed,
    vertices: shape.vertices,
    vertexSize: 3,
    normals: recipe.normals ?? shape.normals,
    uvs: recipe.uvs ?? shape.uvs,
    colors: recipe.colors ?? shape.colors,
    indices: indices ?? (isSurface ? shape.indices : isLines ? edgesOf(shape) : undefined),
    mode: indices ? mode : isSurface ? 'triangles' : isLines ? 'lines' : 'points',
  };
}

function checkedIndices(indices: Data, vertexCount: number): Data {
  if (indices.array.length && !vertexCount)
    throw new Diagnostic('index-out-of-range', 'it has indices, but no vertices for them to name.');
  return indices.derive(`indices ${vertexCount}`, (array) => {
    for (let i = 0; i < array.length; i++) {
      if (array[i] >>> 0 === array[i] && array[i] < vertexCount) continue;
      throw new Diagnostic(
        'index-out-of-range',
        `indices has ${array[i]} as item ${i + 1}; expected whole numbers from 0 to ${vertexCount - 1}, for ${vertexCount} vertices.`,
      );
    }
    return vertexCount > MOST_VERTICES_FOR_16_BITS ? new Uint32Array(array) : new Uint16Array(array);
  });
}

function commonCount(streams: Stream[], unit: string): number | undefined {
  const odd = streams.find((stream) => stream.count !== streams[0].count);
  if (!odd) return streams[0]?.count;
  throw new Diagnostic(
    'buffer-length',
    `${odd.name} has values for ${odd.count} ${unit}, but ${streams[0].name} has ${streams[0].count}. They must be equal.`,
  );
}

function checkMode(mode: DrawMode, count: number, unit: string): void {
  const [multiple, fewest] = VERTEX_RULES[mode];
  if (count % multiple === 0 && (!count || count >= fewest)) return;
  const rule = multiple > 1 ? `a multiple of ${multiple}` : `at least ${fewest}`;
  throw new Diagnostic('vertex-count', `mode="${mode}" needs ${rule} ${unit}, but there are ${count}.`);
}

function checkColorRange(name: string, { data, type }: Stream): void {
  if (type !== 'f32' || !data.array.some((value) => value > 1.001)) return;
  throw new Diagnostic(
    'invalid-value',
    `${name} has a number above 1; expected CSS colours, numbers from 0 to 1, or a Uint8Array.`,
  );
}

/** Reads colours as RGB or RGBA: by the size of the written tuples, else by whichever gives a count that `fits`. */
export function colorsThatFit(name: string, data: Data, fits: (count: number) => boolean): Stream {
  const { length } = data.array;
  const sizes = [data.tupleSize ?? 3, 3, 4].filter((size) => size > 2 && length % size === 0);
  const isExplicit = data.tupleSize === sizes[0];
  const stream = colorStream(
    name,
    data,
    (isExplicit ? sizes[0] : sizes.find((size) => fits(length / size))) ?? sizes[0] ?? 3,
  );
  // Typed arrays may be large and change every frame, and their authors know their range.
  if (data.array instanceof Float64Array) checkColorRange(name, stream);
  return stream;
}

/** Validates a recipe and turns it into vertex streams. Throws a `Diagnostic` if the recipe is wrong. */
export function assemble(written: GeometryRecipe): GeometryParts {
  const shape = written.vertices ? undefined : written.shape;
  const recipe = shape ? expandShape(written, shape) : written;
  const { vertices, normals, uvs, colors, faceColors, isClosed, mode = 'triangles' } = recipe;

  const fromBuffers = recipe.buffers.flatMap((buffer) =>
    buffer.toStreams(buffer.data, buffer.layout, buffer.perInstance, recipe),
  );
  const isLeftToUs = (role: string): boolean => !fromBuffers.some((stream) => roleOf(stream.name) === role);
  const own: Stream[] = [];
  if (vertices && isLeftToUs('position'))
    own.push(plainStream('vertices', vertices, recipe.vertexSize ?? vertices.tupleSize ?? 3));
  if (normals && isLeftToUs('normal')) own.push(plainStream('normals', normals, 3));
  if (uvs && isLeftToUs('uv')) own.push(plainStream('uvs', uvs, 2));
  const perVertex = (): Stream[] => [...own, ...fromBuffers.filter((stream) => !stream.perInstance)];
  if (colors && !faceColors && isLeftToUs('color')) {
    own.push(colorsThatFit('colors', colors, (count) => count === perVertex()[0]?.count));
  }

  const vertexCount = commonCount(perVertex(), 'vertices') ?? recipe.count ?? 0;
  const instanceCount = commonCount(
    fromBuffers.filter((stream) => stream.perInstance),
    'instances',
  );
  const indices = recipe.indices && checkedIndices(recipe.indices, vertexCount);
  checkMode(mode, indices ? indices.array.length : vertexCount, indices ? 'indices' : 'vertices');

  const parts = {
    mode,
    shape,
    isClosed,
    streams: [...own, ...fromBuffers],
    indices,
    vertexCount,
    instanceCount,
  };
  return (
    (faceColors && isLeftToUs('color') && DERIVERS.ask(({ paintFaces }) => paintFaces(parts, faceColors))) ||
    parts
  );
}
