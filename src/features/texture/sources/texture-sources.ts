import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Picture } from '../../../gpu/picture.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import { Chunk } from '../../../kernel/chunk.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { closestCanvas, isA } from '../../../kernel/element/flat-tree.js';
import type { GlElement } from '../../../kernel/element/gl-element.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { getOrAdd } from '../../../support/collections.js';
import { builtInTexture } from '../../built-in-textures/index.js';
import { findImage } from '../find-image.js';
import { animatedType } from '../image-frames.js';
import { HAND_FILTERS } from '../sampling/hand-filters.js';
import type { TextureNode } from '../texture-node.js';
import { SAMPLER_TYPES } from '../typed/chunks.js';
import { CanvasFeed } from './canvas-feed.js';
import { classOf, type Feed } from './feed.js';
import { loadFramePlayer } from './frame-player.js';
import { ImageFeed } from './image-feed.js';
import { PixelsFeed, type Pixels } from './pixels-feed.js';
import { JoinedPicture } from './joined-picture.js';
import { loadPlayer } from './player.js';
import { isRaw } from './raw-files.js';
import { SoundFeed, type Sound } from './sound-feed.js';
import { StreamFeed, VideoFeed } from './video-feed.js';

/** Reads the sources of 3D, array and integer textures, and files of raw numbers. */
const TYPED_SOURCES = new Chunk('3D and integer textures', () => import('../typed/typed-sources.js'), [
  SAMPLER_TYPES,
]);

// Every source that a <gl-texture> can show besides one image file. This chunk is loaded on first use.

const TAGS = ['img', 'video', 'audio', 'canvas'] as const;

/** One for each feed that changes with no event. */
const feedReaders = new Set<(canvas: Element) => void>();
/** One feed serves every texture that shows the same thing, so that a frame is uploaded once. */
const sharedFeeds = new WeakMap<object, Feed>();
const stillFeeds = new WeakMap<object, Feed>();

const isCanvas = (source: object): source is HTMLCanvasElement =>
  /^(HTMLCanvasElement|OffscreenCanvas)$/.test(classOf(source));

function startFeed(source: object, isStill: boolean): Feed {
  const kind = classOf(source);
  if (kind === 'HTMLImageElement') return new ImageFeed(source as HTMLImageElement);
  if (kind === 'HTMLVideoElement') return new VideoFeed(source as HTMLVideoElement);
  if (isCanvas(source)) return new CanvasFeed(source, isStill);
  if ('getTracks' in source && !isOnlySound(source as MediaStream))
    return new StreamFeed(source as MediaStream);
  if ('getTracks' in source || kind === 'HTMLAudioElement' || 'numberOfOutputs' in source)
    return new SoundFeed(source as Sound);
  throw new Diagnostic(
    'invalid-value',
    `source is of the type ${kind}; expected an <${TAGS.join('>, <')}>, MediaStream, AudioNode, File, ImageBitmap, ImageData, ` +
      'OffscreenCanvas or typed array, or six of them with type="cube".',
  );
}

const isOnlySound = (stream: MediaStream): boolean =>
  stream.getAudioTracks().length > 0 && !stream.getVideoTracks().length;

/** Commas and spaces both separate URLs, but a data URL has a comma of its own. */
const splitUrls = (src: string): string[] =>
  src
    .split(/\s+/)
    .flatMap((word) => (word.startsWith('data:') ? word.replace(/,$/, '') : word.split(',')))
    .filter(Boolean);

/** Finds a texture's pictures, during one resolve of its dependencies. */
class SourceReader {
  constructor(
    readonly node: TextureNode,
    readonly assignment: number,
    readonly deps: Dependencies,
  ) {}

  get base(): string {
    return this.deps.owner.baseOf(this.node.source ? 'source' : 'src');
  }

  cube(sources: readonly unknown[]): Picture | undefined {
    if (sources.length !== 6)
      throw new Diagnostic(
        'invalid-value',
        `a cube needs six faces (+x, -x, +y, -y, +z, -z), and it has ${sources.length}.`,
      );
    const faces = this.pictures(sources);
    return (
      faces &&
      this.deps.hold(`cube ${faces.map(({ id }) => id).join()}`, () => new JoinedPicture('cube', faces))
    );
  }

  pictures(sources: readonly unknown[]): Picture[] | undefined {
    const { deps } = this;
    const faces = sources.map((source, face) => deps.attempt(() => this.picture(source, face)));
    // If a face has failed, throw, so that the texture keeps its last picture as it does after any error.
    const failure = deps.problems.findIndex(({ isWarning }) => !isWarning);
    if (faces.every((face) => !!face)) return faces;
    if (failure >= 0) throw deps.problems.splice(failure, 1)[0];
    return undefined;
  }

