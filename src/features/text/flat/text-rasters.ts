import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import type { SpatialObject } from '../../mesh/index.js';
import { Atlas } from './atlas.js';
import type { Ink } from './ink.js';
import { areaOf, Tile, TILE_DATA } from './tile.js';
import { Tiler } from './tiler.js';

type FlatText = SpatialObject & { node: { ink?: Ink; size: number; lift: number } };

/** The texels that all the tiles out of view may share, and the most for one. */
const UNSEEN_TEXELS = 2 ** 20;
const MOST_UNSEEN_TEXELS = 2 ** 16;
/** A raster is kept until it is this many times too fine, so that a moving camera repaints rarely. */
const SLACK = 2;

/** Keeps the rasters of a layer's flat texts in step with the view. */
export class TextRasters {
  /** Counts changes to the atlas. */
  version = 0;
  /** Whether the tiles still show traces of earlier views, which a picture that is waited for must not. */
  isRough = false;
  atlas?: Atlas;
  #roots = new Map<FlatText, Tile>();
  /** Below 1 while the texts would not fit the largest atlas. */
  #quality = 1;
  /** The most texels that have been in use since the atlas last started again. */
  #mostInUse = 0;
  /** With several views, each keeps what the others need. */
  #hasOtherViews = false;

  constructor(private readonly frame: Frame) {}

  update(texts: readonly FlatText[]): void {
    const { frame } = this;
    const atlas = (this.atlas ??= new Atlas(frame.device));
    const hasDropped = this.#follow(texts);
    this.#hasOtherViews ||= frame.view !== frame.mainView;
    let tiles = this.#fit(this.#hasOtherViews ? Infinity : frame.inputs.isAwaited ? 1 : SLACK);
    if (!tiles.length && !hasDropped) return;
    const inUse = areaOf(this.#rasters());
    if (4 * inUse < this.#mostInUse || !atlas.add(tiles)) {
      const wasCoarse = this.#quality < 1;
      this.#quality = 1;
      if (this.isRough || wasCoarse) this.#fit(1);
      while (!atlas.replace((tiles = this.#rasters()))) {
        if ((this.#quality *= Math.SQRT1_2) < 1e-4)
          throw new Diagnostic('limit-exceeded', 'it has too many texts.');
        this.#fit(1);
      }
      this.#mostInUse = areaOf(tiles);
    } else this.#mostInUse = Math.max(this.#mostInUse, inUse);
    for (const tile of tiles) tile.publish();
    this.version++;
  }

  dispose(): void {
    this.#follow([]);
    this.atlas?.dispose();
    this.atlas = undefined;
    this.isRough = false;
  }

  /** Gives each flat text a tile for its present ink. Returns whether any tile was dropped. */
  #follow(texts: readonly FlatText[]): boolean {
    const old = this.#roots;
    this.#roots = new Map();
    for (const text of texts) {
      const { node, table } = text;
      const { ink } = node;
      if (!ink) continue;
      let root = old.get(text);
      const isKept = root?.ink === ink && old.delete(text);
      if (!root || !isKept) root = new Tile(table, ink, ink.box);
      this.#roots.set(text, root);
      // A text keeps its tile's slot in place of a point size. Any edit of the text writes over that.
      const at = text.slot * INSTANCE_FLOATS + INSTANCE_DATA.pointSize;
      if (isKept && table.floats[at] === root.slot) continue;
      table.edit(text.slot);
      table.floats[at] = root.slot;
      root.set(TILE_DATA.box, ink.box);
      root.set(TILE_DATA.outlineColor, ink.outlineColor);
      root.set(TILE_DATA.rest, [node.size, node.lift, +ink.layout.isColored]);
    }
    for (const root of old.values()) root.dispose();
    return old.size > 0;
  }

  /** Returns the rasters that are new. */
  #fit(slack: number): Tile[] {
    const unseen = Math.min(UNSEEN_TEXELS / this.#roots.size, MOST_UNSEEN_TEXELS);
    const tiler = new Tiler(this.frame, slack, 2 ** Math.floor(Math.log2(unseen)), this.#quality);
    for (const [text, root] of this.#roots) tiler.fit(root, text, text.node.size, text.node.lift);
    this.isRough = tiler.isRough && !this.#hasOtherViews;
    return tiler.fresh;
  }

  #rasters(): Tile[] {
    const rasters: Tile[] = [];
    for (const root of this.#roots.values()) root.listRasters(rasters);
    return rasters;
  }
}
