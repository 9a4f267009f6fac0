import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../support/collections.js';
import { loadFailed } from '../../files/index.js';
import { blocked } from '../images.js';
import { Feed, ViewedPicture } from './feed.js';

export type Sound = HTMLMediaElement | MediaStream | AudioNode;

const WIDTH = 512;

let sharedContext: AudioContext | undefined;

type Capturable = HTMLMediaElement & { captureStream?(): MediaStream };

/** Capturing an element leaves its sound playing. In Chromium a second capture would silence the first. */
const captures = new WeakMap<HTMLMediaElement, MediaStream>();
/** WebKit has no `captureStream()`, so an element is routed through Web Audio: only once, and irreversibly. */
const routes = new WeakMap<HTMLMediaElement, AudioNode>();

/** Shadertoy's layout, in the red channel: the lower half of a 2048-point spectrum in row 0, and the wave in row 1. */
class SoundPicture extends ViewedPicture {
  readonly #row = new Uint8Array(WIDTH);

  constructor(private readonly texels = new Uint8Array(WIDTH * 2 * 4)) {
    super([texels], WIDTH, 2);
    for (let i = 3; i < texels.length; i += 4) texels[i] = 255;
    this.read(undefined);
  }

  /** With no analyser it shows silence. */
  read(analyser: AnalyserNode | undefined): void {
    const row = this.#row;
    if (analyser) analyser.getByteFrequencyData(row);
    else row.fill(0);
    for (let x = 0; x < WIDTH; x++) this.texels[4 * x] = row[x];
    if (analyser) analyser.getByteTimeDomainData(row);
    else row.fill(128);
    for (let x = 0; x < WIDTH; x++) this.texels[4 * (WIDTH + x)] = row[x];
    this.invalidate();
  }
}

/** A cross-origin element without CORS cannot be captured, and routing it through Web Audio would mute it for good. */
function lacksCors({ crossOrigin, currentSrc }: HTMLMediaElement): boolean {
  return (
    crossOrigin === null && /^(http|file)/.test(currentSrc) && !currentSrc.startsWith(`${window.origin}/`)
  );
}

/** Analyses a sound on every frame, while it plays and a running canvas shows it. */
export class SoundFeed extends Feed {
  override readonly picture = new SoundPicture();
  readonly #element?: Capturable;
  readonly #context: BaseAudioContext;
  readonly #analyser: AnalyserNode;
  #input?: AudioNode;
  /** The captured track that `#input` plays. Each new file that the element plays has a new track. */
  #track?: MediaStreamTrack;
  #request?: number;

  constructor(private readonly sound: Sound) {
    super();
    const context = (this.#context =
      'context' in sound ? sound.context : (sharedContext ??= new AudioContext()));
    this.#analyser = context.createAnalyser();
    if ('paused' in sound) this.#element = sound;
    const update = this.#update;
    this.picture.onViewersChange = update;
    this.listen(context, 'statechange', update);
    this.listen(sound, 'playing pause ended emptied error', update);
    this.onGesture(update);
    this.signal.addEventListener('abort', () => {
      cancelAnimationFrame(this.#request ?? 0);
      this.picture.onViewersChange = undefined;
      // Throws if the page has already disconnected a node of its own.
      try {
        this.#input?.disconnect(this.#analyser);
      } catch {
        this.#input = undefined;
      }
    });
    update();
  }

  readonly #update = (): void => {
    const element = this.#element;
    const isSounding = !element || (!element.paused && element.readyState >= element.HAVE_CURRENT_DATA);
    if (element?.error)
      return this.set({
        problem: loadFailed(element.currentSrc || element.src, 'the <audio> could not fetch or decode it'),
      });
    if (element && lacksCors(element)) return this.set({ problem: blocked(element.currentSrc) });
    if (isSounding && this.#context === sharedContext) void sharedContext.resume();
    const isRunning = isSounding && this.#context.state === 'running';
    if (isRunning && !this.#connect()) return;
    this.set({ problem: undefined });
    const wasReading = this.#request !== undefined;
    cancelAnimationFrame(this.#request ?? 0);
    this.#request = undefined;
    if (isRunning && this.picture.isViewed) this.#request = requestAnimationFrame(this.#read);
    else if (wasReading && !isRunning) this.picture.read(undefined);
  };

  readonly #read = (): void => {
    this.#request = requestAnimationFrame(this.#read);
    this.picture.playbackTime = this.#element?.currentTime ?? 0;
    this.picture.read(this.#analyser);
  };

  #connect(): boolean {
    const element = this.#element;
    try {
      if (element?.captureStream) this.#followCapture(element);
      else if (!this.#input) (this.#input = this.#tap()).connect(this.#analyser);
      return true;
    } catch {
      const message = `the page has already routed this sound through Web Audio. Assign one of its nodes to source.`;
      this.set({
        problem: element?.captureStream
          ? blocked(element.currentSrc)
          : new Diagnostic('unsupported', message),
      });
      return false;
    }
  }

  #followCapture(element: Capturable): void {
    // Chromium ends a capture when its file ends, though the file may be played again.
    if (!captures.get(element)?.active) captures.set(element, element.captureStream!());
    const capture = captures.get(element)!;
    this.listen(capture, 'addtrack', this.#update);
    const track = capture.getAudioTracks().at(-1);
    if (!track || track === this.#track) return;
    this.#track = track;
    this.#input?.disconnect();
    (this.#input = sharedContext!.createMediaStreamSource(new MediaStream([track]))).connect(this.#analyser);
  }

  #tap(): AudioNode {
    const { sound } = this;
    if ('context' in sound) return sound;
    const context = sharedContext!;
    if ('getTracks' in sound) return context.createMediaStreamSource(sound);
    return getOrAdd(routes, sound, () => {
      const route = context.createMediaElementSource(sound);
      route.connect(context.destination);
      return route;
    });
  }
}
