import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { anyOf, didYouMean, quote } from '../../diagnostics/wording.js';
import { sessionOf } from '../../kernel/canvas/canvas-element.js';
import { Chunk } from '../../kernel/chunk.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { Change } from '../../kernel/graph/node.js';
import { MAP_READERS } from '../material/index.js';
import type { Asset } from './asset.js';
import { BUILT_IN_FORMATS } from './formats/read-model.js';
import { loadAsset } from './loading/model-load.js';
import { ModelInstance } from './model-instance.js';
import type { ModelMaterial } from './model-material.js';
import type { ModelElement } from './model-node.js';
import { findName } from './parts.js';
import { Playback } from './playback.js';
import type { Player } from './skinning/player.js';

const MOST_LISTED = 12;

const LOADING_AHEAD = new Chunk('models off screen', () => import('./loading/loading-ahead.js'));
/** Milliseconds after which a canvas that is not known to be near the screen is taken to be far from it. */
const FAR_AFTER = 500;

/** The index of the clip or variant that an attribute asks for, by name or by number. */
function choose(attribute: string, wanted: string | undefined, names: readonly string[]): number | undefined {
  if (wanted === undefined) return undefined;
  const found = findName(wanted, names);
  const index = found !== undefined ? names.indexOf(found) : /^\d+$/.test(wanted) ? Number(wanted) : -1;
  if (index in names) return index;
  const choices = names.slice(0, MOST_LISTED).map((name, i) => (name ? quote(name) : String(i)));
  if (names.length > MOST_LISTED) choices.push(`one of ${names.length - MOST_LISTED} more`);
  const offer = names.length
    ? `expected ${anyOf(choices)}.${didYouMean(wanted, names)}`
    : 'the model has none.';
  throw new Diagnostic('invalid-value', `${attribute}=${quote(wanted)}: ${offer}`);
}

/** Keeps what one `<gl-model>` shows in step with its attributes. The entry point of the models chunk. */
export class ModelView {
  instance: ModelInstance | undefined;
  player: Player | undefined;
  /** Set once the model's canvas has come near the screen, or has been asked for its picture. */
  #mayLoad = false;

  constructor(private readonly element: ModelElement) {}

  resolve(deps: Dependencies): void {
    const { element } = this;
    const { src, source, loading } = element.node;
    if (!src && !source) return this.#show(undefined);
    const session = sessionOf(element);
    this.#mayLoad ||= !!source || loading === 'eager' || !!session?.isNear || !!session?.isVisible;
    if (this.#mayLoad) return this.#load(deps);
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
    const { animation, variant } = element.node;
    const asset = deps.attempt(() => loadAsset(element, deps));
    if (asset) this.#show(asset);
    if (asset) deps.problems.push(...asset.problems);
    const { instance, player } = this;
    if (!instance) return;
    const mayHaveClearPixels = ({ alphaMode, maps }: ModelMaterial): unknown =>
      alphaMode !== 'OPAQUE' && maps.baseColor;
    if (instance.asset.pieces.some(({ shared }) => shared.materials.some(mayHaveClearPixels)))
      for (const reader of MAP_READERS.values()) deps.attempt(() => deps.chunk(reader));
    // While a new file loads, names meant for it must not be reported as missing from the old file.
    const count = deps.problems.length;
    const { clips, variants } = instance.asset.model;
    deps.attempt(() => instance.setVariant(choose('variant', variant, variants)));
    deps.attempt(() => {
      const index = choose(
        'animation',
        animation,
        clips.map(({ name }) => name),
      );
      if (player) player.clip = clips[index!];
    });
    if (!asset) deps.problems.length = count;
    element.node.markDirty(Change.Redraw);
  }

  /** Lets the model load. Called when its canvas draws, which happens only if someone may see the picture. */
  admit(): void {
    if (!this.#mayLoad) this.element.scheduleResolve();
    this.#mayLoad = true;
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

export default { controllers: { models: Playback }, formats: BUILT_IN_FORMATS };
