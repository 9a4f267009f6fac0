// The entry point of the clips' chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { LAST } from '../../kernel/add-ons.js';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { getOrAdd } from '../../support/collections.js';
import {
  afterFragment,
  planeDistance,
  writePlane,
  type Material,
  type ProgramPart,
} from '../material/index.js';
import type { Cap } from './cap.js';
import { ClipNode, slackIn } from './clip-node.js';
import { CAPS, GlClip } from './gl-clip.js';

export { GlClip };

const MOST_CLIPS = 16;

/** Two vectors for each plane. */
const PLANES = 'gle_clipPlanes';

const clipsOf = ({ modifiers }: Material): ClipNode[] => modifiers.filter((node) => node instanceof ClipNode);

const clips: ProgramPart = {
  rewrite(source, { material, options }) {
    const { length } = clipsOf(material);
    if (!length || options.shape === 'screen') return source;
    if (length > MOST_CLIPS)
      throw new Diagnostic('limit-exceeded', `${length} clips apply to it, and the limit is ${MOST_CLIPS}.`);
    const tests = Array.from({ length }, (_, i) => `${planeDistance(PLANES, 2 * i)} < 0.`);
    return afterFragment(
      source,
      `uniform vec4 ${PLANES}[${2 * length}];`,
      `if (${tests.join(' || ')}) discard;`,
    );
  },

  bindUniform(uniform, { material, frame }) {
    if (uniform.name !== PLANES) return undefined;
    const nodes = clipsOf(material);
    const values = new Float64Array(8 * nodes.length);
    const read = (): Float64Array => {
      nodes.forEach((node, i) => {
        writePlane(values, 8 * i, node.planeIn(frame.layer), frame.view.viewProjection);
        values[8 * i + 4] += slackIn(frame.layer);
      });
      return values;
    };
    return { uniform, read, follows: nodes };
  },
};

/** Brings the caps up to date, after all that can move a mesh. */
class Caps implements CanvasController {
  static readonly tag = 'gl-clip';
  static readonly order = LAST + 1;

  #clips: readonly ClipNode[] = [];
  readonly #caps = new WeakMap<ClipNode, Cap>();

  constructor(private readonly session: CanvasSession) {}

  setElements(elements: readonly Element[]): void {
    this.#clips = elements.map((element) => (element as GlClip).node);
  }

  hostUpdate(): void {
    const { module } = CAPS;
    if (!module) return;
    this.session.scene.update();
    for (const clip of this.#clips) getOrAdd(this.#caps, clip, () => new module.Cap(clip)).update();
  }
}

export const extension = { programs: { clips }, controllers: { caps: Caps } };
