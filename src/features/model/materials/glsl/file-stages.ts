import { BUMPING, COLOR_SPACES, seenNormal, SURFACE_POINT, TONE_MAPPING } from '../../../../glsl/lighting.js';
import { Interned } from '../../../../support/identity.js';
import { toLines, type ShaderSource } from '../../../../values/shader-source.js';
import {
  MAP_IS_PREMULTIPLIED,
  mapSampler,
  when,
  type ProgramOptions,
} from '../../../material/glsl/program-options.js';

// The shaders of a file's PBR material. Like the built-in ones, they are ordinary shaders with only the code in use.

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
  /** Whether vertex colours are left out, because the colour map replaces them. */
  ignoresColors: boolean;
  /** Whether tangents, if any, come straight from the vertex stream or from the deformation code. */
  tangents: 'stream' | 'pose' | undefined;
  hasSpecular: boolean;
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

/** A page's texture is not stored as sRGB, and may be premultiplied. */
const PAGE_COLOR = `
uniform bool ${MAP_IS_PREMULTIPLIED};
vec4 pageColor(vec4 texel, bool isPremultiplied) {
  return vec4(toLinear(isPremultiplied && texel.a > 0. ? texel.rgb / min(texel.a, 1.) : texel.rgb), texel.a);
}`;

/** Tangent-space normal mapping. glTF flips the whole normal of a back face, perturbation included. */
const ALONG_TANGENTS = `
in vec4 gle_viewTangent;
vec3 alongTangents(vec3 normal, vec3 bump) {
  vec3 tangent = normalize(gle_viewTangent.xyz);
  return normalize(tangent * bump.x + cross(gl_FrontFacing ? normal : -normal, tangent) * gle_viewTangent.w * bump.y + normal * bump.z);
}`;

const SPECULAR = `
pointF90 = SPECULAR * specularMap.a;
pointF0 = min(pow(abs(IOR - 1.) / (IOR + 1.), 2.) * SPECULAR_COLOR * specularColorMap.rgb, 1.) * pointF90;`;

class StageWriter {
  readonly #samplers = new Set<string>();

  constructor(
    private readonly layout: MaterialLayout,
    private readonly options: ProgramOptions,
  ) {}

