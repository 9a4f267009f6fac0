import { vec3 } from 'gl-matrix';
import type { Triple } from '../../geometry/index.js';
import { measureExtent, type Space } from '../../mesh/index.js';
import { Look } from './look.js';
import { upward } from './orbit-axes.js';
import { KEY_TURN } from './orbit-input.js';

/** In radii of the scene: how far a key moves in a second, and how far past the scene the eye may go. */
const SPEED = 0.4;
const ROOM = 3;
/** Seconds that the briefest press counts for, and the most that one frame does. */
const TAP = 0.05;
const LONGEST_STEP = 0.25;

/** Right, up and forward, by the key's place on the keyboard. */
const MOVES: Partial<Record<string, Triple>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
  ArrowUp: [0, 0, 1],
  ArrowDown: [0, 0, -1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};

const extent = new Float32Array(4);
const [step, before] = [0, 1].map(() => new Float64Array(3));

/** Looks about, and moves the eye. `pan` is the way from where the eye started. */
export class Fly extends Look {
  readonly #held = new Set<string>();
  readonly #up = vec3.create();
  #radius = 1;
  #farthest = Infinity;
  /** When the held keys last moved the eye, in milliseconds. */
  #movedAt = 0;

  override listen(host: HTMLElement, signal: AbortSignal, onInput: () => void): void {
    const options = { capture: true, signal };
    const press = (event: KeyboardEvent): void => {
      const { code } = event;
      const move = MOVES[code];
      // macOS sends no keyup while ⌘ is down.
      if (event.ctrlKey || event.metaKey || event.altKey) return this.#held.clear();
      if (!move || event.composedPath()[0] !== host || event.defaultPrevented) return;
      event.preventDefault();
      this.#advance();
      if (event.shiftKey && code.startsWith('Arrow')) {
        this.turn(move[0] * KEY_TURN, move[2] * KEY_TURN);
      } else if (!this.#held.has(code)) {
        this.#held.add(code);
        this.#walk(move, SPEED * TAP);
      }
      onInput();
    };
    host.addEventListener('keydown', press, options);
    host.addEventListener('keyup', ({ code }) => (this.#advance(), this.#held.delete(code)), options);
    host.addEventListener('blur', () => this.#held.clear(), options);
    signal.addEventListener('abort', () => this.#held.clear());
  }

  override zoom(factor: number): boolean {
    return this.#walk([0, 0, 1], -Math.log(factor) / 2);
  }

  override pan(x: number, y: number): void {
    this.#walk([x, y, 0], 1);
  }

  override get isAtRest(): boolean {
    return !this.#held.size && super.isAtRest;
  }

  override settle(seconds: number): void {
    this.#advance();
    super.settle(seconds);
  }

  protected override depart(
    target: vec3,
    distance: number,
    space: Space,
    ownYaw: number,
    ownPitch: number,
  ): number {
    super.depart(target, distance, space, ownYaw, ownPitch);
    measureExtent(extent, space.root);
    this.#radius = extent[3];
    this.#farthest = this.lens.maxDistance ?? vec3.distance(target, extent) + ROOM * extent[3];
    vec3.copy(this.#up, upward);
    vec3.add(target, target, this.shown.pan);
    return distance;
  }

  /** Moves the eye for the time that the keys have been held since the last call. */
  #advance(): void {
    const seconds = Math.min((performance.now() - this.#movedAt) / 1000, LONGEST_STEP);
    this.#movedAt = performance.now();
    if (!this.#held.size) return;
    const way: Triple = [0, 0, 0];
    for (const code of this.#held) vec3.add(way, way, MOVES[code]!);
    this.#walk(vec3.normalize(way, way), SPEED * seconds);
  }

  /** Moves right, up and forward by so many radii of the scene. Returns false if the limit left no room to move. */
  #walk(way: vec3, radii: number): boolean {
    const { pan } = this.goal;
    const length = radii * this.#radius;
    vec3.copy(before, pan);
    vec3.scaleAndAdd(pan, pan, vec3.normalize(step, this.right), way[0] * length);
    vec3.scaleAndAdd(pan, pan, this.#up, way[1] * length);
    vec3.scaleAndAdd(pan, pan, vec3.normalize(step, vec3.cross(step, this.top, this.right)), way[2] * length);

    if (vec3.length(pan) > Math.max(this.#farthest, vec3.length(before))) vec3.copy(pan, before);
    return !vec3.exactEquals(pan, before);
  }
}
