import type { Frame } from '../../kernel/frame/frame.js';
import { Order } from '../../kernel/frame/pass.js';
import type { Layer } from '../../kernel/graph/layer.js';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import { drawListOf, type LightingPass } from '../mesh/index.js';
import { gradingOf } from './grading.js';
import { LightNode } from './light-node.js';
import { rigFor, type Rig } from './rig.js';

const lightsIn = ({ members }: Layer): RenderObject<LightNode>[] =>
  members.filter((member): member is RenderObject<LightNode> => member.node instanceof LightNode);

/** Readies a layer's lights and shadow maps for its meshes, and draws its skybox. */
class LightPass implements LightingPass {
  static readonly order = Order.Background;

  static isWanted({ layer }: Frame): unknown {
    return !layer.fullScreen && (lightsIn(layer).length || gradingOf(layer.node));
  }

  rig: Rig | undefined = undefined;

  constructor(private readonly frame: Frame) {}

  regroup(): void {
    const rig = rigFor(this.frame, lightsIn(this.frame.layer), this.rig);
    if (rig !== this.rig) this.rig?.dispose();
    this.rig = rig;
  }

  begin(): void {
    this.rig!.prepare(drawListOf(this.frame));
  }

  draw(): void {
    this.rig!.drawSky();
  }

  hostDisconnected(): void {
    this.rig?.dispose();
  }
}

export default { passes: { lights: LightPass } };
