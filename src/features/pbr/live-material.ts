import type { ModelMapName, ModelMaterial } from './model-material.js';
import { uvTransform } from './uv-transform.js';

/** A copy of a material whose `animated` values can be set. Its programs stay, and read the new numbers. */
export class LiveMaterial {
  readonly material: ModelMaterial;
  readonly #values: Record<string, readonly number[] | undefined>;

  constructor(rest: ModelMaterial) {
    this.material = { ...rest, maps: { ...rest.maps }, followers: new Set() };
    this.#values = { ...rest.animated };
  }

  /** Returns whether the value has changed. */
  set(name: string, given: ArrayLike<number>): boolean {
    const { material } = this;
    const values = this.#values;
    if (values[name]!.every((value, i) => value === given[i])) return false;
    const value = (values[name] = values[name]!.map((_, i) => given[i]));
    const [map, part] = name.split('.') as [ModelMapName, string?];
    if (!part) Object.assign(material, { [name]: value.length > 1 ? value : value[0] });
    // A map whose image did not load has been left out.
    else if (material.maps[map]) {
      const [offset, [rotation], scale] = ['offset', 'rotation', 'scale'].map(
        (key) => values[`${map}.${key}`]!,
      );
      material.maps[map] = { ...material.maps[map], transform: uvTransform({ offset, rotation, scale }) };
    }
    for (const follower of material.followers!) follower.update();
    return true;
  }
}
