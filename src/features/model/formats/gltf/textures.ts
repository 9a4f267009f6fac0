import { asDiagnostic, type Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { Filter, Wrap } from '../../../../values/sampling.js';
import { uvTransform, type ModelImage, type ModelMap, type UvPlacement } from '../../../pbr/index.js';
import { decodeImage, toBlob } from '../reading.js';
import type { Bytes } from './container.js';
import type { Entry } from './entry.js';
import { inBackground, type GltfFile } from './file.js';

const KTX2 = new Chunk('KTX2 textures', () => import('./ktx2.js'));
const KTX2_MAGIC = [0xab, 0x4b, 0x54, 0x58, 0x20, 0x32, 0x30, 0xbb];

const isKtx2 = (bytes: Bytes): boolean => KTX2_MAGIC.every((byte, i) => bytes[i] === byte);

const NEAREST = 9728;
const LINEAR = 9729;
const WRAPS: Partial<Record<number, Wrap>> = { 33071: 'clamp', 33648: 'mirror' };
/** The extensions in which a texture may name its image, in order of preference. */
const SOURCE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_avif', 'EXT_texture_webp'];

/** A material's use of a texture, whose image may be on its way. */
export interface TextureUse {
  /** The number of its TEXCOORD attribute. */
  texCoord: number;
  settings: Omit<ModelMap, 'image' | 'uvSet'>;
  image: Promise<ModelImage | Diagnostic>;
  /** Equal for uses of one image. */
  source: Entry | undefined;
}

function filterOf(sampler: Entry | undefined): Filter {
  const hasMipmaps = ![NEAREST, LINEAR].includes(sampler?.whole('minFilter', 0) ?? 0);
  if (sampler?.whole('magFilter', 0) === NEAREST) return hasMipmaps ? 'nearest-mipmap' : 'nearest';
  return hasMipmaps ? 'mipmap' : 'linear';
}

export const placementOf = (transform: Entry): UvPlacement => ({
  offset: transform.numbers('offset', [0, 0]),
  rotation: transform.number('rotation', 0),
  scale: transform.numbers('scale', [1, 1]),
});

/** Decodes the images that are asked for, each once and all in parallel. */
export class Textures {
  /** For each image that has been asked for, its bytes. */
  readonly files: Promise<Bytes>[] = [];
  readonly #images = new Map<Entry, Promise<ModelImage | Diagnostic>>();
  /** Images are copied in turn. All at once, they would make one long task. */
  #copied?: Promise<Blob>;

  constructor(private readonly file: GltfFile) {}

  use(info: Entry): TextureUse {
    const { file } = this;
    const texture = file.follow(info, 'index', 'textures');
    const sampler = texture.optionalItem('sampler', file.root.children('samplers'));
    const wrap = (key: string): Wrap => WRAPS[sampler?.whole(key, 0) ?? 0] ?? 'repeat';
    const transform = info.extension('KHR_texture_transform');
    const images = [...SOURCE_EXTENSIONS.map((name) => texture.extension(name)), texture].flatMap(
      (owner) => owner?.optionalItem('source', file.root.children('images')) ?? [],
    );
    return {
      texCoord: (transform?.has('texCoord') ? transform : info).whole('texCoord', 0),
      settings: {
        wrap: [wrap('wrapS'), wrap('wrapT')],
        filter: filterOf(sampler),
        transform: transform && uvTransform(placementOf(transform)),
      },
      source: images[0],
      image: inBackground(this.#firstThatDecodes(texture, images)),
    };
  }

  async #firstThatDecodes(texture: Entry, images: Entry[]): Promise<ModelImage | Diagnostic> {
    let problem: Diagnostic | undefined;
    for (const image of images) {
      const outcome = await getOrAdd(this.#images, image, () => this.#decode(image).catch(asDiagnostic));
      if ('width' in outcome) return outcome;
      problem ??= outcome;
    }
    return problem ?? texture.fault('has no image of a known format');
  }

  async #decode(image: Entry): Promise<ModelImage> {
    const { file } = this;
    const uri = image.text('uri', '');
    const arriving = uri ? file.uriBytes(image) : file.viewBytes(image);
    this.files.push(arriving);
    const bytes = await arriving;
    const name = /^(data:|$)/i.test(uri) ? image.name || image.path : uri;
    file.reserve(bytes.length);
    // A sound AVIF fails in a browser that lacks the codec, so the error names the format.
    const format = image.text('mimeType', '') === 'image/avif' ? ' (AVIF)' : '';
    return isKtx2(bytes)
      ? (await KTX2.load()).decodeKtx2(bytes, quote(name), file)
      : decodeImage(
          await (this.#copied = Promise.resolve(this.#copied).then(() => toBlob(bytes, file.reading))),
          quote(name) + format,
          true,
        );
  }
}