  picture(source: unknown, face = 0): Picture | undefined {
    if (typeof source === 'string')
      return source.startsWith('#') ? this.#named(source.slice(1)) : this.#file(source);
    const kind = classOf(source);
    if (kind === 'File' || kind === 'Blob') return this.#blob(source as File);
    if (/^(ImageData|ImageBitmap|(Uint|Int|Float)\w+Array)$/.test(kind))
      return this.#pixels(source as Pixels, face);
    return this.#shared(Object(source) as object);
  }

  #named(id: string): Picture | undefined {
    const element = this.deps.elementOfKind('src', id, ...TAGS);
    return element && this.#shared(element);
  }

  #file(src: string): Picture | undefined {
    const { deps, base } = this;
    const { owner } = deps;
    const { crossorigin } = this.node;
    const image = findImage(src, base, crossorigin, deps);
    if (!image) return undefined;
    const url = absoluteUrl(src, base);
    // Each canvas has its own player, so that pausing one canvas does not freeze the texture in another.
    const key = `media ${crossorigin} ${keyOf(closestCanvas(owner) ?? owner)} ${url}`;
    if (image === 'media') {
      const player = deps.load(key, (signal) => loadPlayer(url, crossorigin, signal));
      return player && this.follow(player);
    }
    const type = animatedType(src, base, this.node, deps);
    const player = type && deps.load(key, (signal) => loadFramePlayer(url, type, crossorigin, signal));
    return player ? this.follow(player) : image;
  }

  #blob(file: Blob & { name?: string }): Picture | undefined {
    const { url } = this.deps.hold(file, () => {
      const own = URL.createObjectURL(file);
      // The name serves in errors, and its ending tells an SVG.
      return {
        url: `${own}#${encodeURIComponent(file.name ?? '')}`,
        release: () => URL.revokeObjectURL(own),
      };
    });
    return this.#file(url);
  }

  #pixels(pixels: Pixels, face: number): Picture | undefined {
    const feed = this.deps.hold(`pixels ${face}`, () => new PixelsFeed());
    feed.show(pixels, this.node, this.assignment);
    return this.follow(feed);
  }

  #shared(source: object): Picture | undefined {
    const isStill = !!this.node.still && isCanvas(source);
    const feeds = isStill ? stillFeeds : sharedFeeds;
    const feed = getOrAdd(feeds, source, () => startFeed(source, isStill));
    return this.follow(feed, () => {
      feeds.delete(source);
      feed.release();
    });
  }

  follow(feed: Feed, onUnused?: () => void): Picture | undefined {
    const { deps, assignment } = this;
    const hold = deps.hold(feed, (scheduleResolve) => {
      const read = (canvas: Element): void => {
        if (this.#isShownBy(canvas)) feed.refresh?.();
      };
      feed.listeners.add(scheduleResolve);
      if (feed.refresh) feedReaders.add(read);
      const release = (): void => {
        feedReaders.delete(read);
        feed.listeners.delete(scheduleResolve);
        if (!feed.listeners.size) onUnused?.();
      };
      return { release, assignment };
    });
    if (hold.assignment !== assignment) feed.refresh?.();
    hold.assignment = assignment;
    if (feed.problem && !feed.picture) throw feed.problem;
    if (feed.problem) deps.problems.push(feed.problem);
    if (feed.isWaiting) deps.wait();
    return feed.picture;
  }

  #isShownBy(canvas: Element): boolean {
    for (let object = this.node.renderObject; object; object = object.next)
      if (object.scene.root.owner === (canvas as unknown)) return true;
    return false;
  }
}

/** What a texture's `source` or `src` gives so far. `assignment` counts the times that `source` has been assigned. */
export function readSource(
  node: TextureNode,
  assignment: number,
  deps: Dependencies,
): Picture | TextureNode | undefined {
  const given = node.source ?? node.src;
  if (isA(given as Element, 'gl-texture')) return (given as GlElement).node as TextureNode;
  const builtIn = builtInTexture(given, node);
  if (builtIn) {
    const canSample = node.type === '2d' || deps.chunk(SAMPLER_TYPES);
    const made = deps.chunk(builtIn)?.pictureFor(node, deps.owner);
    return canSample ? made : undefined;
  }
  const reader = new SourceReader(node, assignment, deps);
  const { type, format } = node;
  const isList = type !== '2d' && typeof given === 'string';
  const sources: unknown[] = isList ? splitUrls(given) : Array.isArray(given) ? given : [given];
  if (type === '3d' || type === 'array' || isInteger(format) || sources.some(isRaw))
    return deps.chunk(TYPED_SOURCES)?.readTyped(sources, reader);
  if (type === '2d') return reader.picture(given);
  // The faces and the chunk load in parallel.
  const isSampleable = deps.chunk(SAMPLER_TYPES);
  const cube = reader.cube(sources);
  return isSampleable && cube;
}

export default {
  programs: { 'hand filters': HAND_FILTERS },
  pageReaders: { textures: (canvas: Element) => feedReaders.forEach((read) => read(canvas)) },
};
