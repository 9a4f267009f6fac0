import { matrixOf, transformed } from './matrices.js';
import { toSrgb } from './srgb.js';
import type { XrFrame, XrSpace } from './webxr.js';

/** The first spherical harmonic, which makes its coefficient the mean radiance. */
const Y00 = 0.282095;

function shine(light: HTMLElementTagNameMap['gl-light'], rgb: number[]): void {
  const intensity = Math.max(...rgb, 0);
  light.intensity = intensity;
  if (intensity) light.color = rgb.map((channel) => toSrgb(Math.max(channel, 0) / intensity));
}

/** Lights a scene as the device estimates the room to be: from all around, and from the brightest direction. */
export class RoomLight {
  readonly #around = document.createElement('gl-light');
  readonly #primary = document.createElement('gl-light');

  constructor(
    private readonly probe: { probeSpace: XrSpace },
    private readonly space: XrSpace,
    /** Called with the lights when the first estimate comes. */
    private readonly add: (...lights: Element[]) => void,
  ) {
    this.#around.setAttribute('type', 'environment');
  }

  update(frame: XrFrame, toWorld: DOMMatrix): void {
    const estimate = frame.getLightEstimate(this.probe);
    const pose = estimate && frame.getPose(this.probe.probeSpace, this.space);
    if (!pose) return;
    const { primaryLightDirection: from, primaryLightIntensity: power } = estimate;
    const mean = Array.from(estimate.sphericalHarmonicsCoefficients.subarray(0, 3), (value) => value * Y00);
    shine(this.#around, mean);
    shine(this.#primary, [power.x, power.y, power.z]);
    this.#primary.position = transformed(toWorld.multiply(matrixOf(pose)), [from.x, from.y, from.z], 0);
    if (!this.#around.isConnected) this.add(this.#around, this.#primary);
  }
}
