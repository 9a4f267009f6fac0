import { authorsNames } from '../glsl/names.js';
import { getOrAdd } from '../support/collections.js';
import type { Device } from './device.js';
import { glslType, type GlslType } from './glsl-types.js';
import type { Program } from './program.js';

export interface BlockMember {
  /** Its path within the block, such as `lamps[2].color`, without "[0]" at the end. */
  name: string;
  type: GlslType;
  /** The length, for an array. */
  length: number | undefined;
  /** Where each of its numbers goes in the buffer, in 32-bit words. A matrix is given column by column. */
  slots: Uint32Array;
}

export interface UniformBlock {
  /** With its index, if it is one of an array of blocks. */
  name: string;
  bindingPoint: number;
  /** In 32-bit words. */
  size: number;
  members: BlockMember[];
}

const WORD = 4;

function membersOf(gl: WebGL2RenderingContext, { handle }: Program, indices: number[]): BlockMember[] {
  const [offsets, arrayStrides, matrixStrides, areRowMajor] = [
    gl.UNIFORM_OFFSET,
    gl.UNIFORM_ARRAY_STRIDE,
    gl.UNIFORM_MATRIX_STRIDE,
    gl.UNIFORM_IS_ROW_MAJOR,
  ].map((property) => (gl.getActiveUniforms(handle, indices, property) as number[] | null) ?? []);
  return indices.flatMap((index, i) => {
    const info = gl.getActiveUniform(handle, index);
    if (!info) return [];
    const type = glslType(gl, info.type)!;
    const rows = type.components / type.columns;
    const [columnStride, rowStride] =
      type.columns > 1 && areRowMajor[i] ? [WORD, matrixStrides[i]] : [matrixStrides[i], WORD];
    const slots = Uint32Array.from({ length: info.size * type.components }, (_, at) => {
      const element = Math.floor(at / type.components);
      const column = Math.floor(at / rows) % type.columns;
      return (
        (offsets[i] + element * arrayStrides[i] + column * columnStride + (at % rows) * rowStride) / WORD
      );
    });
    const name = authorsNames(info.name).replace(/\[0\]$/, '');
    return { name, type, length: info.name.endsWith('[0]') ? info.size : undefined, slots };
  });
}

const reflected = new WeakMap<Program, UniformBlock[]>();

/** A linked program's blocks, each with a binding point of its own. Every query returns null once the context is lost. */
export function uniformBlocks({ gl }: Device, program: Program): UniformBlock[] {
  const { handle } = program;
  const reflect = (_: unknown, index: number): UniformBlock => {
    const ask = (property: GLenum): unknown => gl.getActiveUniformBlockParameter(handle, index, property);
    const name = authorsNames(gl.getActiveUniformBlockName(handle, index) ?? '');
    const indices = Array.from((ask(gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES) as Uint32Array | null) ?? []);
    const members = membersOf(gl, program, indices);
    // The members of a block that has an instance name start with the block's name.
    const prefix = `${name.split('[')[0]}.`;
    for (const member of members)
      if (member.name.startsWith(prefix)) member.name = member.name.slice(prefix.length);
    gl.uniformBlockBinding(handle, index, index);
    // Drivers differ in whether the size includes the padding to a whole vec4.
    const size = 4 * Math.ceil((ask(gl.UNIFORM_BLOCK_DATA_SIZE) as number) / (4 * WORD));
    return { name, bindingPoint: index, size, members };
  };
  return getOrAdd(reflected, program, () =>
    Array.from({ length: gl.getProgramParameter(handle, gl.ACTIVE_UNIFORM_BLOCKS) as number }, reflect),
  );
}

/** The buffer behind a block. Only the range that has changed is uploaded. */
export class UniformBuffer {
  readonly #handle: WebGLBuffer;
  readonly #floats: Float32Array;
  readonly #integers: Int32Array;
  #changedFrom = Infinity;
  #changedTo = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    size: number,
  ) {
    this.#floats = new Float32Array(size);
    this.#integers = new Int32Array(this.#floats.buffer);
    gl.bindBuffer(gl.UNIFORM_BUFFER, (this.#handle = gl.createBuffer()));
    gl.bufferData(gl.UNIFORM_BUFFER, size * WORD, gl.DYNAMIC_DRAW);
  }

  /** Takes as many numbers as the member holds. */
  write({ type, slots }: BlockMember, numbers: ArrayLike<number>): void {
    const bits = this.#integers;
    const words = type.scalar === 'float' ? this.#floats : bits;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      const before = bits[slot];
      words[slot] = numbers[i];
      if (bits[slot] === before) continue;
      this.#changedFrom = Math.min(this.#changedFrom, slot);
      this.#changedTo = Math.max(this.#changedTo, slot + 1);
    }
  }

  bind(bindingPoint: number): void {
    const { gl } = this;
    const [from, to] = [this.#changedFrom, this.#changedTo];
    gl.bindBufferBase(gl.UNIFORM_BUFFER, bindingPoint, this.#handle);
    if (!to) return;
    gl.bufferSubData(gl.UNIFORM_BUFFER, from * WORD, this.#integers, from, to - from);
    this.#changedFrom = Infinity;
    this.#changedTo = 0;
  }

  dispose(): void {
    this.gl.deleteBuffer(this.#handle);
  }
}
