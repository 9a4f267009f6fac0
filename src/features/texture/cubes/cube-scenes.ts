// The entry point of the `CUBE_SCENES` chunk.

import type { Frame } from '../../../kernel/frame/frame.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import { numbers, type ProgramPart } from '../../material/index.js';
import { rebuild } from '../outputs/rebuild.js';
import { FaceView, PROBE_PASS } from './cube-faces.js';
import { IS_LEFT_OUT, seenInCube, TO_STUDIO } from './glsl/seen-in-cube.js';
import { CubeProbePass, isProbe, readsSceneCube, showsScene } from './probe-pass.js';

const SEEN_PASS = 'seen in a cube';

/** Marks a frame whose meshes some cube shows, so that its programs are made for that. */
class SeenPass implements Pass {
  /** Before any pass that makes programs. */
  static readonly order = 0;

  static isWanted({ layer, context: { scene } }: Frame): unknown {
    return layer.node === scene.root ? scene.layers.some(showsScene) : isProbe(layer);
  }

  /** The frame has programs from before the pass. */
  readonly #isLate: boolean;

  constructor(private readonly frame: Frame) {
    this.#isLate = frame.programs.length > 0;
  }

  regroup(): void {
    if (this.#isLate) rebuild(this.frame);
  }
}

/** Turns directions from the space of the view that is being drawn to the space of the default light. */
function toStudio({ view }: Frame, out: number[]): number[] {
  const pass = view instanceof FaceView && (view.cube.passes.get(PROBE_PASS) as CubeProbePass | undefined);
  for (let i = 0; i < 9; i++) {
    const [row, column] = [i % 3, Math.floor(i / 3)];
    out[i] = pass ? 0 : +(row === column);
    if (pass) for (let at = 0; at < 12; at += 4) out[i] += pass.studio.view[at + row] * view.view[at + column];
  }
  return out;
}

const cubes: ProgramPart = {
  rewrite: (source, { frame }) => (frame.passes.get(SEEN_PASS) ? seenInCube(source) : source),

  bindUniform(uniform, { frame, textures }) {
    const matrix: number[] = [];
    if (uniform.name === TO_STUDIO) return { uniform, read: () => toStudio(frame, matrix) };
    if (uniform.name !== IS_LEFT_OUT) return undefined;
    // A mirror would hide the scene from the cube that is in its middle.
    const isInSceneCube = (): boolean => frame.view instanceof FaceView && frame.view.cube !== frame;
    return { uniform, read: () => numbers(+(isInSceneCube() && textures.some(readsSceneCube))) };
  },
};

export default { programs: { cubes }, passes: { [SEEN_PASS]: SeenPass, [PROBE_PASS]: CubeProbePass } };
