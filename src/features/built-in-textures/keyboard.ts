// The entry point of the chunk for `<gl-texture src="keyboard">`.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { keepFocusable } from '../../kernel/canvas/focusable.js';
import { closestCanvas } from '../../kernel/element/flat-tree.js';
import { getOrAdd, NONE, sameItems } from '../../support/collections.js';
import { KeyPicture } from './key-picture.js';
import type { Wanted } from './wanted.js';

const SCROLLING_KEYS = /^(Arrow|Page|Home$|End$| $)/;

/** The passes of one canvas share a picture, so that they agree on what is toggled. */
const pictures = new WeakMap<Element, KeyPicture>();

export function pictureFor({ type }: Wanted, owner: Element): KeyPicture {
  if (type !== '2d')
    throw new Diagnostic('invalid-value', `the keyboard is flat; expected no type="${type}".`);
  return getOrAdd(pictures, closestCanvas(owner) ?? owner, () => new KeyPicture());
}

/** Gives a canvas's keys to the keyboard pictures that it samples, for as long as there are any. */
class KeyboardInput implements CanvasController {
  #pictures: readonly KeyPicture[] = NONE;
  #listening?: AbortController;
  #tick = -1;

  constructor(private readonly session: CanvasSession) {}

  hostDisconnected(): void {
    this.#listening?.abort();
    this.#liftAll();
    this.#pictures = NONE;
  }

  hostUpdate(): void {
    if (this.#tick !== (this.#tick = this.session.inputs.clock.version))
      for (const picture of this.#pictures) picture.endPresses();
  }

  hostUpdated(): void {
    const { follows = NONE, offscreen } = this.session.display.renderer ?? {};
    const sampled = [...follows].filter((input) => input instanceof KeyPicture);
    for (const picture of sampled) picture.shown(!!offscreen?.isSimulating);
    if (sameItems(sampled, this.#pictures)) return;
    this.hostDisconnected();
    this.#pictures = sampled;
    if (sampled.length) this.#listen((this.#listening = new AbortController()).signal);
  }

  #listen(signal: AbortSignal): void {
    const { element, window: view } = this.session;
    keepFocusable(element, signal);
    view.addEventListener('keydown', (event) => this.#press(event), { signal });
    view.addEventListener('keyup', (event) => this.#lift(event), { signal, capture: true });
    // The window's own blur comes here too. A key that comes up elsewhere would otherwise stay down.
    view.addEventListener('blur', () => this.#liftAll(), { signal, capture: true });
  }

  /** A key is the canvas's if it has the focus. If nothing has, a canvas in view hears it, and the page keeps it too. */
  #press(event: KeyboardEvent): void {
    const { element, isVisible } = this.session;
    const { body, documentElement, designMode } = element.ownerDocument;
    const [target] = event.composedPath();
    const isUnclaimed =
      (target === body || target === documentElement) && !body.isContentEditable && designMode !== 'on';
    // In a closed shadow tree, the window sees only the tree's host as the target.
    const hasFocus = element.matches(':focus') || target === element;
    if (!hasFocus && !(isUnclaimed && isVisible)) return;
    if (!event.repeat) for (const picture of this.#pictures) picture.press(event.keyCode);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (hasFocus && !isShortcut && SCROLLING_KEYS.test(event.key)) event.preventDefault();
  }

  #lift({ key, keyCode }: KeyboardEvent): void {
    // macOS sends no keyup for a key that comes up while Command is down.
    if (key === 'Meta') this.#liftAll();
    for (const picture of this.#pictures) picture.lift(keyCode);
  }

  #liftAll(): void {
    for (const picture of this.#pictures) picture.liftAll();
  }
}

export default { controllers: { keyboard: KeyboardInput } };
