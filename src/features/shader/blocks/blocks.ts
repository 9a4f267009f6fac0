// The entry point of the chunk for shaders that declare uniform blocks.

import type { ProgramSource } from '../../../glsl/program-types.js';
import { uniformBlocks } from '../../../gpu/uniform-blocks.js';
import { getOrAdd } from '../../../support/collections.js';
import { suppliedFor, type ProgramContext, type ProgramPart } from '../../material/index.js';
import { BlockBinding, givenName, givenWhole } from './block-binding.js';
import { readProbe, resolveProbes, type Resolved } from './probes.js';

export { withProbes } from './probes.js';

/** By source, and by each program that is built from one. */
const resolvedFor = new WeakMap<ProgramSource | ProgramContext, Resolved>();

const blocks: ProgramPart = {
  suppliedFor(probe, type, material) {
    const [block, instance, name] = readProbe(probe) ?? [];
    if (!name) return undefined;
    const blockNames = [instance, block].filter(Boolean);
    const given = givenName(blockNames, { name }, material.uniforms);
    return given || !givenWhole(blockNames, material.uniforms)
      ? suppliedFor(given ?? name, type, material)
      : undefined;
  },

  rewrite(source, context) {
    // A macro may spell a block that only the compiler sees, so every author's program is looked at.
    if (!source.dialects) return source;
    const resolved = getOrAdd(resolvedFor, source, () =>
      resolveProbes([source.vertex.text, source.fragment.text]),
    );
    const [vertex, fragment] = resolved.texts;
    resolvedFor.set(context, resolved);
    return {
      ...source,
      key: vertex + fragment,
      vertex: { ...source.vertex, text: vertex },
      fragment: { ...source.fragment, text: fragment },
    };
  },

  addBindings(program, context) {
    const resolved = resolvedFor.get(context);
    if (!resolved) return;
    for (const block of uniformBlocks(context.frame.device, program))
      context.uniforms.push(new BlockBinding(block, resolved, context));
  },
};

export default { programs: { blocks } };
