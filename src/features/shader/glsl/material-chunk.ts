// Makes an author's `displace` and `surface` functions into a chunk of the built-in material. One text serves both
// stages, so each stage gets only the functions that its own hook can reach.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { CAST_SIDE } from '../../../glsl/cast-side.js';
import {
  blank,
  declared,
  outline,
  topLevelOf,
  type Outline,
  type Stage,
  type Variable,
} from '../../../glsl/outline.js';
import { rewriteStatements } from '../../../glsl/stage-body.js';
import { nextId } from '../../../support/identity.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';
import { varyingValue, when, type MaterialChunk, type ProgramOptions } from '../../material/index.js';
import { SLOPE_STREAMS } from '../surface-slopes.js';
import { displacement } from './displacement.js';
import { CAMERA_SIDE, TO_VIEWER, unlitNormal } from './surface-normal.js';

const MATERIAL = `#ifndef GLE_MATERIAL
#define GLE_MATERIAL
struct Material { vec4 color; float metalness, roughness; vec3 emissive, normal; };
#endif`;

/** A use of `material.color` other than of its red, green and blue. */
const MAY_SET_ALPHA = /\.color\b(?!\s*\.[rgbxyz]+\b)/;

interface Definition {
  name: string;
  start: number;
  end: number;
}

