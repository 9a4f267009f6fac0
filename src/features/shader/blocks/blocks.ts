// The entry point of the chunk for shaders that declare uniform blocks.

import { authorsNames } from '../../../glsl/names.js';
import { uniformBlocks } from '../../../gpu/uniform-blocks.js';
import { suppliedFor, type ProgramContext, type ProgramPart } from '../../material/index.js';
import { BlockBinding, givenName, givenWhole } from './block-binding.js';
import { outsideBlocks } from './declarations.js';
import { PLACEHOLDER, readProbe, resolveProbes, type Resolved } from './probes.js';

export { withProbes } from './probes.js';

const resolvedFor = new WeakMap<ProgramContext, Resolved>();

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
    if (!source.key.includes(PLACEHOLDER)) return source;
    const resolved = resolveProbes([source.vertex.text, source.fragment.text]);
    const [vertex, fragment] = resolved.texts;
    resolvedFor.set(context, resolved);
    return {
      ...source,
      key: vertex + fragment,
      vertex: { ...source.vertex, text: vertex },
      fragment: { ...source.fragment, text: fragment },
      bindsBlocks: true,
    };
  },

  addBindings(program, context) {
    const resolved = resolvedFor.get(context);
    if (!resolved) return;
    const uses = authorsNames(outsideBlocks(resolved.texts.join('\n')));
    for (const block of uniformBlocks(context.frame.device, program))
      context.uniforms.push(new BlockBinding(block, resolved, uses, context));
  },
};

export default { programs: { blocks } };
