import type { Renderer } from '../../kernel/frame/renderer.js';
import { INSTANCE_DATA, INSTANCE_FLOATS } from '../../values/instance-layout.js';
import { toLinear } from '../../values/srgb.js';
import type { Geometry } from '../geometry/index.js';
import { batchOf, type MeshObject } from '../mesh/index.js';
import { VALUE_PREFIX } from '../pbr/index.js';
import { mapsOf, type SurfaceMaps } from './surface-maps.js';

/** The built-in material's values, with glTF's meanings. Colours are linear, and each factor multiplies its map. */
export interface SurfaceMaterial {
  /** RGBA. */
  color: number[];
  emissive: number[];
  metalness: number;
  roughness: number;
  normalScale: number;
  occlusionStrength: number;
  ior: number;
  transmission: number;
  clearcoat: number;
  clearcoatRoughness: number;
  isUnlit: boolean;
  /** Whether the alpha of its colour map and vertex colours shows what is behind. */
  blends: boolean;
  /** Set if it is cut away where its alpha is less. */
  alphaCutoff: number | undefined;
  maps: SurfaceMaps;
}

export const shadingOf = ({ node }: MeshObject, { roles }: Geometry): string =>
  node.shading ?? (roles.normal ? 'smooth' : 'unlit');

export function materialOf(mesh: MeshObject, geometry: Geometry, renderer: Renderer): SurfaceMaterial {
  const { pbr } = mesh.material!;
  const data = mesh.table.floats.subarray(mesh.slot * INSTANCE_FLOATS);
  const linearAt = (at: number): number[] => Array.from(data.subarray(at, at + 3), toLinear);
  const valueOf = (name: string, usual: number): number => pbr?.numbersFor(VALUE_PREFIX + name)?.[0] ?? usual;
  const alpha = data[INSTANCE_DATA.color + 3] * data[INSTANCE_DATA.opacity];
  const isOpaque = mesh.node.blend === 'none';
  return {
    color: [...linearAt(INSTANCE_DATA.color), isOpaque ? 1 : alpha],
    emissive: linearAt(INSTANCE_DATA.emissive).map((value) => value * valueOf('emissiveStrength', 1)),
    metalness: data[INSTANCE_DATA.metalness],
    roughness: data[INSTANCE_DATA.roughness],
    normalScale: valueOf('normalScale', 1),
    occlusionStrength: valueOf('occlusionStrength', 1),
    ior: valueOf('ior', 1.5),
    transmission: valueOf('transmission', 0),
    clearcoat: valueOf('clearcoat', 0),
    clearcoatRoughness: valueOf('clearcoatRoughness', 0),
    isUnlit: shadingOf(mesh, geometry) === 'unlit',
    blends: !isOpaque && !(pbr?.ownsAlpha && !pbr.alphaMask) && batchOf(mesh).blends(mesh),
    alphaCutoff: pbr?.alphaMask?.cutoff,
    maps: mapsOf(mesh, geometry, renderer),
  };
}
