import type { SurfaceMap, SurfaceMaterial } from '../../../entries/extend.js';
import type { Images, Tint } from './images.js';
import { prim, scalar, tuple } from './text.js';
import type { UvSets } from './uv-sets.js';

/** Stands for the material's own path, which is known only once equal materials have been merged. */
export const SELF = '/Self';

/** The opacity that is left to clear glass, which the preview surface cannot refract through. */
const GLASS_OPACITY = 0.25;

/** The preview surface is always lit, so an unlit colour becomes light that a black, dull surface gives off. */
function asLit(material: SurfaceMaterial): SurfaceMaterial {
  if (!material.isUnlit) return material;
  const { color, emissive, maps, blends, alphaCutoff } = material;
  const hasAlpha = blends || alphaCutoff !== undefined;
  return {
    ...material,
    color: [0, 0, 0, color[3]],
    emissive: emissive.map((value, i) => value + color[i]),
    metalness: 0,
    roughness: 1,
    ior: 1,
    maps: { baseColor: hasAlpha ? maps.baseColor : undefined, emissive: maps.baseColor },
  };
}

const shader = (name: string, id: string, lines: string[]): string =>
  prim('Shader', name, [`uniform token info:id = "${id}"`, ...lines]);

function textureShaders(
  name: string,
  map: SurfaceMap,
  tint: Tint,
  images: Images,
  sets: UvSets,
  lines: string[],
): string[] {
  const { name: set, scale, offset } = sets.find(map);
  return [
    shader(`${name}Uvs`, 'UsdPrimvarReader_float2', [
      `string inputs:varname = "${set}"`,
      'float2 outputs:result',
    ]),
    shader(`${name}Place`, 'UsdTransform2d', [
      `float2 inputs:in.connect = <${SELF}/${name}Uvs.outputs:result>`,
      `float2 inputs:scale = ${tuple(scale)}`,
      `float2 inputs:translation = ${tuple(offset)}`,
      'float2 outputs:result',
    ]),
    shader(name, 'UsdUVTexture', [
      `asset inputs:file = @${images.pathOf(map, tint)}@`,
      `float2 inputs:st.connect = <${SELF}/${name}Place.outputs:result>`,
      `token inputs:sourceColorSpace = "${tint.isColor ? 'sRGB' : 'raw'}"`,
      `token inputs:wrapS = "${map.wrap[0]}"`,
      `token inputs:wrapT = "${map.wrap[1]}"`,
      ...lines,
      'float3 outputs:rgb',
      ...[...'rgba'].map((channel) => `float outputs:${channel}`),
    ]),
  ];
}

/** The lines of a material with a UsdPreviewSurface. It adds its images and uv sets to those given. */
export function materialLines(given: SurfaceMaterial, images: Images, sets: UvSets): string[] {
  const material = asLit(given);
  const { maps, emissive, metalness, roughness, normalScale, occlusionStrength, alphaCutoff } = material;
  const color = material.color.slice(0, 3);
  const opacity = material.color[3] * (1 - (1 - GLASS_OPACITY) * material.transmission);
  const mapHasAlpha = !!maps.baseColor && (material.blends || alphaCutoff !== undefined);
  const shaders: string[] = [];
  /** Maps are added in order of importance, since the first gets the first uv set. */
  const texture = (name: keyof typeof maps, tint: Tint, ...lines: string[]): string | undefined => {
    const map = maps[name];
    if (map) shaders.push(...textureShaders(name, map, tint, images, sets, lines));
    return map && name;
  };
  const opaque = { bias: [0, 0, 0, 1] };
  const colorMap = texture('baseColor', {
    scale: [...color, mapHasAlpha ? opacity : 0],
    isColor: true,
    ...(!mapHasAlpha && opaque),
  });
  const glowMap = texture('emissive', { scale: [...emissive, 0], isColor: true, ...opaque });
  const flatness = (1 - normalScale) / 2;
  const normalMap = texture(
    'normal',
    { scale: [normalScale, normalScale, 1, 0], bias: [flatness, flatness, 0, 1] },
    'float4 inputs:scale = (2, 2, 2, 1)',
    'float4 inputs:bias = (-1, -1, -1, 0)',
  );
  const metalMap = texture('metallicRoughness', { scale: [1, roughness, metalness, 0], ...opaque });
  const shadeMap = texture('occlusion', {
    scale: [occlusionStrength, 1, 1, 0],
    bias: [1 - occlusionStrength, 0, 0, 1],
  });

  const input = (type: string, name: string, value?: string, map?: string, output?: string): string[] => {
    if (map) return [`${type} inputs:${name}.connect = <${SELF}/${map}.outputs:${output}>`];
    return value ? [`${type} inputs:${name} = ${value}`] : [];
  };
  const surface = shader('Surface', 'UsdPreviewSurface', [
    ...input('color3f', 'diffuseColor', tuple(color), colorMap, 'rgb'),
    ...input('color3f', 'emissiveColor', tuple(emissive), glowMap, 'rgb'),
    ...input('float', 'opacity', scalar(opacity), mapHasAlpha ? colorMap : undefined, 'a'),
    ...input(
      'float',
      'opacityThreshold',
      mapHasAlpha && alphaCutoff ? scalar(alphaCutoff * opacity) : undefined,
    ),
    ...input('normal3f', 'normal', undefined, normalMap, 'rgb'),
    ...input('float', 'roughness', scalar(roughness), metalMap, 'g'),
    ...input('float', 'metallic', scalar(metalness), metalMap, 'b'),
    ...input('float', 'occlusion', undefined, shadeMap, 'r'),
    ...input('float', 'ior', scalar(material.ior || 1.5)),
    ...input('float', 'clearcoat', scalar(material.clearcoat)),
    ...input('float', 'clearcoatRoughness', scalar(material.clearcoatRoughness)),
    'token outputs:surface',
  ]);
  return [`token outputs:surface.connect = <${SELF}/Surface.outputs:surface>`, surface, ...shaders];
}
