import { mat4, vec3 } from 'gl-matrix';
import { ScreenProgram } from '../../gpu/screen-program.js';
import { ShadowMaps } from '../../gpu/shadow-maps.js';
import { Target } from '../../gpu/targets.js';
import type { Texture } from '../../gpu/textures.js';
import type { FillValues } from '../../kernel/frame/draw-tools.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { View } from '../../kernel/graph/view.js';
import { BLUR, COMBINE, COVERAGE } from './glsl/contact.js';

const HEIGHT_MAP_SIDE = 512;

/** For each of the three shadows: its texels across, and the blur that it adds to the one before, in those texels. */
const LEVELS = [
  [256, 1.3],
  [128, 2.4],
  [64, 3],
];

const CLAMP = ['clamp', 'clamp'] as const;

/** Where the floor is. */
export interface Floor {
  /** Along an axis of the world, with length 1. */
  up: vec3;
  /** The point of the floor under the middle of the scene. */
  center: vec3;
  /** The width of the scene. The shadow's map is twice as wide, and takes in what is up to this high. */
  size: number;
}

/** The soft shadow of a layer's meshes, from a map of their heights as seen from under the floor. */
export class ContactShadow {
  /** The view from under the floor. Its clip space is the map's. */
  readonly view = new View();
  readonly #heights: ShadowMaps;
  readonly #levels: Target[][];
  readonly #programs: ScreenProgram[];

  constructor(private readonly frame: Frame) {
    const { device } = frame;
    this.#heights = new ShadowMaps(device, HEIGHT_MAP_SIDE, 1);
    this.#levels = LEVELS.map(([side]) =>
      [0, 1].map(() => new Target(device, { width: side, height: side, format: 'rgba8' })),
    );
    this.#programs = [COVERAGE, BLUR, COMBINE].map(
      (glsl) => new ScreenProgram(device, glsl, CLAMP, 'linear'),
    );
  }

  /** How dark the floor is, in the red channel. It is 0 all along the edge. */
  get map(): Target {
    return this.#levels[0][1];
  }

  update(floor: Floor, softness: number, drawCasters: () => void): void {
    const { frame, view } = this;
    const sceneView = frame.view;
    this.#aim(floor);
    frame.view = view;
    this.#heights.begin(0);
    drawCasters();
    frame.view = sceneView;

    const [coverage, blur, combine] = this.#programs;
    const [[fine], [middle], [wide]] = this.#levels;
    this.#fill(fine, coverage, this.#heights, { gle_heights: this.#heights });
    let source = fine;
    for (const [index, [done, halfDone]] of this.#levels.entries()) {
      const deviation = ((0.25 + 1.5 * softness) * LEVELS[index][1]) / done.width;
      this.#fill(halfDone, blur, source, { deviation: [deviation, 0] });
      this.#fill((source = done), blur, halfDone, { deviation: [0, deviation] });
    }
    this.#fill(this.map, combine, fine, { middle, wide });
  }

  dispose(): void {
    for (const held of [this.#heights, ...this.#levels.flat(), ...this.#programs]) held.dispose();
  }

  #aim({ up, center, size }: Floor): void {
    const { view, projection, viewProjection, eye } = this.view;
    vec3.copy(eye, center);
    mat4.lookAt(view, [0, 0, 0], up, [up[1], up[2], up[0]]);
    mat4.translate(view, view, vec3.negate(vec3.create(), center));
    // What lies in the floor itself must not be clipped.
    mat4.ortho(projection, -size, size, -size, size, -size / 1000, size);
    mat4.multiply(viewProjection, projection, view);
  }

  #fill(target: Target, program: ScreenProgram, source: Texture, values: FillValues): void {
    this.frame.device.drawTo(target, target.width, target.height);
    program.check({ ...values, source });
    program.draw(source, values);
    this.frame.drawCalls++;
  }
}
