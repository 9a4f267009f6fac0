import { Chunk } from '../../kernel/chunk.js';
import type { Search } from './bvh-tree.js';

/** Fetched for a large geometry, and by whatever casts rays on every frame. Without it, a ray tests every primitive. */
export const BVH_TREES = new Chunk('fast picking', () => import('./bvh-tree.js'));

/** Triangles, segments or points, with a tree of AABBs to find the ones near a ray. */
export class Bvh {
  readonly count: number;
  isBuilt = false;
  #work?: Generator<void, Search>;

  constructor(
    /** x y z for each vertex. */
    readonly points: Float32Array,
    /** The vertex indices of each primitive in turn. */
    readonly corners: ArrayLike<number>,
    readonly cornersEach: number,
  ) {
    this.count = corners.length / cornersEach;
  }

  /** Until the tree is built, this visits every primitive. */
  search: Search = (_, visit) => {
    for (let i = 0; i < this.count; i++) visit(i);
  };

  /** Carries on building, until the BVH is complete or `performance.now()` passes the deadline. */
  build(deadline = Infinity): void {
    const work = (this.#work ??= BVH_TREES.module?.buildTree(this));
    while (work && !this.isBuilt && performance.now() < deadline) {
      const step = work.next();
      if (step.done) [this.isBuilt, this.search] = [true, step.value];
    }
  }
}
