// The entry point of the chunk for `<gl-ground>`.

import { mat4, vec3 } from 'gl-matrix';
import { ScreenProgram } from '../../gpu/screen-program.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { Order, type Pass } from '../../kernel/frame/pass.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { NONE } from '../../support/collections.js';
import type { CameraNode } from '../camera/index.js';
import { measuredFrom } from '../geometry/index.js';
import { Casters, LIGHT_DATA, SHADOW_MAPS, SHADOW_MATRICES, type Rig } from '../light/index.js';
import { drawListOf, spaceOf } from '../mesh/index.js';
import { boxAround } from '../reading/index.js';
import { ContactShadow, type Floor } from './contact-shadow.js';
import { GroundNode } from './gl-ground.js';
import { floorGlsl } from './glsl/floor.js';

const toMap = mat4.create();
const scratch = vec3.create();

const groundIn = ({ members }: Layer): GroundNode | undefined =>
  members.findLast(({ node }) => node instanceof GroundNode)?.node as GroundNode | undefined;

/** The axis of the world that is nearest to the camera's `up`. */
function upOf({ camera }: Layer): vec3 {
  const up = (camera as CameraNode | undefined)?.up ?? [0, 1, 0];
  const axis = [0, 2].reduce((best, other) => (Math.abs(up[other]) > Math.abs(up[best]) ? other : best), 1);
  return [0, 1, 2].map((other) => (other === axis ? Math.sign(up[axis]) || 1 : 0));
}

function floorOf(layer: Layer, up: vec3, y: number | undefined): Floor | undefined {
  const { root } = spaceOf(layer);
  const [min, max] = boxAround(root) ?? [];
  if (!min || !max) return undefined;
  const axis = Array.from(up).findIndex(Boolean);
  const center = min.map((low, other) => (low + max[other]) / 2);
  center[axis] =
    y === undefined ? (up[axis] > 0 ? min : max)[axis] : measuredFrom(root.anchor, [y, y, y])[axis];
  // A tall, thin thing has a shadow that is wider than itself.
  const size = Math.max(...max.map((high, other) => (high - min[other]) * (other === axis ? 0.6 : 1)));
  return size > 0 ? { up, center, size } : undefined;
}

/** Draws the shadows on a layer's floor. The contact shadow is redrawn only when something that casts it has changed. */
class GroundPass implements Pass {
  /** After the opaque meshes, which hide it, and before those that blend with it. */
  static readonly order = (Order.Opaque + Order.Blended) / 2;

  static isWanted({ layer }: Frame): unknown {
    return layer.space?.meshes.length && groundIn(layer);
  }

  readonly #casters: Casters;
  #node!: GroundNode;
  #contact?: ContactShadow;
  #floor?: Floor;
  #drawnFor = '';
  #rig?: Rig;
  #program?: ScreenProgram;

  constructor(private readonly frame: Frame) {
    this.#casters = new Casters(frame.layer);
  }

  regroup(): void {
    const { device, layer, passes } = this.frame;
    const rig = (passes.get('lights') as { rig?: Rig } | undefined)?.rig;
    const old = this.#program;
    this.#node = groundIn(layer)!;
    this.#rig = rig;
    this.#program = new ScreenProgram(device, floorGlsl(rig?.lights ?? NONE), ['clamp', 'clamp'], 'linear');
    old?.dispose();
  }

  begin(): void {
    const { frame } = this;
    const { order, instances } = drawListOf(frame)!;
    const { calls } = order!;
    const { y, softness } = this.#node;
    const up = upOf(frame.layer);
    const state = `${this.#casters.version(calls)} ${String(up)} ${y} ${softness}`;
    if (state === this.#drawnFor) return;
    this.#drawnFor = state;
    this.#floor = floorOf(frame.layer, up, y);
    this.#casters.select(calls);
    if (this.#floor)
      (this.#contact ??= new ContactShadow(frame)).update(this.#floor, softness, () =>
        this.#casters.draw(calls, instances),
      );
  }

  draw(): void {
    if (!this.#floor) return;
    const { view, projection } = this.frame.view;
    const { up, center } = this.#floor;
    const { color, opacity } = this.#node;
    const contact = this.#contact!;
    const rig = this.#rig;
    const normal = [0, 1, 2].map((row) => view[row] * up[0] + view[4 + row] * up[1] + view[8 + row] * up[2]);
    mat4.invert(toMap, view);
    const values = {
      source: contact.map,
      projection,
      toMap: mat4.multiply(toMap, contact.view.viewProjection, toMap),
      plane: [...normal, -vec3.dot(normal, vec3.transformMat4(scratch, center, view))],
      shadow: [color[0], color[1], color[2], color[3] * opacity],
      [LIGHT_DATA]: rig?.numbersFor(LIGHT_DATA),
      [SHADOW_MATRICES]: rig?.numbersFor(SHADOW_MATRICES),
      [SHADOW_MAPS]: rig?.textureFor(SHADOW_MAPS)?.texture(),
    };
    this.#program!.check(values);
    this.#program!.draw(contact.map, values, 'normal', 'test');
    this.frame.drawCalls++;
  }

  rest(): void {
    this.#contact?.dispose();
    this.#contact = undefined;
    this.#drawnFor = '';
  }

  hostDisconnected(): void {
    this.rest();
    this.#casters.dispose();
    this.#program?.dispose();
  }
}

export { GlGround } from './gl-ground.js';
export const passes = { ground: GroundPass };
