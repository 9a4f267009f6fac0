// Makes an author's `displace` and `surface` functions into a chunk of the built-in material. One text serves both
// stages, so each stage gets only the functions that its own hook can reach.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { blank, declared, outline, topLevelOf, type Outline } from '../../../glsl/outline.js';
import { rewriteStatements } from '../../../glsl/stage-body.js';
import { nextId } from '../../../support/identity.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';
import { varyingValue, when, type MaterialChunk, type ProgramOptions } from '../../material/index.js';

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

/** The lines for one stage: without the functions that `entry` never calls, and with `entry` under its own name. */
function linesFor(source: ShaderSource, entry: string, alias: string, supplied: Set<string>): ShaderSource {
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
  const lines = rewriteStatements({ ...parsed, code }, supplied)
    .replace(RegExp(`\\bvoid\\s+${entry}\\b`), (head) => head.replace(entry, alias))
    .split('\n');
  return [...toLines(MATERIAL), ...source.map((line, index) => ({ ...line, code: lines[index] }))];
}

/** `name` is for errors. Throws if the source has neither hook. */
export function chunkMaker(source: ShaderSource, name: string): (options: ProgramOptions) => MaterialChunk {
  const parsed = outline(source);
  const [displaces, shades] = ['displace', 'surface'].map((hook) =>
    functionsIn(parsed).some((other) => other.name === hook),
  );
  if (!displaces && !shades)
    throw new Diagnostic('shader-compile', `${name} defines neither displace() nor surface().`);
  const id = nextId();
  const supplied = declared(parsed, 'varying').filter(varyingValue);
  const vertex = linesFor(
    source,
    'displace',
    `gle_displace${id}`,
    new Set(supplied.map((varying) => varying.name)),
  );
  const fragment = linesFor(source, 'surface', `gle_surface${id}`, new Set());
  const call = (color: string, glow: string, rest: string, normal: string): string =>
    `Material gle_m = Material(vec4(${color}, surface.a), ${rest}, ${glow}, ${normal});
    gle_surface${id}(gle_m);
    surface = gle_m.color; glow = gle_m.emissive;`;

  return ({ shading, chunks }) => {
    // An unlit mesh of the page's own keeps its colours in sRGB.
    const isSrgb = !chunks.some((chunk) => chunk.isLinear);
    const unlit = `{ ${when(isSrgb, 'surface.rgb = toLinear(surface.rgb); glow = toLinear(glow);')}
    ${call('surface.rgb', 'glow', '0., 1.', 'vec3(0, 0, 1)')}
    ${when(isSrgb, 'surface.rgb = toSrgb(surface.rgb); glow = toSrgb(glow);')} }`;
    const lit = `{ ${call('pointBase', 'glow', 'pointMetalness, rough', 'pointNormal')}
    beginPoint(surface.rgb, gle_m.metalness, rough = gle_m.roughness, pointFaceNormal);
    pointNormal = normalize(gle_m.normal); }`;
    const displacing = `{ vec3 gle_moved = gle_point.xyz / gle_point.w;
    gle_displace${id}(gle_moved, gle_normal);
    gle_point.xyz = gle_moved * gle_point.w; }`;
    return {
      key: `${id}`,
      vertex: displaces ? vertex : undefined,
      fragment,
      beforeVaryings: when(displaces, displacing),
      [shading === 'unlit' ? 'afterBase' : 'afterPoint']: when(shades, shading === 'unlit' ? unlit : lit),
      usesAlpha: shades && MAY_SET_ALPHA.test(parsed.code),
      isUnbounded: displaces,
    };
  };
}
