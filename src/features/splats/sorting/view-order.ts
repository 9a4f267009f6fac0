import type { DataTexture, DrawTools, PlacedMesh } from '../../../entries/extend.js';
import type { Capture } from '../capture.js';
import { Sorter, totalOf, type Placing } from './sorter.js';

export type Placement = PlacedMesh & { custom: Capture };

/** Up to this many splats are sorted in about a millisecond, which is less than a worker's answer takes. */
const QUICK_TO_SORT = 1 << 15;
/** Rows that differ by no more than this share of the subjects' size give one order. */
const TOLERANCE = 1e-5;

/** Depth is measured from the middle of the subjects, so a camera that moves without turning needs no new order. */
function placingsOf(placements: readonly Placement[]): Placing[] {
  const rows = placements.map(({ modelView }) => [2, 6, 10, 14].map((at) => modelView[at]));
  const depths = rows.flatMap(([x, y, z, w], index) => {
    const { center, radius } = placements[index].custom.subject;
    return [-1, 1].map(
      (side) => x * center[0] + y * center[1] + z * center[2] + w + side * radius * Math.hypot(x, y, z),
    );
  });
  const [farthest, nearest] = [Math.min(...depths), Math.max(...depths)];
  const half = (nearest - farthest) / 2 || 1;
  return placements.map(({ custom }, index) => ({
    capture: custom,
    count: custom.shown,
    row: rows[index].map((value, at) => (value - (at === 3 ? farthest + half : 0)) / half),
  }));
}

const haveSameCaptures = (a: readonly Placing[], b: readonly Placing[]): boolean =>
  a.length === b.length && a.every(({ capture }, index) => capture === b[index].capture);

const isSame = ({ count, row, capture: { subject } }: Placing, other: Placing): boolean =>
  count === other.count &&
  row.every((value, at) => Math.abs(value - other.row[at]) * (at < 3 ? subject.radius : 1) <= TOLERANCE);

/** The order in which one view draws a layer's splats. While the camera turns it may be a frame or two old. */
export class ViewOrder {
  /** Whether the last frame was drawn in an order that was not its own. */
  isStale = false;
  readonly #sorter = new Sorter();
  #sorted: Placing[] = [];
  #texture?: DataTexture;
  #arrived?: [Placing[], Uint32Array];
  #isSorting = false;
  /** Counts sorts that were done at once, each of which outdates the one under way. */
  #epoch = 0;

  constructor(
    private readonly tools: DrawTools,
    private readonly name: string,
  ) {}

  /** The entries to draw, and how many there are. */
  update(placements: readonly Placement[]): [order: DataTexture, count: number] {
    const wanted = placingsOf(placements);
    if (this.#arrived) this.#take(...this.#arrived);
    const isUsable =
      haveSameCaptures(wanted, this.#sorted) &&
      this.#texture === this.tools.data(this.name, this.#texture!.length);
    this.isStale = !isUsable || !wanted.every((placing, index) => isSame(placing, this.#sorted[index]));
    if (this.isStale && (!isUsable || this.tools.isAwaited || totalOf(wanted) <= QUICK_TO_SORT)) {
      this.#epoch++;
      this.#take(wanted, this.#sorter.now(wanted));
      this.isStale = false;
    }
    if (this.isStale && !this.#isSorting) void this.#sortLater(wanted);
    return [this.#texture!, totalOf(this.#sorted)];
  }

  dispose(): void {
    this.#sorter.dispose();
  }

  async #sortLater(wanted: Placing[]): Promise<void> {
    const epoch = this.#epoch;
    this.#isSorting = true;
    const order = await this.#sorter.later(wanted);
    this.#isSorting = false;
    if (epoch === this.#epoch) this.#arrived = [wanted, order];
    if (this.isStale) this.tools.redraw();
  }

  #take(placings: Placing[], order: Uint32Array): void {
    (this.#texture = this.tools.data(this.name, order.length)).set(order);
    this.#sorter.recycle(order);
    this.#sorted = placings;
    this.#arrived = undefined;
  }
}
