// The values of a material that KHR_animation_pointer can name.

import type { ModelMaterial } from '../../../pbr/index.js';
import type { Entry } from './entry.js';
import { CORE_PATHS, fieldAt, fullPath, mapPathsOf, readCoreValues } from './material-fields.js';
import { LAYER_PATHS, readLayers } from './material-layers.js';
import type { Materials } from './materials.js';
import { placementOf } from './textures.js';

/** One value of a file's material, for a `LiveMaterial` to set. */
export interface MaterialTarget {
  /** All that were made from the file's material. */
  materials: ModelMaterial[];
  /** A field of those, or a part of a map's placement, such as `baseColor.offset`. */
  name: string;
  rest: readonly number[];
}

/** The name of the value at `path`, and the values at rest that go with it. A map's placement is kept whole. */
function valuesAt(material: Entry, path: string): [string, Record<string, unknown>] | undefined {
  for (const [name, own] of Object.entries({ ...CORE_PATHS, ...LAYER_PATHS })) {
    if (fullPath(own) !== path) continue;
    const values: Record<string, unknown> = { ...readCoreValues(material), ...readLayers(material) };
    return [name, { [name]: values[name] }];
  }
  const [mapPath, part] = path.split('/extensions/KHR_texture_transform/');
  const map = mapPathsOf(material).find(([, own]) => fullPath(own) === mapPath)?.[0];
  if (!map) return undefined;
  const [info, key] = fieldAt(material, `${mapPath}/extensions/KHR_texture_transform`);
  const parts = Object.entries(placementOf(info.child(key)));
  return [`${map}.${part}`, Object.fromEntries(parts.map(([each, value]) => [`${map}.${each}`, value]))];
}

/** Finds the value at a path within a material, and notes it among the material's `animated` values. */
export function pointAtMaterial(all: Materials, material: Entry, path: string): MaterialTarget | undefined {
  const [name = '', values = {}] = valuesAt(material, path) ?? [];
  if (!(name in values)) return undefined;
  const lists = Object.fromEntries(
    Object.entries(values).map(([each, value]) => [each, [value].flat() as number[]]),
  );
  const materials = [...all.made.values()].flatMap((made) => (made.entry === material ? made.material : []));
  for (const each of materials) each.animated = { ...each.animated, ...lists };
  return { materials, name, rest: lists[name] };
}
