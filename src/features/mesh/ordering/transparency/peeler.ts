import { DepthLayers } from '../../../../gpu/depth-layers.js';
import { DEPTH_TOLERANCE } from '../../../../gpu/state.js';
import type { InstanceList } from '../../../../gpu/vertex-array.js';
import type { Frame } from '../../../../kernel/frame/frame.js';
import { BatchVariants } from '../../batching/batch-variants.js';
import type { Batch } from '../../batching/batch.js';
import { TIED_BLENDED, type DrawCall } from '../draw-calls.js';
import type { BlendedOrder } from '../draw-order.js';
import { isPlanar, MOST_LAYERS } from './depth-complexity.js';
import { BACK_LAYER, FRONT_LAYER, PEEL_FILTER, SLICE, SLICE_FILTER, TOLERANCE } from './glsl/depth-slices.js';
import { LayerEstimate } from './layer-count.js';
import { paintBlended } from './paint.js';

// Depth peeling here only finds an order. The nearest layers' depths cut each pixel's fragments into slices, which
// are then drawn back to front, straight to the framebuffer. Every fragment is in exactly one slice, so none is lost
// or drawn twice however many layers there are, and antialiasing and blend modes work as they always do.

/** Ranges of distance behind a slice's back layer, in tolerances. */
const WHOLE_SLICE = [-1e9, 1] as const;
const ON_THE_LAYER = [-1, 1] as const;
const BEFORE_THE_LAYER = [-1e9, -1] as const;
/**
 * With MSAA, a triangle that misses a pixel's centre is in no layer there, and must be drawn after the layer behind
 * it. Doing so takes an extra pass, which is worth it only for this many of the nearest slices.
 */
const SLICES_WITH_EDGES = 2;
/** A wide line's joint is one layer, although its segments there differ in depth by up to this many widths. */
const JOINT_DEPTH = 3;
const UNTIED_TOLERANCE = 1 / 32;

/** Draws blended meshes in per-pixel depth order. */
export class Peeler {
  readonly estimate: LayerEstimate;
  readonly #layers: DepthLayers;
  readonly #peeling = new BatchVariants(false, PEEL_FILTER);
  readonly #slicing = new BatchVariants(true, SLICE_FILTER);

  constructor(private readonly frame: Frame) {
    // The slice behind the last layer has a query too.
    this.#layers = new DepthLayers(frame.device, MOST_LAYERS + 1);
    this.estimate = new LayerEstimate(this.#layers);
  }

  draw(order: BlendedOrder, count: number, instances: InstanceList): void {
    const { frame } = this;
    const { device, target, width, height } = frame;
    for (let layer = 0; layer < count; layer++) {
      this.#layers.begin(layer, width, height);
      for (const call of order.peeled) {
        const { batch, state, first, shown } = call;
        const variant = this.#peeling.of(batch);
        if (!shown || !variant.isDrawable) continue;
        variant.bind({ ...state, depth: 'write', blends: false });
        this.#select(variant, call, layer, false, WHOLE_SLICE);
        variant.draw(batch.spec.side, instances, first, shown);
      }
    }
    frame.bindTarget();

    const hasEdges = target ? target.destination !== target.framebuffer : device.antialias;
    const isWatched = this.estimate.startFrame(count);
    for (let slice = count; slice >= 0; slice--) {
      const hasBack = slice < count;
      const backdrop = { isCaptured: false };
      const paint = (peeled: readonly number[], sorted?: readonly number[]): void => {
        paintBlended(frame, order.peeled, sorted ? order.sorted : [], instances, {
          backdrop,
          // A program with no room for two more samplers is drawn unsliced, with the nearest slice.
          batchFor: (batch) =>
            this.#slicing.of(batch).isDrawable
              ? this.#slicing.of(batch)
              : !slice && sorted
                ? batch
                : undefined,
          select: (batch, call, isPeeled) =>
            this.#select(batch, call, slice, hasBack, isPeeled ? peeled : sorted!),
        });
      };
      const paintSlice = (): void => {
        const isSplit = hasEdges && hasBack && slice < SLICES_WITH_EDGES;
        if (isSplit) paint(ON_THE_LAYER);
        paint(isSplit ? BEFORE_THE_LAYER : WHOLE_SLICE, WHOLE_SLICE);
      };
      if (isWatched) this.#layers.watchSlice(slice, paintSlice);
      else paintSlice();
    }
  }

  /** Frees the programs that an order does not use. */
  prune({ peeled, sorted }: BlendedOrder): void {
    const batches = new Set(peeled.map(({ batch }) => batch));
    this.#peeling.keepOnly((batch) => batches.has(batch));
    for (const { batch } of sorted) batches.add(batch);
    this.#slicing.keepOnly((batch) => batches.has(batch));
  }

  /** Frees the programs of batches that are gone. */
  forgetDisposed(): void {
    for (const variants of [this.#peeling, this.#slicing]) variants.keepOnly(({ isDisposed }) => !isDisposed);
  }

  /** Frees the memory of the layers that the scene turns out not to have. */
  trim(): void {
    this.#layers.trim(this.estimate.layers);
  }

  dispose(): void {
    this.#layers.dispose();
    this.#peeling.dispose();
    this.#slicing.dispose();
  }

  /** Makes a bound batch keep fragments behind layer `slice - 1` and, with `hasBack`, in `range` of layer `slice`. */
  #select(
    { program: { own: filterUniforms }, spec, host: { instances } }: Batch,
    call: DrawCall,
    slice: number,
    hasBack: boolean,
    range: readonly number[],
  ): void {
    const { device, view, height } = this.frame;
    const bindLayer = (sampler: string, layer: number, exists: boolean): void => {
      const unit = filterUniforms.get(sampler)?.unit;
      if (unit === undefined) return;
      // A sampler that is not read still needs a texture, and one that is not being drawn to.
      if (exists) this.#layers.bind(layer, unit);
      else instances.bind(unit);
    };
    bindLayer(FRONT_LAYER, slice - 1, slice > 0);
    bindLayer(BACK_LAYER, slice, hasBack);
    const { projection } = view;
    const perWidth = spec.geometry.thin ? JOINT_DEPTH / (height * projection[5]) : 0;
    // An untied mesh need only match its own depth, so a tighter tolerance keeps it apart from nearby surfaces.
    const isTied = call.state === TIED_BLENDED || (!spec.geometry.shape && isPlanar(call.batch));
    const slope = device.state.slopeTolerance * (isTied ? 1 : UNTIED_TOLERANCE);
    filterUniforms.get(SLICE)?.set([+(slice > 0), +hasBack, ...range]);
    filterUniforms
      .get(TOLERANCE)
      ?.set([slope, DEPTH_TOLERANCE / 2 ** 24, perWidth * projection[10], perWidth * projection[11]]);
  }
}
