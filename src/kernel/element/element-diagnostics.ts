import type { Diagnostic, ErrorCode } from '../../diagnostics/diagnostic.js';

/** The `detail` of a `gl-error` or `gl-warning` event. */
export interface GlErrorDetail {
  code: ErrorCode;
  message: string;
  element: HTMLElement;
  /** For a shader, the line in the author's own source, counted from 1. */
  line?: number;
}

export type GlErrorEvent = CustomEvent<GlErrorDetail>;

/** The type of the event whose listeners are running. */
export let firing: string | undefined;

export function fire(element: Element, type: string, detail?: unknown): void {
  const outer = firing;
  firing = type;
  element.dispatchEvent(new CustomEvent(type, { bubbles: true, composed: true, detail }));
  firing = outer;
}

/** The diagnostics of every element that is on the page and has a problem. */
export const activeDiagnostics = new Set<ElementDiagnostics>();

/** An element's current diagnostics. Each is announced once, however often it is found again. */
export class ElementDiagnostics {
  readonly #problems = new Map<string, readonly Diagnostic[]>();
  #announced = new Set<string>();

  constructor(readonly element: HTMLElement & { scheduleResolve(): void }) {}

  get messages(): string[] {
    return [...this.#announced];
  }

  get #all(): Diagnostic[] {
    return [...this.#problems.values()].flat();
  }

  /** Replaces the problems with one aspect. Returns whether anything changed. */
  set(aspect: string, problems: readonly Diagnostic[]): boolean {
    if (!problems.length) return this.#problems.delete(aspect);
    const isNew = this.#problems.get(aspect)?.join() !== problems.join();
    this.#problems.set(aspect, problems);
    return isNew;
  }

  /** Has the element try again whatever failed. */
  retry(): void {
    for (const { retry } of this.#all) retry?.();
    if (this.#problems.size) this.element.scheduleResolve();
  }

  announce(): void {
    const { element } = this;
    activeDiagnostics.delete(this);
    if (!element.isConnected) return;
    const before = this.#announced;
    const name = `<${element.localName}${element.id && ` id="${element.id}"`}>`;
    const problems = new Map(this.#all.map((problem) => [`${name}: ${problem.message}`, problem]));
    this.#announced = new Set(problems.keys());
    if (problems.size) activeDiagnostics.add(this);
    for (const [message, { code, line, isWarning }] of problems) {
      if (before.has(message)) continue;
      console[isWarning ? 'warn' : 'error'](message.replace(/%(?=[sdifoOc])/g, '%%'), element);
      const detail: GlErrorDetail = { code, message, element, ...(line && { line }) };
      fire(element, isWarning ? 'gl-warning' : 'gl-error', detail);
    }
  }
}
