import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { loadFailed } from '../../files/index.js';
import { blocked, probeAlpha } from '../images.js';
import { autoplayRefused, Feed, isRefusal, ViewedPicture } from './feed.js';

/** How many milliseconds a first frame is waited for when nothing is being fetched: it may never come. */
const PATIENCE = 5000;

const hasFrame = (video: HTMLVideoElement): boolean =>
  video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0;

export class VideoPicture extends ViewedPicture {
  #request = 0;

  /** Follows the video until `signal` aborts. Throws if the browser does not let WebGL read the video. */
  constructor(
    private readonly video: HTMLVideoElement,
    signal: AbortSignal,
  ) {
    super([video], video.videoWidth, video.videoHeight);
    this.hasAlpha = probeAlpha(video, this.width, this.height, video.currentSrc);
    this.playbackTime = video.currentTime;
    const onFrame = (): void => {
      this.#request = video.requestVideoFrameCallback(onFrame);
      this.#takeFrame();
    };
    this.#request = video.requestVideoFrameCallback(onFrame);
    // Not every browser presents a frame for a paused video that is out of sight.
    video.addEventListener('seeked', () => video.paused && this.#takeFrame(), { signal });
    signal.addEventListener('abort', () => video.cancelVideoFrameCallback(this.#request));
  }

  override get isReadable(): boolean {
    return hasFrame(this.video);
  }

  #takeFrame(): void {
    if (!this.video.videoWidth) return;
    ({ videoWidth: this.width, videoHeight: this.height, currentTime: this.playbackTime } = this.video);
    this.invalidate();
  }
}

/** Follows a `<video>` that the page plays, pauses and points at other files. */
export class VideoFeed extends Feed {
  /** Aborted to stop the present file's picture from following the video. */
  #showing?: AbortController;
  #patience?: number;
  #isOutOfPatience = false;

  constructor(private readonly video: HTMLVideoElement) {
    super();
    this.listen(video, 'emptied', () => this.#restart());
    this.listen(video, 'loadstart loadeddata canplay resize suspend seeked', () => this.#look());
    this.listen(video, 'error', ({ target }) => {
      // While there is another <source> to try, an error is not the last word.
      if (target !== video && (target as Element).matches(':has(~ source)')) return;
      const url = (target as HTMLSourceElement).src || video.currentSrc;
      this.set({ problem: loadFailed(url, 'the <video> could not fetch or decode it'), isWaiting: false });
    });
    this.signal.addEventListener('abort', () => this.#stop());
    this.#restart();
  }

  #stop(): void {
    clearTimeout(this.#patience);
    this.#showing?.abort();
    this.#showing = undefined;
  }

  #restart(): void {
    this.#stop();
    this.#isOutOfPatience = false;
    this.#patience = window.setTimeout(() => ((this.#isOutOfPatience = true), this.#look()), PATIENCE);
    this.set({ problem: undefined });
    this.#look();
  }

  #look(): void {
    const { video } = this;
    if (this.#showing || this.problem?.code === 'load-failed') return;
    if (video.error) {
      const problem = loadFailed(video.currentSrc || video.src, 'the <video> could not fetch or decode it');
      return this.set({ problem, isWaiting: false });
    }
    if (!hasFrame(video)) return this.set({ isWaiting: this.#expectsFrame() });
    this.#showing = new AbortController();
    try {
      const picture = new VideoPicture(video, this.#showing.signal);
      picture.refuse = () => this.set({ problem: blocked(video.currentSrc) });
      this.set({ picture, isWaiting: false });
    } catch (caught) {
      this.set({ problem: asDiagnostic(caught), isWaiting: false });
    }
  }

  #expectsFrame(): boolean {
    const { video } = this;
    if (video.srcObject) return !this.#isOutOfPatience;
    const hasFile = !!(video.src || video.querySelector('source'));
    if (!hasFile || (video.preload === 'none' && video.paused && !video.autoplay)) return false;
    return !this.#isOutOfPatience || video.networkState === video.NETWORK_LOADING;
  }
}

/** Follows a `MediaStream`'s video. Only the page may stop a stream, so it plays for as long as a texture has it. */
export class StreamFeed extends VideoFeed {
  constructor(stream: MediaStream) {
    const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });
    video.srcObject = stream;
    super(video);
    const play = (): void =>
      void video.play().then(
        () => this.problem?.code === 'autoplay-refused' && this.set({ problem: undefined }),
        (caught: unknown) =>
          isRefusal(caught) && this.set({ problem: autoplayRefused('the stream'), isWaiting: false }),
      );
    play();
    this.onGesture(() => video.paused && play());
    this.signal.addEventListener('abort', () => (video.srcObject = null));
  }
}
