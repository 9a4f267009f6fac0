import { BUMPING } from '../../../glsl/bumping.js';
import { COLOR_SPACES } from '../../../glsl/lighting.js';
import { toLines } from '../../../values/shader-source.js';
import {
  COLOR_MAP,
  mapSampler,
  mapUv,
  when,
  type MaterialChunk,
  type ProgramOptions,
} from '../../material/index.js';

// What a file's PBR material adds to the built-in one. It has only the code in use.

export const POSED_TANGENT = 'gle_posedTangent';
/** With the name of a material's value, or of a map, these make the name of the value's uniform, or of the map's matrix. */
export const VALUE_PREFIX = 'gle_value_';
export const TRANSFORM_PREFIX = 'gle_transform_';

/** One map of a material, as far as it decides the text of a shader. */
export interface MapLayout {
  sampler: string;
  uvSet: 0 | 1;
  /** Whether the image's v runs downwards. */
  isFromTop?: boolean;
  /** For a map that has no sampler of its own: the expression that reads it at a uv. */
  read?(uv: string): string;
}

/** Writes GLSL that goes from the tangent space of a map to view space. */
export interface TangentSpace {
  /** The normal that a normal map gives. */
  bumped(map: string, scale: string): string;
  /** Any vector. Without a map it follows the mesh's first uvs. */
  toView(map: string | undefined, vector: string): string;
  has(map: string): boolean;
}

/** The GLSL that a material's layers add, by insertion point. Reads values as `material.name`, and maps as `nameMap`. */
export interface Layers {
  /** Functions and uniforms. They come before the lights, which may call them. */
  declarations: string;
  /** May change `rough`. */
  beforePoint: string;
  beforeLight(space: TangentSpace): string;
  afterLight(space: TangentSpace): string;
  afterToneMap: string;
}

export interface MaterialLayout {
  maps: Readonly<Record<string, MapLayout | undefined>>;
  alphaMode: 'OPAQUE' | 'MASK' | 'BLEND';
  hasLinearColors: boolean;

  /** Whether tangents, if any, come straight from the vertex stream or from the deformation code. */
  tangents: 'stream' | 'pose' | undefined;
  hasSpecular: boolean;
  /** Whether the material is alpha-blended, with an alpha that comes from a colour map or vertex colours. */
  usesAlpha: boolean;
  layers?: Layers;
  /** For each of the layers' maps, the name of the `<gl-texture>` that can replace it. */
  pageNames?: Record<string, string>;
  /** Set for a `<gl-mesh>`, whose normal map is not turned round on a back face. */
  isOfPage?: boolean;
}

/** For each map that a `<gl-texture>` can replace, the name of that texture. */
const PAGE_NAMES: Record<string, string | undefined> = {
  baseColor: '',
  normal: 'normal',
  metallicRoughness: 'metalness-roughness',
  occlusion: 'occlusion',
  emissive: 'emissive',
};

/** A page's texture is not stored as sRGB. */
const PAGE_COLOR = `
vec4 pageColor(vec4 texel) { return vec4(toLinear(texel.rgb), texel.a); }`;

/** Tangent-space normal mapping. glTF flips the whole normal of a back face, perturbation included. */
const ALONG_TANGENTS = `

vec3 alongTangents(vec3 normal, vec3 bump) {
  vec3 tangent = normalize(gle_viewTangent.xyz);
  return normalize(tangent * bump.x + cross(gl_FrontFacing ? normal : -normal, tangent) * gle_viewTangent.w * bump.y + normal * bump.z);
}`;

/** glTF writes an infinite index of refraction as 0. */
export const IOR = '(material.ior > 0. ? material.ior : 1e4)';

const SPECULAR = `
pointF90 = material.specular * specularMap.a;
pointF0 = min(pow(abs(${IOR} - 1.) / (${IOR} + 1.), 2.) * material.specularColor * specularColorMap.rgb, 1.) * pointF90;`;

const FILE_NAMES = Object.fromEntries(Object.entries(PAGE_NAMES).map(([file, page]) => [page!, file]));

/** Whether a map is one of the five that every material can have. */
export const isCoreMap = (name: string): boolean => name in PAGE_NAMES;

