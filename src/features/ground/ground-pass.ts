// The entry point of the chunk for `<gl-ground>`.

import { mat4, vec3 } from 'gl-matrix';
import { ScreenProgram } from '../../gpu/screen-program.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { Order, type Pass } from '../../kernel/frame/pass.js';
import type { Layer } from '../../kernel/graph/layer.js';
import { NONE } from '../../support/collections.js';
import { Casters, LIGHT_DATA, SHADOW_MAPS, SHADOW_MATRICES, type Rig } from '../light/index.js';
import { drawListOf } from '../mesh/index.js';
import { ContactShadow } from './contact-shadow.js';
import { floorOf, upOf, type Floor } from './floor.js';
import { GroundNode } from './gl-ground.js';
import { floorGlsl } from './glsl/floor.js';

const toMap = mat4.create();
const scratch = vec3.create();

const groundIn = ({ members }: Layer): GroundNode | undefined =>
  members.findLast(({ node }) => node instanceof GroundNode)?.node as GroundNode | undefined;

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
  #isChecked = false;

  constructor(private readonly frame: Frame) {
    this.#casters = new Casters(frame);
  }

  regroup(): void {
    const { device, layer, passes } = this.frame;
    const rig = (passes.get('lights') as { rig?: Rig } | undefined)?.rig;
    const old = this.#program;
    this.#node = groundIn(layer)!;
    this.#rig = rig;
    this.#program = new ScreenProgram(device, floorGlsl(rig?.lights ?? NONE), ['clamp', 'clamp'], 'linear');
    this.#isChecked = false;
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
      (this.#contact ??= new ContactShadow(frame)).update(this.#floor, softness, (map, view) =>
        this.#casters.draw(map, view, calls, instances),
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
    if (!this.#isChecked) this.#program!.check(values);
    this.#isChecked = true;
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
