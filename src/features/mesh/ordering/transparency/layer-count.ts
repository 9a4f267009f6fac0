import type { DepthLayers } from '../../../../gpu/depth-layers.js';
import type { DrawCall } from '../draw-calls.js';
import type { BlendedOrder } from '../draw-order.js';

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

/** How many layers to peel: as many as the order asks for, within the time and memory budgets. */
export function affordableLayers({ layers, peeled, sorted }: BlendedOrder, pixels: number): number {
  const cost = [...peeled, ...sorted].reduce((sum, call) => sum + costOf(call), 0);
  const byMemory = Math.max(FEWEST_LAYERS_BY_MEMORY, MOST_TEXELS / pixels);
  return Math.floor(Math.min(layers, byMemory, Math.max(1, MOST_VERTICES / cost)));
}

/**
 * Learns from occlusion queries how many depth layers a scene really has, usually far fewer than the bound. Results
 * come a frame or two late, so the count is an estimate until it is confirmed for the frame on screen.
 */
export class LayerEstimate {
  layers = Infinity;
  /** The layer count of the frame whose queries are pending, and whether that frame is still the latest. */
  #asked?: { layers: number; isLatest: boolean };
  #confirmed = false;

  constructor(private readonly textures: DepthLayers) {}

  get isWaiting(): boolean {
    return !!this.#asked;
  }

  /** Whether the queries showed that the latest frame had nothing behind its last layer. */
  get isConfirmed(): boolean {
    return this.#confirmed;
  }

  /** Reads the query results, if they are available. */
  read(): void {
    const asked = this.#asked;
    const occupied = asked && this.textures.occupiedSlices(asked.layers + 1);
    if (occupied === undefined) return;
    const hasOverflowed = occupied > asked!.layers;
    this.layers = hasOverflowed ? 2 * asked!.layers : Math.max(1, occupied);
    this.#confirmed = asked!.isLatest && !hasOverflowed;
    this.#asked = undefined;
  }

  /** Notes a new frame. Returns whether to run the queries, which cannot be reused while results are pending. */
  startFrame(layers: number): boolean {
    const isFree = !this.#asked;
    (this.#asked ??= { layers, isLatest: true }).isLatest = isFree;
    this.#confirmed = false;
    return isFree;
  }
}
