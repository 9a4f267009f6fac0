// A separate chunk, loaded only for materials with sheen, a clearcoat, transmission or glossiness.

import { Backdrop } from '../../../gpu/backdrop.js';
import { Picture } from '../../../gpu/picture.js';
import { ownUploads } from '../../../gpu/textures.js';
import type { MaterialChunk, PbrMaterial, ProgramOptions } from '../../material/index.js';
import type { ModelMaterial } from '../model-material.js';
import type { Model, ModelPrimitive } from '../model.js';
import { FileMaterial } from './file-material.js';
import { sampled } from './file-pictures.js';
import { fileChunk, type MaterialLayout } from './glsl/file-chunk.js';
import { BACKDROP_SAMPLER, layerCode } from './glsl/file-layers.js';
import { isShortOfUnits, stackMaps } from './map-stacks.js';

const backdropPicture = new Picture([], 1, 1);
ownUploads.set(backdropPicture, (device) => new Backdrop(device));
const BACKDROP = sampled(backdropPicture, 'mipmap');

const captureBackdrop: PbrMaterial['captureBackdrop'] = ({ device, target, width, height }) =>
  Backdrop.byDevice.get(device)?.capture(target, width, height);

export class LayeredMaterial extends FileMaterial {
  /** The layout that reads array textures, for programs that would run out of texture units. */
  readonly #stacked: MaterialLayout;

  constructor(material: ModelMaterial, primitive: ModelPrimitive, model: Model, isPosed: boolean) {
    super(material, primitive, model, isPosed);
    const hasTransmission = material.transmission > 0;
    if (hasTransmission) {
      this.captureBackdrop = captureBackdrop;
      this.textures.set(BACKDROP_SAMPLER, BACKDROP);
    }
    this.layout.layers = layerCode({
      hasGlossiness: !!material.hasGlossiness,
      hasSheen: material.sheenColor.some(Boolean),
      hasClearcoat: material.clearcoat > 0,
      hasTransmission,
    });
    this.#stacked = stackMaps(this.layout, this.textures);
  }

  override chunkFor(options: ProgramOptions): MaterialChunk {
    return fileChunk(isShortOfUnits(this.layout, options) ? this.#stacked : this.layout, options);
  }
}
