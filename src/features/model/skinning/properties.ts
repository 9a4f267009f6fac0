import { Change } from '../../../kernel/graph/node.js';
import { getOrAdd } from '../../../support/collections.js';
import { LiveMaterial, type ModelMaterial } from '../../pbr/index.js';
import type { FileLights } from '../file-lights.js';
import type { FileMesh } from '../file-mesh.js';
import type { ModelCamera, ModelProperty } from '../model.js';
import type { AssetData } from '../pieces.js';
import type { Pose } from './pose.js';

/** What `AnimatedProperties` needs of a `ModelInstance`. */
export interface PropertyOwner {
  readonly asset: AssetData;
  readonly meshes: readonly FileMesh[];
  readonly lights: FileLights | undefined;
  readonly cameras: Map<number, ModelCamera>;
}

const IN_INSTANCE_DATA = ['baseColor', 'emissive', 'metallic', 'roughness'];

/** Whether a clip drives one of a material's uniforms, so that each copy of the model needs a draw call of its own. */
const needsOwnUniforms = ({ animated = {}, alphaMode }: ModelMaterial): boolean =>
  Object.keys(animated).some(
    (name) => !IN_INSTANCE_DATA.includes(name) || (name === 'baseColor' && alphaMode === 'MASK'),
  );

/** Gives one copy of a model the values that a pose has for its materials, lights, cameras and nodes' visibility. */
export class AnimatedProperties {
  readonly #materials = new Map<ModelMaterial, { live: LiveMaterial; meshes: FileMesh[] }>();
  /** The nodes whose own visibility is off. */
  readonly #hidden = new Set<number>();
  readonly #shown: Float32Array;

  constructor(private readonly owner: PropertyOwner) {
    const properties = owner.asset.model.properties!;
    this.#shown = Float32Array.from(properties.flatMap(({ rest }) => rest));
    for (const mesh of owner.meshes)
      for (const material of mesh.piece.shared.materials) {
        if (!material.animated) continue;
        const { live, meshes } = getOrAdd(this.#materials, material, () => ({
          live: new LiveMaterial(material),
          meshes: [],
        }));
        meshes.push(mesh);
        (mesh.live ??= new Map()).set(material, {
          material: live.material,
          isDrawn: needsOwnUniforms(material),
        });
        mesh.node.markDirty(Change.Resources);
      }
    for (const property of properties) if (property.of === 'node') this.#set(property, property.rest);
    this.#hide();
  }

  apply({ values }: Pose): void {
    const shown = this.#shown;
    const start = values.length - shown.length;
    const changed = new Set<ModelProperty['of'] | ModelMaterial>();
    for (const property of this.owner.asset.model.properties!) {
      const { at, rest } = property;
      if (rest.every((_, i) => values[start + at + i] === shown[at + i])) continue;
      // A value may be infinite at rest, and nothing lies part of the way to that.
      const numbers = rest.map((atRest, i) =>
        isFinite(values[start + at + i]) ? values[start + at + i] : atRest,
      );
      shown.set(numbers, at);
      this.#set(property, numbers);
      for (const each of property.of === 'material' ? property.materials : [property.of]) changed.add(each);
    }
    for (const each of changed) {
      if (each === 'light') this.owner.lights!.paint();
      else if (each === 'node') this.#hide();
      else if (typeof each === 'object') this.#repaint(each);
    }
  }

  #set(property: ModelProperty, numbers: readonly number[]): void {
    const { name } = property;
    if (property.of === 'material') {
      for (const material of property.materials) this.#materials.get(material)?.live.set(name, numbers);
      return;
    }
    const { asset, lights, cameras } = this.owner;
    const field = { [name]: numbers.length > 1 ? numbers : numbers[0] };
    for (const node of property.nodes) {
      const { light, camera } = asset.model.nodes[node];
      if (property.of === 'light')
        lights!.live.set(node, { ...(lights!.live.get(node) ?? light!), ...field });
      else if (property.of === 'camera') cameras.set(node, { ...(cameras.get(node) ?? camera!), ...field });
      // In a fade or a blend, the side with the larger share decides.
      else if (numbers[0] < 0.5) this.#hidden.add(node);
      else this.#hidden.delete(node);
    }
  }

  #repaint(material: ModelMaterial): void {
    for (const mesh of this.#materials.get(material)?.meshes ?? []) {
      mesh.paint();
      // A shadow has the holes that alpha makes, and is redrawn only when something has moved.
      if (material.alphaMode !== 'OPAQUE') mesh.node.markDirty(Change.Transform);
    }
  }

  #hide(): void {
    const { asset, meshes, lights } = this.owner;
    const isHidden: boolean[] = [];
    asset.model.nodes.forEach(({ parent }, node) =>
      isHidden.push(this.#hidden.has(node) || !!isHidden[parent]),
    );
    for (const { node, piece } of meshes) node.setHidden(isHidden[piece.node]);
    lights?.byNode.forEach((light, node) => light.setHidden(isHidden[node]));
  }
}
