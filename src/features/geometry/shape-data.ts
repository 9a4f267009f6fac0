import { Diagnostic, toDiagnostic } from '../../diagnostics/diagnostic.js';
import { Interned } from '../../support/identity.js';
import { Data } from '../../values/data.js';
import { numberList, type ListInput } from '../../values/lists.js';
import { optionsKey } from './options-key.js';
import { SHAPES, type ShapeOptions } from './shape-builder.js';
import { vertexOrder } from './triangles.js';

type ShapeData = Partial<Record<'indices' | 'normals' | 'uvs' | 'colors' | 'edges', Data>> & {
  vertices: Data;
  isClosed?: boolean;
};

const shapes = new Interned<ShapeData>();
/** Keeps a shape shared for as long as any geometry uses its vertices. */
const shapeOfVertices = new WeakMap<Data, ShapeData>();

/** The validated lists of a shape. Throws if its builder does, or returns something else. */
export function shapeData(name: string, options: ShapeOptions, build = SHAPES.get(name)!): ShapeData {
  return shapes.get(name + optionsKey(options), () => {
    try {
      const shape = build(options);
      const copy = (list: ListInput, Numbers: typeof Float32Array | typeof Float64Array): Data =>
        new Data(
          new Numbers(Array.isArray(list) && typeof list[0] === 'number' ? list : numberList(list).array),
        );
      const data: ShapeData = { vertices: copy(shape.vertices, Float32Array), isClosed: shape.isClosed };
      for (const list of ['normals', 'uvs', 'colors'] as const)
        if (shape[list]) data[list] = copy(shape[list], Float32Array);
      // Indices stay doubles until they have been checked for being whole.
      for (const list of ['indices', 'edges'] as const)
        if (shape[list]) data[list] = copy(shape[list], Float64Array);
      shapeOfVertices.set(data.vertices, data);
      return data;
    } catch (caught) {
      const { code, message } = toDiagnostic(caught, 'its builder');
      throw new Diagnostic(code, `shape="${name}": ${message}`);
    }
  });
}

/** A shape's wireframe. Side `i` of the triangles runs from corner `i` to the next of the same triangle. */
export function edgesOf(shape: ShapeData): Data {
  const corners = vertexOrder(shape.indices, shape.vertices.array.length / 3);
  const endOf = (_: number, i: number): number => corners[((i + 1) >> 1) - (i % 6 > 4 ? 3 : 0)];
  return (shape.edges ??= new Data(new Float64Array(2 * corners.length).map(endOf)));
}
