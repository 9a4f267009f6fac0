import type { Device } from '../../../gpu/device.js';
import type { Box } from '../layout.js';
import { penFor, type TextStyle } from '../page/text-style.js';
import { paint } from './ink.js';
import { areaOf, type Tile } from './tile.js';

/** The largest atlas, in texels: 128 MB. */
const [WIDEST, HIGHEST] = [4096, 8192];
/** The narrowest atlas holds the widest tile. */
const NARROWEST = 1024;
/** The room that a new atlas has, as a multiple of what it starts with. */
const ROOM = 1.5;

/** Hands out places row by row, and never takes one back. */
class Shelves {
  #x = 0;
  #y = 0;
  #height = 0;

  constructor(private readonly width: number) {}

  /** Sorts the tiles and gives each its place. Returns the height that is now in use. */
  place(tiles: Tile[]): number {
    for (const tile of tiles.sort((a, b) => b.height - a.height)) {
      const { width, height } = tile;
      if (this.#x + width > this.width || height > this.#height || 2 * height + 32 < this.#height) {
        this.#y += this.#height;
        this.#x = 0;
        this.#height = height;
      }
      tile.x = this.#x;
      tile.y = this.#y;
      this.#x += width;
    }
    return this.#y + this.#height;
  }
}

/** The texture that holds a layer's tiles of text, premultiplied. When it is full, it starts again with those in use. */
export class Atlas {
  width = 0;
  height = 0;
  readonly #handle: WebGLTexture;
  #shelves?: Shelves;

  constructor(private readonly device: Device) {
    this.#handle = device.gl.createTexture();
  }

  bind(unit: number): void {
    const { gl, state } = this.device;
    state.bindTexture(unit, gl.TEXTURE_2D, this.#handle, null);
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.#handle);
  }

  /** Adds tiles to those that it has. Returns false if there is no room. */
  add(tiles: Tile[]): boolean {
    if (!this.#shelves || this.#shelves.place(tiles) > this.height) return false;
    this.#upload(tiles);
    return true;
  }

  /** Starts again with these tiles, at a size that suits them. Returns false if they are past the limit. */
  replace(tiles: Tile[]): boolean {
    const { gl, state, largestSide } = this.device;
    const area = areaOf(tiles);
    const width = Math.min(Math.max(NARROWEST, 2 ** Math.ceil(Math.log2(area) / 2)), WIDEST, largestSide);
    const used = (this.#shelves = new Shelves(width)).place(tiles);
    const highest = Math.min(HIGHEST, largestSide);
    if (used > 0.9 * highest) return false;
    const height = Math.min(Math.ceil(ROOM * used) + 64, highest);
    if (width !== this.width || height > 1.2 * this.height || this.height > 2 * height) {
      Object.assign(this, { width, height });
      state.editTexture(gl.TEXTURE_2D, this.#handle);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    }
    this.#upload(tiles);
    return true;
  }

  /** Paints the tiles of each shelf side by side, so that they take one upload. */
  #upload(tiles: readonly Tile[]): void {
    const { gl, state } = this.device;
    let pen: CanvasRenderingContext2D | undefined;
    state.editTexture(gl.TEXTURE_2D, this.#handle);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    for (let start = 0, end = 0; start < tiles.length; start = end) {
      const { x, y, height, ink } = tiles[start];
      while (tiles[end]?.y === y) end++;
      const width = tiles[end - 1].x + tiles[end - 1].width - x;
      let style: TextStyle | undefined;
      if (pen) Object.assign(pen.canvas, { width, height });
      else pen = penFor(ink.layout.style, width, height);
      for (const tile of tiles.slice(start, end)) {
        if (style !== (style = tile.ink.layout.style)) Object.assign(pen, style.settings);
        paintTile(pen, tile, tile.x - x);
      }
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
    }
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    // Safari keeps a canvas's memory until it is collected, and has a limit on the total.
    if (pen) pen.canvas.width = 0;
  }
}

function paintTile(pen: CanvasRenderingContext2D, tile: Tile, x: number): void {
  const { left, top, width, height, across, down } = tile;
  pen.save();
  pen.beginPath();
  pen.rect(x, 0, width, height);
  pen.clip();
  const within: Box = [left / across, -(top + height) / down, (left + width) / across, -top / down];
  paint(pen, tile.ink, within, [across, down, x - left, -top]);
  pen.restore();
}
