import { BUMPING } from '../../../../glsl/bumping.js';
import { COLOR_SPACES } from '../../../../glsl/lighting.js';
import { toLines } from '../../../../values/shader-source.js';
import {
  COLOR_MAP,
  mapSampler,
  when,
  type MaterialChunk,
  type ProgramOptions,
} from '../../../material/index.js';

// What a file's PBR material adds to the built-in one. It has only the code in use.

export const FILE_NUMBERS = 'gle_fileNumbers';
export const POSED_TANGENT = 'gle_posedTangent';
export const UV_TRANSFORMS = 'gle_uvTransforms';

/** Where each factor is in the `FILE_NUMBERS` uniform, an array of `NUMBER_VECTORS` vec4s. */
export const NUMBER_PLACES = {
  ALPHA: '0.x',
  ALPHA_CUTOFF: '0.y',
  NORMAL_SCALE: '0.z',
  OCCLUSION_STRENGTH: '0.w',
  SPECULAR_COLOR: '1.xyz',
  SPECULAR: '1.w',
  SHEEN_COLOR: '2.xyz',
  SHEEN_ROUGHNESS: '2.w',
  CLEARCOAT: '3.x',
  CLEARCOAT_ROUGHNESS: '3.y',
  CLEARCOAT_NORMAL_SCALE: '3.z',
  EMISSIVE_STRENGTH: '3.w',
  ABSORPTION: '4.xyz',
  THICKNESS: '4.w',
  IOR: '5.x',
  TRANSMISSION: '5.y',
} as const;
export const NUMBER_VECTORS = 6;

/** One map of a material, as far as it decides the text of a shader. */
export interface MapLayout {
  sampler: string;
  uvSet: 0 | 1;
  /** The index in `UV_TRANSFORMS` of the matrix from the page's uvs to the image's. */
  transform: number;
  /** Whether the image's v runs downwards. */
  isFromTop: boolean;
  /** For a map that has no sampler of its own: the expression that reads it at a uv. */
  read?(uv: string): string;
}

/** The GLSL that a material's layers add, by insertion point. Reads factors as `NAME`, and maps as `nameMap`. */
export interface Layers {
  /** Functions and uniforms. They come before the lights, which may call them. */
  declarations: string;
  /** May change `rough`. */
  beforePoint: string;
  beforeLight: string;
  afterLight(coatNormal: string): string;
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

const SPECULAR = `
pointF90 = SPECULAR * specularMap.a;
pointF0 = min(pow(abs(IOR - 1.) / (IOR + 1.), 2.) * SPECULAR_COLOR * specularColorMap.rgb, 1.) * pointF90;`;

const FILE_NAMES = Object.fromEntries(Object.entries(PAGE_NAMES).map(([file, page]) => [page!, file]));

const uvOf = ({ transform, uvSet }: MapLayout): string =>
  `(${UV_TRANSFORMS}[${transform}] * vec3(gle_vUv${uvSet}, 1))`;

/** Replaces each factor's name with its place in the uniform. */
const withNumbers = (code: string): string =>
  code.replace(/\b[A-Z_]{3,}\b/g, (name) => {
    const place = NUMBER_PLACES[name as keyof typeof NUMBER_PLACES] as string | undefined;
    return place ? `${FILE_NUMBERS}[${place[0]}]${place.slice(1)}` : name;
  });

export function fileChunk(layout: MaterialLayout, options: ProgramOptions): MaterialChunk {
  const { maps, alphaMode, tangents, hasLinearColors, hasSpecular, layers, usesAlpha } = layout;
  const isLit = options.shading !== 'unlit';
  const isFromPage = (name: string): boolean => options.maps.includes(PAGE_NAMES[name]!);
  const texelOf = (name: string): string => {
    const map = maps[name];
    if (isFromPage(name)) return `texture(${mapSampler(PAGE_NAMES[name]!)}, gle_mapUv())`;
    return map ? (map.read?.(uvOf(map)) ?? `texture(${map.sampler}, ${uvOf(map)})`) : 'vec4(1)';
  };
  const expand = (code: string): string =>
    withNumbers(code.replace(/\b(\w+)Map\b(?!\()/g, (_, name: string) => texelOf(name)));
  const bumped = (name: string, scale: string): string => {
    const map = maps[name];
    if (!map && !isFromPage(name)) return 'pointFaceNormal';
    const bump = `(${name}Map.xyz * 2. - 1.) * vec3(vec2(gl_FrontFacing ? ${scale} : -${scale}), 1)`;
    if (tangents && options.shading === 'smooth') return `alongTangents(pointFaceNormal, ${bump})`;
    const uv = isFromPage(name) ? 'gle_mapUv()' : uvOf(map!) + when(map!.isFromTop, ' * vec2(1, -1)');
    return `bumped(pointFaceNormal, ${bump}, ${uv})`;
  };
  const afterPoint = expand(`pointNormal = ${bumped('normal', 'NORMAL_SCALE')};`);
  const afterLight = expand(layers?.afterLight(bumped('clearcoatNormal', 'CLEARCOAT_NORMAL_SCALE')) ?? '');
  const calls = (name: string): boolean => isLit && (afterPoint + afterLight).includes(name);
  const own = Object.entries(maps).filter(([name, map]) => !map!.read && !isFromPage(name));
  const samplers = new Set(own.map(([, map]) => map!.sampler));
  const transforms = Math.max(0, ...Object.values(maps).map((map) => map!.transform + 1));
  const tangent = tangents === 'pose' ? POSED_TANGENT : 'gle_aTangent';
  return {
    key: `${tangents} ${hasLinearColors}`,
    isLinear: true,
    usesAlpha,
    vertex: toLines(when(!hasLinearColors, COLOR_SPACES)),
    fragment: toLines(`uniform vec4 ${FILE_NUMBERS}[${NUMBER_VECTORS}];
${when(samplers.size, `uniform sampler2D ${[...samplers].join()};`)}
${when(transforms, `uniform mat3x2 ${UV_TRANSFORMS}[${transforms}];`)}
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
      if (map === 'occlusion') return withNumbers(`mix(vec4(1), ${texel}, OCCLUSION_STRENGTH)`);
      return map === 'emissive' ? withNumbers(`(EMISSIVE_STRENGTH * ${texel})`) : texel;
    },
    afterBase: when(alphaMode !== 'BLEND', 'surface.a = gle_color.a;'),
    beforePoint: expand(layers?.beforePoint ?? ''),
    afterPoint,
    beforeLight: expand(when(hasSpecular, SPECULAR) + (layers?.beforeLight ?? '')),
    afterLight,
    atEnd: expand(
      when(isLit, layers?.afterToneMap ?? '') +
        when(alphaMode === 'MASK', 'if (texel.a * ALPHA < ALPHA_CUTOFF) discard;'),
    ),
  };
}
