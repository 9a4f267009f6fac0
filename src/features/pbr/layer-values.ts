import type { Vector3 } from '../../values/parsers.js';

/** The values of the layers that glTF's extensions add to a material, at their defaults. */
export const NO_LAYERS = {
  anisotropy: 0,
  /** In radians, anticlockwise from the tangent. */
  anisotropyRotation: 0,
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  diffuseTransmission: 0,
  diffuseTransmissionColor: [1, 1, 1] as Vector3,
  /** 20 divided by the Abbe number. */
  dispersion: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  /** In nanometres. */
  iridescenceThicknessMinimum: 100,
  iridescenceThicknessMaximum: 400,
  sheenColor: [0, 0, 0] as Vector3,
  sheenRoughness: 0,
  thickness: 0,
  attenuationDistance: Infinity,
  attenuationColor: [1, 1, 1] as Vector3,
};

export type LayerValues = Readonly<typeof NO_LAYERS>;
