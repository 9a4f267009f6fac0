import type { ProgramSource } from '../../../glsl/program-types.js';
import { getOrAdd } from '../../../support/collections.js';
import type { ProgramContext, ProgramPart } from '../../material/index.js';
import { EXCESS_PASS } from './excess-pass.js';
import { EXCESS_OUTPUTS, excessChunk } from './glsl/excess.js';

const writesExcess = ({ frame }: ProgramContext): boolean => !!frame.passes.get(EXCESS_PASS);

const isGlass = ({ material, options }: ProgramContext): boolean =>
  options.shading !== 'unlit' && !!material.pbr?.captureBackdrop;

const rewritten = {
  add: new WeakMap<ProgramSource, ProgramSource>(),
  multiply: new WeakMap<ProgramSource, ProgramSource>(),
};

function withExcess(source: ProgramSource, multiplies: boolean): ProgramSource {
  const text = source.fragment.text
    .replace(/out\s+vec4\s+gle_result;/, EXCESS_OUTPUTS)
    .replace(/}\s*$/, `${multiplies ? 'gle_multiplyExcess' : 'gle_writeExcess'}(); }\n`);
  return { ...source, fragment: { ...source.fragment, text }, key: source.vertex.text + text };
}

/** Gives a second output to every program of a scene whose effects read the high range. */
export const excessPart: ProgramPart = {
  chunksFor(context) {
    const { options } = context;
    if (writesExcess(context) && isGlass(context)) options.lateSamplers = (options.lateSamplers ?? 0) + 1;
    return [];
  },

  lateChunksFor: (context) =>
    writesExcess(context) && context.options.shading !== 'unlit' ? [excessChunk(isGlass(context))] : [],

  rewrite(source, context, { output }) {
    if (!writesExcess(context)) return source;
    const multiplies = output === 'multiplier';
    return getOrAdd(rewritten[multiplies ? 'multiply' : 'add'], source, () => withExcess(source, multiplies));
  },
};
