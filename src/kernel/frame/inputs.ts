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
  /** It stands still because the user prefers reduced motion, and not because the page has paused it. */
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
  /** Where it last was with a button down, and where that button went down. */
  dragX = 0;
  dragY = 0;
  pressX = 0;
  pressY = 0;
  isDown = false;
  /** No frame has shown the press yet. */
  isNewPress = false;
  /** A shader has read where it was dragged. `onDragRead` hears of the first time. */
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
  /** Someone is waiting for the frame at hand, which may therefore not be drawn by an estimate. */
  isAwaited = true;
  /** For each pass that was drawn by an estimate, a call that has it drawn again unless the estimate proved right. */
  readonly unsettled = new Set<() => void>();
}
