// The entry point of the `TYPED_SOURCES` chunk.

import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Picture } from '../../../gpu/picture.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import { setLayout } from '../../../gpu/typed-picture.js';
import { checkShape, hasDepth } from '../../../gpu/typed-texture.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { keyOf } from '../../../kernel/element/id-watch.js';
import { absoluteUrl } from '../../../kernel/element/urls.js';
import { fetchFile } from '../../files/index.js';
import { findImage, MEDIA_URL } from '../find-image.js';
import { classOf, Feed } from '../sources/feed.js';
import { JoinedPicture } from '../sources/joined-picture.js';
import { isRaw } from '../sources/raw-files.js';
import type { TextureNode } from '../texture-node.js';
import { NumbersFeed, sizeFor, type Numbers } from './numbers-feed.js';
import { tileGrid } from './tile-grid.js';

/** Finds a texture's pictures, during one resolve of its dependencies. */
export interface Reader {
  readonly node: TextureNode;
  readonly deps: Dependencies;
  /** Counts the times that `source` has been assigned. */
  readonly assignment: number;
  /** The base of relative URLs. */
  readonly base: string;
  /** A picture for each source, once all have loaded. */
  pictures(sources: readonly unknown[]): Picture[] | undefined;
  follow(feed: Feed): Picture | undefined;
}

/** A URL whose name does not tell holds numbers if it turns out not to be an image. */
function holdsNumbers(source: unknown, { node, deps, base }: Reader): boolean {
  if (isRaw(source) || ArrayBuffer.isView(source)) return true;
  if (classOf(source) === 'Blob') return !/^(image|video|audio)/.test((source as Blob).type);
  if (typeof source !== 'string' || source.startsWith('#') || MEDIA_URL.test(source)) return false;
  return !!node.width && findImage(source, base, node.crossorigin, deps) === 'media';
}

function loadNumbers(source: unknown, { node, deps, base }: Reader): Numbers | undefined {
  if (typeof source === 'string') {
    const url = absoluteUrl(source, base);
    const credentials = node.crossorigin === 'use-credentials' ? 'include' : undefined;
    return deps.load(`numbers ${credentials} ${url}`, async (signal) =>
      (await fetchFile(url, signal, credentials)).arrayBuffer(),
    );
  }
  if (!/^(File|Blob)$/.test(classOf(source))) return source as Numbers;
  return deps.load(`numbers ${keyOf(source as Blob)}`, () => (source as Blob).arrayBuffer());
}

function fromNumbers(sources: readonly unknown[], reader: Reader): Picture | undefined {
  const { node, deps, assignment } = reader;
  const feed = deps.hold('numbers', () => new NumbersFeed());
  // A file is not fetched for a size that would be refused.
  sizeFor(node, sources.length);
  const parts = sources.map((source) => loadNumbers(source, reader));
  if (!parts.every((part) => !!part)) return undefined;
  feed.show(parts, node, assignment);
  return reader.follow(feed);
}

/** Shows images as the layers of one texture. */
class ImagesFeed extends Feed {
  declare picture: JoinedPicture;

  constructor(images: readonly Picture[], node: TextureNode) {
    super();
    const { type, format } = node;
    const { grid, depth } =
      images.length === 1 && hasDepth(type)
        ? tileGrid(images[0], node)
        : { grid: [1, 1] as const, depth: images.length };
    const picture = (this.picture = new JoinedPicture(type, images, grid));
    const layout = { type, channels: 4, depth, columns: grid[0] } as const;
    if (isInteger(format)) picture.format = 'uint8';
    setLayout(picture, layout).onTooLarge = (problem) => this.refuse(problem);
    try {
      checkShape({ ...layout, format: picture.format, width: picture.width, height: picture.height });
    } catch (caught) {
      this.release();
      throw caught;
    }
  }

  override release(): void {
    this.picture.release();
  }
}

function fromImages(sources: readonly unknown[], reader: Reader): Picture | undefined {
  const { node, deps } = reader;
  const { type, format, width, height, depth } = node;
  const images = reader.pictures(sources);
  if (!images) return undefined;
  if (isInteger(format) && format !== 'uint8')
    throw new Diagnostic('invalid-value', `format="${format}": an image holds bytes; expected uint8.`);
  const key = [
    'layers',
    type,
    format,
    width,
    height,
    depth,
    images.map((image) => [image.id, image.width, image.height]),
  ];
  return reader.follow(deps.hold(key.join(), () => new ImagesFeed(images, node)));
}

/** The picture of a texture that is 3D, an array or integers, or whose source is raw numbers. */
export function readTyped(sources: readonly unknown[], reader: Reader): Picture | undefined {
  const { type, depth } = reader.node;
  const areNumbers = sources.every((source) => holdsNumbers(source, reader));
  const layers = hasDepth(type) ? (depth ?? sources.length) : type === 'cube' ? 6 : 1;
  const holdsAll = sources.length === 1 && (areNumbers || hasDepth(type));
  if (!sources.length || !(holdsAll || sources.length === layers))
    throw new Diagnostic(
      'invalid-value',
      `it has ${sources.length} sources; expected one for each of its ${layers} layers, or one for all.`,
    );
  return areNumbers ? fromNumbers(sources, reader) : fromImages(sources, reader);
}
