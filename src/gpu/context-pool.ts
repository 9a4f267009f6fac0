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

export function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Replaces the picture in the 2D canvas `to` with that in `from`, at the size of `from` unless given another. */
export function copyCanvas(
  from: HTMLCanvasElement,
  to: HTMLCanvasElement,
  { width, height }: { width: number; height: number } = from,
): void {
  resize(to, width, height);
  const context = to.getContext('2d')!;
  context.globalCompositeOperation = 'copy';
  context.drawImage(from, 0, 0, width, height);
}

/** Where one `<gl-canvas>` draws: in a context of its own while the page's budget lasts, else in a shared one. */
export class ContextLease {
  #device?: Device;
  /** Shows the copies, when the context is shared. */
  #copy?: HTMLCanvasElement;
  #shown?: HTMLCanvasElement;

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

  /** Shows what was just drawn. */
  present(): void {
    const { canvas } = this.#device!;
    if (!this.isDirect) return this.#showCopy(canvas);
    this.#copy = undefined;
    this.#show(canvas);
  }

  /** Gives everything back. The next frame starts again. */
  release(): void {
    this.#show((this.#copy = undefined));
    this.#leave();
  }

  #showCopy(canvas: HTMLCanvasElement): void {
    copyCanvas(canvas, (this.#copy ??= document.createElement('canvas')));
    this.#show(this.#copy);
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
    this.#device = undefined;
    if (direct.delete(this)) {
      // A copy of the last frame stays up until the next is drawn.
      if (device.canvas === this.#shown) this.#showCopy(device.canvas);
      return device.destroy();
    }
    const { borrowers } = shared.get(device.antialias)!;
    borrowers.delete(this);
    if (borrowers.size) return;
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
