import type { DepthLayers } from '../../../../gpu/depth-layers.js';
import type { DrawCall } from '../draw-calls.js';
import type { BlendedOrder } from './blended-order.js';

/** The texels that all layers together may have, at 4 bytes each. */
const MOST_TEXELS = 2 ** 24;
const FEWEST_LAYERS_BY_MEMORY = 4;
/** The vertices that the layers together may add to a frame. */
const MOST_VERTICES = 2 ** 21;
/** What a draw call costs, in vertices. */
const CALL_COST = 1024;

function costOf({ batch, meshes }: DrawCall): number {
  const { indices, vertexCount, instanceCount = meshes.length } = batch.spec.geometry;
  return CALL_COST + instanceCount * (indices?.array.length ?? vertexCount);
}

/** The layers that an order asks for, less any that would cost too much time or memory. */
export function affordableLayers({ layers, peeled, sorted }: BlendedOrder, pixels: number): number {
  const cost = [...peeled, ...sorted].reduce((sum, call) => sum + costOf(call), 0);
  const byMemory = Math.max(FEWEST_LAYERS_BY_MEMORY, MOST_TEXELS / pixels);
  return Math.floor(Math.min(layers, byMemory, Math.max(1, MOST_VERTICES / cost)));
}

/**
 * Learns from occlusion queries how many layers a scene really has, which is mostly far fewer than it might. The
 * answer comes a frame or two late, so it is an estimate until it has been confirmed for the frame on show.
 */
export class LayerEstimate {
  layers = Infinity;
  /** The layers of the frame whose queries are under way, and whether no frame has been drawn since. */
  #asked?: { layers: number; isLatest: boolean };
  #confirmed = false;

  constructor(private readonly textures: DepthLayers) {}

  get isWaiting(): boolean {
    return !!this.#asked;
  }

  /** The last frame had nothing behind its last layer. */
  get isConfirmed(): boolean {
    return this.#confirmed;
  }

  /** Takes in the answer to the queries, if it has come. */
  read(): void {
    const asked = this.#asked;
    const occupied = asked && this.textures.occupiedSlices(asked.layers + 1);
    if (occupied === undefined) return;
    const hasOverflowed = occupied > asked!.layers;
    this.layers = hasOverflowed ? 2 * asked!.layers : Math.max(1, occupied);
    this.#confirmed = asked!.isLatest && !hasOverflowed;
    this.#asked = undefined;
  }

  /** Notes a new frame. Returns whether it is to run the queries, which cannot start again before they are answered. */
  startFrame(layers: number): boolean {
    const isFree = !this.#asked;
    (this.#asked ??= { layers, isLatest: true }).isLatest = isFree;
    this.#confirmed = false;
    return isFree;
  }
}
