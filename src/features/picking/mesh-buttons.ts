import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import { getOrAdd } from '../../support/collections.js';
import type { SpatialElement, SpatialNode } from '../mesh/index.js';
import { sightOf } from './picking.js';
import { relay, sendCopy } from './relay.js';
import { screenBounds } from './screen-bounds.js';

/** In CSS pixels: the gap between a mesh and its focus ring, the ring's width, and a button's least size. */
const GAP = 2;
const RING = 4;
const SMALLEST = 12;
/** Milliseconds after which unfocused buttons catch up with the picture, for screen readers' explore-by-touch. */
const CATCH_UP = 250;
/** How many of them catch up in one task. */
const AT_ONCE = 250;

/** The states that a mesh may have as a button. */
const STATES = [
  'tabindex',
  ...['pressed', 'expanded', 'current', 'disabled', 'haspopup', 'description'].map((name) => `aria-${name}`),
];

const BUTTON_STYLE =
  'position: absolute; padding: 0; border: 0; border-radius: 4px; background: none; pointer-events: none';
// Light inside dark, so that the ring shows on any picture. Forced colours drop the shadow and keep the outline.
const RING_STYLE = { outline: '2px solid #fff', boxShadow: `0 0 0 ${RING}px #000` };

/** A button's span along one axis: `low` to `high`, grown to a visible size and kept inside the canvas. */
function fit(low: number, high: number, room: number): [start: string, size: string] {
  const within = (value: number): number => Math.max(Math.min(value, room - RING), RING);
  const [start, end] = low <= high ? [within(low - GAP), within(high + GAP)] : [RING, room - RING];
  const size = Math.max(end - start, SMALLEST);
  return [`${within(Math.min((start + end - size) / 2, room - RING - size))}px`, `${size}px`];
}

function copyStates(element: Element, button: Element): void {
  for (const name of STATES) {
    // Safari tabs to a button only if it has a tabindex.
    const value = element.getAttribute(name) ?? (name === 'tabindex' ? '0' : null);
    if (value === null) button.removeAttribute(name);
    else if (value !== button.getAttribute(name)) button.setAttribute(name, value);
  }
}

/**
 * A mesh has no CSS box, and so cannot take focus. A real button lies over each labelled mesh, and relays its click,
 * key and focus events to the mesh. Loaded on first use.
 */
