import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { ProgramUniform } from '../../gpu/program.js';
import type { UniformValue } from '../../values/uniform-value.js';
import type { UniformResource } from './resources.js';

type Declared = Pick<ProgramUniform, 'name' | 'type' | 'length'>;

/** The value's numbers in the uniform's type, or `undefined` if they do not fit it. */
function fit(
  { numbers, isColors }: UniformValue,
  { type }: Declared,
  isArray: boolean,
): ArrayLike<number> | undefined {
  let fitted = numbers;
  if (isColors && type.name === 'vec3') fitted = Array.from(numbers).filter((_, i) => i % 4 < 3);
  else if (isColors && type.name !== 'vec4') return undefined;
  else if (type.name === 'vec4' && numbers.length === 3) fitted = [...Array.from(numbers), 1];
  if (isArray ? fitted.length % type.components : fitted.length !== type.components) return undefined;
  return type.scalar === 'float' ? fitted : asIntegers(fitted, type.scalar);
}

function asIntegers(numbers: ArrayLike<number>, scalar: Declared['type']['scalar']): number[] | undefined {
  const integers = Array.from(numbers, (value) => (scalar === 'bool' ? Number(value !== 0) : value));
  return integers.every((value) => Number.isInteger(value) && (value >= 0 || scalar !== 'uint'))
    ? integers
    : undefined;
}

function mismatch(
  { numbers, isColors }: UniformValue,
  { name, type }: Declared,
  isArray: boolean,
): Diagnostic {
  const whole = type.scalar === 'int' || type.scalar === 'uint' ? 'whole ' : '';
  const wanted = `${isArray ? 'a multiple of ' : ''}${type.components} ${whole}number${type.components > 1 ? 's' : ''}`;
  const given = isColors ? 'a colour' : `"${Array.from(numbers).slice(0, 17).join(' ')}"`;
  return new Diagnostic(
    'uniform-mismatch',
    `the shader declares "${type.name} ${name}${isArray ? '[]' : ''}": expected ${wanted}, but its value is ${given}.`,
  );
}

/** A uniform that the page gives a value: as a whole, or element by element with names such as `weights[2]`. */
export class ExplicitUniform {
  readonly nodes: UniformResource[] = [];
  /** The nodes whose present value does not fit. */
  readonly problems = new Map<UniformResource, Diagnostic>();
  readonly #firstElements: (number | undefined)[] = [];
  readonly #numbers: Float64Array;
  #version = -1;

  constructor(
    private readonly uniform: Declared,
    uniforms: ReadonlyMap<string, UniformResource>,
    private readonly onProblemsChange: () => void,
  ) {
    const { name, type, length } = uniform;
    this.#numbers = new Float64Array(type.components * (length ?? 1));
    for (let element = -1; element < (length ?? 0); element++) {
      const node = uniforms.get(element < 0 ? name : `${name}[${element}]`);
      if (!node) continue;
      this.nodes.push(node);
      this.#firstElements.push(element < 0 ? undefined : element);
    }
  }

  readonly read = (): ArrayLike<number> => {
    let version = 0;
    for (const node of this.nodes) version += node.version;
    if (version !== this.#version) {
      this.#version = version;
      const hadProblems = this.problems.size > 0;
      if (hadProblems) this.problems.clear();
      // For so few numbers, a loop is faster than `fill`.
      for (let i = 0; i < this.#numbers.length; i++) this.#numbers[i] = 0;
      for (let i = 0; i < this.nodes.length; i++) this.#write(this.nodes[i], this.#firstElements[i]);
      if (hadProblems || this.problems.size) this.onProblemsChange();
    }
    return this.#numbers;
  };

  #write(node: UniformResource, element: number | undefined): void {
    const { uniform } = this;
    const value = node.controlValue ?? node.value;
    const isArray = uniform.length !== undefined && element === undefined;
    let numbers = value && fit(value, uniform, isArray);
    if (value && !numbers) this.problems.set(node, mismatch(value, uniform, isArray));
    if (numbers || !value) node.lastGoodValue = value;
    else numbers = node.lastGoodValue && fit(node.lastGoodValue, uniform, isArray);
    const start = (element ?? 0) * uniform.type.components;
    const count = Math.min(numbers?.length ?? 0, this.#numbers.length - start);
    for (let i = 0; i < count; i++) this.#numbers[start + i] = numbers![i];
  }
}
