// A separate chunk, loaded only for materials that have layers, such as sheen, a clearcoat or transmission.

import { Backdrop } from '../../../gpu/backdrop.js';
import { Picture } from '../../../gpu/picture.js';
import { ownUploads } from '../../../gpu/textures.js';
import type { MaterialChunk, PbrMaterial, ProgramOptions } from '../../material/index.js';
import type { ModelMaterial } from '../model-material.js';
import type { Model, ModelPrimitive } from '../model.js';
import { departs, FileMaterial } from './file-material.js';
import { sampled } from './file-pictures.js';
import { fileChunk, type MaterialLayout } from './glsl/file-chunk.js';
import { layerCode } from './glsl/file-layers.js';
import { BACKDROP_SAMPLER } from './glsl/transmission.js';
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
    if (departs(material, 'transmission')) {
      this.captureBackdrop = captureBackdrop;
      this.textures.set(BACKDROP_SAMPLER, BACKDROP);
    }
    this.layout.layers = layerCode((name) => departs(material, name), !!material.hasGlossiness);
    this.#stacked = stackMaps(this.layout, this.textures);
  }

  override chunkFor(options: ProgramOptions): MaterialChunk {
    return fileChunk(isShortOfUnits(this.layout, options) ? this.#stacked : this.layout, options);
  }
}
