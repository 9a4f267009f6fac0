import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { SpatialElement } from '../mesh/index.js';
import { TEXTURES } from '../texture/index.js';
import { giveHeadStart } from './loading/head-start.js';
import { GlModelNode, type MODEL_ATTRIBUTES } from './model-node.js';
import type { ModelView } from './model-view.js';
import type { ModelContents } from './pieces.js';

export const MODELS = new Chunk('models', () => import('./model-view.js'), [TEXTURES]);

/**
 * Shows a glTF, GLB, OBJ, STL, PLY or 3MF file, Gaussian splats, or a zip that holds one. A `<gl-shader>` inside it
 * replaces the file's materials, and a `<gl-part>` changes some of them.
 *
 * @tag gl-model
 * @fires gl-progress - More of the model has arrived. `detail` has `loaded` and `total` in bytes, and `progress` from 0 to 1.
 * @fires gl-finish - Its clips, or its transitions, have ended.
 * @fires gl-load - The model has loaded.
 */
export class GlModel extends SpatialElement {
  /** @internal */
  static override Node: NodeClass = GlModelNode;
  /** @internal */
  static override readonly accepts = [...SpatialElement.accepts, 'part', 'view'];
  /** @ignore */
  declare readonly node: GlModelNode;
  /** @internal */
  view?: ModelView;

  /** What the file that is shown has: its `clips` with their lengths, the names of its `variants`, `parts` and `materials`, and its `materialValues`, `cameras`, `lights` and `morphTargets`. */
  get contents(): ModelContents {
    return (
      this.view?.instance?.asset.contents ?? {
        clips: [],
        variants: [],
        parts: [],
        materials: [],
        materialValues: {},
        cameras: [],
        lights: [],
        morphTargets: [],
      }
    );
  }

  protected override valueChanged(key: string): void {
    if (key === 'source') this.retryLoads();
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    // The reader is asked for first, since it may find that the file needs yet more code.
    if (!this.view) deps.attempt(() => giveHeadStart(this, deps, !MODELS.module));
    const models = deps.chunk(MODELS);
    if (models) (this.view ??= new models.ModelView(this)).resolve(deps);
  }
}

export interface GlModel extends InputsOf<typeof MODEL_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
