// Where a material's values and maps are in its JSON. A path is written as in a JSON pointer.

import { PLAIN_MATERIAL, type ModelMapName } from '../../../pbr/index.js';
import type { Entry } from './entry.js';

/** A path's first step may be `~NAME`, which is short for the extension `KHR_materials_NAME`. */
export const fullPath = (path: string): string => path.replace('~', 'extensions/KHR_materials_');

export const CORE_PATHS = {
  baseColor: 'pbrMetallicRoughness/baseColorFactor',
  metallic: 'pbrMetallicRoughness/metallicFactor',
  roughness: 'pbrMetallicRoughness/roughnessFactor',
  emissive: 'emissiveFactor',
  emissiveStrength: '~emissive_strength/emissiveStrength',
  normalScale: 'normalTexture/scale',
  occlusionStrength: 'occlusionTexture/strength',
  alphaCutoff: 'alphaCutoff',
  ior: '~ior/ior',
  specular: '~specular/specularFactor',
  specularColor: '~specular/specularColorFactor',
  transmission: '~transmission/transmissionFactor',
};

/** For each map, the path of the object that has it as `NAMETexture`. */
const MAP_OWNERS: Record<ModelMapName, string> = {
  baseColor: 'pbrMetallicRoughness/',
  metallicRoughness: 'pbrMetallicRoughness/',
  normal: '',
  occlusion: '',
  emissive: '',
  specular: '~specular/',
  specularColor: '~specular/',
  anisotropy: '~anisotropy/',
  clearcoat: '~clearcoat/',
  clearcoatRoughness: '~clearcoat/',
  clearcoatNormal: '~clearcoat/',
  diffuseTransmission: '~diffuse_transmission/',
  diffuseTransmissionColor: '~diffuse_transmission/',
  iridescence: '~iridescence/',
  iridescenceThickness: '~iridescence/',
  sheenColor: '~sheen/',
  sheenRoughness: '~sheen/',
  transmission: '~transmission/',
  thickness: '~volume/',
};

export const GLOSSY = '~pbrSpecularGlossiness';
/** The extensions that need the code for layers. Dispersion and volume do nothing without one of these. */
const LAYERS = [
  '~anisotropy',
  '~clearcoat',
  '~diffuse_transmission',
  '~iridescence',
  '~sheen',
  '~transmission',
  GLOSSY,
];

/** The object that holds a path's last key, which is empty if the material lacks it, and that key. */
export function fieldAt(material: Entry, path: string): [owner: Entry, key: string] {
  const keys = fullPath(path).split('/');
  const last = keys.pop()!;
  return [keys.reduce((entry, key) => entry.child(key), material), last];
}

export function has(material: Entry, path: string): boolean {
  const [owner, key] = fieldAt(material, path);
  return owner.has(key);
}

export const namesLayers = (material: Entry): boolean => LAYERS.some((path) => has(material, path));

export function readValues<Name extends string, Values extends Record<Name, number | readonly number[]>>(
  material: Entry,
  paths: Record<Name, string>,
  defaults: Values,
): Pick<Values, Name> {
  const values = (Object.keys(paths) as Name[]).map((name) => {
    const [owner, key] = fieldAt(material, paths[name]);
    const usual: number | readonly number[] = defaults[name];
    return [name, typeof usual === 'number' ? owner.number(key, usual) : owner.numbers(key, usual)];
  });
  return Object.fromEntries(values) as Pick<Values, Name>;
}

export const readCoreValues = (material: Entry): Pick<typeof PLAIN_MATERIAL, keyof typeof CORE_PATHS> =>
  readValues(material, CORE_PATHS, PLAIN_MATERIAL);

/** The names and paths of the maps that a material has. */
export function mapPathsOf(material: Entry): [ModelMapName, string][] {
  const paths = {
    ...Object.fromEntries(Object.entries(MAP_OWNERS).map(([name, owner]) => [name, owner + name])),
    ...(has(material, GLOSSY) && {
      baseColor: `${GLOSSY}/diffuse`,
      metallicRoughness: `${GLOSSY}/metallicRoughness`,
      specularColor: `${GLOSSY}/specularGlossiness`,
    }),
  };
  return Object.entries(paths)
    .map(([name, path]): [ModelMapName, string] => [name as ModelMapName, `${path}Texture`])
    .filter(([, path]) => has(material, path));
}
