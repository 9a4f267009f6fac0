import { warning } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Vector3 } from '../../../../values/parsers.js';
import { toLinear } from '../../../../values/srgb.js';
import type { ModelMaterial } from '../../../pbr/index.js';
import { mayBeCut } from '../plain/endings.js';
import { fetchSideFile } from '../plain/side-files.js';
import { DEFAULT_MATERIAL } from '../plain/submeshes.js';
import type { Reading } from '../reading.js';
import { loadMaps, type Images } from './maps.js';
import { endsMidStatement, parseMtl, type MtlEntry } from './mtl.js';

const WHITE: Vector3 = [1, 1, 1];
/** The f0 of a typical dielectric. */
const DIELECTRIC_F0 = 0.04;
/** What exporters write for faces that have no material. */
const NO_MATERIAL = /^(|default|none|\(null\))$/i;

const toUnit = (value: number): number => Math.min(1, Math.max(0, value));
const mapTriple = ([r, g, b]: Vector3, change: (value: number) => number): Vector3 => [
  change(r),
  change(g),
  change(b),
];
const linearColor = (color: Vector3): Vector3 => mapTriple(color, (level) => toLinear(toUnit(level)));

/** Maya and others write black where a map gives the colour. */
const tintOf = (color: Vector3 | undefined): Vector3 => (color?.some(Boolean) ? color : WHITE);

function opacityOf(entry: MtlEntry): number {
  // Exporters disagree on which way Tr runs, and none means a surface to be invisible.
  return toUnit(entry.number('d') ?? (1 - (entry.number('tr') ?? 0) || 1));
}

async function materialOf(
  name: string,
  entry: MtlEntry,
  images: Images,
  reading: Reading,
): Promise<ModelMaterial> {
  const { maps, normalScale, has } = await loadMaps(entry, images, reading);
  const color = entry.map('map_kd') ? tintOf(entry.color('kd')) : (entry.color('kd') ?? WHITE);
  const opacity = opacityOf(entry);
  const shininess = entry.number('ns');
  // The roughness whose highlight is as wide as that of this Blinn-Phong exponent.
  const phongRoughness =
    shininess === undefined ? DEFAULT_MATERIAL.roughness : (2 / (Math.max(0, shininess) + 2)) ** 0.25;
  const highlight = linearColor(
    maps.specularColor ? tintOf(entry.color('ks')) : (entry.color('ks') ?? WHITE),
  );
  const peak = Math.max(...highlight);
  return {
    ...DEFAULT_MATERIAL,
    name,
    maps,
    normalScale,
    isColorless:
      !has.color && (entry.map('map_kd') ? color.every((level) => level === 1) : !entry.color('kd')),
    mapReplacesVertexColors: has.color,
    baseColor: [...linearColor(color), opacity],
    alphaMode: opacity < 1 || has.opacity ? 'BLEND' : 'OPAQUE',
    emissive: linearColor(maps.emissive ? tintOf(entry.color('ke')) : (entry.color('ke') ?? [0, 0, 0])),
    metallic: has.metallic ? 1 : toUnit(entry.number('pm') ?? 0),
    roughness: has.roughness ? 1 : toUnit(entry.number('pr') ?? phongRoughness),
    // An f0 above the dielectric's would darken the diffuse colour, which Ks never meant.
    specular: toUnit(peak / DIELECTRIC_F0),
    specularColor: peak ? mapTriple(highlight, (level) => level / peak) : WHITE,
    clearcoat: toUnit(entry.number('pc') ?? 0),
    clearcoatRoughness: toUnit(entry.number('pcr') ?? 0),
  };
}

/** The entries of an MTL file. If there are none, the cause has been reported. */
async function loadLibrary(path: string, reading: Reading): Promise<Map<string, MtlEntry>> {
  const file = await fetchSideFile(reading, path);
  if (!file) return new Map();
  const bytes = new Uint8Array(await file.blob.arrayBuffer());
  const library = parseMtl(bytes, file.folder);
  if (!library.size)
    reading.report(
      warning('invalid-model', `${quote(path)} defines no material, so it is empty or is not an MTL file.`),
    );
  else if (endsMidStatement(bytes)) reading.report(mayBeCut(quote(path)));
  return library;
}

/** A material for each of `names`. A missing one is reported, and replaced by the default. */
export async function loadMaterials(
  libraries: Set<string>,
  names: Set<string>,
  reading: Reading,
): Promise<Map<string, ModelMaterial>> {
  const found = await Promise.all([...libraries].map((path) => loadLibrary(path, reading)));
  const entries = new Map(found.flatMap((library) => [...library]));

  const missing = [...names].filter((name) => !entries.has(name) && !NO_MATERIAL.test(name));
  if (missing.length && found.length && found.every(({ size }) => size))
    reading.report(
      warning(
        'missing-reference',
        `no MTL file defines ${quote(missing.join(', '))}, so plain grey is used.`,
      ),
    );

  const images: Images = new Map();
  const materials = [...names].map(async (name) => {
    const entry = entries.get(name);
    return [
      name,
      entry ? await materialOf(name, entry, images, reading) : { ...DEFAULT_MATERIAL, name },
    ] as const;
  });
  return new Map(await Promise.all(materials));
}
