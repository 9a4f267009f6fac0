import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { authorsNames } from '../../../glsl/names.js';
import type { ProgramUniform } from '../../../gpu/program.js';
import { UniformBuffer, type BlockMember, type UniformBlock } from '../../../gpu/uniform-blocks.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { NONE } from '../../../support/collections.js';
import type { Versioned } from '../../../support/identity.js';
import {
  bindUniform,
  PROGRAM_PARTS,
  type Material,
  type ProgramContext,
  type UniformBinding,
  type UniformResource,
} from '../../material/index.js';
import type { Resolved } from './probes.js';
import { WholeBlock } from './whole-block.js';

type Uniforms = Material['uniforms'];

/** The name under which the page gives a member a value: after one of its block's names, or else alone. */
export function givenName(
  blockNames: string[],
  { name, length = 0 }: Pick<BlockMember, 'name'> & { length?: number },
  uniforms: Uniforms,
): string | undefined {
  return [...blockNames.map((block) => `${block}.${name}`), name].find(
    (full) => uniforms.has(full) || Array.from({ length }).some((_, i) => uniforms.has(`${full}[${i}]`)),
  );
}

/** The value that the page gives to a block as a whole. */
export const givenWhole = (blockNames: string[], uniforms: Uniforms): UniformResource | undefined =>
  blockNames.map((name) => uniforms.get(name)).find(Boolean);

/** Where one member gets its numbers. */
interface Feed extends Omit<UniformBinding, 'uniform'> {
  member: BlockMember;
  /** Whether the numbers change only with the versions of what it follows. */
  isGiven: boolean;
}

/** What all elements of an array of structs have in common. The page may well fill only the first few. */
const fieldOf = ({ name }: BlockMember): string => name.replace(/\[\d+\]/g, '');

function feedsOf(block: UniformBlock, resolved: Resolved, context: ProgramContext): Feed[] {
  const { material, frame } = context;
  const [, blockName, index] = /(\w*)(.*)/.exec(block.name)!;
  const instances = resolved.declarations.flatMap(({ block: other, instance }) =>
    instance && authorsNames(other) === blockName ? authorsNames(instance) + index : [],
  );
  const blockNames = [...instances, block.name];
  const node = givenWhole(blockNames, material.uniforms);
  const whole = node && new WholeBlock(node, block, frame.context.noteDiagnostics);
  // A block keeps the members that no code reads, such as padding. Those must neither warn nor follow the clock.
  const { words, fields } = resolved;
  const feeds: Feed[] = [];
  const unfed = new Map<string, ProgramUniform>();
  for (const member of block.members) {
    const [root, ...path] = fieldOf(member).split('.');
    if (!(instances.length ? fields : words).has(root) || resolved.replaced.has(`${blockName}.${root}`))
      continue;
    const given = givenName(blockNames, member, material.uniforms);
    const uniform = { ...member, name: given ?? member.name, unit: 0, set: () => undefined };
    const binding: Omit<UniformBinding, 'uniform'> | undefined =
      whole && !given
        ? { read: () => whole.read(member), follows: [whole.node], problems: whole.problems }
        : (given ?? !index)
          ? bindUniform(uniform, context)
          : undefined;
    const isGiven = given ? !material.uniforms.get(given)?.source : !!whole;
    if (binding) feeds.push({ ...binding, member, isGiven });
    else if (path.every((field) => fields.has(field)) && !unfed.has(fieldOf(member)))
      unfed.set(fieldOf(member), { ...uniform, name: [...instances.slice(0, 1), member.name].join('.') });
  }
  for (const { member } of feeds) unfed.delete(fieldOf(member));
  for (const uniform of unfed.values()) PROGRAM_PARTS.ask((part) => part.bindUnfed?.(uniform, context));
  return feeds;
}

/** Fills and binds the buffer of one block, whenever its program is about to draw. */
export class BlockBinding implements UniformBinding {
  readonly uniform = this;
  readonly follows: Versioned[];
  readonly #given: Feed[];
  readonly #supplied: Feed[];
  readonly #nodes: UniformResource[];
  readonly #buffer: UniformBuffer;
  #version = -1;

  constructor(
    private readonly block: UniformBlock,
    resolved: Resolved,
    context: ProgramContext,
  ) {
    const { device } = context.frame;
    const feeds = feedsOf(block, resolved, context);
    const followed = (some: Feed[]): Versioned[] => [
      ...new Set(some.flatMap(({ follows = NONE }) => follows)),
    ];
    this.#given = feeds.filter(({ isGiven }) => isGiven);
    this.#supplied = feeds.filter(({ isGiven }) => !isGiven);
    this.follows = followed(feeds);
    this.#nodes = followed(this.#given) as UniformResource[];
    // Programs that put the same values in the same places share a buffer.
    const contents = feeds.map(({ member: { slots, type }, isGiven, follows }) => [
      type.name,
      slots[0],
      slots[1],
      slots.at(-1),
      isGiven && (follows as UniformResource[]).map(({ id }) => id),
    ]);
    this.#buffer = context.holdings.take(
      device.buffers,
      `block ${block.size} ${JSON.stringify(contents)}`,
      () => new UniformBuffer(device.gl, block.size),
    );
  }

  get problems(): Map<SceneNode, Diagnostic> {
    return new Map([...this.#given, ...this.#supplied].flatMap(({ problems = NONE }) => [...problems]));
  }

  read(): ArrayLike<number> {
    return NONE;
  }

  set(): void {
    const buffer = this.#buffer;
    let version = 0;
    for (const node of this.#nodes) version += node.version;
    if (version !== this.#version) for (const { member, read } of this.#given) buffer.write(member, read());
    this.#version = version;
    for (const { member, read } of this.#supplied) buffer.write(member, read());
    buffer.bind(this.block.bindingPoint);
  }
}
