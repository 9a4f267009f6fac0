import { Device } from './device.js';

/**
 * Android allows a page 8 contexts, and kills the oldest beyond that. No API tells the limit, so this budget holds
 * everywhere. With our two shared contexts, it leaves two for the rest of the page.
 */
const DIRECT_BUDGET = 4;
/** A claim must be this many times stronger to take a context, or equals would trade them for ever. */
const CLAIM_MARGIN = 2;
/** After a context is taken from us, the page is crowded: for this long, in milliseconds, we ask for no more. */
const CROWDED_FOR = 30_000;
/** A shared drawing buffer keeps room for a canvas until every borrower could have drawn this many times more. */
const ROUNDS_KEPT = 8;
/** Each copy costs the whole drawing buffer, so a picture shares one that is at most this many pixels larger. */
const MOST_SPARE_PIXELS = 2e6;

export interface ContextUser {
  /** How much the user would gain from a context of its own. */
  readonly claim: number;
  /** Called before the user's device goes, while the device may still work. */
  leaveDevice(): void;
  /** The user must draw now, with `obtain(…, false)`, since another user needs its context. */
  yieldContext(): void;
  contextLost(): void;
  /** Puts the canvas that holds the user's picture on the page, in place of the last. */
  show(canvas: HTMLCanvasElement | undefined): void;
}

const direct = new Set<ContextLease>();
/** Keyed by whether the context is antialiased. */
const shared = new Map<boolean, { device: Device; borrowers: Set<ContextLease> }>();
let crowded = { budget: DIRECT_BUDGET, until: 0 };

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Where one `<gl-canvas>` draws: in a context of its own while the page's budget lasts, else in a shared one. */
export class ContextLease {
  #device?: Device;
  /** Shows the copies, when the context is shared. */
  #copy?: HTMLCanvasElement;
  #shown?: HTMLCanvasElement;
  /** The size of the picture, which lies at the bottom left of the drawing buffer. */
  #width = 0;
  #height = 0;
  /** How many more draws a shared drawing buffer keeps room for the picture. */
  #drawsKept = 0;

  constructor(private readonly user: ContextUser) {}

  /** A device that some canvas has to itself, if any has. */
  static get someDevice(): Device | undefined {
    for (const lease of direct) return lease.#device;
  }

  get isDirect(): boolean {
    return direct.has(this);
  }

  /** The device to draw the next frame with. `antialias` is preferred, and `suits` says what will do. */
  obtain(antialias: boolean, suits: (device: Device) => boolean, mayBeDirect: boolean): Device | undefined {
    if (this.#device?.isLost) this.#lose();
    const keepable = this.#device && suits(this.#device) ? this.#device : undefined;
    const goesDirect = mayBeDirect && (this.isDirect || this.#findRoom());
    if (keepable && goesDirect === this.isDirect) return keepable;
    // A direct context goes before the next is made, or for a moment the page would be over its budget.
    if (this.isDirect) this.#leave();
    const own = goesDirect
      ? Device.create(document.createElement('canvas'), antialias, () => this.#lose())
      : undefined;
    if (!own && keepable && this.#device) return keepable;
    this.#leave();
    if (own) direct.add(this);
    return (this.#device = own ?? this.#borrow(antialias));
  }

  /**
   * Makes room for a picture. A shared drawing buffer also keeps room for the others that drew lately, since each
   * resize reallocates it. Returns the share of each side that the browser gave, which is 0 in a lost context.
   */
  fit(width: number, height: number, isExact = this.isDirect): number {
    const { canvas, gl, antialias } = this.#device!;
    const most = (this.#width = width) * (this.#height = height) + MOST_SPARE_PIXELS;
    if (!isExact) {
      const { borrowers } = shared.get(antialias)!;
      this.#drawsKept = ROUNDS_KEPT * borrowers.size;
      for (const other of borrowers) {
        const across = Math.max(width, other.#width);
        const down = Math.max(height, other.#height);
        if (other.#drawsKept-- > 0 && across * down < most) [width, height] = [across, down];
      }
    }
    resize(canvas, width, height);
    // The browser may give a smaller buffer, of other proportions too.
    const share = Math.min(gl.drawingBufferWidth / width, gl.drawingBufferHeight / height);
    return isExact || share >= 1 ? share : this.fit(this.#width, this.#height, true);
  }

  /** Replaces the picture in a 2D canvas with what was just drawn. */
  copyTo(copy: HTMLCanvasElement = document.createElement('canvas')): HTMLCanvasElement {
    const { canvas } = this.#device!;
    resize(copy, this.#width, this.#height);
    const context = copy.getContext('2d')!;
    context.globalCompositeOperation = 'copy';
    context.drawImage(canvas, 0, this.#height - canvas.height);
    return copy;
  }

  /** Shows what was just drawn. */
  present(asCopy = !this.isDirect): void {
    this.#copy = asCopy ? this.copyTo(this.#copy) : undefined;
    this.#show(this.#copy ?? this.#device!.canvas);
  }

  /** Gives everything back. The next frame starts again. */
  release(): void {
    this.#show((this.#copy = undefined));
    this.#leave();
  }

  #show(canvas: HTMLCanvasElement | undefined): void {
    if (canvas !== this.#shown) this.user.show((this.#shown = canvas));
  }

  #findRoom(): boolean {
    if (direct.size < (performance.now() < crowded.until ? crowded.budget : DIRECT_BUDGET)) return true;
    let weakest: ContextLease | undefined;
    let threshold = this.user.claim / CLAIM_MARGIN;
    for (const holder of direct) {
      const { claim } = holder.user;
      if (claim < threshold) [weakest, threshold] = [holder, claim];
    }
    weakest?.user.yieldContext();
    return !!weakest;
  }

  #borrow(antialias: boolean): Device | undefined {
    const loseAll = (): void => shared.get(antialias)?.borrowers.forEach((borrower) => borrower.#lose());
    if (shared.get(antialias)?.device.isLost) loseAll();
    let context = shared.get(antialias);
    if (!context) {
      const device = Device.create(document.createElement('canvas'), antialias, loseAll);
      if (!device) return undefined;
      shared.set(antialias, (context = { device, borrowers: new Set() }));
    }
    context.borrowers.add(this);
    return context.device;
  }

  #leave(): void {
    const device = this.#device;
    if (!device) return;
    this.user.leaveDevice();
    // A copy of the last frame stays up until the next is drawn.
    if (device.canvas === this.#shown) this.present(true);
    this.#device = undefined;
    if (direct.delete(this)) return device.destroy();
    const { borrowers } = shared.get(device.antialias)!;
    borrowers.delete(this);
    // The buffer may have been this large for one canvas alone, and the others may never draw again.
    if (borrowers.size) return resize(device.canvas, 1, 1);
    shared.delete(device.antialias);
    device.destroy();
  }

  /** A lost context is never waited for: it may not come back, and a new one serves as well. */
  #lose(): void {
    if (this.isDirect) {
      this.release();
      crowded = { budget: Math.max(1, direct.size), until: performance.now() + CROWDED_FOR };
    } else {
      this.#leave();
    }
    this.user.contextLost();
  }
}
