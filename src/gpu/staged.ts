// Buffers and textures that are filled a step at a time. One that is drawn with before it is full takes the rest at once.

import type { Data } from '../values/data.js';
import type { Holdings } from './cache.js';
import type { Device } from './device.js';
import type { Picture } from './picture.js';
import { ownUploads, PictureTexture, Texture, type Sampler } from './textures.js';
import type { GpuBuffer } from './vertex-array.js';

const BYTES_IN_A_STEP = 1 << 21;

export interface Staged {
  /** Uploads some more. Returns whether anything is left. */
  step(): boolean;
}

class StagedBuffer implements Staged, Pick<GpuBuffer, 'handle' | 'sync' | 'dispose'> {
  readonly handle: WebGLBuffer;
  #version = -1;
  #uploaded = 0;

  constructor(
    private readonly device: Device,
    private readonly target: GLenum,
    private readonly data: Data,
  ) {
    this.handle = device.gl.createBuffer();
  }

  step(): boolean {
    // An index buffer would be bound to the VAO that was drawn last.
    this.device.state.bindVertexArray(null);
    return this.#upload(BYTES_IN_A_STEP);
  }

  sync(): void {
    this.#upload(Infinity);
  }

  dispose(): void {
    this.device.gl.deleteBuffer(this.handle);
  }

  #upload(most: number): boolean {
    const {
      device: { gl },
      target,
      data: { array, version },
    } = this;
    const isCurrent = version === this.#version;
    if (isCurrent && this.#uploaded === array.length) return false;
    gl.bindBuffer(target, this.handle);
    if (!isCurrent) gl.bufferData(target, array.byteLength, gl.STATIC_DRAW);
    const start = isCurrent ? this.#uploaded : 0;
    const count = Math.min(most / array.BYTES_PER_ELEMENT, array.length - start);
    gl.bufferSubData(target, start * array.BYTES_PER_ELEMENT, array, start, count);
    this.#version = version;
    return (this.#uploaded = start + count) < array.length;
  }
}

class StagedTexture extends Texture implements Staged {
  #rows = 0;

  constructor(
    device: Device,
    private readonly picture: Picture,
  ) {
    super(device);
    this.isSrgb = picture.isSrgb;
    this.write(picture.width, picture.height, picture.format, null);
  }

  step(): boolean {
    const {
      device: { gl, state },
      target,
      width,
      height,
    } = this;
    const isBytes = this.format === 'rgba8';
    const rows = Math.min(Math.ceil(BYTES_IN_A_STEP / width / (isBytes ? 4 : 16)), height - this.#rows);
    if (!rows) return false;
    state.editTexture(target, this.handle);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, this.#rows);
    const source = this.picture.faces[0] as ImageBitmap;
    gl.texSubImage2D(
      target,
      0,
      0,
      this.#rows,
      width,
      rows,
      gl.RGBA,
      isBytes ? gl.UNSIGNED_BYTE : gl.FLOAT,
      source,
    );
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
    return (this.#rows += rows) < height;
  }

  override bind(unit: number, sampler: Sampler): void {
    while (this.#rows < this.height) this.step();
    super.bind(unit, sampler);
  }
}

/** Puts a buffer where a `VertexArray` will find it. Returns it, unless the device had one already. */
export function stageBuffer(
  holdings: Holdings,
  device: Device,
  target: GLenum,
  data: Data,
): Staged | undefined {
  let staged;
  holdings.take(
    device.buffers,
    `${target} ${data.id}`,
    () => (staged = new StagedBuffer(device, target, data)),
  );
  return staged;
}

/** The same for a 2D picture that never changes. One with an upload of its own, or that must be shrunk, is not staged. */
export function stagePicture(holdings: Holdings, device: Device, picture: Picture): Staged | undefined {
  let staged;
  const isPlain = !ownUploads.has(picture) && Math.max(picture.width, picture.height) <= device.largestSide;
  if (isPlain) ownUploads.set(picture, () => (staged = new StagedTexture(device, picture)));
  try {
    PictureTexture.take(holdings, device, picture, false, false);
  } finally {
    if (isPlain) ownUploads.delete(picture);
  }
  return staged;
}
