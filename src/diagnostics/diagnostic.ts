/** The `code` of a `gl-error` or a `gl-warning`. `docs/errors.md` gives each one's cause and fix. */
export type ErrorCode =
  | 'invalid-value'
  | 'unknown-attribute'
  | 'unknown-element'
  | 'misplaced-element'
  | 'unused-markup'
  | 'missing-reference'
  | 'wrong-reference'
  | 'reference-cycle'
  | 'limit-exceeded'
  | 'index-out-of-range'
  | 'buffer-length'
  | 'vertex-count'
  | 'unfed-attribute'
  | 'unfed-uniform'
  | 'uniform-mismatch'
  | 'missing-projection'
  | 'missing-mesh'
  | 'shader-compile'
  | 'shader-link'
  | 'shader-mangled'
  | 'unsupported'
  | 'load-failed'
  | 'invalid-model'
  | 'image-blocked'
  | 'autoplay-refused'
  | 'undefined-variable'
  | 'no-webgl'
  | 'internal-error';

/** A mistake in the page. Thrown where it is found, and caught by the element that it costs. */
export class Diagnostic extends Error {
  /** Legal but suspect: a console warning and a `gl-warning`. */
  isWarning = false;
  /** A load failed in a way that may be over by the next try. */
  declare mayPass?: boolean;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export function warning(code: ErrorCode, message: string): Diagnostic {
  return Object.assign(new Diagnostic(code, message), { isWarning: true });
}

/** Narrows a caught value. Anything but a `Diagnostic` is a bug of ours, and goes on up. */
export function asDiagnostic(caught: unknown): Diagnostic {
  if (caught instanceof Diagnostic) return caught;
  throw caught;
}

/** The same where something waits for the outcome, and would wait for ever on a bug that went on up. */
export function toDiagnostic(caught: unknown): Diagnostic {
  return caught instanceof Diagnostic
    ? caught
    : new Diagnostic('internal-error', `unexpected ${String(caught)}`);
}

export function expected(what: string): Diagnostic {
  return new Diagnostic('invalid-value', `expected ${what}.`);
}