function functionsIn({ code }: Outline): Definition[] {
  const topLevel = topLevelOf(code.replace(/^[ \t]*#.*/gm, blank));
  return Array.from(
    topLevel.matchAll(/(?:\b(?:high|medium|low)p\s+)?\b\w+\s+(\w+)\s*\(\s*\)\s*\{\s*\}/g),
    (match) => ({
      name: match[1],
      start: match.index,
      end: match.index + match[0].length,
    }),
  );
}

/** A chunk's own functions, constants, structs and macros get a prefix, so that they clash with nothing. */
function withPrivateNames(source: ShaderSource, prefix: string): ShaderSource {
  const parsed = outline(source);
  const names = new Set([
    ...functionsIn(parsed).map(({ name }) => name),
    ...parsed.statements
      .flatMap(({ storage, names }) => (!storage || storage === 'const' ? names : []))
      .map((name) => name.split('[')[0]),
    ...Array.from(parsed.code.matchAll(/\bstruct\s+(\w+)/g), (match) => match[1]),
    ...parsed.macros,
  ]);
  // The members of a struct keep their names, as they do after a dot.
  const code = parsed.code.replace(
    /(\bstruct\s+\w+\s*\{[^}]*\})|(?<!\.)\b\w+/g,
    (text, struct: string | undefined) =>
      struct
        ? struct.replace(/\w+\b(?!\s*[;,[])/g, (word) => (names.has(word) ? prefix + word : word))
        : names.has(text)
          ? prefix + text
          : text,
  );
  const lines = code.split('\n');
  return source.map((line, index) => ({ ...line, code: lines[index] }));
}

/** The inputs of `source` that the chunks before it have declared alike. */
function declaredBefore(source: ShaderSource, before: (ShaderSource | undefined)[]): string[] {
  const inputsOf = (lines: ShaderSource | undefined): Variable[] =>
    lines ? declared(outline(lines), 'uniform', 'varying') : [];
  const earlier = before.flatMap(inputsOf);
  return inputsOf(source)
    .filter(({ name, type }) => earlier.some((other) => other.name === name && other.type === type))
    .map(({ name }) => name);
}

/** The lines for one stage: without the functions that `entry` never calls, and without the inputs in `dropped`. */
function linesFor(source: ShaderSource, entry: string, dropped: string[]): ShaderSource {
  const parsed = outline(source);
  const functions = functionsIn(parsed);
  const reached = new Set([entry]);
  for (const name of reached)
    for (const { start, end } of functions.filter((other) => other.name === name))
      for (const [word] of parsed.code.slice(start, end).matchAll(/\w+/g)) reached.add(word);
  // Blanking keeps every offset, so the outline's statements still hold.
  const code = functions
    .filter(({ name }) => !reached.has(name))
    .reduce(
      (text, { start, end }) => text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end),
      parsed.code,
    );
  const lines = rewriteStatements({ ...parsed, code }, new Set(dropped)).split('\n');
  return [...toLines(MATERIAL), ...source.map((line, index) => ({ ...line, code: lines[index] }))];
}

/** `name` is for errors. Throws if the source has neither hook. */
export function chunkMaker(given: ShaderSource, name: string): (options: ProgramOptions) => MaterialChunk {
  const parsed = outline(given);
  const [displaces, shades] = ['displace', 'surface'].map((hook) =>
    functionsIn(parsed).some((other) => other.name === hook),
  );
  if (!displaces && !shades)
    throw new Diagnostic('shader-compile', `${name} defines neither displace() nor surface().`);
  const id = nextId();
  const supplied = declared(parsed, 'varying').filter(varyingValue);
  const [displace, surface] = ['displace', 'surface'].map((hook) => `gle${id}${hook}`);
  const source = withPrivateNames(given, `gle${id}`);
  const parameters = /\bdisplace\s*\([^,)]*?(\w+)\s*,[^)]*?(\w+)\s*\)\s*\{/.exec(parsed.code)?.slice(1) ?? [];
  const { words } = outline(linesFor(given, 'displace', []));
  const [movesPosition, readsNormal] = parameters.map(
    (word) => words.get(word)! > MATERIAL.split(RegExp(`\\b${word}\\b`)).length,
  );
  const call = (color: string, glow: string, rest: string, normal: string): string =>
    `Material gle_m = Material(vec4(${color}, surface.a), ${rest}, ${glow}, ${normal});
    ${surface}(gle_m);
    surface = gle_m.color; glow = gle_m.emissive;`;

  const shadesByNormal = shades && /\.\s*normal\b/.test(parsed.code);
  const usesAlpha = shades && MAY_SET_ALPHA.test(parsed.code);
  const cutsByNormal = shadesByNormal && (usesAlpha || parsed.words.has('discard'));

  return (options) => {
    const { shading, chunks } = options;
    const { inputs, normal } = shadesByNormal ? unlitNormal(options) : { inputs: '', normal: TO_VIEWER };
    // A lit mesh's chunks hand the normal on, so only the first turns it.
    const turn = when(
      cutsByNormal && !chunks.some(({ afterPoint }) => afterPoint?.includes(CAST_SIDE)),
      ` * ${CAMERA_SIDE}`,
    );
    // An unlit mesh of the page's own keeps its colours in sRGB.
    const isSrgb = !chunks.some((chunk) => chunk.isLinear);
    const unlit = `{ ${when(isSrgb, 'surface.rgb = toLinear(surface.rgb); glow = toLinear(glow);')}
    ${call('surface.rgb', 'glow', 'gle_metalness, gle_roughness', normal + turn)}
    ${when(isSrgb, 'surface.rgb = toSrgb(surface.rgb); glow = toSrgb(glow);')} }`;
    const lit = `{ ${call('pointBase', 'glow', 'pointMetalness, rough', `pointNormal${turn}`)}
    beginPoint(surface.rgb, gle_m.metalness, rough = gle_m.roughness, pointFaceNormal);
    pointNormal = normalize(gle_m.normal); }`;
    const displacing = displacement({ displace, supplied, readsNormal }, options);
    const stageOf = (stage: Stage, lines: ShaderSource, entry: string, dropped: string[]): ShaderSource =>
      linesFor(lines, entry, [
        ...dropped,
        ...declaredBefore(
          lines,
          chunks.map((chunk) => chunk[stage]),
        ),
      ]);
    const factors = toLines(
      when(shades && shading === 'unlit', `uniform float gle_metalness, gle_roughness;${inputs}`) +
        when(cutsByNormal, `uniform int ${CAST_SIDE};`),
    );
    return {
      key: `${id}`,
      vertex: displaces
        ? stageOf(
            'vertex',
            [...toLines(displacing.inputs), ...source],
            displace,
            supplied.map((varying) => varying.name),
          )
        : undefined,
      fragment: stageOf('fragment', [...factors, ...source], surface, []),
      beforeVaryings: when(displaces, displacing.statements),
      [shading === 'unlit' ? 'afterBase' : 'afterPoint']: when(shades, shading === 'unlit' ? unlit : lit),
      usesAlpha,
      isUnbounded: movesPosition,
    };
  };
}

export default { streams: SLOPE_STREAMS };
