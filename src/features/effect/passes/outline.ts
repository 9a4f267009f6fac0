import type { FillValues } from '../../../kernel/frame/draw-tools.js';
import { BuiltInPass } from './built-in-pass.js';
import { OUTLINE_DRAW, OUTLINE_EDGES, OUTLINE_ROWS } from './glsl/outline.js';
import { meshesUnder } from './named.js';
import { OutlineMask } from './outline-mask.js';

const INK = [0, 0, 0, 1];
const AMBER = [1, 0.65, 0.1, 1];
/** In pixels. A byte holds the way to the nearest edge. */
const WIDEST_SPREAD = 120;

/** Draws a line around what `for` names, or else along every edge where one mesh or model meets another. */
export class OutlinePass extends BuiltInPass {
  static override readonly type = 'outline';

  #mask?: OutlineMask;

  override rest(): void {
    super.rest();
    this.#mask?.dispose();
    this.#mask = undefined;
  }

  protected lastStep(): [string, FillValues] {
    const { frame } = this;
    const { sceneFrame } = frame.context;
    const { htmlFor, named = [], width, intensity } = this.node;
    const chosen =
      htmlFor === undefined
        ? undefined
        : new Set(named.flatMap((node) => meshesUnder(node, sceneFrame.layer)));
    const [red, green, blue, alpha] = this.node.color ?? (chosen ? AMBER : INK);
    const spread = Math.min((width * frame.pixelRatio) / (chosen ? 1 : 2), WIDEST_SPREAD);
    const reach = Math.ceil(spread + 1);

    const callsBefore = sceneFrame.drawCalls;
    const mask = (this.#mask ??= new OutlineMask(sceneFrame)).draw(chosen);
    frame.drawCalls += sceneFrame.drawCalls - callsBefore;
    const found = this.fill(this.target('edges'), OUTLINE_EDGES, { source: mask });
    const edges = this.fill(this.target('rows'), OUTLINE_ROWS, { edges: found, reach });
    const color = [red, green, blue, spread && alpha * Math.min(intensity, 1)];
    return [
      OUTLINE_DRAW,
      { ...this.pictureValues(), mask, edges, reach, spread, color, isOutside: +!!chosen },
    ];
  }
}
