import { Problem } from '../../diagnostics/problem.js';
import { anyOf, didYouMean, quote } from '../../diagnostics/wording.js';
import type { Asset } from '../../models/asset.js';
import { Instance } from '../../models/instance.js';
import { findName } from '../../models/parts.js';
import type { Player } from '../../models/player.js';
import type { ModelMaterial } from '../../scene/model.js';
import { Change } from '../../scene/node.js';
import { Lazy } from '../../support/lazy.js';
import type { Links } from '../base/links.js';
import { closestCanvas } from '../dom/flat-tree.js';
import type { GlCanvas } from '../gl-canvas.js';
import type { GlModel } from '../gl-model.js';
import { CLEAR_PIXELS } from '../pointing/clear-part.js';
import { loadAsset } from './model-load.js';

export { Playback } from './playback.js';

const MOST_LISTED = 12;

const LOADING_AHEAD = new Lazy('models off screen', () => import('./loading-ahead.js'));
/** Milliseconds after which a canvas that is not known to be near the screen is taken to be far from it. */
const FAR_AFTER = 500;

/** The index of what an attribute asks for, by name or by number. */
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
  throw new Problem('invalid-value', `${attribute}=${quote(wanted)}: ${offer}`);
}

/** Keeps what one `<gl-model>` shows in step with its attributes. It is fetched on first use. */
export class ModelView {
  instance: Instance | undefined;
  player: Player | undefined;
  /** Its canvas has come near the screen, or has been asked for its picture. */
  #mayLoad = false;

  constructor(private readonly element: GlModel) {}

  link(links: Links): void {
    const { element } = this;
    const { src, source } = element.node;
    const { loading } = element.policy;
    if (!src && !source) return this.#show(undefined);
    const session = (closestCanvas(element) as GlCanvas | undefined)?.session;
    this.#mayLoad ||= !!source || loading === 'eager' || !!session?.isNear || !!session?.isVisible;
    if (this.#mayLoad) return this.#load(links);
    const wait = links.hold(this, (relink) => {
      const timer = setTimeout(() => ((hold.isOver = true), relink()), FAR_AFTER);
      const hold = { isOver: false, release: () => clearTimeout(timer) };
      return hold;
    });
    if (!wait.isOver || loading === 'lazy') links.isWaiting = true;
    else links.part(LOADING_AHEAD)?.loadInTurn(element, links, () => this.#load(links));
  }

  #load(links: Links): void {
    const { element } = this;
    const { animation, variant } = element.node;
    const asset = links.attempt(() => loadAsset(element, links));
    if (asset) this.#show(asset);
    if (asset) links.problems.push(...asset.problems);
    const { instance, player } = this;
    if (!instance) return;
    const hasCutout = ({ alphaMode, maps }: ModelMaterial): unknown =>
      alphaMode !== 'OPAQUE' && maps.baseColor;
    if (instance.asset.pieces.some(({ shape }) => shape.materials.some(hasCutout)))
      links.attempt(() => links.part(CLEAR_PIXELS));
    // Names that are meant for a file on its way are no mistake in the one that it is to replace.
    const count = links.problems.length;
    const { clips, variants } = instance.asset.model;
    links.attempt(() => instance.setVariant(choose('variant', variant, variants)));
    links.attempt(() => {
      const index = choose(
        'animation',
        animation,
        clips.map(({ name }) => name),
      );
      if (player) player.clip = clips[index!];
    });
    if (!asset) links.problems.length = count;
    element.node.touch(Change.Redraw);
  }

  /** Its canvas is drawing, which it does only if someone may see the picture. */
  admit(): void {
    if (!this.#mayLoad) this.element.relink();
    this.#mayLoad = true;
  }

  #show(asset: Asset | undefined): void {
    const { node } = this.element;
    if (asset === this.instance?.asset) return;
    this.instance?.dispose();
    this.instance = asset && new Instance(asset, node);
    this.player = asset?.moving && new asset.moving.Player(this.instance!, node);
  }
}
