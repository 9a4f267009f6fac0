// The entry point of the `SAMPLER_TYPES` chunk.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { ProgramSource, StageSource } from '../../../glsl/program-types.js';
import type { Picture } from '../../../gpu/picture.js';
import { SAMPLER_SHAPES } from '../../../gpu/sampler-types.js';
import { typedPicture } from '../../../gpu/typed-picture.js';
import { FORMATS } from '../../../gpu/typed-texture.js';
import { getOrAdd } from '../../../support/collections.js';
import type { TextureFormat, TextureType } from '../../../values/sampling.js';
import type { ProgramPart } from '../../material/index.js';
import type { SamplerTypes } from '../sampling/texture-bindings.js';

/** The type of texture that a sampler reads, and the smallest format that will do. */
function textureFor(sampler = 'sampler2D'): { type: TextureType; format: TextureFormat } {
  const [prefix, shape] = sampler.split('sampler');
  const type = (Object.keys(SAMPLER_SHAPES) as TextureType[]).find((key) => SAMPLER_SHAPES[key] === shape)!;
  return { type, format: prefix === 'i' ? 'int8' : prefix ? 'uint8' : 'rgba8' };
}

const blacks = new Map<string, Picture>();

const blackFor = (sampler: string): Picture =>
  getOrAdd(blacks, sampler, () => {
    const { type, format } = textureFor(sampler);
    const depth = type === 'cube' ? 6 : 1;
    const shape = { type, format, channels: 1, width: 1, height: 1, depth } as const;
    return typedPicture(shape, new FORMATS[format].Numbers(depth));
  });

const FORMAT_ADVICE: Partial<Record<TextureFormat, string>> = {
  rgba8: 'a format that is not an integer one',
  int8: 'format="int8", "int16" or "int32"',
  uint8: 'format="uint8", "uint16" or "uint32"',
};

function mismatch(name: string, declared = 'sampler2D', given = 'sampler2D'): Diagnostic {
  const [wanted, found] = [declared, given].map((sampler) => textureFor(sampler));
  const format = wanted.format === found.format ? '' : ` with ${FORMAT_ADVICE[wanted.format]}`;
  return new Diagnostic(
    'uniform-mismatch',
    `the shader declares "${declared} ${name}": expected a <gl-texture type="${wanted.type}">${format}. ` +
      `The texture that it has is read by "${given} ${name}".`,
  );
}

const NEEDS_PRECISION = /\b([iu]sampler(2D|Cube)|[iu]?sampler(3D|2DArray))\b/g;

/** GLSL gives these samplers no default precision, and Shadertoy and three.js declare one for their authors. */
function withPrecision(stage: StageSource): StageSource {
  const types = [...new Set(stage.text.match(NEEDS_PRECISION))];
  const statements = types.map((type) => `precision highp ${type};`).join('');
  return { ...stage, text: stage.text.replace('\n', `\n${statements}`) };
}

const rewritten = new WeakMap<ProgramSource, ProgramSource>();

const precision: ProgramPart = {
  rewrite: (source) =>
    source.dialects
      ? getOrAdd(rewritten, source, () => {
          const [vertex, fragment] = [source.vertex, source.fragment].map(withPrecision);
          return { ...source, vertex, fragment, key: vertex.text + fragment.text };
        })
      : source,
};

export default {
  programs: { 'sampler precision': precision },
  samplerTypes: { all: { blackFor, mismatch } satisfies SamplerTypes },
};
