import type { Dependencies } from '../../kernel/element/dependencies.js';
import { SpatialElement } from '../../kernel/element/spatial-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Chunk } from '../../support/chunk.js';
import { TEXTURES } from '../texture/chunks.js';
import type { ModelContents } from './asset.js';
import { GlModelNode, type MODEL_ATTRIBUTES } from './model-node.js';
import type { ModelView } from './model-view.js';

const MODELS = new Chunk('models', () => import('./model-view.js'), TEXTURES);

/**
 * Shows a glTF, GLB, OBJ, STL or PLY file. A `<gl-shader>` inside it
 * replaces the file's materials, and a `<gl-part>` changes some of them.
 *
 * @tag gl-model
 * @fires gl-progress - More of the model has arrived. `detail` has `loaded` and `total` in bytes, and `progress` from 0 to 1.
 * @fires gl-load - The model has loaded.
 */
export class GlModel extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-model';
  /** @internal */
  static override readonly Node = GlModelNode;
  /** @internal */
  static override readonly accepts = [...SpatialElement.accepts, 'part'];
  /** @internal */
  declare readonly node: GlModelNode;
  /** @internal */
  view?: ModelView;

  /** What the file that is shown has: its `clips` with their lengths, and the names of its `variants`, `parts` and `materials`. */
  get contents(): ModelContents {
    return this.view?.instance?.asset.contents ?? { clips: [], variants: [], parts: [], materials: [] };
  }

  protected override valueChanged(key: string): void {
    if (key === 'source') this.retryLoads();
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const models = deps.chunk(MODELS);
    this.setBehavior(models?.Playback);
    if (models) (this.view ??= new models.ModelView(this)).resolve(deps);
  }
}

export interface GlModel extends InputsOf<typeof MODEL_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
