import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { CanvasController, CanvasSession } from '../../../kernel/canvas/canvas-session.js';
import { Chunk } from '../../../kernel/chunk.js';
import { ownerOf } from '../../../kernel/element/contents.js';
import { fireSoon } from '../../../kernel/element/fire-soon.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import { Change, Readiness } from '../../../kernel/graph/node.js';
import { getOrAdd } from '../../../support/collections.js';
import type { CameraNode } from '../camera-node.js';
import { CLOSE_UP } from './close-up-chunk.js';
import type { DoubleClicks } from './double-click.js';
import { endHints, showHint } from './drag-hint.js';
import { OrbitInput } from './orbit-input.js';
import { Orbit } from './orbit.js';

const FIRST_PERSON = new Chunk('look and fly controls', () => import('./first-person.js'));

/** The class that steers a camera, unless that has yet to load. */
const kindOf = ({ controls }: CameraNode): typeof Orbit | undefined =>
  typeof controls === 'string' ? FIRST_PERSON.module?.[controls] : Orbit;

interface OrbitState {
  readonly orbit: Orbit;
  /** The clock's restart count and time when `auto-rotate` was last applied. */
  run: number;
  time: number;
}

const LIMIT_NAMES = ['Distance', 'Pitch', 'Yaw'] as const;
const FRAME_MILLISECONDS = 1000 / 60;

function checkLimits(camera: CameraNode, doTheyApply = true): void {
  for (const limit of LIMIT_NAMES) {
    const [min = -Infinity, max = Infinity] = [camera[`min${limit}`], camera[`max${limit}`]];
    const name = limit.toLowerCase();
    const message = `min-${name}="${min}" max-${name}="${max}": expected the first to be no more than the second.`;
    camera.owner.report(
      `${name} limits`,
      doTheyApply && min > max ? new Diagnostic('invalid-value', message) : undefined,
    );
  }
}

/** Runs `controls`, `auto-rotate` and flights for the cameras of one canvas. Loaded on first use. */
class CameraControls implements CanvasController {
  static readonly tag = 'gl-camera';

  readonly #rigs = new Map<CameraNode, OrbitState>();
  readonly #landed = new Set<CameraNode>();
  #input?: OrbitInput;
  #hasHinted = false;
  /** When the damping last advanced; unset at rest. Damping goes by real time, so that it works on a paused canvas. */
  #settledAt?: number;

  constructor(private readonly session: CanvasSession) {}

  setElements(elements: readonly GlElement[]): void {
    const { inputs } = this.session;
    const { layers } = this.session.scene;
    const cameras = elements
      .map(({ node }) => node as CameraNode)
      .filter((node) =>
        node.controls || node.autoRotate
          ? layers.some(({ camera }) => camera === node)
          : node.isPlacedBySteering,
      );
    for (const [camera, { orbit }] of this.#rigs) {
      if (cameras.includes(camera)) continue;
      this.#rigs.delete(camera);
      checkLimits(camera, false);
      if (camera.steering === orbit) camera.steering = undefined;
      camera.markDirty(Change.Redraw);
    }
    for (const camera of cameras) {
      checkLimits(camera);
      camera.markDirty(Change.Redraw);
      const { run, time, frame } = inputs.clock;
      if (!kindOf(camera))
        camera.owner.require(FIRST_PERSON, Readiness.Loading, () => camera.markDirty(Change.Structure));
      const Kind = kindOf(camera) ?? Orbit;
      if (this.#rigs.get(camera)?.orbit.constructor !== Kind) this.#rigs.delete(camera);
      const newState = (): OrbitState => ({ orbit: new Kind(camera), run, time: frame ? time : 0 });
      camera.steering = getOrAdd(this.#rigs, camera, newState).orbit;
    }
    const main = layers[0]?.camera as CameraNode | undefined;
    const orbit = main?.controls && kindOf(main) ? this.#rigs.get(main)?.orbit : undefined;
    if (orbit === this.#input?.orbit) return;
    this.#input?.dispose();
    this.#input = orbit && this.#listenFor(orbit);
  }

  #listenFor(orbit: Orbit): OrbitInput {
    const { loop, element, shadow } = this.session;
    let clicks: DoubleClicks | undefined;
    const engage = (doubleClick?: MouseEvent): void => {
      endHints();
      element.require(CLOSE_UP, Readiness.Ready, ({ DoubleClicks }) => {
        // A zoom that came before its limits did may have passed them.
        if (orbit.goal.zoom < 0) orbit.camera.markDirty(Change.Redraw);
        // Controls that start on a focused canvas engage as they are made.
        queueMicrotask(() => {
          clicks ??= new DoubleClicks(input);
          if (doubleClick) clicks.hear(doubleClick);
        });
      });
    };
    const onInput = (): void => ((orbit.hasInput = true), loop.invalidate());
    const input: OrbitInput = new OrbitInput(element, shadow.box, orbit, onInput, engage);
    return input;
  }

  hostUpdate(): void {
    const now = performance.now();
    const elapsed = this.#settledAt === undefined ? FRAME_MILLISECONDS : now - this.#settledAt;

    this.#settledAt = undefined;
    for (const [camera, state] of this.#rigs) {
      const { orbit } = state;
      if (this.#turn(camera, state) || !orbit.isAtRest || orbit.isFlying) camera.markDirty(Change.Redraw);
      if (orbit.fly(now / 1000, this.session.skipsTransitions)) this.#landed.add(camera);
      orbit.settle(this.session.prefersStill ? Infinity : elapsed / 1000);
      if (!orbit.isAtRest) this.#settledAt = now;
      if (camera.autoRotate) this.session.requestTick();
    }
  }

  hostUpdated(): void {
    const { scene, shadow, display, prefersStill } = this.session;
    if (this.#input && !this.#hasHinted && !scene.readiness && display.hasPicture) {
      this.#hasHinted = true;
      showHint(shadow.box, prefersStill, this.#input.signal);
    }
    for (const { orbit } of this.#rigs.values()) {
      orbit.didDraw();
      if (orbit.isFlying) this.session.requestUpdate();
    }
    for (const camera of this.#landed) fireSoon(ownerOf(camera), 'gl-finish');
    this.#landed.clear();
    if (this.#settledAt !== undefined) this.session.loop.invalidate();
  }

  /** Applies `auto-rotate`. Returns whether the camera moved. */
  #turn({ autoRotate }: CameraNode, state: OrbitState): boolean {
    const { run, time } = this.session.inputs.clock;
    const hasRestarted = !!autoRotate && run !== state.run;
    if (hasRestarted) state.orbit.unspin();
    const seconds = hasRestarted ? time : time - state.time;
    const degrees = this.#input?.isDragging ? 0 : autoRotate * seconds;
    state.run = run;
    state.time = time;
    if (degrees) state.orbit.spin(degrees);
    return hasRestarted || !!degrees;
  }
}

export default { controllers: { 'camera controls': CameraControls } };
