import { evaluateCondition } from './conditions.js';

/** These extensions are core in 3.00, so their macros are rewritten to GL_ES, which is always defined. */
export const BUILT_IN_EXTENSIONS = [
  'GL_OES_standard_derivatives',
  'GL_EXT_shader_texture_lod',
  'GL_EXT_frag_depth',
  'GL_EXT_draw_buffers',
];

/** Matches a macro body of only qualifiers and a type. Unless expanded, such a macro hides a declaration from us. */
const SPELLS_A_TYPE =
  /^(?:\s*\b(?:uniform|attribute|varying|in|out|const|flat|(?:high|medium|low)p|float|u?int|bool|[biu]?vec\d|mat\d|sampler2D|samplerCube)\b)*$/;

interface Branch {
  /** `undefined` where we cannot tell, and so leave it to the compiler. */
  isLive: boolean | undefined;
  /** Whether an earlier branch of the same `#if` was taken. */
  isSettled: boolean | undefined;
}

/** Follows a stage's directives line by line, so that our parsing ignores the code that the compiler will skip. */
export class Macros {
  /** A macro with parameters has no body here. */
  readonly #bodies = new Map<string, string | undefined>([
    ['__VERSION__', '300'],
    ...['GL_ES', 'GL_FRAGMENT_PRECISION_HIGH', ...BUILT_IN_EXTENSIONS].map((name) => [name, '1'] as const),
  ]);
  readonly #branches: Branch[] = [];
  /** Set once a macro is defined or undefined in an undecided branch. No later condition is then certain. */
  #isUnsure = false;
  #continues = false;

  get isLive(): boolean {
    return this.#branches.every(({ isLive }) => isLive !== false);
  }

  get isConditional(): boolean {
    return this.#branches.length > 0;
  }

  /** Takes a line without comments. Returns it blank if it is skipped, or else with macros for types expanded. */
  read(line: string): string {
    const isContinuation = this.#continues;
    const [, directive, rest] = (!isContinuation && /^ *# *(\w*)(.*)/.exec(line)) || [];
    this.#continues = (isContinuation || directive !== undefined) && line.endsWith('\\');
    if (directive !== undefined && /^(if|ifn?def|elif|else|endif)$/.test(directive))
      this.#branch(directive, rest.trim());
    else if (!this.isLive) return '';
    else if (directive === 'define' || directive === 'undef') this.#define(directive, rest);
    if (isContinuation || directive !== undefined || this.#isUnsure) return line;
    return line.replace(/\b[a-z_]\w*/gi, (word) => {
      const body = this.#bodies.get(word);
      return body !== undefined && SPELLS_A_TYPE.test(body) ? body : word;
    });
  }

  #branch(directive: string, rest: string): void {
    const branches = this.#branches;
    if (directive === 'endif') return void branches.pop();
    if (directive.startsWith('if')) branches.push({ isLive: false, isSettled: false });
    const branch = branches.at(-1);
    if (!branch) return;
    const condition = { ifdef: `defined ${rest}`, ifndef: `!defined ${rest}`, else: '1' }[directive] ?? rest;
    // Shadertoy's HW_PERFORMANCE is defined for some shaders and not for others.
    const isOpen = directive !== 'else' && (this.#isUnsure || rest.includes('HW_PERFORMANCE'));
    const holds = isOpen ? undefined : evaluateCondition(condition, this.#bodies);
    branch.isLive =
      branch.isSettled === false ? holds : branch.isSettled || holds === false ? false : undefined;
    branch.isSettled ||= holds === false ? branch.isSettled : holds;
  }

  #define(directive: string, rest: string): void {
    const [, name, parameters, body = ''] = /^ *(\w+)(\()?(.*)/.exec(rest) ?? [];
    if (this.#branches.some(({ isLive }) => isLive === undefined)) this.#isUnsure = true;
    if (directive === 'undef') this.#bodies.delete(name);
    else this.#bodies.set(name, parameters || this.#continues ? undefined : body.trim());
  }
}
