import { scratchContext } from '../../../support/canvas-2d.js';
import type { CrossOrigin } from '../find-image.js';
import { imageBytes } from '../image-frames.js';
import { Feed, ViewedPicture } from './feed.js';

/** In milliseconds. Browsers slow a frame that is this short or shorter to `USUAL_DELAY`, since old files rely on it. */
const SHORTEST_DELAY = 10;
const USUAL_DELAY = 100;

/** An animated image. It plays while a running canvas shows it, as often as its file says, and otherwise holds still. */
class FramePlayer extends Feed {
  declare picture: ViewedPicture;
  readonly #context: CanvasRenderingContext2D;
  /** How many frames have been shown before the present one. */
  #shown = 0;
  #delay = 0;
  /** Set from when a frame is awaited until it is shown. */
  #timer?: number;

  constructor(
    private readonly nextFrame: () => Promise<VideoFrame>,
    /** How many frames it shows in all, its repeats included. */
    private readonly length: number,
    first: VideoFrame,
  ) {
    super();
    const { displayWidth: width, displayHeight: height } = first;
    this.#context = scratchContext(width, height);
    this.picture = Object.assign(new ViewedPicture([this.#context.canvas], width, height), {
      hasAlpha: true,
    });
    this.picture.onViewersChange = () => this.#awaitNext();
    this.#show(first);
  }

  #show(frame: VideoFrame): void {
    const delay = (frame.duration ?? 0) / 1000;
    this.#delay = delay > SHORTEST_DELAY ? delay : USUAL_DELAY;
    this.#context.clearRect(0, 0, this.picture.width, this.picture.height);
    this.#context.drawImage(frame, 0, 0);
    this.picture.playbackTime = frame.timestamp / 1e6;
    frame.close();
    this.picture.invalidate();
  }

  /** `lateness` is how many milliseconds after its time the present frame was shown. */
  #awaitNext(lateness = 0): void {
    if (this.#timer || !this.picture.isViewed || this.#shown + 1 >= this.length) return;
    const wait = Math.max(this.#delay - lateness, 0);
    const due = performance.now() + wait;
    const advance = async (): Promise<void> => {
      if (this.picture.isViewed) {
        this.#show(await this.nextFrame());
        this.#shown++;
      }
      this.#timer = undefined;
      this.#awaitNext(performance.now() - due);
    };
    // A closed decoder, or a damaged frame, leaves the last good frame showing, as in an <img>.
    this.#timer = window.setTimeout(() => void advance().catch(() => {}), wait);
  }
}

/** Gives `null` for a file that turns out to have one frame, or cannot be decoded. The player lasts until `signal` aborts. */
export async function loadFramePlayer(
  url: string,
  type: string,
  crossOrigin: CrossOrigin,
  signal: AbortSignal,
): Promise<Feed | null> {
  try {
    const data = await (await imageBytes(url, crossOrigin, signal)).arrayBuffer();
    let decoder = new ImageDecoder({ type, data });
    signal.addEventListener('abort', () => decoder.close());
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack!;
    let frameIndex = -1;
    const nextFrame = async (): Promise<VideoFrame> => {
      signal.throwIfAborted();
      // Firefox hands out the same frame objects on each repeat, and those have been closed.
      if (++frameIndex === frameCount) {
        decoder.close();
        decoder = new ImageDecoder({ type, data });
        frameIndex = 0;
      }
      return (await decoder.decode({ frameIndex })).image;
    };
    if (frameCount > 1)
      return new FramePlayer(nextFrame, frameCount * (repetitionCount + 1), await nextFrame());
  } catch {
    // The still picture serves.
  }
  return null;
}
