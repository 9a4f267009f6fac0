import { vec3 } from 'gl-matrix';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { ownerOf } from '../../kernel/element/contents.js';
import { fire } from '../../kernel/element/element-diagnostics.js';
import type { GlElement } from '../../kernel/element/gl-element.js';
import type { Layer } from '../../kernel/graph/layer.js';
import type { View } from '../../kernel/graph/view.js';
import { sameItems } from '../../support/collections.js';
import { DEGREE } from '../../support/numbers.js';
import { yawAxes, type CameraNode, type CameraView, type GlViewDetail } from '../camera/index.js';
import { movedBy, type Triple } from '../geometry/index.js';
import { spaceOf } from '../mesh/index.js';
import { bringUpToDate, viewOf } from './present.js';

const [up, front, side, right, top, back] = [0, 1, 2, 3, 4, 5].map((): Triple => [0.5, 0.5, 0.5]);

const degrees = (sine: number, cosine: number): number => Math.atan2(sine, cosine) / DEGREE + 0;

/** It runs on every frame in which the camera moves, and so allocates only its result. */
function describe({ view, eye, target }: View, camera: CameraNode, layer: Layer): CameraView {
  const { anchor } = spaceOf(layer).root;
  const lens = camera.steering?.lens ?? camera;
  if (!vec3.length(vec3.normalize(up, lens.up))) up[1] = 1;
  yawAxes(front, side, up);
  for (let axis = 0; axis < 3; axis++) {
    right[axis] = view[4 * axis];
    top[axis] = view[4 * axis + 1];
    back[axis] = view[4 * axis + 2];
  }
  return {
    position: movedBy(anchor, [eye[0], eye[1], eye[2]]),
    target: movedBy(anchor, [target[0], target[1], target[2]]),
    up: [...lens.up],
    // The picture's right is level at any pitch, so it gives the yaw even from straight above.
    yaw: degrees(-vec3.dot(right, front), vec3.dot(right, side)),
    pitch: degrees(vec3.dot(back, up), Math.max(vec3.dot(top, up), 0)),
    distance: vec3.distance(eye, target),
    fov: lens.fov,
  };
}

export function getView(element: GlElement): CameraView | null {
  const session = bringUpToDate(element);
  const camera = element.node as CameraNode;
  const layer = session?.scene.layers.find(({ members }) => members.some(({ node }) => node === camera));
  return layer ? describe(viewOf(session!, layer, camera), camera, layer) : null;
}

/** Fires `gl-view` on a canvas's camera after each frame in which its view has changed. */
export class ViewEvents implements CanvasController {
  /** The view matrix and the lens's magnification, as last drawn. */
  readonly #seen = new Float32Array(16);
  #zoom?: number;

  constructor(private readonly session: CanvasSession) {}

  hostConnected(): void {
    // `gl-frame` comes at a time when a listener may safely change the page.
    const { element, signal } = this.session;
    element.addEventListener('gl-frame', ({ target }) => target === element && this.#compare(), { signal });
  }

  #compare(): void {
    const { display, scene } = this.session;
    const [layer] = scene.layers;
    const { view } = display;
    const camera = layer.camera as CameraNode | undefined;
    const zoom = this.#zoom;
    if (!camera || !view || (zoom === view.projection[5] && sameItems(this.#seen, view.view))) return;
    this.#seen.set(view.view);
    this.#zoom = view.projection[5];
    if (zoom === undefined) return;
    const detail = describe(view, camera, layer) as GlViewDetail;
    detail.byUser = !!camera.steering?.byUser;
    fire(ownerOf(camera), 'gl-view', detail);
  }
}
