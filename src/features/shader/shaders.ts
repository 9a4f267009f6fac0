// The entry point of the `SHADERS` chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { outline, type Stage } from '../../glsl/outline.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { Readiness } from '../../kernel/graph/node.js';
import { registry, useListeners } from '../../kernel/registry.js';
import { keyword } from '../../values/parsers.js';
import { toLines, type ShaderSource } from '../../values/shader-source.js';
import { UNIFORMS, type ShaderCode } from '../material/index.js';
import { SAMPLER_TYPES, TEXTURES } from '../texture/index.js';
import { ADDED_VALUES, AUTHORS } from './authors.js';
import { PageInputs } from './page-inputs.js';
import { PAGE_VALUES } from './page-values.js';
import { ScreenPass } from './screen-pass.js';
import { codeFor } from './shader-code.js';
import type { ShaderNode } from './shader-node.js';
import { ShaderText } from './shader-text.js';

/** The material chunks of add-ons, as GLSL. */
const MATERIALS = registry<string>('materials');

const CHUNKS = new Chunk('material chunks', () => import('./glsl/material-chunk.js'));

const IMPLIED = new Chunk('implied textures', () => import('./implied/implied.js'));

/** A line that may ask for a pass, a backbuffer, GLSL Sandbox's surface, or a file in a sampler's comment. */
const IMPLIES = /BUFFER_\d|ack_?[bB]uffer|surface(Position|Size)|sampler2D.*\/\/\s*(\S+\.\w|data:)/;

const HOOK = /\bvoid\s+(displace|surface)\s*\(/;

/** Whether a lone fragment stage is really a material chunk. */
function isChunk(source: ShaderSource): boolean {
  const { code, words } = outline(source);
  return HOOK.test(code) && !words.has('main') && !words.has('mainImage');
}

/** A shader's stages, or its material chunk. Each is `null` if the shader gives none, and `undefined` while any is missing. */
type Sources = Partial<Record<Stage | 'chunk', ShaderSource | null>>;

function sourcesOf(element: GlElement, node: ShaderNode, deps: Dependencies): Sources {
  const reader = new ShaderText(element, deps);
  const included = (text: string, file?: string): Sources => ({
    chunk: reader.included(toLines(text, file)),
  });
  if (node.type) {
    if (!MATERIALS.size)
      throw new Diagnostic(
        'invalid-value',
        `type="${node.type}": no add-on has registered a material chunk.`,
      );
    const type = keyword(...MATERIALS.keys())(node.type);
    return included(MATERIALS.get(type)!, `type="${type}"`);
  }
  if (node.material) return included(node.material);
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) =>
    deps.attempt(() => reader.stage(stage, node[stage], node[`${stage}Src`])),
  );
  return vertex === null && fragment && isChunk(fragment) ? { chunk: fragment } : { vertex, fragment };
}

/** The code of a shader: `null` if it has no source, and `undefined` while any is missing. */
function codeOf({ vertex, fragment, chunk }: Sources, deps: Dependencies): ShaderCode | null | undefined {
  if (chunk) {
    const chunks = deps.chunk(CHUNKS, Readiness.Blocking);
    const isQuotedIn = (message: string): boolean =>
      chunk.some(
        ({ number, file, text }) =>
          message.endsWith(`\n${number} | ${text.trim()}`) && message.includes(file ?? ''),
      );
    return (
      chunks &&
      codeFor(chunk, { chunk, isQuotedIn, chunkFor: chunks.chunkMaker(chunk, chunk[0].file ?? 'it') })
    );
  }
  if (vertex === undefined || fragment === undefined) return undefined;
  return (vertex ?? fragment)
    ? codeFor([vertex, fragment], { vertex: vertex ?? undefined, fragment: fragment ?? undefined })
    : null;
}

/** Gives a shader's node its code, once both stages and their includes have loaded. */
export function readShader(element: GlElement, deps: Dependencies): void {
  const node = element.node as ShaderNode;
  deps.hold(`supplied values ${UNIFORMS.size}`, () => {
    const { size } = UNIFORMS;
    const readAgain = (): void => void (UNIFORMS.size > size && element.scheduleResolve());
    useListeners.add(readAgain);
    return { release: () => void useListeners.delete(readAgain) };
  });
  if (UNIFORMS.ask(({ type }) => type)) deps.attempt(() => deps.chunk(ADDED_VALUES, Readiness.Blocking));
  const sources = deps.attempt(() => sourcesOf(element, node, deps)) ?? {};
  const code = deps.attempt(() => codeOf(sources, deps));
  const text = JSON.stringify(sources);
  const isAddition =
    !!(node.type ?? node.material ?? sources.chunk) ||
    (code === undefined && !!node.addsAs && !sources.fragment);
  const addsAs = isAddition ? (node.type ?? node) : undefined;
  // Even a sampler that nothing feeds must be bound, to black.
  const samplers = /[iu]sampler|sampler(3D|Cube|2DArray)/.test(text) ? SAMPLER_TYPES : TEXTURES;
  const canSample =
    !/sampler|iChannel/.test(text) || deps.attempt(() => deps.chunk<unknown>(samplers, Readiness.Blocking));
  // Once the chunk is there it sees every shader, since one may have ceased to imply anything.
  const hasImplied =
    !(IMPLIED.module ?? code?.fragment?.some((line) => IMPLIES.test(line.text))) ||
    deps.attempt(() =>
      deps.chunk(IMPLIED, Readiness.Blocking)?.readImplied(element, code, deps, { ShaderText, codeFor }),
    );
  if (code && canSample && hasImplied) return node.setCode(code, false, addsAs);
  // Meanwhile the old code stays, if it is of the same sort.
  const isSameSort = !addsAs === !node.addsAs;
  node.setCode(code !== null && isSameSort ? node.code : undefined, code === null, addsAs);
}

export default {
  programs: { authors: AUTHORS },
  uniforms: PAGE_VALUES,
  passes: { 'full-screen shader': ScreenPass },
  controllers: { 'pointer and scroll': PageInputs },
};
