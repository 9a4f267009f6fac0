// The entry point of the clips' chunk.

import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { LAST } from '../../kernel/add-ons.js';
import type { CanvasController, CanvasSession } from '../../kernel/canvas/canvas-session.js';
import type { CanvasNode } from '../../kernel/graph/canvas-node.js';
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

/** Two for each plane. The second's y is how many pixels past the plane a surface is kept, to tuck it under a cap's smooth edge. */
const PLANES = 'gle_clipPlanes';

const clipsOf = ({ modifiers }: Material): ClipNode[] => modifiers.filter((node) => node instanceof ClipNode);

const clips: ProgramPart = {
  rewrite(source, { material, options }) {
    const { length } = clipsOf(material);
    if (!length || options.shape === 'screen') return source;
    if (length > MOST_CLIPS)
      throw new Diagnostic('limit-exceeded', `${length} clips apply to it, and the limit is ${MOST_CLIPS}.`);
    const tests = Array.from({ length }, (_, i) => {
      const distance = planeDistance(PLANES, 2 * i);
      return `gle_kept = min(gle_kept, ${distance} + ${PLANES}[${2 * i + 1}].y * fwidth(${distance}));`;
    });
    return afterFragment(
      source,
      `uniform vec4 ${PLANES}[${2 * length}];`,
      `float gle_kept = 0.;${tests.join('')} if (gle_kept < 0.) discard;`,
    );
  },

  bindUniform(uniform, { material, frame }) {
    if (uniform.name !== PLANES) return undefined;
    const nodes = clipsOf(material);
    const values = new Float64Array(8 * nodes.length);
    const read = (): Float64Array => {
      const isSmoothed =
        frame.view === frame.mainView && (frame.layer.node as Partial<CanvasNode>).antialias !== false;
      nodes.forEach((node, i) => {
        writePlane(values, 8 * i, node.planeIn(frame.layer), frame.view.viewProjection);
        values[8 * i + 4] += slackIn(frame.layer);
        values[8 * i + 5] = node.cap && isSmoothed ? 0.5 : 0;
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
