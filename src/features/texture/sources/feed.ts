import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Picture } from '../../../gpu/picture.js';

/** Keeps a picture in step with something on the page, until it is released. */
export class Feed {
  picture: Picture | undefined;
  problem: Diagnostic | undefined;
  /** Whether a picture is still loading. */
  isWaiting = false;
  /** Called when `picture`, `problem` or `isWaiting` has changed. */
  readonly listeners = new Set<() => void>();
  readonly #life = new AbortController();
  protected readonly signal = this.#life.signal;

  /** Called when the page has assigned the source again, or wants its present state to be read. */
  refresh?(): void;

  release(): void {
    this.#life.abort();
  }

  protected set(change: Partial<Pick<Feed, 'picture' | 'problem' | 'isWaiting'>>): void {
    const { picture, problem, isWaiting } = this;
    Object.assign(this, change);
    if (
      picture === this.picture &&
      problem?.message === this.problem?.message &&
      isWaiting === this.isWaiting
    )
      return;
    for (const listener of this.listeners) listener();
  }

  /** Takes the error with which the picture's upload failed. */
  protected refuse(cause: unknown): void {
    this.set({
      problem:
        cause instanceof Diagnostic ? cause : new Diagnostic('invalid-value', `source: ${String(cause)}`),
    });
  }

  protected listen(target: EventTarget, types: string, listener: (event: Event) => void): void {
    for (const type of types.split(' '))
      target.addEventListener(type, listener, { signal: this.signal, capture: true });
  }

  /** Runs `action` on each user gesture, which lifts the browser's block on autoplay. */
  protected onGesture(action: () => void): void {
    this.listen(document, 'click keydown', action);
  }
}

/** "ImageBitmap" and the like. Unlike `instanceof`, it holds for an object from another frame. */
export const classOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/** A picture that counts the running canvases that show it. */
export class ViewedPicture extends Picture {
  override isLive = true;
  onViewersChange?: () => void;
  readonly #viewers = new Set<object>();

  get isViewed(): boolean {
    return this.#viewers.size > 0;
  }

  override setViewer(viewer: object, isViewing: boolean): void {
    const wasViewed = this.isViewed;
    if (isViewing) this.#viewers.add(viewer);
    else this.#viewers.delete(viewer);
    if (this.isViewed !== wasViewed) this.onViewersChange?.();
  }
}

export function tainted(what: string): Diagnostic {
  return new Diagnostic(
    'image-blocked',
    `the browser blocks the ${what}: it holds pixels from another origin that were loaded without CORS.`,
  );
}

/** Whether `play()` failed because of the autoplay policy, and not because we paused again or the file is broken. */
export const isRefusal = (caught: unknown): boolean => (caught as DOMException).name === 'NotAllowedError';

export function autoplayRefused(what: string): Diagnostic {
  return new Diagnostic(
    'autoplay-refused',
    `the browser refused to play ${what} by itself. It starts at the user's next click or key press.`,
  );
}
