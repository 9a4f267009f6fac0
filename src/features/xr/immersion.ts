import {
  Diagnostic,
  sceneTools,
  type CanvasSession,
  type Presentation,
  type SceneTools,
} from '../../entries/extend.js';
import type { XrMode } from './device.js';
import { announce } from './events.js';
import { EYE } from './glsl/eye.js';
import { matrixOf } from './matrices.js';
import { Placement } from './placement.js';
import { Rays } from './rays.js';
import { RoomLight } from './room-light.js';
import { Room } from './room.js';
import { measureStage } from './stage.js';
import type {
  XrContext,
  XrFrame,
  XrGlobals,
  XrLayer,
  XrNavigator,
  XrSession,
  XrSpace,
  XrView,
} from './webxr.js';

const FEATURES = {
  ar: ['local-floor', 'hand-tracking', 'hit-test', 'light-estimation'],
  vr: ['local-floor', 'hand-tracking'],
};

/** What shows through a transparent canvas: the room, or a grey against which both light and dark things can be seen. */
const BEHIND = { ar: [0, 0, 0, 0], vr: [0.5, 0.5, 0.5, 1] };

/** In metres. */
const NEAREST = 0.05;
/** An eye's picture counts as this many CSS pixels high, for the width of points and lines. */
const CSS_HEIGHT = 900;

/** A feature that was asked for as optional may be refused. */
const optional = async <Value>(request: Promise<Value> | undefined): Promise<Value | undefined> =>
  request?.catch(() => undefined);

/** One WebXR session, in which the device drives a canvas's frames. */
export class Immersion {
  readonly #ending = new AbortController();
  /** What has been put in the canvas for the session's sake. */
  readonly #added: Element[] = [];
  #presentation?: Presentation;
  #closing?: Promise<unknown>;
  #hasStarted = false;

  private constructor(
    private readonly host: CanvasSession,
    private readonly mode: XrMode,
    private readonly session: XrSession,
    private readonly onEnd: () => void,
  ) {
    const { signal } = this.#ending;
    session.addEventListener('end', () => this.#leave(), { signal });
    host.signal.addEventListener('abort', () => void this.end(), { signal });
  }

  /** The session is asked for before anything is fetched, while the user's click still counts. */
  static async start(host: CanvasSession, mode: XrMode, onEnd: () => void): Promise<Immersion> {
    const { xr } = navigator as XrNavigator;
    const session = await xr!.requestSession(`immersive-${mode}`, { optionalFeatures: FEATURES[mode] });
    const immersion = new Immersion(host, mode, session, onEnd);
    try {
      await immersion.#begin();
    } catch (caught) {
      await immersion.end();
      throw caught;
    }
    return immersion;
  }

  async end(): Promise<void> {
    if (!this.#ending.signal.aborted) this.#closing = optional(this.session.end());
    this.#leave();
    await this.#closing;
  }

  #leave(): void {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    this.#presentation?.end();
    for (const element of this.#added) element.remove();
    if (!this.#hasStarted) return;
    this.onEnd();
    announce(this.host.element, { mode: this.mode, state: 'ended' });
  }

  #checkAlive(): void {
    if (this.#ending.signal.aborted)
      throw new Diagnostic('unsupported', 'the session ended before it had begun.');
  }

  readonly #add = (...elements: Element[]): void => {
    this.#added.push(...elements);
    this.host.element.append(...elements);
  };

  /** On a computer with two GPUs, the context may be lost in the move to the headset's. The next is made there. */
  async #present(tools: SceneTools, mayRetry = true): Promise<Presentation> {
    this.#checkAlive();
    const presentation = new tools.Presentation(this.host, {
      isSeeThrough: this.mode === 'ar',
      fragment: EYE,
    });
    this.#presentation = presentation;
    try {
      await (presentation.gl as WebGL2RenderingContext & XrContext).makeXRCompatible();
    } catch (caught) {
      if (!presentation.gl.isContextLost()) throw caught;
    }
    if (!presentation.signal.aborted && !presentation.gl.isContextLost()) return presentation;
    presentation.end();
    if (!mayRetry) throw new Diagnostic('no-webgl', 'the WebGL context was lost.');
    return this.#present(tools, false);
  }

  async #begin(): Promise<void> {
    const { host, mode, session } = this;
    const { signal } = this.#ending;
    const isAr = mode === 'ar';
    const [tools, viewer, floorSpace] = await Promise.all([
      sceneTools.load(),
      session.requestReferenceSpace('viewer'),
      optional(session.requestReferenceSpace('local-floor')),
    ]);
    const space: XrSpace = floorSpace ?? (await session.requestReferenceSpace('local'));
    const floor = floorSpace && 0;
    const hitSource = isAr ? await optional(session.requestHitTestSource?.({ space: viewer })) : undefined;
    const probe = isAr ? await optional(session.requestLightProbe?.()) : undefined;
    this.#checkAlive();
    if (isAr && !tools.findShown(host, 'gl-ground').length) this.#add(document.createElement('gl-ground'));
    await host.element.drawn();
    const presentation = await this.#present(tools);
    this.#checkAlive();

    const placement = new Placement(measureStage(host, tools));
    const onPlace = (): void => announce(host.element, { mode, state: 'placed' });
    const room = isAr ? new Room(placement, space, hitSource, floor, onPlace) : undefined;
    const light =
      probe && !tools.findShown(host, 'gl-light').length && new RoomLight(probe, space, this.#add);
    const rays = new Rays(host, tools, { room: space, viewer }, placement, room);
    // Each eye is antialiased and depth-tested in a target of its own, and only copied here.
    const layer = new (globalThis as unknown as XrGlobals).XRWebGLLayer(session, presentation.gl, {
      antialias: false,
      depth: false,
    });
    session.updateRenderState({ baseLayer: layer, depthNear: NEAREST });
    presentation.signal.addEventListener('abort', () => void this.end(), { signal });

    let hasPose = false;
    const onFrame = (time: number, frame: XrFrame): void => {
      if (signal.aborted) return;
      session.requestAnimationFrame(onFrame);
      const head = frame.getViewerPose(space);
      if (!head) return;
      if (!hasPose) rays.listen(session, signal);
      if (room) room.update(frame, matrixOf(head));
      else if (!hasPose) placement.startVr(matrixOf(head), floor);
      hasPose = true;
      // A listener may end the session at any of these steps.
      if (!signal.aborted) rays.update(frame, [...session.inputSources]);
      if (light && !signal.aborted) light.update(frame, placement.toWorld);
      if (!signal.aborted) this.#draw(time, head.views, layer, placement, rays);
    };
    session.requestAnimationFrame(onFrame);
    this.#hasStarted = true;
    announce(host.element, { mode, state: 'started' });
  }

  #draw(time: number, eyes: XrView[], layer: XrLayer, placement: Placement, rays: Rays): void {
    const { toWorld } = placement;
    const views = eyes.map((eye) => {
      const pose = matrixOf(eye);
      const projection = eye.projectionMatrix;
      const viewport = layer.getViewport(eye);
      const values = {
        lens: [0, 5, 8, 9].map((at) => projection[at]),
        pixel: 2 / (projection[5] * viewport.height),
        behind: BEHIND[this.mode],
        beams: rays.beams(pose),
      };
      const pixelRatio = Math.max(1, viewport.height / CSS_HEIGHT);
      return { pose: toWorld.multiply(pose).toFloat64Array(), projection, viewport, pixelRatio, values };
    });
    this.#presentation!.draw(time, layer.framebuffer, views);
  }
}
