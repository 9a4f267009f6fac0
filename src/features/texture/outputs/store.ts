import type { Device } from '../../../gpu/device.js';
import type { Texels } from '../../../gpu/picture.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import { FORMATS, TypedTexture, withFramebuffers, type TextureShape } from '../../../gpu/typed-texture.js';

/** A store's two textures in memory, layer by layer, on their way to another context. */
export interface SavedStore {
  shape: TextureShape;
  textures: Texels[][];
}

/** Copies the layers that two textures share: stretched to fit, or else texel for texel from the bottom left. */
function copy(gl: WebGL2RenderingContext, from: TypedTexture, to: TypedTexture, stretches: boolean): void {
  const shared = { width: Math.min(from.width, to.width), height: Math.min(from.height, to.height) };
  const [a, b] = stretches ? [from, to] : [shared, shared];
  withFramebuffers(gl, () => {
    for (let layer = Math.min(from.shape.depth, to.shape.depth); layer-- > 0;) {
      from.attach(gl.READ_FRAMEBUFFER, layer);
      to.attach(gl.DRAW_FRAMEBUFFER, layer);
      gl.blitFramebuffer(0, 0, a.width, a.height, 0, 0, b.width, b.height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
  });
}

function readLayers(gl: WebGL2RenderingContext, texture: TypedTexture): Texels[] {
  const { format, width, height, depth } = texture.shape;
  // WebGL promises to read integers only as 32 bits.
  const read = isInteger(format) ? FORMATS[format[0] === 'u' ? 'uint32' : 'int32'] : FORMATS[format];
  const layers: Texels[] = [];
  withFramebuffers(gl, () => {
    for (let layer = 0; layer < depth; layer++) {
      const texels = new read.Numbers(4 * width * height);
      texture.attach(gl.READ_FRAMEBUFFER, layer);
      gl.readPixels(
        0,
        0,
        width,
        height,
        isInteger(format) ? gl.RGBA_INTEGER : gl.RGBA,
        gl[read.scalar],
        texels,
      );
      layers.push(read === FORMATS[format] ? texels : new FORMATS[format].Numbers(texels));
    }
  });
  return layers;
}

/** Holds one output of a drawn texture: what it has drawn and, if that feeds back, what it drew a tick before. */
export class Store {
  /** The current texture, and then any previous one. */
  textures: TypedTexture[] = [];

  constructor(private readonly device: Device) {}

  get current(): TypedTexture {
    return this.textures[0];
  }

  /** Reallocates what does not match. A simulation carries on at the new size, scaled only if `stretches`. */
  fit(shape: TextureShape, keepsPrevious: boolean, stretches: boolean): void {
    const before = this.textures;
    this.textures = Array.from({ length: keepsPrevious ? 2 : 1 }, (_, index) => {
      const old = before.at(index);
      if (old?.hasShape(shape)) return old;
      const fresh = new TypedTexture(this.device, shape.type).allocate(shape);
      if (keepsPrevious && old?.format === shape.format) copy(this.device.gl, old, fresh, stretches);
      return fresh;
    });
    for (const old of before) if (!this.textures.includes(old)) old.dispose();
  }

  swap(): void {
    this.textures.reverse();
  }

  save(): SavedStore {
    const textures = this.textures.map((texture) => readLayers(this.device.gl, texture));
    return { shape: this.current.shape, textures };
  }

  restore({ shape, textures }: SavedStore): this {
    this.fit(shape, textures.length > 1, false);
    textures.forEach((layers, index) =>
      layers.forEach((texels, layer) => this.textures[index].writeLayers(layer, texels)),
    );
    return this;
  }

  dispose(): void {
    for (const texture of this.textures.splice(0)) texture.dispose();
  }
}
