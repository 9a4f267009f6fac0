// The vertex stage for a shader that has none. Its inputs are bound by name, as an author's are.

import { declared, isShadertoy, outline, type Variable } from '../../../glsl/outline.js';
import { SURFACE_UV } from '../../../glsl/program-types.js';
import { transformed } from '../../../glsl/transformed.js';
import { getOrAdd } from '../../../support/collections.js';
import type { ShaderSource } from '../../../values/shader-source.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import { hook, stageLines, when, type ProgramOptions } from './program-options.js';

const INPUTS = {
  gle_aPosition: 'in vec4',
  gle_aNormal: 'in vec3',
  gle_aOffset: 'in vec3',
  gle_aUv: 'in vec2',
  gle_aColor: 'in vec4',
  gle_aPointSize: 'in float',
  gle_modelViewProjection: 'uniform mat4',
  gle_model: 'uniform mat4',
  gle_modelView: 'uniform mat4',
  gle_worldNormalMatrix: 'uniform mat3',
  gle_resolution: 'uniform vec2',
  gle_pixelRatio: 'uniform float',
};

/** The value of a varying, by its name or else by the role that its name suggests. */
const VARYINGS: Record<string, string | undefined> = {
  gle_viewPosition: transformed('gle_uView', 'gle_model', 'gle_point'),
  gle_viewNormal: 'normalize(mat3(gle_uView) * (gle_worldNormalMatrix * gle_normal))',
  position: 'gle_model * gle_point',
  normal: 'vec4(normalize(gle_worldNormalMatrix * gle_normal), 0)',
  uv: 'vec4(gle_uv, 0, 1)',
  color: 'gle_aColor',
};

/** GLSL for a varying that the built-in vertex stage can write. */
export const varyingValue = ({ name, type }: Variable): string | undefined =>
  VARYINGS[name.startsWith('gle_view') ? name : matchAttribute(name, type)!];

function vertexLines(fragment: ShaderSource, options: ProgramOptions): ShaderSource {
  const parsed = outline(fragment);
  const isScreen = options.shape === 'screen';
  const wanted = declared(parsed, 'varying', 'in');
  if (isShadertoy(parsed) && options.hasUvs && !isScreen) wanted.push({ name: SURFACE_UV, type: 'vec2' });
  let head = '';
  let body = hook(options, 'beforeVaryings');
  for (const varying of new Map(wanted.map((each) => [each.name, each])).values()) {
    const { name, type } = varying;
    const [, value = varyingValue(varying), inputs = ''] =
      options.chunks.findLast(({ varyings }) => varyings?.[name])?.varyings![name] ?? [];
    if (!value) continue;
    const isFlat = parsed.statements.some(
      ({ names, start }) => names.includes(name) && parsed.code.startsWith('flat', start),
    );
    head += `${inputs}${when(isFlat, 'flat ')}out ${type} ${name};`;
    body += `${name} = ${type}(${value});`;
  }
  const main = `void main() {
  vec4 gle_point = gle_aPosition;
  ${when(/gle_normal\b/.test(body), 'vec3 gle_normal = gle_aNormal;')}
  vec2 gle_uv = ${body.includes('(gle_uv, 0') ? 'gle_aUv' : 'vec2(0)'};
  ${when(options.hasOffsets, 'gle_point.xyz += gle_aOffset * gle_point.w;')}
  ${body}
  ${when(options.hasPointSizes, 'gl_PointSize = gle_aPointSize * gle_pixelRatio;')}
  gl_Position = ${isScreen ? 'gle_point' : 'gle_project(gle_model, gle_point)'};
  ${hook(options, 'afterPosition')}
}`;
  for (const [name, type] of Object.entries(INPUTS))
    head += when(RegExp(`${name}\\b`).test(main), `${type} ${name};`);
  return stageLines(options, 'vertex', head, main);
}

const vertexStages = new WeakMap<ShaderSource, Map<string, ShaderSource>>();

/** A vertex stage that transforms the mesh, and writes the varyings that `fragment` declares. */
export function builtInVertex(fragment: ShaderSource, options: ProgramOptions): ShaderSource {
  const { shape, hasUvs, hasOffsets, hasPointSizes, chunks } = options;
  const key = [
    shape === 'screen',
    hasUvs,
    hasOffsets,
    hasPointSizes,
    chunks.map((chunk) => chunk.key),
  ].join();
  return getOrAdd(
    getOrAdd(vertexStages, fragment, () => new Map()),
    key,
    () => vertexLines(fragment, options),
  );
}
