// The entry point of the chunk for shaders that imply textures: glslCanvas's passes and files, and a backbuffer.

import { declared, outline, type Stage } from '../../../glsl/outline.js';
import { checkLimit } from '../../../diagnostics/limits.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import { Change, Readiness, type SceneNode } from '../../../kernel/graph/node.js';
import { getOrAdd, NONE, sameItems } from '../../../support/collections.js';
import { toLines, type ShaderSource } from '../../../values/shader-source.js';
import { COLOR_MAP, type Sampled, type ShaderAdapter, type ShaderCode } from '../../material/index.js';
import { DRAWN_TEXTURES, TEXTURES } from '../../texture/index.js';
import type { codeFor } from '../shader-code.js';
import type { ShaderNode } from '../shader-node.js';
import type { ShaderText } from '../shader-text.js';
import { hasTextureCode, ImpliedFile, ImpliedPass, type ImpliedTexture } from './implied-texture.js';
import { backbufferRequest, fileRequests, passRequests } from './requests.js';
import { SANDBOX } from './sandbox.js';

/** Each pass compiles the whole shader again, and takes one of at least 16 texture units. */
const MOST_PASSES = 16;

/** From the shaders chunk. They are handed over, since importing them would add to the first script. */
interface Readers {
  ShaderText: typeof ShaderText;
  codeFor: typeof codeFor;
}

/** A shader's fragment stage with a macro defined, which may change what it includes. */
function fragmentWith(
  macro: string,
  element: GlElement,
  deps: Dependencies,
  Text: typeof ShaderText,
): ShaderSource | null | undefined {
  const { fragment, fragmentSrc } = element.node as ShaderNode;
  class WithMacro extends Text {
    override included(source: ShaderSource, stage?: Stage): ShaderSource | undefined {
      return super.included([{ ...source[0], text: `#define ${macro}` }, ...source], stage);
    }
  }
  return new WithMacro(element, deps).stage('fragment', fragment, fragmentSrc);
}

const copyOf = (sampler: string): ShaderSource =>
  toLines(
    `uniform sampler2D ${sampler}; varying vec2 vUv; void main() { gl_FragColor = texture2D(${sampler}, vUv); }`,
  );

/** The textures that one `<gl-shader>` implies. */
class Implied {
  /** By the code that implies them. The last good code keeps its own while newer code loads or fails. */
  readonly #plans = new Map<ShaderCode | undefined, ImpliedTexture[]>();
  #all: ImpliedTexture[] = [];
  readonly #node: ShaderNode;

  constructor(
    private readonly element: GlElement,
    private readonly readers: Readers,
  ) {
    this.#node = element.node as ShaderNode;
    this.#node.addReferences = (named) => {
      for (const texture of this.#all) {
        named.add(texture.node);
        if (texture instanceof ImpliedFile) texture.prune();
      }
    };
  }

  /** Returns whether all that `code` needs in order to draw is there. */
  read(code: ShaderCode | null | undefined, deps: Dependencies): boolean {
    const { code: present, lastGoodCode } = this.#node;
    const plans = this.#plans;
    const plan = code && deps.attempt(() => this.#plan(code, deps));
    for (const other of plans.keys()) if (other !== present && other !== lastGoodCode) plans.delete(other);
    if (plan) plans.set(code, plan);
    // The newest code's passes come first, and so decide the order of drawing.
    const all = [...new Set([...(plan ?? NONE), ...[...plans.values()].flat()])];
    for (const old of this.#all) if (!all.includes(old)) old.dispose();
    if (!sameItems(all, this.#all)) this.#node.markDirty(Change.Resources);
    this.#all = all;
    for (const texture of all) texture.resolve?.(deps);
    return !!plan;
  }

  /** Adds the implied textures that the page has not given. Returns the shader to draw with, if that is another. */
  adapt(shader: SceneNode, start: SceneNode, textures: Map<string, Sampled>): ShaderNode | undefined {
    const { code, lastGoodCode } = this.#node;
    const used = code && !code.failures.size ? code : lastGoodCode;
    // A backbuffer's pass has a last good code of its own.
    const plan = this.#plans.get(used ?? code) ?? NONE;
    const open = [used?.vertex, used?.fragment]
      .flatMap((stage) => (stage ? declared(outline(stage), 'uniform') : []))
      .filter(({ name, type }) => type.includes('sampler') && !textures.has(name))
      .filter(
        ({ name }) =>
          !plan.some(
            (texture) => texture instanceof ImpliedPass && texture.name === name && !texture.display,
          ),
      );
    const takesUnnamed =
      (textures.has(COLOR_MAP) || start.reworksPicture) && TEXTURES.module?.takeMainSlot(open)?.name;
    let display: ShaderNode | undefined;
    for (const texture of this.#all) {
      const { name } = texture;
      const isUsed = plan.includes(texture as never) && !textures.has(name) && name !== takesUnnamed;
      const sampled = texture.sampleAt(start, isUsed);
      if (!sampled) continue;
      textures.set(name, sampled);
      if (texture instanceof ImpliedPass && shader === this.#node) display ??= texture.display;
    }
    return display;
  }

  #plan({ vertex, fragment }: ShaderCode, deps: Dependencies): ImpliedTexture[] | undefined {
    if (!fragment) return [];
    const { element, readers } = this;
    const fragmentCode = (lines: ShaderSource): ShaderCode =>
      readers.codeFor([null, lines], { fragment: lines });
    const backbuffer = vertex ? undefined : backbufferRequest(fragment);
    const passes = [...passRequests(fragment), ...(backbuffer ? [backbuffer] : NONE)];
    checkLimit('passes', passes.length, MOST_PASSES);
    const sources = passes.map(({ macro }) =>
      macro ? fragmentWith(macro, element, deps, readers.ShaderText) : fragment,
    );
    const canDraw = !passes.length || deps.chunk(DRAWN_TEXTURES, Readiness.Blocking);
    const named = fileRequests([fragment, ...sources].flatMap((lines) => lines ?? NONE));
    if (!passes.length && !named.length) return [];
    if (!hasTextureCode(deps) || !canDraw || !sources.every((source) => !!source)) return undefined;
    const drawn = passes.map(({ name, settings, macro }, index) => {
      const pass =
        this.#all.find((old): old is ImpliedPass => old instanceof ImpliedPass && old.name === name) ??
        new ImpliedPass(element, name);
      byShader.set(pass.shader, this);
      pass.update(fragmentCode(sources[index]), settings, macro ? undefined : fragmentCode(copyOf(name)));
      return pass;
    });
    const files = named.map((request) => {
      const file =
        this.#all.find(
          (old): old is ImpliedFile =>
            old instanceof ImpliedFile && old.name === request.name && old.request.src === request.src,
        ) ?? new ImpliedFile(element, request);
      return Object.assign(file, { request });
    });
    return [...drawn, ...files];
  }
}

/** For an author's shader, and for those of its passes. */
const byShader = new WeakMap<SceneNode, Implied>();

/** Brings a shader's implied textures up to date with its new code. Returns whether that code can now draw. */
export function readImplied(
  element: GlElement,
  code: ShaderCode | null | undefined,
  deps: Dependencies,
  readers: Readers,
): boolean {
  return getOrAdd(byShader, element.node, () => new Implied(element, readers)).read(code, deps);
}

const implied: ShaderAdapter = (shader, start, textures) =>
  byShader.get(shader)?.adapt(shader, start, textures);

export default { adapters: { implied }, programs: { sandbox: SANDBOX } };
