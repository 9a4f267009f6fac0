import type { Pass } from '../../../kernel/frame/pass.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Material, MaterialProgram, ProgramContext, ProgramPart } from '../../material/index.js';
import { ATLAS, ATLAS_TEXEL, textChunk } from './glsl/text-chunk.js';
import type { TextRasters } from './text-rasters.js';

type TextMaterial = Material & { isText?: boolean };

const flatMaterials = new WeakMap<Material, TextMaterial>();

/** A material as flat texts are drawn with it. */
export const flatMaterial = (material: Material): Material =>
  getOrAdd(flatMaterials, material, () => ({ ...material, key: `${material.key} text`, isText: true }));

const rastersOf = ({ frame }: ProgramContext): TextRasters =>
  (frame.passes.get('texts') as Pass & { rasters: TextRasters }).rasters;

/** Cuts the glyphs out of the built-in material. */
export const flatTextProgram: ProgramPart = {
  chunksFor: (context) =>
    (context.material as TextMaterial).isText
      ? [textChunk(context.options, context.options.blend !== 'none')]
      : [],

  bindUniform(uniform, context) {
    if (uniform.name !== ATLAS_TEXEL) return undefined;
    const rasters = rastersOf(context);
    const read = (): number[] => {
      const atlas = rasters.atlas!;
      // The atlas is no `Texture` of the material's, and is bound along with its size.
      atlas.bind((context as MaterialProgram).own.get(ATLAS)!.unit);
      return [1 / atlas.width, 1 / atlas.height];
    };
    return { uniform, read, follows: [rasters] };
  },
};
