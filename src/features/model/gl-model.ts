import type { ModelContents } from './asset.js';
import { TEXTURES } from '../texture/chunks.js';
import { GlModelNode, MODEL_FORMATS, type ModelFormat } from './model-nodes.js';
import { Chunk } from '../../support/chunk.js';
import { keyword, number, text, type NumberInput, type TextInput } from '../../values/parsers.js';
import { duration, repeatCount } from '../../values/timing.js';
import { attribute, property } from '../../kernel/element/attributes.js';
import { FileHolderElement } from './file-holder-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { ModelView } from './model-view.js';

const MODELS = new Chunk('models', () => import('./model-view.js'), TEXTURES);

/** An `<input>` empties its list when it is cleared, which may be before the model has started to load. */
const boxSource = (input: unknown): { input: unknown } => ({
  input: input instanceof FileList ? [...input] : input,
});

/**
 * Shows a glTF, GLB, OBJ, STL or PLY file. A `<gl-shader>` inside it
 * replaces the file's materials, and a `<gl-part>` changes some of them.
 *
 * @tag gl-model
 * @fires gl-progress - More of the model has arrived. `detail` has `loaded` and `total` in bytes, and `progress` from 0 to 1.
 * @fires gl-load - The model has loaded.
 */
export class GlModel extends FileHolderElement {
  /** @internal */
  static readonly tag = 'gl-model';
  /** @internal */
  static readonly Node = GlModelNode;
  /** @internal */
  readonly node = new GlModelNode(this);
  /** @internal */
  view?: ModelView;
  /** @internal The node's own `loading` says whether something is on its way, so the attribute is kept here. */
  readonly policy = { loading: 'auto' };

  /** The URL of the file. */
  @attribute(text) src: TextInput;

  /** In place of `src`: a File, Blob, ArrayBuffer or typed array, or a list of Files with the model and all that it names. */
  @property(boxSource)
  source: Blob | BufferSource | ArrayLike<File> | null | undefined;

  /** What the file is, where neither its name nor its first bytes tell. */
  @attribute(keyword(...MODEL_FORMATS)) format: ModelFormat | null | undefined;

  /** `use-credentials` sends cookies to another origin. */
  @attribute(keyword('anonymous', 'use-credentials'), 'anonymous')
  crossorigin: 'anonymous' | 'use-credentials' | null | undefined;

  /**
   * When a model that is far off screen loads. With `auto` the first few load once the page has, so that they can be
   * printed. `lazy` waits until its canvas comes near, and `eager` does not wait.
   */
  @attribute<unknown>(keyword('auto', 'lazy', 'eager'), 'auto') loading:
    'auto' | 'lazy' | 'eager' | null | undefined;

  /** The name of the clip to play on the canvas's clock, or its index from 0. Without it, the model rests. */
  @attribute((input) => String(input).trim()) animation: NumberInput;

  /** How long one clip takes to fade into the next. */
  @attribute(duration, '0.3s') fade: NumberInput;

  /** How fast the clip plays. A negative speed plays it backwards. */
  @attribute(number(), '1') speed: NumberInput;

  /** How many times the clip plays: a number, or `infinite`. After the last it holds its pose. */
  @attribute(repeatCount, 'infinite') repeat: NumberInput;

  /** The name of one of the file's sets of materials. */
  @attribute(text) variant: TextInput;

  /** What the file that is shown has: its `clips` with their lengths, and the names of its `variants`, `parts` and `materials`. */
  get contents(): ModelContents {
    return this.view?.instance?.asset.contents ?? { clips: [], variants: [], parts: [], materials: [] };
  }

  protected override valueChanged(key: string): void {
    if (key === 'source') this.retryLoads();
    else super.valueChanged(key);
  }

  /** @internal */
  override ownValues(key: string): Record<string, unknown> {
    return key === 'loading' ? this.policy : super.ownValues(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const models = deps.chunk(MODELS);
    this.setBehavior(models?.Playback);
    if (models) (this.view ??= new models.ModelView(this)).resolve(deps);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-model': GlModel;
  }
}
