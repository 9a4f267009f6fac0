// The entry point of the decals' chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { ProgramUniform } from '../../gpu/program.js';
import { clamp } from '../../support/numbers.js';
import type { ProgramContext, ProgramPart, UniformBinding } from '../material/index.js';
import { spaceOf } from '../mesh/index.js';
import { DecalNode } from './decal-node.js';
import { DECAL_VALUES, decalChunk } from './glsl/decal-chunk.js';
import { writeProjector } from './projector.js';
import { sticking } from './sticking.js';

export { GlDecal } from './gl-decal.js';

/** Each takes a texture unit, of which a model's own maps and the lights may leave a phone no more. */
const MOST_DECALS = 4;

/** Stands for a limit that was not given. */
const UNLIMITED = 1e30;

/** The decals on a program's meshes, by sampler, from the lowest. Those of an outer layer do not reach into a drawn texture. */
function decalsOf({ material, options, frame }: ProgramContext): [sampler: string, decal: DecalNode][] {
  if (material.code || options.shape === 'screen') return [];
  return [...material.textures]
    .flatMap(([name, { projector }]): [string, DecalNode][] =>
      projector instanceof DecalNode && spaceOf(frame.layer).objectOf(projector.parent)
        ? [[name, projector]]
        : [],
    )
    .reverse();
}

function bindValues(uniform: ProgramUniform, sampler: string, context: ProgramContext): UniformBinding {
  const { material, frame, textures } = context;
  const decal = material.textures.get(sampler)!.projector as DecalNode;
  const picture = textures.find(({ name }) => name === sampler)!;
  const values = new Float64Array(32);
  const read = (): Float64Array => {
    const { position, size, depth = position ? size : UNLIMITED, maxHeight = UNLIMITED, color } = decal;
    const handedness = writeProjector(values, decal, material, frame.layer);
    const inWidths = (length: number): number => clamp(length / size || 0, 1 / UNLIMITED, UNLIMITED);
    values.set(color, 16);
    values[19] *= decal.opacity;
    const isPremultiplied = Number(!!picture.texture().isPremultiplied);
    values.set(
      [
        inWidths(depth),
        inWidths(maxHeight),
        handedness,
        isPremultiplied,
        decal.metalness,
        decal.roughness ?? -1,
      ],
      20,
    );
    return values;
  };
  return { uniform, read, follows: [decal] };
}

const decals: ProgramPart = {
  chunksFor(context) {
    const { options } = context;
    options.lateSamplers = (options.lateSamplers ?? 0) + Math.min(decalsOf(context).length, MOST_DECALS);
    return [];
  },

  lateChunksFor(context) {
    const { material, options, meshProblems } = context;
    const samplers = decalsOf(context).map(([sampler]) => sampler);
    if (!samplers.length) return [];
    if (samplers.length > MOST_DECALS)
      meshProblems.push(
        new Diagnostic(
          'limit-exceeded',
          `it has ${samplers.length} decals, and only the first ${MOST_DECALS} are drawn. Put each in the mesh or <gl-part> that it is meant for.`,
        ),
      );
    const unposed = material.deformation ? 'gle_inPosition' : 'gle_aPosition';
    // Instances and flat texts are placed by the vertex stage.
    const isPlaced = options.hasOffsets || 'isText' in material;
    const point = material.restPlace ? unposed : `gle_model * ${isPlaced ? 'gle_point' : 'gle_aPosition'}`;
    return [decalChunk(samplers.slice(0, MOST_DECALS), point, options)];
  },

  bindUniform(uniform, context) {
    const [sampler] = decalsOf(context).find(([name]) => uniform.name === name + DECAL_VALUES) ?? [];
    return sampler ? bindValues(uniform, sampler, context) : undefined;
  },
};

export const extension = { programs: { decals }, meshMaterials: { sticking } };
