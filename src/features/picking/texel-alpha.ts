import { Picture } from '../../gpu/picture.js';
import { decodeAlphas, readAlpha } from '../../gpu/read-alpha.js';
import type { Renderer } from '../../kernel/frame/renderer.js';
import { scratchContext } from '../../support/canvas-2d.js';
import { getOrAdd } from '../../support/collections.js';
import type { TextureResource } from '../material/index.js';

/** The alpha of a texture, read back one texel at a time. */
export interface TexelAlphas {
  width: number;
  height: number;
  mayBeClear: boolean;
  /** From 0 to 1. Row 0 is at v = 0. */
  alphaAt(column: number, row: number, flipY: boolean): number;
}

const decoded = new WeakMap<Picture, TexelAlphas>();

function alphaOfPicture(picture: Picture, x: number, y: number): number {
  const { faces, width, height } = picture;
  const [face] = faces;
  const texels = ArrayBuffer.isView(face) ? face : (face as Partial<ImageData>).data;
  if (texels) return texels[4 * (y * width + x) + 3] / (texels.BYTES_PER_ELEMENT === 1 ? 255 : 1);
  const context = scratchContext(1, 1);
  try {
    context.drawImage(face as CanvasImageSource, -x, -y, width, height);
    return context.getImageData(0, 0, 1, 1).data[3] / 255;
  } catch {
    // A canvas or a video can become tainted or empty at any time.
    return 1;
  }
}

/** A drawn texture reads as last drawn. Drawn and compressed textures are read from the GPU, so need a renderer. */
export function texelsOf(
  image: Picture | TextureResource,
  renderer: Renderer | undefined,
): TexelAlphas | undefined {
  if (image instanceof Picture && image.faces.length) {
    const { width, height } = image;
    return {
      width,
      height,
      // `hasAlpha` is never measured for a model's colour maps, which are the ones in sRGB.
      mayBeClear: image.hasAlpha || !!image.isSrgb,
      alphaAt: (x, row, flipY) => alphaOfPicture(image, x, flipY ? height - 1 - row : row),
    };
  }
  if (!renderer || renderer.device.isLost) return undefined;
  if (image instanceof Picture) {
    return getOrAdd(decoded, image, () => {
      const { width, height, alphas } = decodeAlphas(renderer.device, image);
      return { width, height, mayBeClear: true, alphaAt: (x, y) => alphas[y * width + x] / 255 };
    });
  }
  const target = renderer.scene.layers.some(({ node }) => node === image)
    ? renderer.frameOf(image).output?.destination
    : undefined;
  return (
    target && {
      width: target.width,
      height: target.height,
      mayBeClear: true,
      alphaAt: (x, y) => readAlpha(renderer.device, target, x, y),
    }
  );
}
