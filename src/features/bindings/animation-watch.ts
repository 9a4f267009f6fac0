import { getOrAdd } from '../../support/collections.js';

// An animation that a script starts, seeks or cancels fires no event on its element, so animations are polled.

/** Milliseconds between polls. */
const INTERVAL = 250;

export interface AnimationWatcher {
  /** The elements whose animations are watched, and the documents and shadow roots that hold them. */
  readonly ancestors: readonly Element[];
  readonly roots: readonly Node[];
  /** Called when a watched animation has begun, moved or gone since the last poll. */
  wake(): void;
}

export const affectsValues = ({ effect }: Animation): boolean =>
  (effect as KeyframeEffect).getKeyframes().some((frame) => {
    const {
      offset: _offset,
      computedOffset: _computed,
      easing: _easing,
      composite: _composite,
      ...values
    } = frame;
    const names = Object.keys(values);
    // Chromium leaves custom properties out of the keyframes of a CSS animation.
    return !names.length || names.some((name) => /^(--|color$)/.test(name));
  });

/** Each watcher, with the times of its animations at the last poll. */
const watchers = new Map<AnimationWatcher, string>();
let timer: number | undefined;

/** Asks each root for its animations once, however many canvases it holds, and reads no style. */
function lookForAnimations(): void {
  const byRoot = new Map<Node, Animation[]>();
  for (const [watcher, before] of watchers) {
    const times = watcher.roots
      .flatMap((root) => getOrAdd(byRoot, root, () => (root as Partial<Document>).getAnimations?.() ?? []))
      .filter(({ effect }) => watcher.ancestors.includes((effect as KeyframeEffect).target!))
      .filter(affectsValues)
      .map(({ currentTime }) => currentTime)
      .join();
    watchers.set(watcher, times);
    if (times !== before) watcher.wake();
  }
}

export function watchAnimations(watcher: AnimationWatcher): void {
  if (!watchers.size) timer = window.setInterval(lookForAnimations, INTERVAL);
  watchers.set(watcher, '');
}

export function unwatchAnimations(watcher: AnimationWatcher): void {
  watchers.delete(watcher);
  if (!watchers.size) clearInterval(timer);
}

let request: number | undefined;

/** Most animations answer something that the user did, and should not wait for the next poll. */
export function lookNextFrame(): void {
  request ??= requestAnimationFrame(() => {
    request = undefined;
    lookForAnimations();
  });
}
