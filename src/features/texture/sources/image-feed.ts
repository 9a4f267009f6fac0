import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import type { Picture } from '../../../gpu/picture.js';
import { loadFailed } from '../../files/index.js';
import { imagePicture, loadedPicture } from '../images.js';
import { Feed } from './feed.js';

/** Follows an `<img>` of the page's from one file to the next. */
export class ImageFeed extends Feed {
  /** The URL that the picture, or the problem, came from. */
  #shown?: string;

  constructor(private readonly image: HTMLImageElement) {
    super();
    const observer = new MutationObserver(() => this.refresh());
    observer.observe(image, { attributeFilter: ['src', 'srcset', 'crossorigin'] });
    this.signal.addEventListener('abort', () => observer.disconnect());
    this.listen(image, 'load error', () => this.refresh());
    this.refresh();
  }

  override refresh(): void {
    const { image } = this;
    if (!image.complete) {
      // A lazy image that is out of sight would never load.
      if (image.loading === 'lazy') image.loading = 'eager';
      this.#shown = undefined;
      return this.set({ isWaiting: true, problem: undefined });
    }
    const url = image.getAttribute('src') || image.srcset ? image.currentSrc || image.src : '';
    if (url === this.#shown) return;
    this.#shown = url;
    if (!url) return this.#show(() => undefined);
    if (!image.naturalWidth)
      return this.#show(() => {
        throw loadFailed(url, 'the <img> could not fetch or decode it');
      });
    // The page's element gives a size that its srcset has scaled, and Chromium uploads an EXIF-rotated photo at its
    // layout size. A second element has neither fault, and nearly always gets the image from memory.
    const twin = Object.assign(new Image(), {
      crossOrigin: image.crossOrigin,
      referrerPolicy: image.referrerPolicy,
    });
    const arrive = (): void => {
      if (url !== this.#shown || this.signal.aborted) return;
      // The URL may have been revoked or have expired, and then only the page's element has the image.
      this.#show(() => (twin.naturalWidth ? loadedPicture(twin) : imagePicture(image, true)));
    };
    twin.src = url;
    if (twin.complete) return arrive();
    twin.onload = twin.onerror = arrive;
    this.set({ isWaiting: true, problem: undefined });
  }

  #show(read: () => Picture | undefined): void {
    try {
      this.set({ picture: read(), problem: undefined, isWaiting: false });
    } catch (caught) {
      this.set({ problem: asDiagnostic(caught), isWaiting: false });
    }
  }
}