export class MeshButtons {
  readonly #holder: HTMLElement;
  readonly #buttons = new Map<SpatialNode, HTMLButtonElement>();
  readonly #states = new MutationObserver((records) => {
    for (const { target } of records) {
      const element = target as SpatialElement;
      const button = this.#buttons.get(element.node);
      if (button) copyStates(element, button);
    }
  });
  #focused?: SpatialNode;
  #timer?: number;
  /** The meshes in turn, the next whose button is to be placed, and how many are behind the picture. */
  #meshes: readonly SpatialNode[] = [];
  #turn = 0;
  #behind = 0;

  constructor(
    private readonly session: CanvasSession,
    signal: AbortSignal,
  ) {
    const { element, shadow, window } = session;
    this.#holder = shadow.box.appendChild(window.document.createElement('div'));
    this.#holder.style.pointerEvents = 'none';
    element.addEventListener('gl-frame', () => this.#follow(), { signal });
    // The window hears before any ancestor, but cannot see into a closed shadow root, so the holder listens too.
    for (const target of [window, this.#holder])
      for (const type of ['click', 'keydown', 'keyup'])
        target.addEventListener(type, (event) => this.#pass(event), { capture: true, signal });
    signal.addEventListener('abort', () => {
      this.setMeshes([]);
      this.#holder.remove();
      this.#states.disconnect();
      window.clearTimeout(this.#timer);
    });
  }

  /** `meshes` must be in document order, which becomes the tab order. */
  setMeshes(meshes: readonly SpatialNode[]): void {
    this.#meshes = meshes;
    const wanted = new Set(meshes);
    for (const [mesh, button] of this.#buttons) {
      if (wanted.has(mesh)) continue;
      this.#buttons.delete(mesh);
      button.remove();
      // Not every browser fires `blur` on a removed element.
      if (mesh === this.#focused) this.#focused = undefined;
      // Another canvas may have the mesh by now.
      const element = ownerOf(mesh) as SpatialElement;
      if (element.focusHolder === button) element.focusHolder = undefined;
    }
    let next = this.#holder.firstChild;
    for (const mesh of meshes) {
      const button = getOrAdd(this.#buttons, mesh, () => this.#create(mesh));
      // A button that is moved loses focus, so the others are arranged around the focused one.
      if (button === next || mesh === this.#focused) next = button.nextSibling;
      else this.#holder.insertBefore(button, next);
      if (button.ariaLabel !== mesh.label) button.ariaLabel = mesh.label!;
    }
    this.#placeAllSoon();
  }

  #create(mesh: SpatialNode): HTMLButtonElement {
    const button = this.session.window.document.createElement('button');
    const element = ownerOf(mesh);
    button.type = 'button';
    button.style.cssText = BUTTON_STYLE;
    button.addEventListener('focus', (event) => {
      this.#focused = mesh;
      this.session.measure();
      this.#place([mesh]);
      if (button.matches(':focus-visible')) Object.assign(button.style, RING_STYLE);
      sendCopy(element, event, undefined, { relatedTarget: null, composed: false });
    });
    button.addEventListener('blur', (event) => {
      this.#focused = undefined;
      button.style.outline = button.style.boxShadow = '';
      sendCopy(element, event, undefined, { relatedTarget: null, composed: false });
    });
    // These events do not leave the shadow root when focus moves within it, so the window cannot relay them.
    for (const type of ['focusin', 'focusout']) {
      button.addEventListener(type, (event) => {
        event.stopPropagation();
        sendCopy(element, event, undefined, { relatedTarget: null });
      });
    }
    (element as SpatialElement).focusHolder = button;
    copyStates(element, button);
    this.#states.observe(element, { attributeFilter: STATES });
    return button;
  }

  #pass(event: Event): void {
    const [target] = event.composedPath() as Node[];
    if (target.parentNode !== this.#holder) return;
    for (const [mesh, button] of this.#buttons) if (button === target) return relay(ownerOf(mesh), event);
  }

  #follow(): void {
    if (this.#focused) this.#place([this.#focused]);
    this.#placeAllSoon();
  }

  #placeAllSoon(): void {
    this.#behind = this.#meshes.length;
    this.#placeSome(CATCH_UP);
  }

  #placeSome(delay: number): void {
    if (!this.#behind) return;
    this.#timer ??= this.session.window.setTimeout(() => {
      const meshes = this.#meshes;
      // While the picture keeps changing, the buttons cannot catch up, and need not hurry.
      const isMoving = this.#behind === meshes.length;
      const length = Math.min(this.#behind, AT_ONCE);
      this.#timer = undefined;
      this.#behind -= length;
      this.#place(
        Array.from({ length }, () => meshes[(this.#turn = (this.#turn + 1) % meshes.length)]),
        true,
      );
      this.#placeSome(isMoving ? CATCH_UP : 0);
    }, delay);
  }

  #place(meshes: SpatialNode[], isRough = false): void {
    const sight = sightOf(this.session);
    if (!sight) return;
    for (const mesh of meshes) {
      const object = sight.space.objectOf(mesh);
      const style = this.#buttons.get(mesh)?.style;
      if (!object || !style || (isRough && mesh === this.#focused)) continue;
      const { left, top, right, bottom } = screenBounds(sight, object, isRough);
      [style.left, style.width] = fit(left, right, sight.width);
      [style.top, style.height] = fit(top, bottom, sight.height);
    }
  }
}
