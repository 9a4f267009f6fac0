import { mat4, vec3 } from 'gl-matrix';
import { DepthMap } from '../../gpu/depth-map.js';
import type { Target } from '../../gpu/targets.js';
import { DrawTools } from '../../kernel/frame/draw-tools.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import type { Floor } from './floor.js';
import { BLUR, COMBINE, COVERAGE } from './glsl/contact.js';

const HEIGHT_MAP_SIDE = 512;

/** For each of the three shadows: its texels across, and the blur that it adds to the one before, in those texels. */
const LEVELS = [
  [256, 1],
  [128, 1.5],
  [64, 3],
];

/** In texels: enough to smooth a translucent caster's dither. */
const LEAST_BLUR = 0.7;

/** The soft shadow of a layer's meshes, from a map of their heights as seen from under the floor. */
export class ContactShadow {
  /** The view from under the floor. Its clip space is the map's. */
  readonly view = new View();
  readonly #heights: DepthMap;
  readonly #tools: DrawTools;
  readonly #levels: Target[][];

  constructor(frame: Frame) {
    this.#heights = new DepthMap(frame.device, HEIGHT_MAP_SIDE);
    this.#tools = new DrawTools(frame);
    this.#levels = LEVELS.map(([side]) =>
      ['done', 'half done'].map((name) => this.#tools.target(`${name} ${side}`, [side, side])),
    );
  }

  /** How dark the floor is, in the red channel. It is 0 all along the edge. */
  get map(): Target {
    return this.#levels[0][1];
  }

  update(floor: Floor, softness: number, drawCasters: (map: DepthMap, view: View) => void): void {
    const tools = this.#tools;
    this.#aim(floor);
    drawCasters(this.#heights, this.view);

    const [[fine], [middle], [wide]] = this.#levels;
    const spread = ((0.25 + 1.5 * softness) * floor.size) / floor.reach;
    tools.fill(COVERAGE, { source: this.#heights }, fine);
    let source = fine;
    for (const [index, [done, halfDone]] of this.#levels.entries()) {
      const deviation = Math.max(spread * LEVELS[index][1], LEAST_BLUR) / done.width;
      tools.fill(BLUR, { source, deviation: [deviation, 0] }, halfDone);
      tools.fill(BLUR, { source: halfDone, deviation: [0, deviation] }, (source = done));
    }
    tools.fill(COMBINE, { source: fine, middle, wide }, this.map);
  }

  dispose(): void {
    this.#heights.dispose();
    this.#tools.dispose();
  }

  #aim({ up, center, size, reach }: Floor): void {
    const { view, projection, viewProjection, eye } = this.view;
    vec3.copy(eye, center);
    mat4.lookAt(view, [0, 0, 0], up, [up[1], up[2], up[0]]);
    mat4.translate(view, view, vec3.negate(vec3.create(), center));
    // What lies in the floor itself must not be clipped.
    mat4.ortho(projection, -reach, reach, -reach, reach, -size / 1000, size);
    mat4.multiply(viewProjection, projection, view);
  }
}
