import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { BlockMember, UniformBlock } from '../../../gpu/uniform-blocks.js';
import type { UniformResource } from '../../material/index.js';

const SMALLEST_NORMAL_FLOAT = 2 ** -126;

/** A value for a whole block: one number for each 32-bit word of its std140 layout, padding included. */
export class WholeBlock {
  readonly problems = new Map<UniformResource, Diagnostic>();
  /** The words up to the last that a member takes. */
  readonly #used: number;
  #words: ArrayLike<number> = [];
  #version = -1;

  constructor(
    readonly node: UniformResource,
    private readonly block: UniformBlock,
    private readonly onProblemsChange: () => void,
  ) {
    this.#used = block.members.reduce((most, { slots }) => Math.max(most, slots.at(-1)! + 1), 0);
  }

  /** A member's numbers. After a value of the wrong length, they are those of the last good one. */
  read({ slots, type }: BlockMember): ArrayLike<number> {
    this.#update();
    const words = this.#words;
    return Float64Array.from(slots, (slot) => {
      const word = words[slot] ?? 0;
      // WebGL code writes the integers of a Float32Array through a second view, which makes them denormal or NaN.
      if (type.scalar === 'float' || Math.abs(word) >= SMALLEST_NORMAL_FLOAT) return word;
      const floats = words instanceof Float32Array ? words.subarray(slot) : Float32Array.of(word);
      return word === 0 ? 0 : new Int32Array(floats.buffer, floats.byteOffset, 1)[0];
    });
  }

  #update(): void {
    const { node, block, problems } = this;
    if (this.#version === (this.#version = node.version)) return;
    const value = node.controlValue ?? node.value;
    const fits = ({ length }: ArrayLike<number>): boolean => length >= this.#used && length <= block.size;
    const hadProblem = problems.delete(node);
    if (!value || fits(value.numbers)) node.lastGoodValue = value;
    else {
      const wanted = `${block.size} numbers in its std140 layout, padding included`;
      const message = `the shader declares the block ${block.name}: expected ${wanted}, but its value has ${value.numbers.length}.`;
      problems.set(node, new Diagnostic('uniform-mismatch', message));
    }
    this.#words = node.lastGoodValue?.numbers ?? [];
    if (hadProblem || problems.size) this.onProblemsChange();
  }
}
