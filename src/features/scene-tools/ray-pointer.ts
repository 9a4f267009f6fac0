import { mat4, vec3 } from 'gl-matrix';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import { View } from '../../kernel/graph/view.js';
import { sameItems } from '../../support/collections.js';
import type { Triple } from '../geometry/index.js';
import { spaceOf } from '../mesh/index.js';
import { castRay, clearTest, describeHit, MeshEvents, type Hit } from '../picking/index.js';
import { PosedViewpoint } from './posed-viewpoint.js';
import { presentLayer } from './present-layer.js';

/** A ray is cast through the middle of a picture of this many CSS pixels, which gives points and lines their width. */
const SIDE = 600;
const LENS = mat4.perspective([], 1, 1, 0.01, 1);
/** In milliseconds. */
const DOUBLE_CLICK = 500;

const view = new View();
/** Far above the ids that browsers give to real pointers. */
let lastId = 2 ** 20;

/** A pointer that is a ray in the world. It sends the events of a mouse to what it hits, or else to the canvas. */
export class RayPointer {
  /** What the ray hit when it was last aimed. */
  hit: Hit | null = null;
  readonly #id = ++lastId;
  readonly #host: CanvasSession;
  readonly #type: string;
  readonly #crossings: MeshEvents;
  #ray?: { origin: Triple; direction: Triple };
  /** What the button went down on, while it is down. */
  #pressed?: { hit: Hit | null };
  #lastClick?: { element: Element | undefined; at: number };

  constructor(host: CanvasSession, pointerType: string) {
    this.#host = host;
    this.#type = pointerType;
    // With an aborted signal it listens to no real pointer.
    this.#crossings = new MeshEvents(host, AbortSignal.abort());
  }

  /** Points along -z of a pose: 16 numbers, from the pointer's space to the world. */
  aim(pose: ArrayLike<number>): void {
    const last = this.#ray;
    const origin: Triple = [pose[12], pose[13], pose[14]];
    const direction = vec3.normalize([0, 0, 0], [-pose[8], -pose[9], -pose[10]]) as Triple;
    this.#ray = { origin, direction };
    this.hit = this.#cast(pose);
    this.#crossings.cross(this.#event('pointermove'), this.hit);
    if (last && !(sameItems(last.origin, origin) && sameItems(last.direction, direction)))
      this.#send('pointermove');
  }

  /** Returns false if a listener prevented the default. */
  press(): boolean {
    this.#pressed = { hit: this.hit };
    return this.#send('pointerdown');
  }

  /** With `clicks`, a click follows. It goes to what was pressed, if the ray is still on that, and else to the canvas. */
  release(clicks = true): void {
    const pressed = this.#pressed;
    if (!pressed) return;
    this.#pressed = undefined;
    this.#send('pointerup');
    if (!clicks) return;
    const hit = pressed.hit?.element === this.hit?.element ? pressed.hit : null;
    const [last, at] = [this.#lastClick, performance.now()];
    const isDouble = !!last && last.element === hit?.element && at - last.at < DOUBLE_CLICK;
    this.#lastClick = isDouble ? undefined : { element: hit?.element, at };
    this.#send('click', hit, 1 + +isDouble);
    if (isDouble) this.#send('dblclick', hit, 2);
  }

  /** Cancels any press, and leaves what it is over. It may be aimed again. */
  leave(): void {
    const pressed = this.#pressed;
    this.#pressed = undefined;
    if (pressed) this.#send('pointercancel', pressed.hit);
    this.#crossings.cross(this.#event('pointerout'), (this.hit = null));
    this.#ray = undefined;
  }

  #cast(pose: ArrayLike<number>): Hit | null {
    const { display, window } = this.#host;
    const layer = presentLayer(this.#host);
    if (!layer) return null;
    new PosedViewpoint(pose, LENS).aim(view, layer, 1, false);
    const { viewProjection } = view;
    const sight = {
      space: spaceOf(layer),
      viewProjection,
      width: SIDE,
      height: SIDE,
      isClear: clearTest(display),
    };
    const hit = castRay(sight, SIDE / 2, SIDE / 2, {
      accepts: ({ node, geometry }) =>
        geometry?.shape !== 'screen' && window.getComputedStyle(ownerOf(node)).pointerEvents !== 'none',
    });
    return hit ? { element: ownerOf(hit.mesh.node) as Hit['element'], ...describeHit(sight, hit) } : null;
  }

  #event(type: string, detail = 0): PointerEvent {
    return new PointerEvent(type, {
      bubbles: true,
      composed: true,
      cancelable: true,
      pointerId: this.#id,
      pointerType: this.#type,
      isPrimary: true,
      button: /down|up|click/.test(type) ? 0 : -1,
      buttons: +!!this.#pressed,
      pressure: this.#pressed ? 0.5 : 0,
      detail,
    });
  }

  #send(type: string, hit = this.hit, detail?: number): boolean {
    const target = hit?.element.isConnected ? hit.element : this.#host.element;
    return target.dispatchEvent(Object.assign(this.#event(type, detail), hit, { ray: this.#ray }));
  }
}