  fragment(): string {
    const { layout, options } = this;
    const isLit = options.shading !== 'unlit';
    const main = this.#main()
      .replace(/\b(\w+)Map\b(?!\()/g, (_, name: string) => this.#lookUp(name))
      .replace(/\b[A-Z_]{3,}\b/g, (name) => {
        const place = NUMBER_PLACES[name as keyof typeof NUMBER_PLACES] as string | undefined;
        return place ? `${FILE_NUMBERS}[${place[0]}]${place.slice(1)}` : name;
      });
    const transforms = Math.max(0, ...Object.values(layout.maps).map((map) => map!.transform + 1));
    return `uniform vec4 gle_color, ${FILE_NUMBERS}[${NUMBER_VECTORS}];
uniform vec3 gle_emissive;
${when(isLit, 'uniform float gle_metalness, gle_roughness;')}
${when(this.#samplers.size, `uniform sampler2D ${[...this.#samplers].join()};`)}
${when(transforms, `uniform mat3x2 ${UV_TRANSFORMS}[${transforms}];`)}
${when(main.includes('gle_vUv0'), 'in vec2 gle_vUv0;')}
${when(main.includes('gle_vUv1'), 'in vec2 gle_vUv1;')}
${when(main.includes('gle_vColor'), 'in vec4 gle_vColor;')}
${when(options.shading === 'smooth', 'in vec3 gle_viewNormal;')}
${COLOR_SPACES}
${when(main.includes('pageColor'), PAGE_COLOR)}
${when(isLit, TONE_MAPPING + SURFACE_POINT + (layout.layers?.declarations ?? '') + options.lighting.glsl)}
${when(main.includes('bumped'), BUMPING)}
${when(main.includes('alongTangents'), ALONG_TANGENTS)}
${main}`;
  }

  #main(): string {
    const { alphaMode, ignoresColors } = this.layout;
    const { shading, hasColors } = this.options;
    return `void main() {
vec4 texel = baseColorMap${when(hasColors && !ignoresColors, ' * gle_vColor')};
vec4 surface = vec4(toLinear(gle_color.rgb) * texel.rgb, gle_color.a${when(alphaMode === 'BLEND', ' * texel.a')});
vec3 glow = toLinear(gle_emissive) * EMISSIVE_STRENGTH * emissiveMap.rgb;
${shading === 'unlit' ? 'surface.rgb = toSrgb(surface.rgb + glow);' : this.#shading()}
${when(alphaMode === 'MASK', 'if (texel.a * ALPHA < ALPHA_CUTOFF) discard;')}
gl_FragColor = surface;
}`;
  }

  #shading(): string {
    const { hasSpecular, layers } = this.layout;
    return `vec4 metalRough = metallicRoughnessMap;
float rough = gle_roughness * metalRough.g;
${layers?.beforePoint ?? ''}
beginPoint(surface.rgb, gle_metalness * metalRough.b, rough, ${seenNormal(this.options.shading)});
pointNormal = ${this.#bumped('normal', 'NORMAL_SCALE')};
pointOcclusion = mix(1., occlusionMap.r, OCCLUSION_STRENGTH);
${when(hasSpecular, SPECULAR)}
${layers?.beforeLight ?? ''}
vec3 light = shade() + glow;
${layers?.afterLight(this.#bumped('clearcoatNormal', 'CLEARCOAT_NORMAL_SCALE')) ?? ''}
surface.rgb = toSrgb(toneMap(light));
${layers?.afterToneMap ?? ''}`;
  }

  #isFromPage(name: string): boolean {
    return this.options.maps.includes(PAGE_NAMES[name]!);
  }

  #uvOf({ transform, uvSet }: MapLayout): string {
    return `(${UV_TRANSFORMS}[${transform}] * vec3(gle_vUv${uvSet}, 1))`;
  }

  #lookUp(name: string): string {
    const map = this.layout.maps[name];
    const isFromPage = this.#isFromPage(name);
    if (!map && !isFromPage) return 'vec4(1)';
    if (map?.read) return map.read(this.#uvOf(map));
    const sampler = isFromPage ? mapSampler(PAGE_NAMES[name]!) : map!.sampler;
    this.#samplers.add(sampler);
    if (!isFromPage) return `texture(${sampler}, ${this.#uvOf(map!)})`;
    const texel = `texture(${sampler}, gle_vUv0)`;
    if (name === 'baseColor') return `pageColor(${texel}, ${MAP_IS_PREMULTIPLIED})`;
    return name === 'emissive' ? `pageColor(${texel}, false)` : texel;
  }

  #bumped(name: string, scale: string): string {
    const map = this.layout.maps[name];
    const isFromPage = this.#isFromPage(name);
    if (!map && !isFromPage) return 'pointFaceNormal';
    const bump = `(${name}Map.xyz * 2. - 1.) * vec3(vec2(gl_FrontFacing ? ${scale} : -${scale}), 1)`;
    if (this.layout.tangents && this.options.shading === 'smooth')
      return `alongTangents(pointFaceNormal, ${bump})`;
    const uv = isFromPage ? 'gle_vUv0' : this.#uvOf(map!) + when(map!.isFromTop, ' * vec2(1, -1)');
    return `bumped(pointFaceNormal, ${bump}, ${uv})`;
  }
}

/** For each varying: its type, the inputs that it needs, and its value. */
const VARYINGS: Record<string, [type: string, inputs: string, value: string]> = {
  gle_vUv0: ['vec2', 'in vec2 gle_aUv;', 'gle_aUv'],
  gle_vUv1: ['vec2', 'in vec2 gle_aUv1;', 'gle_aUv1'],
  gle_vColor: ['vec4', 'in vec4 gle_aColor;', 'gle_aColor'],
  gle_viewPosition: ['vec3', '', 'vec3(gle_modelView * gle_aPosition)'],
  gle_viewNormal: [
    'vec3',
    'in vec3 gle_aNormal; uniform mat3 gle_normalMatrix;',
    'normalize(gle_normalMatrix * gle_aNormal)',
  ],
  gle_viewTangent: [
    'vec4',
    'in vec4 gle_aTangent;',
    'vec4(mat3(gle_modelView) * gle_aTangent.xyz, gle_aTangent.w * sign(determinant(mat3(gle_modelView))))',
  ],
  gle_stretch: ['float', '', 'pow(abs(determinant(mat3(gle_modelView))), 1. / 3.)'],
};

function vertexText(fragment: string, { tangents, hasLinearColors }: MaterialLayout): string {
  const wanted = Object.entries(VARYINGS).filter(([name, [type]]) =>
    fragment.includes(`in ${type} ${name};`),
  );
  const isSrgb = !hasLinearColors && fragment.includes('gle_vColor');
  const main = `void main() {
${wanted.map(([name, [, , value]]) => `${name} = ${value};`).join('\n')}
${when(isSrgb, 'gle_vColor.rgb = toLinear(gle_vColor.rgb);')}
gl_Position = gle_modelViewProjection * gle_aPosition;
}`;
  return `in vec4 gle_aPosition; uniform mat4 gle_modelView, gle_modelViewProjection;
${wanted.map(([name, [type, inputs]]) => `${inputs} out ${type} ${name};`).join('\n')}
${when(isSrgb, COLOR_SPACES)}
${tangents === 'pose' ? main.replaceAll('gle_aTangent', POSED_TANGENT) : main}`;
}

const sources = new Interned<ShaderSource>();
const intern = (text: string): ShaderSource => sources.get(text, () => toLines(text));

export function fileStages(
  layout: MaterialLayout,
  options: ProgramOptions,
): Record<'vertex' | 'fragment', ShaderSource> {
  const fragment = new StageWriter(layout, options).fragment();
  return { vertex: intern(vertexText(fragment, layout)), fragment: intern(fragment) };
}
