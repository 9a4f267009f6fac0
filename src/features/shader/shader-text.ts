import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { outline, type Stage } from '../../glsl/outline.js';
import { Chunk } from '../../kernel/chunk.js';
import { isGlElement } from '../../kernel/element/contents.js';
import { ELEMENTS } from '../../kernel/element/define.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { isA } from '../../kernel/element/flat-tree.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import { Readiness } from '../../kernel/graph/node.js';
import { toLines, type ShaderSource } from '../../values/shader-source.js';
import { loadGlsl } from './glsl-file.js';
import { preprocess } from './glsl/preprocess.js';

// Where a <gl-shader> finds the text of its stages.

const BLOCKS = new Chunk('uniform blocks', () => import('./blocks/blocks.js'));
const THREE_INCLUDES = new Chunk('three.js includes', () => import('./three/three.js'));

/** A uniform with a body, or a macro that may spell one. */
const MAY_HAVE_BLOCKS = /\buniform\b[^;]*\{|#.*\buniform\b/;

const USE_A_SCRIPT = 'Put the code in <script type="x-shader/x-fragment">, which HTML leaves alone.';

/** What HTML makes of `&reg`, `&not`, `&para`, `&times` and the like, even with no semicolon. */
const DECODED_ENTITY = /^(?:(?!\/[/*]).)*?[\w)\]&] ?([¡-ÿ])/m;

function stageOfScript({ localName, attributes }: Element): Stage | undefined {
  const type =
    localName === 'script' ? (attributes.getNamedItem('type')?.value.trim().toLowerCase() ?? '') : '';
  return /vert/.test(type) ? 'vertex' : /frag|glsl|shader/.test(type) ? 'fragment' : undefined;
}

function isInOtherShader({ parentElement: parent }: Element, shader: Element): boolean {
  return parent !== shader && (isA(parent!, 'gl-shader') || isInOtherShader(parent!, shader));
}

/** The text that stands directly in an element, or in a wrapper that a framework or an author put there. */
function bareText(element: Element): string {
  let text = '';
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
    if (child.nodeType !== Node.ELEMENT_NODE) continue;
    const { localName } = child as Element;
    if (localName === 'script' || ELEMENTS.has(localName) || isGlElement(child as Element)) continue;
    // A tag in the middle of a statement was never meant as one.
    if (/[^\s;{}]\s*$/.test(text.replace(/\/\/.*|\/\*[^]*?\*\/|#.*/g, ''))) {
      const line = toLines(text).length;
      throw new Diagnostic(
        'shader-mangled',
        `on line ${line}, HTML took "<${localName.slice(0, 20)}" for the start of a tag. ${USE_A_SCRIPT}`,
        line,
      );
    }
    text += bareText(child as Element);
  }
  return text;
}

function checkedBareText(element: Element): string {
  const text = bareText(element);
  const match = DECODED_ENTITY.exec(text.replace(/\/\*[^]*?\*\//g, (comment) => comment.replace(/./g, ' ')));
  if (!match) return text;
  const line = toLines(text.slice(0, match.index)).length;
  throw new Diagnostic(
    'shader-mangled',
    `on line ${line}, HTML took an "&" and the name after it for "${match[1]}". ${USE_A_SCRIPT}`,
    line,
  );
}

/** Reads a shader's stages, during one resolution of its dependencies. */
export class ShaderText {
  constructor(
    private readonly shader: GlElement,
    private readonly deps: Dependencies,
  ) {}

  /** A stage with its includes: `null` if the shader gives none, and `undefined` while any of it is missing. */
  stage(stage: Stage, code: string | undefined, src: string | undefined): ShaderSource | null | undefined {
    const source = code
      ? toLines(code)
      : src
        ? this.#read(src, this.shader.baseOf(`${stage}Src`), stage)
        : this.#inside(this.shader, stage);
    return source && this.included(source, stage);
  }

  /** Source with its includes, or `undefined` while any is missing. */
  included(source: ShaderSource, stage: Stage = 'fragment'): ShaderSource | undefined {
    const { deps } = this;
    const lines = preprocess(source, (target, line) =>
      target[0] === '<'
        ? deps.chunk(THREE_INCLUDES, Readiness.Blocking)?.include(target, line)
        : this.#read(target, line.file, stage),
    );
    return lines && MAY_HAVE_BLOCKS.test(outline(lines).code)
      ? deps.chunk(BLOCKS, Readiness.Blocking)?.withProbes(lines)
      : lines;
  }

  #inside(element: Element, stage: Stage, file?: string): ShaderSource | null | undefined {
    if (!this.deps.hasAllOf(element)) return undefined;
    const scripts = [...element.querySelectorAll('script')].filter(
      (script) => !isInOtherShader(script, element),
    );
    const script = scripts.findLast((candidate) => stageOfScript(candidate) === stage);
    if (script) return this.#script(script, stage, file);
    const text = stage === 'fragment' ? checkedBareText(element) : '';
    return text.trim() ? toLines(text, file) : null;
  }

  #script(script: Element, stage: Stage, file?: string): ShaderSource | null | undefined {
    const src = script.localName === 'script' && script.getAttribute('src');
    if (src) return this.#read(src, undefined, stage);
    const text = (script as Partial<HTMLTemplateElement>).content?.textContent ?? script.textContent;
    return text.trim() || file ? toLines(text, file) : null;
  }

  /** Reads `target`: an `#id`, or a URL relative to the file that names it. */
  #read(target: string, from: string | undefined, stage: Stage): ShaderSource | undefined {
    const { deps } = this;
    if (!target.startsWith('#')) {
      const url = absoluteUrl(target, from && /^\w+:/.test(from) ? from : this.shader.baseOf('text'));
      return loadGlsl(url, deps);
    }
    const element = deps.element(target.slice(1));
    if (element && isA(element, 'gl-shader'))
      return this.#inside(element, stage, target) ?? (deps.isWaiting ? undefined : toLines('', target));
    return (element && deps.hasAllOf(element) && this.#script(element, stage, target)) || undefined;
  }
}
