import type { Holdings } from '../../../gpu/cache.js';
import type { Device } from '../../../gpu/device.js';
import { halfFloatsOrBytes } from '../../../gpu/floats.js';
import { MSAA_SAMPLES, Target, type SceneTarget } from '../../../gpu/targets.js';
import { Sampler } from '../../../gpu/textures.js';
import type { TextureBinding } from '../../../kernel/frame/pass.js';
import type { TextureFormat } from '../../../values/sampling.js';

/** Half floats, wherever they can be drawn to as `scene` is. Bytes still hold light up to twice white. */
function formatFor(device: Device, { antialias }: SceneTarget): TextureFormat {
  const { gl } = device;
  const format = halfFloatsOrBytes(device);
  if (format === 'rgba8' || !antialias) return format;
  const counts = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES) as Int32Array | null;
  return counts?.includes(MSAA_SAMPLES) ? format : 'rgba8';
}

/** A second colour buffer on a scene's target, for the light above white. It shares that target's depth and samples. */
export class ExcessBuffer extends Target {
  readonly #multisampled?: WebGLRenderbuffer;

  constructor(
    device: Device,
    readonly scene: SceneTarget,
  ) {
    const { width, height } = scene;
    super(device, { width, height, format: formatFor(device, scene) });
    const { gl } = device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, scene.destination);
    if (!scene.antialias) {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, this.handle, 0);
      return;
    }
    const stored = this.format === 'rgba8' ? gl.RGBA8 : gl.RGBA16F;
    gl.bindRenderbuffer(gl.RENDERBUFFER, (this.#multisampled = gl.createRenderbuffer()));
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, MSAA_SAMPLES, stored, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.RENDERBUFFER, this.#multisampled);
  }

  /** WebGL refuses a draw whose program leaves a buffer unwritten, so it is on only for programs that write it. */
  setWritten(isOn: boolean): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.scene.destination);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, isOn ? gl.COLOR_ATTACHMENT1 : gl.NONE]);
  }

  clear(): void {
    const { gl, state } = this.device;
    this.setWritten(true);
    state.setDepth('ignore');
    gl.clearBufferfv(gl.COLOR, 1, [0, 0, 0, 0]);
    this.setWritten(false);
  }

  /** Copies what has been drawn so far to a target of the same size and format. */
  copyTo(target: Target): void {
    const { gl } = this.device;
    const { width, height } = this;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.scene.destination);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer);
    gl.readBuffer(gl.COLOR_ATTACHMENT1);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.readBuffer(gl.COLOR_ATTACHMENT0);
    target.hasStaleMipmaps = true;
  }

  override finish(): void {
    if (this.#multisampled) this.copyTo(this);
  }

  override dispose(): void {
    const { gl } = this.device;
    // An attachment keeps its memory for as long as its framebuffer lives.
    if (!this.scene.isDisposed) {
      this.setWritten(false);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.RENDERBUFFER, null);
    }
    if (this.#multisampled) gl.deleteRenderbuffer(this.#multisampled);
    super.dispose();
  }
}

/** A copy of the excess so far, for glass to refract. Each context has one, while a program reads it. */
export class ExcessBackdrop extends Target {
  static readonly byDevice = new WeakMap<Device, ExcessBackdrop>();

  constructor(device: Device) {
    super(device, { width: 1, height: 1, format: 'rgba8' });
    ExcessBackdrop.byDevice.set(device, this);
  }

  capture(excess: ExcessBuffer): void {
    const { width, height, format } = excess;
    if (width !== this.width || height !== this.height || format !== this.format)
      this.write(width, height, format, null);
    excess.copyTo(this);
  }

  override dispose(): void {
    ExcessBackdrop.byDevice.delete(this.device);
    super.dispose();
  }
}

export function takeExcessBehind(
  holdings: Holdings,
  device: Device,
): Pick<TextureBinding, 'sampler' | 'texture'> {
  const texture = holdings.take(device.textures, 'excess backdrop', () => new ExcessBackdrop(device));
  return { sampler: Sampler.take(holdings, device, ['clamp', 'clamp'], 'mipmap'), texture: () => texture };
}
