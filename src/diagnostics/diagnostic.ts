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

/** A mistake in the page. Thrown where it is found, and caught and reported by the affected element. */
export class Diagnostic extends Error {
  /** Legal but suspect: a console warning and a `gl-warning`. */
  isWarning = false;
  /** A load failure that may be transient, and so is worth a retry. */
  declare mayPass?: boolean;
  /** Tries again what failed. It is called when an extension arrives, which may bring what was missing. */
  declare retry?: () => void;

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

/** Narrows a caught value. Anything but a `Diagnostic` is a bug of ours, and is rethrown. */
export function asDiagnostic(caught: unknown): Diagnostic {
  if (caught instanceof Diagnostic) return caught;
  throw caught;
}

/** Like `asDiagnostic`, but wraps a bug in `what` as `internal-error`: a rethrow would leave a caller waiting for ever. */
export function toDiagnostic(caught: unknown, what?: string): Diagnostic {
  return caught instanceof Diagnostic
    ? caught
    : new Diagnostic('internal-error', `${what ? `${what} threw` : 'unexpected'} ${String(caught)}`);
}

export function expected(what: string): Diagnostic {
  return new Diagnostic('invalid-value', `expected ${what}.`);
}
