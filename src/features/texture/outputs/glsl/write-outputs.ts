// The wrapper makes an author's outputs plain globals, and hands on only the first. This hands on the others.

import { FRAG_DATA } from '../../../../glsl/names.js';
import { outline } from '../../../../glsl/outline.js';
import type { ProgramSource } from '../../../../glsl/program-types.js';
import { isInteger } from '../../../../gpu/sampler-types.js';
import type { OutputChoice } from '../../../../kernel/frame/frame.js';
import type { ShaderSource } from '../../../../values/shader-source.js';

const FRAG_DATA_LENGTH = 8;
/** What fills out a value of so many components, as WebGL does for a texture with fewer channels. */
const PADDING = ['', ', 0, 0, 1', ', 0, 1', ', 1', ''];

/** Four components of GLSL for what a fragment stage writes at a location, if it writes anything. */
export function writtenAt(stage: ShaderSource, location: number): string | undefined {
  const { code, statements, words } = outline(stage);
  const numberOf = (word = '0'): number =>
    parseInt(
      RegExp(`(?:#\\s*define\\s+${word}\\s|\\b${word}\\s*=)\\s*(\\d+)`).exec(
        /^\d/.test(word) ? '' : code,
      )?.[1] ?? word,
    );
  for (const { storage, type, names, start, end } of statements) {
    if (storage !== 'out') continue;
    const [name, length] = names[0].split(/[[\]]/);
    const index = location - numberOf(/location\s*=\s*(\w+)/.exec(code.slice(start, end))?.[1]);
    if (index >= 0 && index < numberOf(length ?? '1'))
      return `${name}${length ? `[${index}]` : ''}${PADDING[Number(type.at(-1)) || 1]}`;
  }
  if (!location) return 'gle_written';
  const isFragData = words.has('gl_FragData') && location < FRAG_DATA_LENGTH;
  return isFragData ? `${FRAG_DATA}[${location}]` : undefined;
}

/** A program that also writes each of `outputs` to a colour buffer of its own, from 1 on. What it lacks is zero. */
export function withOutputs(source: ProgramSource, outputs: readonly OutputChoice[]): ProgramSource {
  let declarations = '';
  let assignments = '';
  outputs.forEach(({ output = 0, format }, index) => {
    const type = `${isInteger(format) ? format![0] : ''}vec4`;
    declarations += `layout(location = ${index + 1}) out ${type} gle_output${index};`;
    assignments += `gle_output${index} = ${type}(${writtenAt(source.fragment.origins, output) ?? 0});`;
  });
  const text = source.fragment.text
    .replace(/out\s+vec4\s+gle_result;/, `layout(location = 0) $&${declarations}`)
    .replace(/}\s*$/, `gle_result.a = gle_written.a; ${assignments} }\n`);
  return { ...source, fragment: { ...source.fragment, text }, key: source.vertex.text + text };
}
