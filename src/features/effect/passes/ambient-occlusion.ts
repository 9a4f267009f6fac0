import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import { BuiltInPass } from './built-in-pass.js';
import { OCCLUSION_BLUR, OCCLUSION_DARKEN, OCCLUSION_HORIZONS } from './glsl/ambient-occlusion.js';

/** Occlusion is smooth, so about this many texels on the shorter side are enough. */
const TEXELS = 400;
/** Darkens creases and contacts, from the depth buffer alone. Its reach is on the screen, so it suits any scene's scale. */
export class AmbientOcclusionPass extends BuiltInPass {
  static override readonly type = 'ambient-occlusion';

  readonly readsDepth = true;

  protected lastStep(): [string, FillValues] {
    const { intensity, radius } = this.node;
    const stride = Math.max(1, Math.round(this.shorterSide / TEXELS));
    const grid = { ...this.depthValues(), stride, reach: Math.max(radius * this.shorterSide, 1) };
    const [openness, halfDone] = ['openness', 'half blurred'].map((name) => this.target(name, stride));
    this.fill(openness, OCCLUSION_HORIZONS, grid);
    this.fill(halfDone, OCCLUSION_BLUR, { ...grid, source: openness, axis: [1, 0] });
    this.fill(openness, OCCLUSION_BLUR, { ...grid, source: halfDone, axis: [0, 1] });
    return [OCCLUSION_DARKEN, { ...this.lightValues(), ...grid, openness, power: intensity }];
  }
}
