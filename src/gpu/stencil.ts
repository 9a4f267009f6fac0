import { getOrAdd } from '../support/collections.js';
import type { Device } from './device.js';

const ALL_BITS = 255;
const TOP_BIT = 128;

/** The stencil test of one context, which is off between uses. */
export class Stencil {
  #isOn = false;
  #mark = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** The arguments of `stencilFunc`, of `stencilOp` and of `stencilMask`. */
  set(
    test: readonly [GLenum, number, number],
    actions: readonly [GLenum, GLenum, GLenum],
    mask: number,
  ): void {
    const { gl } = this;
    if (!this.#isOn) gl.enable(gl.STENCIL_TEST);
    this.#isOn = true;
    gl.stencilFunc(...test);
    gl.stencilOp(...actions);
    gl.stencilMask(mask);
  }

  switchOff(): void {
    if (!this.#isOn) return;
    this.#isOn = false;
    this.gl.disable(this.gl.STENCIL_TEST);
    // The mask also applies to clearing.
    this.gl.stencilMask(ALL_BITS);
  }

  /**
   * Lets each sample take only the first fragment that `draw` gives it. Each call leaves a mark of its own, so that
   * clearing is rare. If the page uses the stencil too, `isShared`, only the top bit is marked, and then cleared.
   */
  oncePerPixel(isShared: boolean, draw: () => void): void {
    const { gl } = this;
    const bits = isShared ? TOP_BIT : ALL_BITS;
    const mark = isShared ? TOP_BIT : (this.#mark = (this.#mark % ALL_BITS) + 1);
    this.set([gl.NOTEQUAL, mark, bits], [gl.KEEP, gl.KEEP, gl.REPLACE], bits);
    if (isShared || mark === 1) gl.clear(gl.STENCIL_BUFFER_BIT);
    draw();
    if (isShared) gl.clear(gl.STENCIL_BUFFER_BIT);
    this.switchOff();
  }
}

const stencils = new WeakMap<Device, Stencil>();

export const stencilOf = (device: Device): Stencil =>
  getOrAdd(stencils, device, () => new Stencil(device.gl));
