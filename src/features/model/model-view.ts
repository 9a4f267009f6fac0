import { sessionOf } from '../../kernel/canvas/canvas-element.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { Change } from '../../kernel/graph/node.js';
import { FRAMING } from '../camera/index.js';
import { MAP_READERS } from '../material/index.js';
import type { ModelMaterial } from '../pbr/index.js';
import { LARGE, type Asset } from './asset.js';
import { BUILT_IN_FORMATS } from './formats/read-model.js';
import { loadAsset } from './loading/model-load.js';
import { ModelInstance } from './model-instance.js';
import type { ModelElement } from './model-node.js';
import { choose } from './names.js';
import { Playback } from './playback.js';
import type { Player } from './skinning/player.js';

const LOADING_AHEAD = new Chunk('models off screen', () => import('./loading/loading-ahead.js'));
/** Milliseconds after which a canvas that is not known to be near the screen is taken to be far from it. */
const FAR_AFTER = 500;

/** Keeps what one `<gl-model>` shows in step with its attributes. The entry point of the models chunk. */
export class ModelView {
  instance: ModelInstance | undefined;
  player: Player | undefined;

  constructor(private readonly element: ModelElement) {}

  resolve(deps: Dependencies): void {
    const { element } = this;
    const { node } = element;
    const { src, source, loading } = node;
    if (!src && !source) return this.#show(undefined);
    const session = sessionOf(element);
    node.mayLoad ||= !!source || loading === 'eager' || !!session?.isNear || !!session?.isVisible;
    if (node.mayLoad) return this.#load(deps);
    const wait = deps.hold(this, (scheduleResolve) => {
      const timer = setTimeout(() => ((hold.isOver = true), scheduleResolve()), FAR_AFTER);
      const hold = { isOver: false, release: () => clearTimeout(timer) };
      return hold;
    });
    if (!wait.isOver || loading === 'lazy') deps.wait();
    else deps.chunk(LOADING_AHEAD)?.loadInTurn(element, deps, () => this.#load(deps));
  }

  #load(deps: Dependencies): void {
    const { element } = this;
    const { animation = [], variant, up } = element.node;
    const loaded = deps.attempt(() => loadAsset(element, deps));
    const asset = loaded?.model.isDraft ? undefined : loaded;
    // A draft fills an empty place only. A previous model, or a poster, is the better picture.
    const isEmpty =
      (this.instance?.asset.model.isDraft ?? !this.instance) && !sessionOf(element)?.element.node.poster;
    if (asset || isEmpty) this.#show(loaded?.withUp(up));
    if (asset) deps.problems.push(...asset.problems);
    const { instance, player } = this;
    if (!instance) return;
    LARGE.module?.batchAhead(instance.meshes, deps);
    const mayHaveClearPixels = ({ alphaMode, maps }: ModelMaterial): unknown =>
      alphaMode !== 'OPAQUE' && maps.baseColor;
    if (instance.asset.pieces.some(({ shared }) => shared.materials.some(mayHaveClearPixels)))
      for (const reader of MAP_READERS.values()) deps.attempt(() => deps.chunk(reader));
    // While a new file loads, names meant for it must not be reported as missing from the old file.
    const count = deps.problems.length;
    const { variants } = instance.asset.model;
    deps.attempt(() => instance.setVariant(choose('variant', variant, variants)));
    // A model with no player has no clips, so `*` is all that it can be asked for.
    deps.attempt(() =>
      player
        ? player.choose(animation)
        : choose(
            'animation',
            animation.find((name) => name.trim() !== '*'),
            [],
          ),
    );
    if (!asset) deps.problems.length = count;
    element.node.markDirty(Change.Redraw);
  }

  #show(asset: Asset | undefined): void {
    const { node } = this.element;
    if (asset === this.instance?.asset) return;
    this.instance?.dispose();
    this.instance = asset && new ModelInstance(asset, node);
    this.player = asset?.moving && new asset.moving.Player(this.instance!, node);
    node.watchers?.forEach((watcher) => watcher(true));
  }
}

export default { ...FRAMING, controllers: { models: Playback }, formats: BUILT_IN_FORMATS };