export function fileChunk(layout: MaterialLayout, options: ProgramOptions): MaterialChunk {
  const { maps, alphaMode, tangents, hasLinearColors, hasSpecular, layers, usesAlpha } = layout;
  const isLit = options.shading !== 'unlit';
  const pageNames = { ...PAGE_NAMES, ...layout.pageNames } as Record<string, string>;
  const isFromPage = (name: string): boolean => options.maps.includes(pageNames[name]);
  const uvOf = (name: string): string =>
    `(${TRANSFORM_PREFIX + name} * vec3(gle_vUv${maps[name]!.uvSet}, 1))`;
  const texelOf = (name: string): string => {
    const map = maps[name];
    if (isFromPage(name))
      return `${when(name.endsWith('Color'), 'pageColor')}(texture(${mapSampler(pageNames[name])}, ${mapUv(options, pageNames[name])}))`;
    return map ? (map.read?.(uvOf(name)) ?? `texture(${map.sampler}, ${uvOf(name)})`) : 'vec4(1)';
  };
  const uniforms = new Set(Object.keys(maps).map((name) => `uniform mat3x2 ${TRANSFORM_PREFIX + name};`));
  const expand = (code: string): string =>
    code
      .replace(/\b(\w+)Map\b(?!\()/g, (_, name: string) => texelOf(name))
      .replace(/material\.(\w+)/g, (_, name: string) => {
        const type = name === 'baseColor' ? 'vec4' : name.endsWith('Color') ? 'vec3' : 'float';
        uniforms.add(`uniform ${type} ${VALUE_PREFIX + name};`);
        return VALUE_PREFIX + name;
      });
  const space: TangentSpace = {
    has: (name) => !!maps[name] || isFromPage(name),
    toView(name, vector) {
      // A file's tangents say nothing of a map that the page may have turned or mirrored.
      const isTurned = options.transformedMaps?.includes(pageNames[name!]);
      if (tangents && options.shading === 'smooth' && !isTurned)
        return `alongTangents(pointFaceNormal, ${vector})`;
      if (!name) return options.hasUvs ? `bumped(pointFaceNormal, ${vector}, gle_vUv0)` : 'pointFaceNormal';
      const uv = isFromPage(name)
        ? mapUv(options, pageNames[name])
        : uvOf(name) + when(maps[name]!.isFromTop, ' * vec2(1, -1)');
      return `bumped(pointFaceNormal, ${vector}, ${uv})`;
    },
    bumped: (name, scale) =>
      space.has(name)
        ? space.toView(
            name,
            `(${name}Map.xyz * 2. - 1.) * vec3(vec2(${layout.isOfPage ?? 'gl_FrontFacing'} ? ${scale} : -${scale}), 1)`,
          )
        : 'pointFaceNormal',
  };
  const hooks = {
    afterBase: when(alphaMode !== 'BLEND', 'surface.a = gle_color.a;'),
    beforePoint: expand(layers?.beforePoint ?? ''),
    afterPoint: expand(`pointNormal = ${space.bumped('normal', 'material.normalScale')};`),
    beforeLight: expand(when(hasSpecular, SPECULAR) + (layers?.beforeLight(space) ?? '')),
    afterLight: expand(layers?.afterLight(space) ?? ''),
    atEnd: expand(
      when(isLit, layers?.afterToneMap ?? '') +
        when(alphaMode === 'MASK', 'if (texel.a * material.baseColor.a < material.alphaCutoff) discard;'),
    ),
  };
  const [occlusion, emission] = ['material.occlusionStrength', 'material.emissiveStrength'].map(expand);
  const calls = (name: string): boolean => isLit && Object.values(hooks).join().includes(name);
  const own = Object.entries(maps).filter(([name, map]) => !map!.read && !isFromPage(name));
  for (const [, map] of own) uniforms.add(`uniform sampler2D ${map!.sampler};`);
  const tangent = tangents === 'pose' ? POSED_TANGENT : 'gle_aTangent';
  return {
    key: `${tangents} ${hasLinearColors}`,
    isLinear: true,
    usesAlpha,
    vertex: toLines(when(!hasLinearColors, COLOR_SPACES)),
    fragment: toLines(`${[...uniforms].join('')}
${when(options.maps.length, PAGE_COLOR)}
${when(calls('bumped'), BUMPING)}
${when(calls('alongTangents'), ALONG_TANGENTS)}
${when(isLit, layers?.declarations ?? '')}`),
    varyings: {
      gle_vUv0: ['vec2', 'gle_aUv'],
      gle_vUv1: ['vec2', 'gle_aUv1', 'in vec2 gle_aUv1;'],
      ...(!hasLinearColors && { gle_vColor: ['vec4', 'toLinear(gle_aColor.rgb), gle_aColor.a'] }),
      gle_viewTangent: [
        'vec4',
        `mat3(gle_modelView) * ${tangent}.xyz, ${tangent}.w * sign(determinant(mat3(gle_modelView)))`,
        when(tangents !== 'pose', 'in vec4 gle_aTangent;'),
      ],
      gle_stretch: ['float', 'pow(abs(determinant(mat3(gle_modelView))), 1. / 3.)'],
    },
    lookUp(map, ofPage) {
      const isColor = map === COLOR_MAP || map === 'emissive';
      const texel = ofPage ? `${when(isColor, 'pageColor')}(${ofPage})` : texelOf(FILE_NAMES[map]);
      if (map === 'occlusion') return `mix(vec4(1), ${texel}, ${occlusion})`;
      return map === 'emissive' ? `(${emission} * ${texel})` : texel;
    },
    ...hooks,
  };
}
