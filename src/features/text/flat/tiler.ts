import { mat4 } from 'gl-matrix';
import type { Frame } from '../../../kernel/frame/frame.js';
import { clamp } from '../../../support/numbers.js';
import { worldMatrix, type SpatialObject } from '../../mesh/index.js';
import type { Box } from '../layout.js';
import type { Tile } from './tile.js';

/** A raster that would have more texels than this along a side is halved. Rounding up may add two fifths. */
const LONGEST = 700;
/** So is one whose far end is this many times as far as its near end, unless it is tiny. */
const MOST_SLANT = 1.4;
const SHORTEST = 48;
const DEEPEST = 40;
/** In texels for each em. */
const [COARSEST, FINEST] = [0.25, 2 ** 16];

/** Small letters are supersampled twice over, since their strokes are about a pixel wide. Large ones need less. */
const texelsFor = (pixels: number): number => Math.max(1.4 * pixels, Math.min(2 * pixels, 140));

/** Resolutions go in steps of √2, so that the browser's cache of glyphs serves many texts. */
const stepped = (texels: number): number => 2 ** (Math.ceil(2 * Math.log2(texels) - 0.01) / 2);

/** Browsers move a baseline to a whole pixel, so a line's height is made a whole number of texels. */
const onBaselines = (texels: number, pitch: number): number =>
  texels * pitch > 1 ? Math.ceil(texels * pitch) / pitch : texels;

const toClip = new Float64Array(16);

/** How a rectangle is seen: the most pixels for an em along each axis, and its farthest distance over its nearest. */
const sight = { across: 0, down: 0, slant: 1, isOutside: false };

/** The pixels for an em along a column of `toClip`, at a point that is drawn at x and y. */
function pixelsAlong(column: number, x: number, y: number, w: number, { width, height }: Frame): number {
  const across = (toClip[column] - clamp(x / w, -1, 1) * toClip[column + 3]) * width;
  const up = (toClip[column + 1] - clamp(y / w, -1, 1) * toClip[column + 3]) * height;
  return w > 0 ? Math.sqrt(across * across + up * up) / (2 * w) : Infinity;
}

function look(box: Box, frame: Frame): typeof sight {
  let nearest = Infinity;
  let farthest = 0;
  // A bit for each plane of the frustum that all the corners are beyond.
  let planes = 31;
  sight.across = sight.down = 0;
  for (let corner = 0; corner < 4; corner++) {
    const u = box[2 * (corner & 1)];
    const v = box[1 + (corner & 2)];
    const x = toClip[0] * u + toClip[4] * v + toClip[12];
    const y = toClip[1] * u + toClip[5] * v + toClip[13];
    const z = toClip[2] * u + toClip[6] * v + toClip[14];
    const w = toClip[3] * u + toClip[7] * v + toClip[15];
    // The margin keeps what is drawn just beyond a tile's edge.
    const edge = 1.02 * w;
    planes &= +(x < -edge) | (+(x > edge) << 1) | (+(y < -edge) << 2) | (+(y > edge) << 3) | (+(z < -w) << 4);
    sight.across = Math.max(sight.across, pixelsAlong(0, x, y, w, frame));
    sight.down = Math.max(sight.down, pixelsAlong(4, x, y, w, frame));
    nearest = Math.min(nearest, w);
    farthest = Math.max(farthest, w);
  }
  sight.slant = farthest / Math.max(nearest, 0);
  sight.isOutside = planes > 0;
  return sight;
}

/** Decides how each text is cut into tiles for one view, and at what resolutions. */
export class Tiler {
  /** The rasters that have yet to be painted. */
  readonly fresh: Tile[] = [];
  /** Whether it has kept a tile that it would not have made afresh. */
  isRough = false;

  constructor(
    private readonly frame: Frame,
    /** How many times too fine a raster may be and still be kept. At 1, tiles depend on nothing but the view. */
    private readonly slack: number,
    /** The texels for a tile that is out of view, and is only there to cast a shadow. */
    private readonly unseenTexels: number,
    /** Scales all resolutions. */
    private readonly quality: number,
  ) {}

  /** `size` and `lift` take the text's ems to its own space. */
  fit(root: Tile, mesh: SpatialObject, size: number, lift: number): void {
    mat4.multiply(toClip, this.frame.view.viewProjection, worldMatrix(toClip, mesh));
    for (let row = 0; row < 4; row++) {
      toClip[row] *= size;
      toClip[row + 12] += lift * (toClip[row + 4] *= size);
    }
    this.#fit(root, 0);
  }

  #fit(tile: Tile, depth: number): void {
    const { box } = tile;
    const { frame, slack, quality } = this;
    const width = box[2] - box[0];
    const height = box[3] - box[1];
    const { slant, isOutside } = look(box, frame);
    const unseen = isOutside && Math.min(Math.sqrt(this.unseenTexels / (width * height)), 64);
    const across = clamp(quality * (unseen || texelsFor(sight.across)) || 0, COARSEST, FINEST);
    const down = clamp(quality * (unseen || texelsFor(sight.down)) || 0, COARSEST, FINEST);
    const length = Math.max(across * width, down * height);
    const isSlanted = !isOutside && slant > MOST_SLANT && length > SHORTEST;
    const splits = !isOutside && depth < DEEPEST && (isSlanted || length > LONGEST);
    const axis = +(isSlanted
      ? Math.abs(toClip[3] * width) < Math.abs(toClip[7] * height)
      : across * width < down * height);
    const finalAcross = stepped(Math.min(across, LONGEST / width));
    const finalDown = onBaselines(stepped(Math.min(down, LONGEST / height)), tile.ink.layout.pitch);
    const isExact = splits
      ? tile.halves && tile.axis === axis
      : tile.across === finalAcross && tile.down === finalDown;
    const suits = (has: number, wants: number): boolean => has > 0.8 * wants && has < slack * wants;
    const willDo = tile.halves
      ? isOutside || splits || slack * length > LONGEST
      : (isOutside && tile.across) || (suits(tile.across, across) && suits(tile.down, down));
    if (!isExact && slack > 1 && willDo) this.isRough = true;
    else if (!isExact && splits) tile.split(axis);
    else if (!isExact) {
      tile.rasterize(finalAcross, finalDown);
      this.fresh.push(tile);
    }
    if (!isOutside) tile.halves?.forEach((half) => this.#fit(half, depth + 1));
  }
}
