import type { SurfaceMap } from '../../../entries/extend.js';
import { toLinear, toSrgb } from '../srgb.js';
import type { Bytes } from './archive.js';
import { encodePng } from './png.js';

/** What Apple advises for the memory of a phone. */
const LARGEST_SIDE = 2048;

/** What becomes of a map's four channels: each is `scale` times its value, plus `bias`. Colours are scaled as linear light. */
export interface Tint {
  scale: number[];
  bias?: number[];
  isColor?: boolean;
}

function tinted(image: ImageData, { scale, bias, isColor }: Tint): ImageData {
  const { data } = image;
  scale.forEach((factor, channel) => {
    const table = new Uint8ClampedArray(256).map((_, byte) =>
      isColor && channel < 3
        ? 255 * toSrgb(factor * toLinear(byte / 255))
        : factor * byte + 255 * (bias?.[channel] ?? 0),
    );
    for (let i = channel; i < data.length; i += 4) data[i] = table[data[i]];
  });
  return image;
}

/** The image files of a USDZ. Factors are baked into them, so that a viewer need not support a texture's `scale`. */
export class Images {
  readonly #entries = new Map<string, { path: string; map: SurfaceMap; tint: Tint }>();

  pathOf(map: SurfaceMap, tint: Tint): string {
    const key = JSON.stringify([map.key, tint]);
    if (!this.#entries.has(key))
      this.#entries.set(key, { path: `maps/${this.#entries.size}.png`, map, tint });
    return this.#entries.get(key)!.path;
  }

  /** All are read at once, since the scene may change while they are compressed. */
  encode(): Promise<[string, Bytes][]> {
    return Promise.all(
      [...this.#entries.values()].map(async ({ path, map, tint }): Promise<[string, Bytes]> => [
        path,
        await encodePng(tinted(map.read(LARGEST_SIDE), tint)),
      ]),
    );
  }
}
