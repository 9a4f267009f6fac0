import {
  Diagnostic,
  Order,
  type DataTexture,
  type Frame,
  type Pass,
  type View,
} from '../../entries/extend.js';
import { Capture, MOST_SPLATS } from './capture.js';
import { PLACEMENT_TEXELS, splatShader } from './glsl/splat-shader.js';
import { HARMONIC_WORDS, INDEX_BITS, RECORD_WORDS } from './record.js';
import { ViewOrder, type Placement } from './sorting/view-order.js';
import { SplatStore, type Share } from './splat-store.js';

const MOST_PLACEMENTS = 2 ** (32 - INDEX_BITS);

/** The least alpha that changes a pixel. */
const FAINTEST = 1 / 255;
/** Where a splat has this alpha, it hides the blended meshes behind it, and effects take its depth. */
const SOLID = 0.3;

/** Draws all of a layer's splats in one order, after the opaque meshes and before those that blend. */
export class SplatPass implements Pass {
  static readonly tag = 'gl-model';
  static readonly order = Order.Blended - 1;

  readonly #orders = new Map<View, ViewOrder>();
  readonly #records = new SplatStore('splats');
  readonly #harmonics = new SplatStore('splat harmonics');
  #refused: Placement[] = [];

  constructor(private readonly frame: Frame) {}

  draw(): void {
    const { tools, view, width, height } = this.frame;
    const placements = this.#admit(
      tools.customMeshes.filter((mesh): mesh is Placement => mesh.custom instanceof Capture),
    );
    const stored = this.#store([...new Set(placements.map(({ custom }) => custom))]);
    if (!placements.length) return this.rest();

    const viewOrder = this.#orders.get(view) ?? new ViewOrder(tools, `splat order ${this.#orders.size}`);
    this.#orders.set(view, viewOrder);
    const [order, count] = viewOrder.update(placements);
    const table = this.#tableOf(placements);
    const isSingle = placements.length === 1;
    const placed = isSingle ? table : tools.data('splat placements', table.length);
    if (!(placed instanceof Float32Array)) placed.set(new Uint32Array(table.buffer));
    const shader = splatShader(isSingle, 'harmonics' in stored);
    const values = {
      ...stored,
      order,
      placed,
      projection: view.projection,
      size: [width, height],
    };
    tools.quads(shader, count, { ...values, least: FAINTEST });
    if (tools.isDepthUsed) tools.quads(shader, count, { ...values, least: SOLID }, 'depth');
  }

  settle(): void {
    if ([...this.#orders.values()].some(({ isStale }) => isStale)) this.frame.tools.redraw();
  }

  rest(): void {
    for (const order of this.#orders.values()) order.dispose();
    this.#orders.clear();
  }

  hostDisconnected(): void {
    this.rest();
    this.#admit([]);
  }

  /** The placements that are within the limits. Each of the others gets an error. */
  #admit(placements: readonly Placement[]): Placement[] {
    const admitted: Placement[] = [];
    const refused: Placement[] = [];
    const captures = new Set<Capture>();
    let [shown, words] = [0, 0];
    for (const placement of placements) {
      const { custom } = placement;
      const added = captures.has(custom) ? 0 : custom.records.length;
      const fits = shown + custom.shown <= MOST_SPLATS && words + added <= this.frame.tools.mostData;
      const list = fits && admitted.length < MOST_PLACEMENTS ? admitted : refused;
      list.push(placement);
      if (list === refused) continue;
      captures.add(custom);
      shown += custom.shown;
      words += added;
    }
    for (const old of this.#refused)
      if (!refused.some(({ element }) => element === old.element)) old.report();
    for (const placement of (this.#refused = refused)) {
      const most = Math.min(MOST_SPLATS, this.frame.tools.mostData / RECORD_WORDS);
      const limit = `${most} splats, or of ${MOST_PLACEMENTS} captures`;
      placement.report(
        new Diagnostic('limit-exceeded', `with it, the canvas is past its limit of ${limit}.`),
      );
    }
    return admitted;
  }

  /** Brings the captures' textures up to date. */
  #store(captures: readonly Capture[]): Record<string, DataTexture> {
    const { tools } = this.frame;
    const records = this.#records.update(
      tools,
      captures.map((owner) => ({ owner, words: owner.records, filled: RECORD_WORDS * owner.shown })),
    )!;
    // On a GPU with no room for its harmonics, a capture keeps its base colours.
    let room = tools.mostData;
    const shares: Share[] = [];
    for (const owner of captures) {
      const words = owner.harmonics;
      if (!words || words.length > room) continue;
      room -= words.length;
      shares.push({ owner, words, filled: HARMONIC_WORDS * owner.harmonicCount });
    }
    const harmonics = this.#harmonics.update(tools, shares);
    return { records, ...(harmonics && { harmonics }) };
  }

  /** The numbers that the shader has for each placement. */
  #tableOf(placements: readonly Placement[]): Float32Array {
    const table = new Float32Array(4 * PLACEMENT_TEXELS * placements.length);
    placements.forEach(({ custom, modelView, eye, color, clips }, index) => {
      const rows = [0, 1, 2].map((row) => [0, 4, 8, 12].map((column) => modelView[column + row]));
      // A float holds 24 bits, so the first texels count in splats.
      const starts = [this.#records.texelOf(custom) / 2, this.#harmonics.texelOf(custom) / 3];
      const flags = +custom.isAntialiased + 2 * +custom.hasLinearColors;
      const planes = clips.slice(0, PLACEMENT_TEXELS - 6);
      [...rows, eye, color, [...starts, flags, planes.length], ...planes].forEach((texel, at) =>
        table.set(texel, 4 * (PLACEMENT_TEXELS * index + at)),
      );
    });
    return table;
  }
}
