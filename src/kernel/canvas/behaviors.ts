import { getOrAdd, NONE } from '../../support/collections.js';
import { ownerOf } from '../element/contents.js';
import type { GlElement } from '../element/gl-element.js';
import type { RenderObject } from '../graph/render-object.js';
import type { CanvasSession } from './canvas-session.js';

/** What elements of one kind do around each frame of one canvas. */
export interface Behavior {
  /** Gets the active elements in document order on each change of structure. An empty list ends the behaviour. */
  setElements(elements: readonly GlElement[]): void;
  /** May change nodes for this frame. Returns whether the clock must keep running. */
  beforeFrame?(): boolean;
  afterFrame?(): void;
}

export type BehaviorClass = new (session: CanvasSession) => Behavior;

/** Runs the behaviours that a canvas's elements ask for. */
export class Behaviors {
  readonly #running = new Map<BehaviorClass, Behavior>();
  #objects?: readonly RenderObject[];

  constructor(private readonly session: CanvasSession) {}

  beforeFrame(): boolean {
    const { scene } = this.session;
    scene.update();
    if (scene.objects !== this.#objects) this.follow(scene.objects);
    let needsClock = false;
    for (const behavior of this.#running.values()) if (behavior.beforeFrame?.()) needsClock = true;
    return needsClock;
  }

  afterFrame(): void {
    for (const behavior of this.#running.values()) behavior.afterFrame?.();
  }

  follow(objects: readonly RenderObject[]): void {
    this.#objects = objects;
    const wanted = new Map<BehaviorClass, GlElement[]>();
    for (const { node } of objects) {
      const element = ownerOf(node);
      if (element.Behavior && element.node === node && !node.isSwitchedOff)
        getOrAdd(wanted, element.Behavior, () => []).push(element);
    }
    for (const [Kind, behavior] of this.#running)
      if (!wanted.has(Kind) && this.#running.delete(Kind)) behavior.setElements(NONE);
    for (const [Kind, elements] of wanted)
      getOrAdd(this.#running, Kind, () => new Kind(this.session)).setElements(elements);
  }
}
