import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { getOrAdd } from '../../../../support/collections.js';
import { LAYERED, PLAIN_MATERIAL, type ModelMapName, type ModelMaterial } from '../../../pbr/index.js';
import type { ModelPrimitive } from '../../model.js';
import { distinctNames, type Entry } from './entry.js';
import { inBackground, type GltfFile } from './file.js';
import { fieldAt, has, mapPathsOf, namesLayers, readCoreValues } from './material-fields.js';
import { Textures, type TextureUse } from './textures.js';

const LAYERS = new Chunk('glTF material layers', () => import('./material-layers.js'), [LAYERED]);

/** A material whose maps have no images yet, and are not yet assigned to a primitive's uv sets. */
interface Draft {
  entry: Entry;
  factors: ModelMaterial;
  layers: Promise<Partial<ModelMaterial>> | undefined;
  uses: [ModelMapName, TextureUse][];
}

export type PrimitiveTraits = Pick<ModelPrimitive, 'material' | 'variants'> & {
  /** The TEXCOORD sets that are to be `uv` and `uv1`. */
  uvSets: number[];
};

function draftMaterial(entry: Entry, textures: Textures): Draft {
  const isUnlit = has(entry, '~unlit');
  const factors: ModelMaterial = {
    ...readCoreValues(entry),
    name: entry.name,
    alphaMode: entry.oneOf('alphaMode', ['OPAQUE', 'MASK', 'BLEND'], PLAIN_MATERIAL.alphaMode),
    isDoubleSided: entry.flag('doubleSided'),
    isUnlit,
    maps: {},
  };
  const uses = mapPathsOf(entry)
    .filter(([name]) => !isUnlit || name === 'baseColor')
    .map(([name, path]): Draft['uses'][0] => {
      const [owner, key] = fieldAt(entry, path);
      return [name, textures.use(owner.child(key))];
    });
  const layers = namesLayers(entry)
    ? inBackground(LAYERS.load().then((module) => module.readLayers(entry)))
    : undefined;
  return { entry, factors, layers, uses };
}

/** The first two TEXCOORD sets that maps use. Sets 0 and 1 keep their places, and fill any place left free. */
function chooseUvSets(drafts: Draft[]): number[] {
  const named = [...new Set(drafts.flatMap(({ uses }) => uses.map(([, use]) => use.texCoord)))].slice(0, 2);
  const others = named.filter((set) => set > 1);
  return [0, 1].map((set) => (named.includes(set) ? set : (others.shift() ?? set)));
}

/** Gives out materials at once, and fills in their maps and layers when the images and the code have come. */
export class Materials {
  readonly variants: readonly string[];
  /** One for each of the file's materials and each choice of uv sets. */
  readonly made = new Map<string, Draft & { material: ModelMaterial; uvSets: number[] }>();
  readonly textures: Textures;
  readonly #drafts = new Map<Entry, Draft>();

  constructor(private readonly file: GltfFile) {
    this.textures = new Textures(file);
    const variants = file.root.extension('KHR_materials_variants')?.children('variants') ?? [];
    this.variants = distinctNames(variants);
  }

  traitsOf(primitive: Entry): PrimitiveTraits {
    const own = primitive.has('material') ? this.#draft(primitive) : undefined;
    const mappings = primitive.extension('KHR_materials_variants')?.children('mappings') ?? [];
    const others = mappings.map((mapping) => this.#draft(mapping));
    const uvSets = chooseUvSets(own ? [own, ...others] : others);
    const make = (draft: Draft): ModelMaterial =>
      getOrAdd(this.made, `${draft.entry.path} ${uvSets.join()}`, () => ({
        material: { ...draft.factors, maps: {} },
        ...draft,
        uvSets,
      })).material;
    const variants = mappings.flatMap((mapping, i) =>
      mapping.indices('variants', this.variants).map((variant) => [variant, make(others[i])] as const),
    );
    return {
      material: own ? make(own) : PLAIN_MATERIAL,
      variants: variants.length ? new Map(variants) : undefined,
      uvSets,
    };
  }

  /** Waits for the images. A map that fails to load, or needs a third uv set, is reported and left out. */
  async finish(): Promise<void> {
    const problems = new Map<string, Diagnostic>();
    for (const { material, entry, layers, uses, uvSets } of this.made.values()) {
      Object.assign(material, await layers);
      for (const [name, { texCoord, settings, image }] of uses) {
        const uvSet = uvSets.indexOf(texCoord) as -1 | 0 | 1;
        const outcome =
          uvSet < 0
            ? new Diagnostic('unsupported', `the ${name} texture of ${entry.path} needs a third uv set.`)
            : await image;
        if (outcome instanceof Diagnostic) problems.set(outcome.message, outcome);
        else material.maps[name] = { ...settings, image: outcome, uvSet: uvSet as 0 | 1 };
      }
    }
    for (const problem of problems.values()) this.file.reading.report(problem);
  }

  #draft(owner: Entry): Draft {
    const material = this.file.follow(owner, 'material', 'materials');
    return getOrAdd(this.#drafts, material, () => draftMaterial(material, this.textures));
  }
}
