import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { checkFile, loadFailed, showUrl } from '../../files/index.js';
import type { CrossOrigin } from '../find-image.js';
import { autoplayRefused, Feed, isRefusal, type ViewedPicture } from './feed.js';
import { SoundFeed } from './sound-feed.js';
import { VideoPicture } from './video-feed.js';

/** WebKit alone lists a file's tracks. */
type Media = HTMLVideoElement & Partial<Record<'audioTracks' | 'videoTracks', ArrayLike<unknown>>>;

/** WebKit may say that a video has loaded before it knows its size, or even its tracks. */
const mayYetGetSize = ({ videoWidth, audioTracks, videoTracks }: Media): boolean =>
  !videoWidth && !!videoTracks && (videoTracks.length > 0 || !audioTracks?.length);

/** How long to wait for WebKit to report a video's size, in milliseconds. */
const SIZE_PATIENCE = 1000;

/** A video or a sound from a URL. It loops while a running canvas shows it, and otherwise holds still. */
export class Player extends Feed {
  declare picture: ViewedPicture;
  #sound?: SoundFeed;

  constructor(
    private readonly media: Media,
    private readonly url: string,
  ) {
    super();
    // WebKitGTK's own loop freezes a video on a busy machine. Playing again from the end does not.
    media.loop = !media.videoTracks;
    this.listen(media, 'ended', () => this.#playOrPause());
    this.#choosePicture();
    this.listen(media, 'resize', () => {
      try {
        if (this.#sound && media.videoWidth) this.#choosePicture();
      } catch (caught) {
        this.set({ problem: asDiagnostic(caught) });
      }
    });
    this.onGesture(() => this.#playOrPause());
    this.listen(media, 'error', () => this.set({ problem: loadFailed(url, 'it broke off while playing') }));
    this.signal.addEventListener('abort', () => this.#dropPicture());
  }

  /** A file counts as a sound until it has a size. */
  #choosePicture(): void {
    const { media } = this;
    const video = media.videoWidth ? new VideoPicture(media, this.signal) : undefined;
    this.#dropPicture();
    this.#sound = video ? undefined : new SoundFeed(media);
    media.muted = !!video;
    const picture = video ?? this.#sound!.picture;
    const { onViewersChange } = picture;
    picture.onViewersChange = () => (onViewersChange?.(), this.#playOrPause());
    this.set({ picture });
  }

  #dropPicture(): void {
    this.#sound?.release();
    if (this.picture) this.picture.onViewersChange = undefined;
  }

  #playOrPause(): void {
    if (!this.picture.isViewed) return this.media.pause();
    this.media.play().then(
      () => this.set({ problem: undefined }),
      (caught: unknown) => isRefusal(caught) && this.set({ problem: autoplayRefused(showUrl(this.url)) }),
    );
  }
}

/** Loads as far as the first frame. The player lasts until `signal` aborts. */
export async function loadPlayer(
  url: string,
  crossOrigin: CrossOrigin,
  signal: AbortSignal,
  isSecondTry = false,
): Promise<Player> {
  const media = Object.assign(document.createElement('video'), {
    muted: true,
    playsInline: true,
    preload: 'auto',
  });
  const isLocal = url.startsWith('file:');
  if (!isLocal) media.crossOrigin = crossOrigin;
  const hasLoaded = await new Promise<boolean>((resolve) => {
    media.onloadeddata = () => {
      if (!mayYetGetSize(media)) return resolve(true);
      media.onresize = () => resolve(true);
      setTimeout(resolve, SIZE_PATIENCE, true);
    };
    media.onerror = () => resolve(false);
    signal.addEventListener('abort', () => {
      media.removeAttribute('src');
      media.load();
      resolve(false);
    });
    media.src = url;
    // iOS fetches no frame until it is told to.
    media.load();
  });
  if (!hasLoaded) {
    if (isLocal) throw loadFailed(url, 'there is no such file, or the browser cannot play it');
    if (!isSecondTry && !url.startsWith('data:')) {
      // A media element's error gives no cause. If fetch() can get the file, the failure may have been transient.
      await checkFile(url, signal, crossOrigin);
      return loadPlayer(url, crossOrigin, signal, true);
    }
    throw loadFailed(url, 'the browser cannot decode it as an image, a video or a sound');
  }
  const player = new Player(media, url);
  signal.addEventListener('abort', () => player.release());
  return player;
}
