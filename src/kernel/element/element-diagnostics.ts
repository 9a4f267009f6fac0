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
/** Called when `activeDiagnostics` may have changed. */
export const diagnosticListeners = new Set<() => void>();

/** An element's current diagnostics. Each is announced once, however often it is found again. */
export class ElementDiagnostics {
  readonly #problems = new Map<string, Diagnostic>();
  #announced = new Set<string>();

  constructor(readonly element: HTMLElement) {}

  get messages(): string[] {
    return [...this.#announced];
  }

  /** Returns whether anything changed. */
  set(aspect: string, problem: Diagnostic | undefined): boolean {
    if (!problem) return this.#problems.delete(aspect);
    const isNew = this.#problems.get(aspect)?.message !== problem.message;
    this.#problems.set(aspect, problem);
    return isNew;
  }

  /** Clears every aspect whose name starts with `prefix`. Returns whether there was any. */
  clear(prefix: string): boolean {
    return (
      [...this.#problems.keys()].filter(
        (aspect) => aspect.startsWith(prefix) && this.#problems.delete(aspect),
      ).length > 0
    );
  }

  announce(): void {
    const { element } = this;
    activeDiagnostics.delete(this);
    if (!element.isConnected) return;
    const before = this.#announced;
    const name = `<${element.localName}${element.id && ` id="${element.id}"`}>`;
    const problems = new Map(
      Array.from(this.#problems.values(), (problem) => [`${name}: ${problem.message}`, problem]),
    );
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
