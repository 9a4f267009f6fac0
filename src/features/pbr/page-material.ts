import type { MaterialChunk, ProgramOptions } from '../material/index.js';
import { departs } from './file-material.js';
import { intensified } from './glsl/emission.js';
import { LayeredMaterial } from './layered-material.js';
import { PLAIN_MATERIAL, type ModelMaterial } from './model-material.js';

/** What the attributes of a `<gl-mesh>` override. */
export const PAGE_BASE: ModelMaterial = { ...PLAIN_MATERIAL, alphaMode: 'BLEND' };

/** The layers of a `<gl-mesh>`. Its colours go on multiplying in sRGB, so that a layer changes nothing but itself. */
export class PageMaterial extends LayeredMaterial {
  constructor(material: ModelMaterial) {
    super(material, { streams: [], hasLinearColors: true });
    this.layout.isOfPage = true;
    this.ownsAlpha = material.alphaMode === 'MASK';
  }

  override chunkFor(options: ProgramOptions): MaterialChunk {
    const chunk = super.chunkFor(options);
    const emission = departs(this.material, 'emissiveStrength') ? intensified(options) : '';
    return {
      ...chunk,
      isLinear: false,
      afterBase: chunk.afterBase + emission,
      lookUp: (map, before) => (map === 'occlusion' ? chunk.lookUp!(map, before) : undefined),
    };
  }
}
