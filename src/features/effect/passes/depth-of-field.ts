import type { Texture } from '../../../gpu/textures.js';
import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { worldSphere } from '../../mesh/index.js';
import type { EffectNode } from '../effect-node.js';
import { BuiltInPass } from './built-in-pass.js';
import { viewDepth, type ExcessGiver } from './effect-pass.js';
import {
  FOCUS_CIRCLES,
  FOCUS_SHRINK,
  FOCUS_TILES,
  focusGather,
  focusMix,
  WIDEST_CIRCLE,
} from './glsl/depth-of-field.js';
import { meshesUnder } from './named.js';

/** The radius of the blur at infinity for an intensity of 1, as a share of the shorter side. */
const BLUR = 0.02;
/** A subject has some depth, so distances within this ratio of the focus are sharp. */
const SHARP_RATIO = 1.15;

const [GATHER_LIGHT, GATHER_COVER] = [false, true].map(focusGather);
const [MIX_PICTURE, MIX_EXCESS] = [false, true].map(focusMix);

/** The nearest and the farthest distance that are sharp. */
function sharpRange({ focusOn, named = [] }: EffectNode, { mainView: view, layer }: Frame): [number, number] {
  const distanceTo = (point: ArrayLike<number>): number => viewDepth(view, point) - viewDepth(view, view.eye);
  let [near, far] = [Infinity, 0];
  for (const mesh of named.flatMap((node) => meshesUnder(node, layer))) {
    const { center, radius } = worldSphere(mesh);
    if (radius === Infinity) continue;
    near = Math.min(near, distanceTo(center) - radius);
    far = Math.max(far, distanceTo(center) + radius);
  }
  if (far > 0) return [Math.max(near, far / 1000), far];
  const distance = Math.max(typeof focusOn === 'number' ? focusOn : distanceTo(view.target) || 1, 1e-12);
  return [distance / SHARP_RATIO, distance * SHARP_RATIO];
}

/** Blurs what is out of focus as a lens does, in linear light, so that small bright things become discs. */
export class DepthOfFieldPass extends BuiltInPass implements ExcessGiver {
  static override readonly type = 'depth-of-field';

  readonly readsDepth = true;
  #mixed!: FillValues;

  excessAfter(): Texture {
    return this.fill(this.target('excess', 1, this.floats), MIX_EXCESS, this.#mixed);
  }

  protected lastStep(): [string, FillValues] {
    const { frame, node, floats, shorterSide } = this;
    const radius = Math.min(BLUR * node.intensity, 0.2) * shorterSide;
    const stride = Math.max(1, Math.ceil(radius / (WIDEST_CIRCLE / 2)));
    const values = {
      ...this.lightValues(),
      ...this.depthValues(),
      sharp: sharpRange(node, frame.context.sceneFrame),
      farthest: radius / stride,
      size: [frame.width, frame.height],
      stride,
    };
    const circles = this.fill(this.target('circles', stride), FOCUS_CIRCLES, values);
    const source = this.fill(this.target('shrunk', stride, floats), FOCUS_SHRINK, values);
    const tiles = this.fill(this.target('tiles', stride * WIDEST_CIRCLE), FOCUS_TILES, { circles });
    const blurred = this.fill(this.target('blurred', stride, floats), GATHER_LIGHT, {
      source,
      circles,
      tiles,
    });
    const covers = this.fill(this.target('covers', stride), GATHER_COVER, { circles, tiles });
    return [MIX_PICTURE, (this.#mixed = { ...values, circles, blurred, covers })];
  }
}
