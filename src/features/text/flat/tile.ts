import type { InstanceTable } from '../../mesh/index.js';
import type { Box } from '../layout.js';
import type { Ink } from './ink.js';

/** The texels around a tile's own, which filtering reads. */
const GUTTER = 2;

/** Which texel of a tile's slot in the instance table holds what. The last three are only set for a whole text. */
export const TILE_DATA = {
  /** The slots of its halves or else 0, the axis that it is cut along, and where. */
  halves: 0,
  /** The scale and the shift from ems to its own texels. */
  toAtlas: 1,
  /** Its place in the atlas, and its size. */
  texels: 2,
  box: 3,
  outlineColor: 4,
  /** The text's `size`, its `lift`, and whether the raster has the final colours. */
  rest: 5,
} as const;

/**
 * A rectangle of a text: a raster, or two halves. So a text is a tree, in which each part has the resolution that it
 * is seen at, and what is out of view costs next to nothing however close the camera comes.
 */
export class Tile {
  readonly slot: number;
  halves?: Tile[];
  axis = 0;
  /** The raster's texels for each em, or 0 if it has none. */
  across = 0;
  down = 0;
  /** The raster's place in texels from the text's origin, with y down, and its size. */
  declare left: number;
  declare top: number;
  declare width: number;
  declare height: number;
  /** The raster's place in the atlas. */
  declare x: number;
  declare y: number;

  constructor(
    private readonly table: InstanceTable,
    readonly ink: Ink,
    readonly box: Box,
  ) {
    this.slot = table.allocate();
  }

  split(axis: number): void {
    const { table, ink, box } = this;
    const middle = (box[axis] + box[axis + 2]) / 2;
    this.#clear();
    this.axis = axis;
    this.halves = [axis + 2, axis].map(
      (moved) => new Tile(table, ink, box.map((edge, i) => (i === moved ? middle : edge)) as Box),
    );
    this.set(TILE_DATA.halves, [this.halves[0].slot, this.halves[1].slot, axis, middle]);
  }

  /** Makes it a raster, which the atlas has yet to place. Whole texels keep its neighbours on the same grid. */
  rasterize(across: number, down: number): void {
    const { box } = this;
    this.#clear();
    this.across = across;
    this.down = down;
    this.left = Math.floor(box[0] * across) - GUTTER;
    this.top = Math.floor(-box[3] * down) - GUTTER;
    this.width = Math.ceil(box[2] * across) + GUTTER - this.left;
    this.height = Math.ceil(-box[1] * down) + GUTTER - this.top;
  }

  /** Tells the shader where the atlas has put it. */
  publish(): void {
    this.set(TILE_DATA.halves, [0]);
    this.set(TILE_DATA.toAtlas, [this.across, -this.down, -this.left, -this.top]);
    this.set(TILE_DATA.texels, [this.x, this.y, this.width, this.height]);
  }

  set(texel: number, numbers: readonly number[]): void {
    const { table } = this;
    table.floats.set(numbers, table.edit(this.slot) + 4 * texel);
  }

  /** Adds the rasters at and under it to a list. */
  listRasters(list: Tile[]): void {
    if (!this.halves) list.push(this);
    else for (const half of this.halves) half.listRasters(list);
  }

  dispose(): void {
    this.#clear();
    this.table.free(this.slot);
  }

  #clear(): void {
    this.halves?.forEach((half) => half.dispose());
    this.halves = undefined;
    this.across = this.down = 0;
  }
}

/** In texels. */
export const areaOf = (tiles: readonly Tile[]): number =>
  tiles.reduce((sum, { width, height }) => sum + width * height, 0);
