import { mat4, quat, vec3 } from 'gl-matrix';
import { getOrAdd } from '../../../support/collections.js';
import type { Model } from '../model.js';

/** Offsets within one node's values. The morph weights come last, since their number varies. */
export const OFFSETS = { translation: 0, rotation: 3, scale: 7, weights: 10 } as const;

/** Takes z to y, and y to -z. */
const STAND_UP: mat4 = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];

const translation = vec3.create();
const rotation = quat.create();
const scale = vec3.create();

interface Layout {
  /** Where each node's values start, and then where the model's properties do. */
  starts: number[];
  rest: Float32Array;
}

const layouts = new WeakMap<Model, Layout>();

function layOut({ nodes, properties = [] }: Model): Layout {
  const starts = [0];
  const values = nodes.flatMap((node, index) => {
    const own = [...node.translation, ...node.rotation, ...node.scale, ...(node.weights ?? [])];
    starts.push(starts[index] + own.length);
    return own;
  });
  return { starts, rest: Float32Array.from(values.concat(properties.flatMap(({ rest }) => rest))) };
}

/** The transforms and morph weights of a model's nodes at one moment. Starts as the rest pose. */
export class Pose {
  /** Each node's translation, rotation, scale and morph weights, and then the model's properties. */
  readonly values: Float32Array;
  /** Each node's matrix in the model's space, as of the last `settle`. */
  readonly matrices: readonly mat4[];
  /** Incremented by each `settle`. */
  version = 0;
  protected readonly layout: Layout;

  constructor(private readonly model: Model) {
    this.layout = getOrAdd(layouts, model, () => layOut(model));
    this.values = this.layout.rest.slice();
    const floats = new Float32Array(16 * model.nodes.length);
    this.matrices = model.nodes.map((_, index) => floats.subarray(16 * index, 16 * index + 16));
    this.settle();
  }

  /** Where a node's morph weights are among the values. */
  weightsAt(node: number): number {
    return this.layout.starts[node] + OFFSETS.weights;
  }

  /** Works out the matrices from the values. */
  settle(): this {
    const { values, matrices } = this;
    const { nodes, up } = this.model;
    for (let index = 0; index < nodes.length; index++) {
      const { parent, matrix: fixed } = nodes[index];
      const matrix = matrices[index];
      const start = this.layout.starts[index];
      for (let i = 0; i < 4; i++) rotation[i] = values[start + OFFSETS.rotation + i];
      for (let i = 0; i < 3; i++) {
        translation[i] = values[start + i];
        scale[i] = values[start + OFFSETS.scale + i];
      }
      if (fixed) mat4.copy(matrix, fixed as mat4);
      else mat4.fromRotationTranslationScale(matrix, quat.normalize(rotation, rotation), translation, scale);
      if (parent >= 0) mat4.multiply(matrix, matrices[parent], matrix);
      else if (up) mat4.multiply(matrix, STAND_UP, matrix);
    }
    this.version++;
    return this;
  }
}

/** Writes a matrix as three rows of four, the layout of instance data and of the pose table. */
export function writeRows(out: Float32Array, at: number, matrix: mat4): void {
  for (let row = 0; row < 3; row++)
    for (let column = 0; column < 4; column++) out[at + 4 * row + column] = matrix[4 * column + row];
}
