import { Picture } from '../../../gpu/picture.js';
import { Feed, tainted } from './feed.js';

type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

class CanvasPicture extends Picture {
  override hasAlpha = true;

  constructor(
    private readonly canvas: AnyCanvas,
    isStill: boolean,
  ) {
    super([canvas], canvas.width, canvas.height);
    this.isLive = this.isPolled = !isStill;
  }

  override get isReadable(): boolean {
    // A still canvas may have been resized since it was polled, and be read again after a lost context.
    ({ width: this.width, height: this.height } = this.canvas);
    return this.width > 0 && this.height > 0;
  }

  override poll(): void {
    ({ width: this.width, height: this.height } = this.canvas);
    super.poll();
  }
}

/** Follows a canvas of the page's. Nothing says when one is drawn on, so unless it is still it is read on every frame. */
export class CanvasFeed extends Feed {
  constructor(canvas: AnyCanvas, isStill: boolean) {
    super();
    const picture = (this.picture = new CanvasPicture(canvas, isStill));
    picture.refuse = () => {
      // A canvas stays tainted, so there is no point in reading further frames.
      this.set({ picture: new Picture([Uint8Array.of(0, 0, 0, 255)], 1, 1), problem: tainted('<canvas>') });
    };
  }

  override refresh(): void {
    if (this.problem) return;
    this.picture!.poll();
    this.picture!.invalidate();
  }
}
