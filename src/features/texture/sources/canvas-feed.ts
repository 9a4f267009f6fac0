import { Picture } from '../../../gpu/picture.js';
import { Feed, tainted } from './feed.js';

type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

class CanvasPicture extends Picture {
  override isLive = true;
  override isPolled = true;
  override hasAlpha = true;

  constructor(private readonly canvas: AnyCanvas) {
    super([canvas], canvas.width, canvas.height);
  }

  override get isReadable(): boolean {
    return this.canvas.width > 0 && this.canvas.height > 0;
  }

  override poll(): void {
    ({ width: this.width, height: this.height } = this.canvas);
    super.poll();
  }
}

/** Follows a canvas of the page's. Nothing says when one is drawn on, so it is read on every frame. */
export class CanvasFeed extends Feed {
  constructor(canvas: AnyCanvas) {
    super();
    const picture = (this.picture = new CanvasPicture(canvas));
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
