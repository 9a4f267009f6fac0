// The entry point of the `SHADERS` chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { Readiness } from '../../kernel/graph/node.js';
import { registry, useListeners } from '../../kernel/registry.js';
import { Interned, nextId } from '../../support/identity.js';
import { keyword } from '../../values/parsers.js';
import { toLines } from '../../values/shader-source.js';
import { UNIFORMS, type ShaderCode } from '../material/index.js';
import { TEXTURES } from '../texture/index.js';
import { AUTHORS } from './authors.js';
import { PageInputs } from './page-inputs.js';
import { PAGE_VALUES } from './page-values.js';
import { ScreenPass } from './screen-pass.js';
import type { ShaderNode } from './shader-node.js';
import { ShaderText } from './shader-text.js';

/** The material chunks of add-ons, as GLSL. */
const MATERIALS = registry<string>('materials');

const codes = new Interned<ShaderCode>();

/** A name that an add-on supplies later can change what the same text means. */
const codeFor = (text: unknown, parts: Partial<ShaderCode>): ShaderCode =>
  codes.get(JSON.stringify([text, UNIFORMS.size]), () => ({
    ...parts,
    id: nextId(),
    hasDrawn: false,
    failures: new Map(),
  }));

const CHUNKS = new Chunk('material chunks', () => import('./glsl/material-chunk.js'));

/** The code of a shader: `null` if it has no source, and `undefined` while any is missing. */
function codeOf(element: GlElement, node: ShaderNode, deps: Dependencies): ShaderCode | null | undefined {
  const reader = new ShaderText(element, deps);
  if (node.type) {
    if (!MATERIALS.size)
      throw new Diagnostic(
        'invalid-value',
        `type="${node.type}": no add-on has registered a material chunk.`,
      );
    const type = keyword(...MATERIALS.keys())(node.type);
    const name = `type="${type}"`;
    const source = reader.included(toLines(MATERIALS.get(type)!, name));
    const chunks = deps.chunk(CHUNKS, Readiness.Blocking);
    return source && chunks && codeFor(source, { name, chunkFor: chunks.chunkMaker(source, name) });
  }
  const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) =>
    deps.attempt(() => reader.stage(stage, node[stage], node[`${stage}Src`])),
  );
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
  const code = deps.attempt(() => codeOf(element, node, deps));
  const text = JSON.stringify([code?.vertex, code?.fragment, MATERIALS.get(node.type!)]);
  // Even a sampler that nothing feeds must be bound, to black.
  const canSample =
    !/sampler|iChannel/.test(text) || deps.attempt(() => deps.chunk(TEXTURES, Readiness.Blocking));
  if (code && canSample) return node.setCode(code, false);
  // Meanwhile the old code stays, if it is of the same sort.
  const isSameSort = !node.type === !node.code?.name;
  node.setCode(code !== null && isSameSort ? node.code : undefined, code === null);
}

export default {
  programs: { authors: AUTHORS },
  uniforms: PAGE_VALUES,
  passes: { 'full-screen shader': ScreenPass },
  controllers: { 'pointer and scroll': PageInputs },
};
