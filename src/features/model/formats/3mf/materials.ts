import { asDiagnostic } from '../../../../diagnostics/diagnostic.js';
import { checkPixels } from '../../../../diagnostics/pixel-limit.js';
import { quote } from '../../../../diagnostics/wording.js';
import { scratchContext } from '../../../../support/canvas-2d.js';
import { getOrAdd } from '../../../../support/collections.js';
import { toLinear } from '../../../../values/srgb.js';
import { loadFailed } from '../../../files/index.js';
import type { ModelImage, ModelMaterial } from '../../../pbr/index.js';
import type { ZipEntry } from '../packed/zip-entry.js';
import { DEFAULT_MATERIAL } from '../plain/submeshes.js';
import { decodeImage, invalidModel } from '../reading.js';
import type { Package } from './package.js';
import type { ColorGroup, Texture, TextureGroup } from './properties.js';

/** White, for vertex colours or a map to multiply. */
export const WHITE_MATERIAL: ModelMaterial = { ...DEFAULT_MATERIAL, isColorless: false };

function laidOver(
  image: ImageBitmap,
  { color, isMultiplied }: NonNullable<TextureGroup['under']>,
): Promise<ImageBitmap> {
  const { width, height } = image;
  checkPixels(width, height);
  const context = scratchContext(width, height);
  context.fillStyle = `rgb(${color
    .slice(0, 3)
    .map((level) => Math.round(255 * level))
    .join()})`;
  context.fillRect(0, 0, width, height);
  if (isMultiplied) context.globalCompositeOperation = 'multiply';
  context.drawImage(image, 0, 0);
  return createImageBitmap(context.canvas, { colorSpaceConversion: 'none' });
}

/** Makes each material of a file once, so that objects share them. */
export class Materials {
  readonly #plain = new Map<ColorGroup, ModelMaterial[]>();
  readonly #textured = new Map<TextureGroup, Promise<ModelMaterial>>();
  readonly #images = new Map<ZipEntry, Promise<ModelImage>>();

  constructor(private readonly file: Package) {}

  plain(group: ColorGroup, index: number): ModelMaterial {
    const [red, green, blue, written] = group.at(index);
    // Nothing that is printed is invisible, so an alpha of 0 is taken as unset.
    const alpha = (group.isBase && written) || 1;
    return (getOrAdd(this.#plain, group, () => [])[index] ??= {
      ...WHITE_MATERIAL,
      name: group.names[index] ?? '',
      baseColor: [toLinear(red), toLinear(green), toLinear(blue), alpha],
      alphaMode: alpha < 1 ? 'BLEND' : 'OPAQUE',
    });
  }

  /** A texture that is missing or cannot be decoded is only reported, since the mesh can be shown without it. */
  textured(group: TextureGroup, texture: Texture | undefined): Promise<ModelMaterial> {
    return getOrAdd(this.#textured, group, () =>
      this.#withMap(group, texture).catch((caught) => {
        this.file.reading.report(asDiagnostic(caught));
        return DEFAULT_MATERIAL;
      }),
    );
  }

  async #withMap({ textureId, under }: TextureGroup, texture: Texture | undefined): Promise<ModelMaterial> {
    if (!texture) throw invalidModel(`the file uses texture ${textureId}, which it does not define`);
    const { path, wrap, filter } = texture;
    const part = this.file.part(path);
    if (!part) throw loadFailed(path, 'it is not in the 3MF file');
    let image = await getOrAdd(this.#images, part, async () =>
      decodeImage(await part.blob(), quote(path), false),
    );
    if (under) image = await laidOver(image as ImageBitmap, under);
    return { ...WHITE_MATERIAL, maps: { baseColor: { image, wrap, filter, uvSet: 0 } } };
  }
}
