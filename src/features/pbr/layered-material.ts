import { kebabCase } from '../../diagnostics/wording.js';
import { Backdrop } from '../../gpu/backdrop.js';
import { Picture } from '../../gpu/picture.js';
import { ownUploads } from '../../gpu/textures.js';
import {
  mapSampler,
  type MaterialChunk,
  type PbrMaterial,
  type ProgramOptions,
  type Sampled,
} from '../material/index.js';
import { MAP_NAMES } from '../texture/index.js';
import { departs, FileMaterial, type Surface } from './file-material.js';
import { sampled } from './file-pictures.js';
import { fileChunk, type MaterialLayout } from './glsl/file-chunk.js';
import { layerCode } from './glsl/file-layers.js';
import { BACKDROP_SAMPLER } from './glsl/transmission.js';
import { isShortOfUnits, stackMaps } from './map-stacks.js';
import type { ModelMaterial } from './model-material.js';

const backdropPicture = new Picture([], 1, 1);
ownUploads.set(backdropPicture, (device) => new Backdrop(device));
const BACKDROP = sampled(backdropPicture, 'mipmap');

const captureBackdrop: PbrMaterial['captureBackdrop'] = ({ device, target, width, height }) =>
  Backdrop.byDevice.get(device)?.capture(target, width, height);

/** The maps that a `<gl-texture>` can give a layer, by the value that switches the layer on. */
const LAYER_MAPS = {
  anisotropy: ['anisotropy'],
  clearcoat: ['clearcoat', 'clearcoatRoughness', 'clearcoatNormal'],
  diffuseTransmission: ['diffuseTransmission', 'diffuseTransmissionColor', 'thickness'],
  iridescence: ['iridescence', 'iridescenceThickness'],
  sheenColor: ['sheenColor', 'sheenRoughness'],
  transmission: ['transmission', 'thickness'],
};

const textureName = (map: string): string => (map === 'sheenColor' ? 'sheen' : kebabCase(map));

/** A material with layers, such as sheen, a clearcoat or transmission. */
export class LayeredMaterial extends FileMaterial {
  /** The layout that reads array textures, for programs that would run out of texture units. */
  readonly #stacked: MaterialLayout;

  constructor(material: ModelMaterial, surface: Surface) {
    super(material, surface);
    const { layout, textures } = this;
    const uses = (name: string): boolean => departs(material, name as keyof ModelMaterial);
    if (uses('transmission')) {
      this.captureBackdrop = captureBackdrop;
      textures.set(BACKDROP_SAMPLER, BACKDROP);
    }
    const maps = Object.entries(LAYER_MAPS).flatMap(([amount, names]) => (uses(amount) ? names : []));
    layout.pageNames = Object.fromEntries(
      [...maps, 'specular', 'specularColor'].map((map) => [map, textureName(map)]),
    );
    layout.layers = layerCode(uses, material);
    this.#stacked = stackMaps(layout, textures);
  }

  addMaps(options: ProgramOptions, textures: ReadonlyMap<string, Sampled>): void {
    if (!options.hasUvs || options.shading === 'unlit') return;
    for (const name of Object.values(this.layout.pageNames!)) {
      const { image, isLoading, samplerType } = textures.get(name) ?? {};
      // A program waits for any texture that it samples, so one that is loading counts.
      if (!(image ?? isLoading) || samplerType) continue;
      options.maps = [...options.maps, name];
      MAP_NAMES.set(mapSampler(name), name);
    }
  }

  override chunkFor(options: ProgramOptions): MaterialChunk {
    const layout = isShortOfUnits(this.layout, options) ? { ...this.layout, ...this.#stacked } : this.layout;
    const hasSpecular = layout.hasSpecular || options.maps.some((name) => name.startsWith('specular'));
    return fileChunk({ ...layout, hasSpecular }, options);
  }
}
