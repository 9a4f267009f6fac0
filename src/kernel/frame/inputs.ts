import { registry } from '../registry.js';

const STEP_SECONDS = 1 / 60;

/** A canvas's time. It runs only while frames follow one another, so a hidden canvas carries on where it left off. */
export class Clock {
  version = 0;
  /** In seconds. */
  time = 0;
  delta = STEP_SECONDS;
  frame = 0;
  /** Counts restarts, which send simulations back to their first frame. */
  run = 0;
  /** The clock is stopped because the user prefers reduced motion, and not because the page has paused it. */
  isHeld = false;

  tick(seconds = STEP_SECONDS): void {
    this.time += seconds;
    this.delta = seconds;
    this.frame++;
    this.version++;
  }

  restartAt(time: number): void {
    this.time = time;
    this.delta = STEP_SECONDS;
    this.frame = 0;
    this.run++;
    this.version++;
  }
}

/** Positions run from 0 to 1 across the canvas, from its bottom left. */
export class Pointer {
  version = 0;
  x = 0;
  y = 0;
  /** The last position with a button down, and the position where that button went down. */
  dragX = 0;
  dragY = 0;
  pressX = 0;
  pressY = 0;
  isDown = false;
  /** No frame has shown the press yet. */
  isNewPress = false;
  /** A shader has read the drag position. `onDragRead` is called on the first read. */
  declare isDragRead?: boolean;
  declare onDragRead?: () => void;
}

/** How far the page has scrolled, from 0 to 1. */
class Scroll {
  version = 0;
  x = 0;
  y = 0;
}

/** What a picture can depend on besides its scene. */
export class Inputs {
  readonly clock = new Clock();
  readonly pointer = new Pointer();
  readonly scroll = new Scroll();
  /** A caller is waiting for this frame, so depth peeling may not use an estimated layer count. */
  isAwaited = true;
}

/** Readers of page state that changes with no event. They run when a canvas is asked to be up to date. */
export const PAGE_READERS = registry<(canvas: Element) => void>('pageReaders');
