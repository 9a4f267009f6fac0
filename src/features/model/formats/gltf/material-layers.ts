// A separate chunk, loaded only for a file whose materials have layers.

import { NO_LAYERS, PLAIN_MATERIAL, type ModelMaterial } from '../../../pbr/index.js';
import type { Entry } from './entry.js';
import { fieldAt, GLOSSY, has, readValues } from './material-fields.js';

const { attenuationDistance, ...FINITE_PATHS } = {
  anisotropy: '~anisotropy/anisotropyStrength',
  anisotropyRotation: '~anisotropy/anisotropyRotation',
  clearcoat: '~clearcoat/clearcoatFactor',
  clearcoatRoughness: '~clearcoat/clearcoatRoughnessFactor',
  clearcoatNormalScale: '~clearcoat/clearcoatNormalTexture/scale',
  diffuseTransmission: '~diffuse_transmission/diffuseTransmissionFactor',
  diffuseTransmissionColor: '~diffuse_transmission/diffuseTransmissionColorFactor',
  dispersion: '~dispersion/dispersion',
  iridescence: '~iridescence/iridescenceFactor',
  iridescenceIor: '~iridescence/iridescenceIor',
  iridescenceThicknessMinimum: '~iridescence/iridescenceThicknessMinimum',
  iridescenceThicknessMaximum: '~iridescence/iridescenceThicknessMaximum',
  sheenColor: '~sheen/sheenColorFactor',
  sheenRoughness: '~sheen/sheenRoughnessFactor',
  thickness: '~volume/thicknessFactor',
  attenuationDistance: '~volume/attenuationDistance',
  attenuationColor: '~volume/attenuationColor',
};

export const LAYER_PATHS = { ...FINITE_PATHS, attenuationDistance };

/** With an infinite index of refraction, which glTF writes as 0, f0 equals the specular colour. */
function readGlossiness(material: Entry): Partial<ModelMaterial> {
  const { baseColor, specularColor, glossiness } = readValues(
    material,
    {
      baseColor: `${GLOSSY}/diffuseFactor`,
      specularColor: `${GLOSSY}/specularFactor`,
      glossiness: `${GLOSSY}/glossinessFactor`,
    },
    { ...PLAIN_MATERIAL, glossiness: 1 },
  );
  return { hasGlossiness: true, baseColor, specularColor, metallic: 0, roughness: 1 - glossiness, ior: 0 };
}

export function readLayers(material: Entry): Partial<ModelMaterial> {
  const [volume, key] = fieldAt(material, attenuationDistance);
  return {
    ...readValues(material, FINITE_PATHS, NO_LAYERS),
    // JSON has no infinity, so exporters write 0 or the largest double for it.
    attenuationDistance: volume.distance(key) || Infinity,
    ...(has(material, GLOSSY) && readGlossiness(material)),
  };
}
