/** A GLSL type, as reflection reports it. */
export interface GlslType {
  name: string;
  scalar: 'float' | 'int' | 'uint' | 'bool' | 'sampler';
  /** More than one for a matrix. */
  columns: number;
  /** The numbers in one value. */
  components: number;
}

const SCALARS = [
  ['FLOAT', 'float', ''],
  ['INT', 'int', 'i'],
  ['UNSIGNED_INT', 'uint', 'u'],
  ['BOOL', 'bool', 'b'],
] as const;

let types: Map<number, GlslType> | undefined;

function listTypes(gl: WebGL2RenderingContext): Map<number, GlslType> {
  const found = new Map<number, GlslType>();
  const add = (constant: string, name: string, scalar: GlslType['scalar'], rows = 1, columns = 1): void => {
    found.set(gl[constant as 'FLOAT'], { name, scalar, columns, components: rows * columns });
  };
  for (const [constant, scalar, prefix] of SCALARS) {
    add(constant, scalar, scalar);
    for (const size of [2, 3, 4]) add(`${constant}_VEC${size}`, `${prefix}vec${size}`, scalar, size);
    // There are no boolean samplers, so those rows are never looked up.
    for (const shape of ['2D', '3D', 'Cube', '2D_Array'])
      add(
        `${prefix && `${constant}_`}SAMPLER_${shape.toUpperCase()}`,
        `${prefix}sampler${shape.replace('_', '')}`,
        'sampler',
      );
  }
  for (const columns of [2, 3, 4]) {
    for (const rows of [2, 3, 4]) {
      const shape = rows === columns ? columns : `${columns}x${rows}`;
      add(`FLOAT_MAT${shape}`, `mat${shape}`, 'float', rows, columns);
    }
  }
  return found;
}

/** `undefined` for a shadow sampler, which nothing can be bound to. */
export function glslType(gl: WebGL2RenderingContext, constant: number): GlslType | undefined {
  return (types ??= listTypes(gl)).get(constant);
}
