import { DEGREE } from '../../support/numbers.js';
import type { Color } from '../../values/color.js';
import type { ModelMaterial } from '../pbr/index.js';
import { colorOf } from './file-mesh.js';
import { targetNamesOf } from './names.js';
import type { AssetData, MaterialValues, ModelContents } from './pieces.js';

const distinct = (names: (string | undefined)[]): string[] =>
  [...new Set(names)].filter((name) => !!name) as string[];

/** Rounded, so that full intensity is exactly 1. */
const shown = (linear: readonly number[]): Color => colorOf(linear).map(Math.fround) as unknown as Color;

export function contentsOf({ model: { clips, variants, nodes }, pieces }: AssetData): ModelContents {
  const materials = [...new Set(pieces.flatMap(({ shared }) => shared.materials))].filter(({ name }) => name);
  const valuesOf = ({
    baseColor,
    emissive,
    metallic,
    roughness,
    alphaMode,
  }: ModelMaterial): MaterialValues => {
    const [red, green, blue] = shown(baseColor);
    const color: Color = [red, green, blue, alphaMode === 'BLEND' ? baseColor[3] : 1];
    return { color, emissive: shown(emissive), metalness: metallic, roughness };
  };
  return {
    clips: clips.map(({ name, duration }) => ({ name, duration })),
    variants: [...variants],
    parts: distinct(nodes.flatMap(({ name, mesh }) => [name, mesh?.name])),
    materials: distinct(materials.map(({ name }) => name)),
    materialValues: Object.fromEntries(
      materials.toReversed().map((material) => [material.name, valuesOf(material)]),
    ),
    cameras: nodes.flatMap(({ name, camera }) =>
      camera ? { name: name || camera.name, fov: camera.yfov && camera.yfov / DEGREE } : [],
    ),
    lights: nodes.flatMap(({ name, light }) => (light ? { name, type: light.type } : [])),
    morphTargets: nodes.flatMap((node) => {
      const { name, mesh, weights } = node;
      return weights?.length
        ? { part: name || mesh!.name, names: targetNamesOf(node), weights: [...weights] }
        : [];
    }),
  };
}
