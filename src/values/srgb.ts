export const toLinear = (channel: number): number =>
  channel < 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;

export const toSrgb = (linear: number): number =>
  linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
