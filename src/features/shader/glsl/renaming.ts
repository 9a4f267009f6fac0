import { RENAMED } from '../../../glsl/names.js';
import type { Outline } from '../../../glsl/outline.js';

// 1.00 code may use names that 3.00 has taken for itself, and may overload built-in functions, which 3.00 forbids.

const RESERVED =
  /^(sample|filter|active|common|partition|resource|patch|coherent|restrict|readonly|writeonly|subroutine|noperspective)$/;

/** These are keywords only before another word. */
const QUALIFIER_AS_NAME = /\b(smooth|centroid)\s*[^\s\w]/g;

const NEW_IN_300 =
  /^(texture(Size|Lod|Proj|Grad|Offset)?|texelFetch(Offset)?|round(Even)?|trunc|modf|a?(sin|cos|tan)h|is(nan|inf)|inverse|transpose|determinant|outerProduct|floatBitsToU?[iI]nt|u?intBitsToFloat|(un)?pack\w+2x16|layout|case|uint)$/;

/** The parameters of the built-ins that get overloaded: T is a float or any vector, and f a float. */
const SIGNATURES = new Map(
  Object.entries({
    'abs sign floor ceil fract sqrt sin cos tan exp log length normalize': 'T',
    'min max mod': 'TT Tf',
    'pow distance dot reflect': 'TT',
    step: 'TT fT',
    atan: 'T TT',
    clamp: 'TTT Tff',
    mix: 'TTT TTf',
    smoothstep: 'TTT ffT',
  }).flatMap(([names, forms]) => names.split(' ').map((name) => [name, forms.split(' ')] as const)),
);

/** Overloads under the prefixed name that forward to the built-in, so that renamed calls still reach it. */
function forwarders(name: string): string[] {
  const lines = SIGNATURES.get(name)!.flatMap((form) =>
    ['float', 'vec2', 'vec3', 'vec4'].map((type) => {
      const parameters = Array.from(form, (kind, i) => `${kind === 'T' ? type : 'float'} gle_${i}`);
      const result = /^(length|distance|dot)$/.test(name) ? 'float' : type;
      return `${result} ${RENAMED}${name}(${parameters.join()}) { return ${name}(${Array.from(form, (_, i) => `gle_${i}`).join()}); }`;
    }),
  );
  return [...new Set(lines)];
}

export interface Renaming {
  /** Whether this use of a word gets our prefix. A constant expression must go on calling the built-in itself. */
  applies(word: string, isCall: boolean, isInConstant: () => boolean): boolean;
  /** Code that must come before the author's. */
  prelude: string;
}

export function renamingFor({ code, isModern }: Outline): Renaming {
  const functions = new Set<string>();
  const variables = new Set<string>();
  const overloads = new Set<string>();
  const legacy = isModern ? '' : code;
  for (const [, name, isFunction] of legacy.matchAll(
    /\b(?:void|float|int|bool|[bi]?vec\d|mat\d|sampler2D|samplerCube)\s+(?=(\w+)\s*(\(?))/g,
  )) {
    if (NEW_IN_300.test(name)) (isFunction ? functions : variables).add(name);
    else if (isFunction && SIGNATURES.has(name)) overloads.add(name);
  }
  for (const [, name] of legacy.matchAll(QUALIFIER_AS_NAME)) functions.add(name);
  return {
    applies: (word, isCall, isInConstant) =>
      RESERVED.test(word) ||
      functions.has(word) ||
      (isCall ? overloads.has(word) && !isInConstant() : variables.has(word)),
    prelude: [...overloads].flatMap(forwarders).join('\n'),
  };
}
