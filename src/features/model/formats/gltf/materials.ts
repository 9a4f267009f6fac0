import { Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import { PLAIN_MATERIAL, type ModelMapName, type ModelMaterial } from '../../model-material.js';
import type { ModelPrimitive } from '../../model.js';
import { distinctNames, Entry } from './entry.js';
import type { GltfFile } from './file.js';
import { Textures, type TextureUse } from './textures.js';

/** A material whose maps have no images yet, and are not yet assigned to a primitive's uv sets. */
interface Draft {
  path: string;
  factors: ModelMaterial;
  uses: [ModelMapName, TextureUse][];
}

export type PrimitiveTraits = Pick<ModelPrimitive, 'material' | 'variants'> & {
  /** The TEXCOORD sets that are to be `uv` and `uv1`. */
  uvSets: number[];
};

const NOTHING = new Entry({});
/** What a specular-glossiness material calls its two maps. */
const GLOSSY_NAMES: Partial<Record<ModelMapName, string>> = {
  baseColor: 'diffuse',
  specularColor: 'specularGlossiness',
};

function draftMaterial(material: Entry, textures: Textures): Draft {
  const [strength, ior, specular, clearcoat, sheen, transmission, volume, unlit, glossy] = [
    'emissive_strength',
    'ior',
    'specular',
    'clearcoat',
    'sheen',
    'transmission',
    'volume',
    'unlit',
    'pbrSpecularGlossiness',
  ].map((name) => material.extension(`KHR_materials_${name}`) ?? NOTHING);
  const hasGlossiness = glossy !== NOTHING;
  const pbr = hasGlossiness ? glossy : material.child('pbrMetallicRoughness');
  const plain = PLAIN_MATERIAL;
  const factors: ModelMaterial = {
    name: material.name,
    baseColor: pbr.numbers('baseColorFactor', plain.baseColor),
    metallic: pbr.number('metallicFactor', plain.metallic),
    roughness: pbr.number('roughnessFactor', plain.roughness),
    emissive: material.numbers('emissiveFactor', plain.emissive),
    emissiveStrength: strength.number('emissiveStrength', plain.emissiveStrength),
    normalScale: material.child('normalTexture').number('scale', plain.normalScale),
    occlusionStrength: material.child('occlusionTexture').number('strength', plain.occlusionStrength),
    alphaMode: material.oneOf('alphaMode', ['OPAQUE', 'MASK', 'BLEND'], plain.alphaMode),
    alphaCutoff: material.number('alphaCutoff', plain.alphaCutoff),
    isDoubleSided: material.flag('doubleSided'),
    isUnlit: unlit !== NOTHING,
    ior: ior.number('ior', plain.ior),
    specular: specular.number('specularFactor', plain.specular),
    specularColor: specular.numbers('specularColorFactor', plain.specularColor),
    clearcoat: clearcoat.number('clearcoatFactor', plain.clearcoat),
    clearcoatRoughness: clearcoat.number('clearcoatRoughnessFactor', plain.clearcoatRoughness),
    clearcoatNormalScale: clearcoat
      .child('clearcoatNormalTexture')
      .number('scale', plain.clearcoatNormalScale),
    sheenColor: sheen.numbers('sheenColorFactor', plain.sheenColor),
    sheenRoughness: sheen.number('sheenRoughnessFactor', plain.sheenRoughness),
    transmission: transmission.number('transmissionFactor', plain.transmission),
    thickness: volume.number('thicknessFactor', plain.thickness),
    // JSON has no infinity, so exporters write 0 or the largest double for it.
    attenuationDistance: volume.distance('attenuationDistance') || Infinity,
    attenuationColor: volume.numbers('attenuationColor', plain.attenuationColor),
    maps: {},
    // With an infinite index of refraction, which glTF writes as 0, f0 equals the specular colour.
    ...(hasGlossiness && {
      hasGlossiness,
      baseColor: glossy.numbers('diffuseFactor', plain.baseColor),
      metallic: 0,
      roughness: 1 - glossy.number('glossinessFactor', 1),
      ior: 0,
      specularColor: glossy.numbers('specularFactor', plain.specularColor),
    }),
  };
  const owners: Record<ModelMapName, Entry> = {
    baseColor: pbr,
    metallicRoughness: pbr,
    normal: material,
    occlusion: material,
    emissive: material,
    specular,
    specularColor: hasGlossiness ? glossy : specular,
    clearcoat,
    clearcoatRoughness: clearcoat,
    clearcoatNormal: clearcoat,
    sheenColor: sheen,
    sheenRoughness: sheen,
    transmission,
    thickness: volume,
  };
  const keyOf = (name: ModelMapName): string => `${(hasGlossiness && GLOSSY_NAMES[name]) || name}Texture`;
  const uses = (Object.keys(owners) as ModelMapName[])
    .filter((name) => owners[name].has(keyOf(name)) && (!factors.isUnlit || name === 'baseColor'))
    .map((name): Draft['uses'][0] => [name, textures.use(owners[name].child(keyOf(name)))]);
  return { path: material.path, factors, uses };
}

/** The first two TEXCOORD sets that maps use. Sets 0 and 1 keep their places, and fill any place left free. */
function chooseUvSets(drafts: Draft[]): number[] {
  const named = [...new Set(drafts.flatMap(({ uses }) => uses.map(([, use]) => use.texCoord)))].slice(0, 2);
  const others = named.filter((set) => set > 1);
  return [0, 1].map((set) => (named.includes(set) ? set : (others.shift() ?? set)));
}

/** Gives out materials at once, and fills in their maps when the images have come. */
export class Materials {
  readonly variants: readonly string[];
  readonly #textures: Textures;
  readonly #drafts = new Map<Entry, Draft>();
  readonly #made = new Map<string, { material: ModelMaterial; draft: Draft; uvSets: number[] }>();

  constructor(private readonly file: GltfFile) {
    this.#textures = new Textures(file);
    const variants = file.root.extension('KHR_materials_variants')?.children('variants') ?? [];
    this.variants = distinctNames(variants);
  }

  traitsOf(primitive: Entry): PrimitiveTraits {
    const own = primitive.has('material') ? this.#draft(primitive) : undefined;
    const mappings = primitive.extension('KHR_materials_variants')?.children('mappings') ?? [];
    const others = mappings.map((mapping) => this.#draft(mapping));
    const uvSets = chooseUvSets(own ? [own, ...others] : others);
    const make = (draft: Draft): ModelMaterial =>
      getOrAdd(this.#made, `${draft.path} ${uvSets.join()}`, () => ({
        material: { ...draft.factors, maps: {} },
        draft,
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
    for (const { material, draft, uvSets } of this.#made.values()) {
      for (const [name, { texCoord, settings, image }] of draft.uses) {
        const uvSet = uvSets.indexOf(texCoord) as -1 | 0 | 1;
        const outcome =
          uvSet < 0
            ? new Diagnostic('unsupported', `the ${name} texture of ${draft.path} needs a third uv set.`)
            : await image;
        if (outcome instanceof Diagnostic) problems.set(outcome.message, outcome);
        else material.maps[name] = { ...settings, image: outcome, uvSet: uvSet as 0 | 1 };
      }
    }
    for (const problem of problems.values()) this.file.reading.report(problem);
  }

  #draft(owner: Entry): Draft {
    const material = this.file.follow(owner, 'material', 'materials');
    return getOrAdd(this.#drafts, material, () => draftMaterial(material, this.#textures));
  }
}
