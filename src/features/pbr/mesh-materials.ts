// Gives each mesh the material that its attributes, or those of its model and part, ask for.

import { getOrAdd } from '../../support/collections.js';
import { hasOwnResources, materialAt, type Material } from '../material/index.js';
import { givesPbrValues } from './attributes.js';
import { rareValuesOf, valuesGivenBy, type Giver } from './given-values.js';
import { NO_LAYERS } from './layer-values.js';
import type { ModelMaterial } from './model-material.js';
import { Override, type Overrides } from './override.js';
import { PAGE_BASE, PageMaterial } from './page-material.js';

/** How a mesh of a model comes by its material. */
export interface MaterialInFile {
  /** The nodes whose attributes override it: the model, and then the part. */
  readonly givers: readonly Giver[];
  /** Its material, given the one that it inherits from the page. */
  resolveMaterial(inherited: Material, override?: (own: ModelMaterial) => ModelMaterial): Material;
}

/** A mesh's node, as far as its material goes. */
interface Painted extends Giver {
  readonly file: MaterialInFile | undefined;
  resolveMaterial(inherited: Material): Material;
}

/** A mesh's render object. */
interface Drawn {
  readonly node: Painted;
  readonly parent: { material: Material | undefined } | undefined;
  readonly layer: { space?: object } | undefined;
  material: Material | undefined;
  rebatch(): void;
}

const USUAL: Record<string, unknown> = { ...PAGE_BASE, ...NO_LAYERS };

const overrides = new WeakMap<Painted, Override>();
/** The meshes that had any of the attributes when they were last resolved. */
const resolvedHere = new WeakSet<Painted>();
const pageMaterials = new WeakMap<ModelMaterial, PageMaterial>();
/** For each material that was resolved here, the one that its mesh inherited. */
const origins = new WeakMap<Material, Material>();

const switchOf = (givers: readonly Giver[], key: 'castShadow' | 'receiveShadow'): boolean =>
  givers.findLast((giver) => giver[key] !== undefined)?.[key] ?? true;

function overridesBy(givers: readonly Giver[], last: Override | undefined): Overrides | undefined {
  const values = valuesGivenBy(givers);
  const isUnshadowed = !switchOf(givers, 'receiveShadow');
  const entries = Object.entries(values);
  const inUse = entries
    .filter(([name, value]) => String(value) !== String(USUAL[name]) || last?.given.inUse.includes(name))
    .map(([name]) => name);
  return entries.length || isUnshadowed ? { values, inUse, isUnshadowed } : undefined;
}

function withLayers(inherited: Material, material: ModelMaterial): Material {
  const pbr = getOrAdd(pageMaterials, material, () => new PageMaterial(material));
  const textures = new Map([...pbr.textures, ...inherited.textures]);
  return { ...inherited, key: `${pbr.id} ${inherited.key}`, textures, pbr };
}

/** The material of any mesh. Like `color`, these attributes do not pass to the meshes inside it. */
export function resolveMaterial(node: Painted, ofParent: Material): Material {
  const inherited = origins.get(ofParent) ?? ofParent;
  const { file } = node;
  const givers = file?.givers ?? [node];
  const last = overrides.get(node);
  if (givers.some(givesPbrValues)) resolvedHere.add(node);
  else if (!resolvedHere.delete(node)) return file?.resolveMaterial(inherited) ?? inherited;
  const given = overridesBy(givers, last);
  const override = (own: ModelMaterial): ModelMaterial => {
    if (given) return overrides.set(node, Override.take(own, given, last)).get(node)!.material;
    if (overrides.delete(node)) last!.release();
    return own;
  };
  const own = file ? PAGE_BASE : override(PAGE_BASE);
  const drawn =
    file?.resolveMaterial(inherited, override) ??
    (own === PAGE_BASE || inherited.shader ? inherited : withLayers(inherited, own));
  const shadowRole = switchOf(givers, 'castShadow') ? undefined : given?.isUnshadowed ? 'none' : 'receiver';
  const material: Material = { ...drawn, key: (shadowRole ?? '') + drawn.key, shadowRole };
  origins.set(material, inherited);
  return material;
}

/** Brings a mesh's material up to date with its attributes, without a walk of the scene. */
export function followValues(mesh: Drawn): void {
  const { node, material } = mesh;
  const givers = node.file?.givers ?? [node];
  // This clears the errors of a `material` that has been removed.
  givers.forEach(rareValuesOf);
  if (!material || !(resolvedHere.has(node) || givers.some(givesPbrValues))) return;
  const cutoff = material.pbr?.alphaMask?.cutoff;
  const next = node.resolveMaterial(hasOwnResources(node) ? materialAt(node) : mesh.parent!.material!);
  mesh.material = next;
  if (next.key !== material.key) mesh.rebatch();
  // Shadow maps are redrawn when the space's version changes.
  if (next.shadowRole !== material.shadowRole || next.pbr?.alphaMask?.cutoff !== cutoff)
    (mesh.layer!.space as { version: number }).version++;
}
