// While a model's images are on their way, it is shown with one texel in place of each. The programs are then the same
// as the whole model's, so they compile during the download.

import { getOrAdd } from '../../../../support/collections.js';
import type { ModelMaterial } from '../../../pbr/index.js';
import type { Model, ModelMesh } from '../../model.js';
import type { GltfFile } from './file.js';
import type { Materials } from './materials.js';

/** A file whose images arrive within this many milliseconds of its JSON is shown only when it is whole. */
const PATIENCE = 100;

/** A plain, matt surface that does not glow. One whose map may cut holes in it is left clear. */
function texelFor(map: string, { alphaMode }: ModelMaterial): number[] {
  if (map === 'baseColor') return [200, 200, 200, alphaMode === 'OPAQUE' ? 255 : 0];
  if (map === 'emissive') return [0, 0, 0, 255];
  if (/normal/i.test(map)) return [128, 128, 255, 255];
  return [255, 255, /metallic|occlusion/.test(map) ? 0 : 255, 255];
}

async function standInsFor({ made }: Materials): Promise<Map<ModelMaterial, ModelMaterial>> {
  const images = new Map<string, Promise<ImageBitmap>>();
  const standIns = new Map<ModelMaterial, ModelMaterial>();
  for (const { material, layers, uses, uvSets } of made.values()) {
    const standIn: ModelMaterial = { ...material, ...(await layers), maps: {} };
    for (const [name, { texCoord, settings, source }] of uses) {
      const texel = texelFor(name, material);
      const image = await getOrAdd(images, [source?.path, texel].join(), () =>
        createImageBitmap(new ImageData(new Uint8ClampedArray(texel), 1)),
      );
      standIn.maps[name] = { ...settings, image, uvSet: texCoord === uvSets[1] ? 1 : 0 };
    }
    standIns.set(material, standIn);
  }
  return standIns;
}

/** Shows a model whose materials are not finished, unless its images' bytes are here or about to be. */
export async function showDraft(model: Model, materials: Materials, file: GltfFile): Promise<void> {
  const isLate = await new Promise((resolve) => {
    void Promise.allSettled(materials.textures.files).then(() => resolve(false));
    setTimeout(resolve, file.openedAt + PATIENCE - performance.now(), true);
  });
  if (!isLate) return;
  const standIns = await standInsFor(materials);
  const meshes = new Map<ModelMesh, ModelMesh>();
  const draftOf = (mesh: ModelMesh): ModelMesh => ({
    ...mesh,
    primitives: mesh.primitives.map(({ material, variants, ...rest }) => ({
      ...rest,
      material: standIns.get(material) ?? material,
      variants: variants && new Map([...variants].map(([index, other]) => [index, standIns.get(other)!])),
    })),
  });
  const nodes = model.nodes.map(({ mesh, ...rest }) => ({
    ...rest,
    mesh: mesh && getOrAdd(meshes, mesh, () => draftOf(mesh)),
  }));
  file.reading.show({ ...model, nodes, isDraft: true });
}
