import { SceneTarget } from '../../../gpu/targets.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import { EffectNode } from '../effect-node.js';
import { ExcessBackdrop, ExcessBuffer } from './excess-buffer.js';

export const EXCESS_PASS = 'high range';

/** The passes whose programs all write the excess. */
const WRITERS = ['lights', 'meshes', 'early steps', 'blended meshes', 'late steps', 'full-screen shader'];

const readsExcess = ({ node }: Layer): boolean =>
  node instanceof EffectNode && (node.type ? node.type !== 'outline' : node.highRange);

/**
 * Keeps the light of the canvas's scene that is brighter than white. The picture itself is drawn as it is with no
 * effect, so blending, antialiasing and tone mapping are the same, and effects add to it only what they change.
 */
export class ExcessPass implements Pass {
  /** After every pass that draws. */
  static readonly order = Infinity;

  static isWanted({ layer, context: { scene } }: Frame): unknown {
    return layer.node === scene.root && scene.layers.some(readsExcess);
  }

  excess: ExcessBuffer | undefined;
  /** The frame has programs from before the pass, with one output. */
  readonly #isLate: boolean;

  constructor(private readonly frame: Frame) {
    this.#isLate = frame.programs.length > 0;
  }

  regroup(): void {
    // The renderer regroups once more before it draws, which makes all the passes anew.
    if (this.#isLate) this.frame.passes.dispose();
  }

  begin(): void {
    const { target, view, mainView, device, passes } = this.frame;
    if (view !== mainView) return;
    if (target !== this.excess?.scene) this.rest();
    if (!(target instanceof SceneTarget)) return;
    const excess = (this.excess ??= new ExcessBuffer(device, target));
    excess.clear();
    target.beforePass = (pass) => excess.setWritten(WRITERS.some((name) => passes.get(name) === pass));
    target.onBackdrop = () => ExcessBackdrop.byDevice.get(device)?.capture(excess);
  }

  draw(): void {
    const { frame } = this;
    if (frame.view !== frame.mainView) return;
    this.excess?.finish();
    frame.bindTarget();
  }

  rest(): void {
    const { excess } = this;
    if (excess) excess.scene.beforePass = excess.scene.onBackdrop = undefined;
    excess?.dispose();
    this.excess = undefined;
  }

  hostDisconnected(): void {
    this.rest();
  }
}
