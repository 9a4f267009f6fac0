import type { RenderObject } from '../../../kernel/graph/render-object.js';

// The scene's lists are read-only to all but the walk, and these edits, which leave them as a walk would.

/** Returns the index that the item had. */
export function remove<Item>(list: readonly Item[], item: Item): number {
  const index = list.indexOf(item);
  (list as Item[]).splice(index, 1);
  return index;
}

export function insertAt<Item>(list: readonly Item[], index: number, item: Item): void {
  (list as Item[]).splice(index, 0, item);
}

/** Adds an object to a list that is in document order, and returns its index. */
export function insert<Item extends RenderObject>(list: readonly Item[], object: Item): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle].order < object.order) low = middle + 1;
    else high = middle;
  }
  insertAt(list, low, object);
  return low;
}
