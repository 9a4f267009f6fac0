import { asDiagnostic } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { ModelMapName, ModelMaterial } from '../../../pbr/index.js';
import { fetchImage, hasAlpha } from '../plain/side-files.js';
import type { Reading } from '../reading.js';
import { bumpsToNormals, metallicRoughness, withOpacity } from './map-images.js';
import type { MapStatement, MtlEntry } from './mtl.js';

type LoadedMap = MapStatement & { image: ImageBitmap };
type PendingImage = Promise<ImageBitmap | undefined>;

/** A cache, so that each image is made once, however many materials ask for it. */
export type Images = Map<string, PendingImage>;

interface Maps extends Pick<ModelMaterial, 'maps' | 'normalScale'> {
  /** Which of the channels that share an image come from a file. */
  has: Record<'color' | 'opacity' | 'metallic' | 'roughness', boolean>;
}

export async function loadMaps(entry: MtlEntry, images: Images, reading: Reading): Promise<Maps> {
  const once = (make: () => PendingImage, ...key: (string | undefined)[]): PendingImage =>
    getOrAdd(images, JSON.stringify([entry.folder, ...key]), () =>
      make().catch((caught) => void reading.report(asDiagnostic(caught))),
    );

  async function load(...keywords: string[]): Promise<LoadedMap | undefined> {
    const map = entry.map(...keywords);
    const image = map && (await once(() => fetchImage(reading, map.path, entry.folder), map.path));
    return map && image && { ...map, image };
  }

  /** A map whose image is made from other maps, with the wrap and transform of the first one present. */
  async function derive(
    kind: string,
    sources: (LoadedMap | undefined)[],
    make: () => PendingImage,
  ): Promise<LoadedMap | undefined> {
    const first = sources.find(Boolean);
    const image = first && (await once(make, kind, ...sources.map((source) => source?.path)));
    return first && image && { ...first, image };
  }

  const [color, opacity, specular, emissive, normal, bump, metallic, roughness] = await Promise.all([
    load('map_kd'),
    load('map_d'),
    load('map_ks'),
    load('map_ke'),
    load('norm', 'map_kn'),
    load('map_bump', 'bump'),
    load('map_pm'),
    load('map_pr'),
  ]);
  const colorWithAlpha =
    opacity &&
    (await derive('opacity', [color, opacity], () => withOpacity(color?.image, opacity.image, reading)));
  const relief =
    normal ?? (bump && (await derive('bump', [bump], () => bumpsToNormals(bump.image, reading))));
  const metalRough = await derive('finish', [roughness, metallic], () =>
    metallicRoughness(metallic?.image, roughness?.image, reading),
  );

  const maps: ModelMaterial['maps'] = {};
  function use(name: ModelMapName, map: LoadedMap | undefined): void {
    if (!map) return;
    const wrap = map.isClamped ? 'clamp' : 'repeat';
    maps[name] = {
      image: map.image,
      wrap: [wrap, wrap],
      filter: 'mipmap',
      uvSet: 0,
      transform: map.transform,
    };
  }
  use('baseColor', colorWithAlpha ?? color);
  use('specularColor', specular);
  use('emissive', emissive);
  use('normal', relief);
  use('metallicRoughness', metalRough);
  return {
    maps,
    normalScale: relief?.bumpScale ?? 1,
    has: {
      color: !!color,
      opacity: !!colorWithAlpha || (!!color && hasAlpha(color.image, color.path)),
      metallic: !!(metalRough && metallic),
      roughness: !!(metalRough && roughness),
    },
  };
}
