// The entry point of the chunk for shaders that have three.js's `#include <name>` lines.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { didYouMean } from '../../../diagnostics/wording.js';
import { outline } from '../../../glsl/outline.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { toLines, type ShaderSource, type SourceLine } from '../../../values/shader-source.js';
import { gradingOf } from '../../light/index.js';
import { numbers, type ProgramPart, type ShaderAdapter, type TextureResource } from '../../material/index.js';
import { DONE_ELSEWHERE, ENCODE, INCLUDES, OUTPUT } from './glsl/includes.js';
import { CURVE_NAMES, outputFunctions } from './glsl/output.js';
import { withLinearColors } from './linear-colors.js';

/** The lines for `#include <name>`. Each has the number of the line that asks, so an error points there. */
export function include(target: string, { number, file }: SourceLine): ShaderSource {
  const name = target.slice(1, -1).trim();
  const code = INCLUDES.get(name) ?? (DONE_ELSEWHERE.test(name) ? '' : undefined);
  if (code !== undefined)
    return toLines(code, `${file ?? 'the shader'}, in ${target}`).map((line) => ({ ...line, number }));
  const fix =
    didYouMean(name, INCLUDES.keys()) ||
    ' For lights and maps, add to the lit material with surface(). For code of your own, write #include "url".';
  const where = `line ${number}${file ? ` of ${file}` : ''}`;
  throw new Diagnostic('unsupported', `${where} includes ${target}, which is not available.${fix}`, number);
}

/** Whether a layer's picture is to be sRGB. An effect's input is already, and floats hold light as three.js's targets do. */
const needsEncoding = (layer: SceneNode): boolean =>
  !layer.reworksPicture && !(layer as TextureResource).format?.startsWith('float');

const layerAround = (node: SceneNode): SceneNode =>
  node.isLayer || !node.parent || !node.isSpatial ? node : layerAround(node.parent);

const linearColors: ShaderAdapter = ({ code, lastGoodCode }, start, _, uniforms) => {
  const fragment = (code && !code.failures.size ? code : lastGoodCode)?.fragment;
  const words = fragment && outline(fragment).words;
  if (words?.has(ENCODE) && needsEncoding(layerAround(start)))
    for (const [name, node] of uniforms) uniforms.set(name, withLinearColors(node));
  return undefined;
};

const three: ProgramPart = {
  rewrite(source) {
    const { vertex, fragment } = source;
    if (!fragment.origins.some(({ file }) => file?.endsWith('>'))) return source;
    const text = fragment.text.replace('#line 1', (line) => `${outputFunctions(fragment.text)}\n${line}`);
    return { ...source, key: vertex.text + text, fragment: { ...fragment, text } };
  },

  bindUniform(uniform, { frame }) {
    if (uniform.name !== OUTPUT) return undefined;
    const { node } = frame.layer;
    const read = (): ArrayLike<number> => {
      const { toneMapping = 'none', exposure = 1 } = gradingOf(node) ?? {};
      return numbers(+needsEncoding(node), CURVE_NAMES.indexOf(toneMapping), exposure);
    };
    return { uniform, read };
  },
};

export default { programs: { three }, adapters: { three: linearColors } };
