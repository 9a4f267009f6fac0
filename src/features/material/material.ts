import type { mat2d, mat4 } from 'gl-matrix';
import type { Deformation, Pool } from '../../glsl/program-types.js';
import type { Frame } from '../../kernel/frame/frame.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { registry } from '../../kernel/registry.js';
import { getOrAdd, NONE } from '../../support/collections.js';
import type { MaterialChunk, ProgramOptions } from './glsl/program-options.js';
import {
  isShader,
  MaterialResource,
  UniformResource,
  type Modifier,
  type ResourceHolder,
  type Sampled,
  type ShaderCode,
  type ShaderResource,
  type TextureResource,
} from './resources.js';

/** The colour map's key among a material's textures: it is the texture without a name. */
export const COLOR_MAP = '';

/** The names of the built-in material's other maps. */
export const SURFACE_MAPS = ['normal', 'metalness-roughness', 'occlusion', 'emissive'] as const;

/** Where a colour map's alpha cuts away a file's material. */
export interface AlphaMask {
  /** The alpha below which fragments are discarded. An alpha-blended material has none. */
  cutoff: number | undefined;
  /** The file's colour map, the name of the uv stream that samples it, and the uv transform. */
  map: { sampled: Sampled; stream: string; matrix: mat2d } | undefined;
}

/** A material from a model's file, or the layers that a mesh's attributes ask for. */
export interface PbrMaterial {
  /** An opaque material has none. */
  readonly alphaMask: AlphaMask | undefined;
  /** Whether it decides where a surface blends, which the page's colour map and vertex colours otherwise do. */
  readonly ownsAlpha: boolean;
  /** Adds to `options.maps` those of the textures that its layers read. */
  addMaps?(options: ProgramOptions, textures: ReadonlyMap<string, Sampled>): void;
  /** Whether vertex colours are left out, because the colour map replaces them. */
  readonly ignoresColors: boolean;
  /** What turns the built-in material into this one. */
  chunkFor(options: ProgramOptions): MaterialChunk;
  numbersFor(uniform: string): ArrayLike<number> | undefined;
  /** Set for a transmissive material. Copies the frame so far, for the material to refract. */
  readonly captureBackdrop: ((frame: Frame) => void) | undefined;
}

/** The shader, textures and uniforms that apply at one node. */
export interface Material {
  /** Equal for materials that draw alike. */
  key: string;
  shader: ShaderResource | undefined;
  /** The shader's text, or its last good text. With a shader and no code there is nothing to draw. */
  code: ShaderCode | undefined;
  /** With no shader, those that add to the built-in material, the outermost first. */
  additions: readonly { shader: ShaderResource; code: ShaderCode }[];
  /** The types of sampler and the other chunks, which decide along with the text whether the shader compiles. */
  variant: string;
  textures: ReadonlyMap<string, Sampled>;
  uniforms: ReadonlyMap<string, UniformResource>;
  /** The nearest first. */
  modifiers: readonly Modifier[];
  /** For a mesh of a model: its file's PBR material, and its skinning and morph targets. */
  pbr?: PbrMaterial;
  deformation?: Deformation;
  /** Set for a mesh that casts no shadow: whether it still receives them. */
  shadowRole?: 'receiver' | 'none';
  /** For a mesh that moves within its model: where it rests, for a texture that is projected in `space` to stick to. */
  restPlace?(space: SceneNode): { mesh: SceneNode; space: SceneNode; matrix: mat4 };
  /** The uniforms that are read for each mesh, where meshes that differ in them share a draw call. */
  pool?: Pool;
}

/** Whether any of a material's GLSL is an author's. */
export const isAuthored = ({ code, additions }: Material): boolean => !!code || additions.length > 0;

/** Whether a node adds anything to the material that it inherits. */
export const hasOwnResources = (node: ResourceHolder): boolean =>
  !!(node.namedShader ?? node.namedTexture ?? node.propertyUniforms) ||
  node.resources.some((child) => child instanceof MaterialResource);

/**
 * Changes the textures and uniforms that a shader gets at `start`, as the tool that it was written for would. It may
 * return another shader to draw with.
 */
export type ShaderAdapter = (
  shader: ShaderResource,
  start: SceneNode,
  textures: Map<string, Sampled>,
  uniforms: Map<string, UniformResource>,
) => ShaderResource | undefined;

const ADAPTERS = registry<ShaderAdapter>('adapters');

const isOn = (node: SceneNode | undefined): node is SceneNode => !!node && !node.isSwitchedOff;

/** Climbs from a node to the top of its tree, keeping the nearest resource of each name. */
export function materialAt(start: SceneNode): Material {
  let shader: ShaderResource | undefined;
  const adding = new Map<unknown, ShaderResource>();
  const textures = new Map<string, Sampled>();
  const uniforms = new Map<string, UniformResource>();
  const modifiers: Modifier[] = [];
  let isInOwnLayer = true;
  const offer = (node: SceneNode, name = (node as MaterialResource).name ?? COLOR_MAP): void => {
    if (node.hidden || (name === COLOR_MAP && !isInOwnLayer)) return;
    if ('modifies' in node) modifiers.push(node as Modifier);
    if (node instanceof UniformResource && name && !uniforms.has(name)) uniforms.set(name, node);
    if ('sample' in node && !textures.has(name)) textures.set(name, (node as TextureResource).sample());
  };
  const offerContents = ({ resources, propertyUniforms = [] }: ResourceHolder): void =>
    [...resources, ...propertyUniforms].reverse().forEach((child) => offer(child));
  for (let node: ResourceHolder | undefined = start; node; node = node.parent) {
    const { namedShader, namedTexture } = node;
    if (!node.onlyDefines) offerContents(node);
    if (isOn(namedTexture)) {
      offer(namedTexture);
      if (!SURFACE_MAPS.some((name) => name === namedTexture.name)) offer(namedTexture, COLOR_MAP);
    }
    for (const other of [...(isOn(namedShader) ? [namedShader] : NONE), ...node.resources].reverse()) {
      if (!isInOwnLayer || shader || !isShader(other) || other.hidden || other.isBlank) continue;
      if (other.addsAs) getOrAdd(adding, other.addsAs, () => other);
      else shader = other;
      offerContents(other);
    }
    if (!node.isSpatial) isInOwnLayer = false;
    // A drawn texture can sample itself even inside <gl-defs>, where its siblings do not apply.
    if (node.isLayer) offer(node);
  }
  shader &&= ADAPTERS.ask((adapt) => adapt(shader!, start, textures, uniforms)) ?? shader;
  let variant = '';
  let key = '';
  for (const [name, sampled] of textures) {
    if (sampled.samplerType) variant += `${name},${sampled.samplerType},`;
    key += `${name},${sampled.key},`;
  }
  // Chunks that fail together may each compile alone.
  if (!shader && adding.size > 1) for (const other of adding.values()) variant += `${other.code?.id},`;
  const code = shader?.usableCode(variant);
  const additions = (shader ? NONE : [...adding.values()].reverse()).flatMap((other) => {
    const usable = other.usableCode(variant);
    key += `+${usable?.id},`;
    return usable ? { shader: other, code: usable } : [];
  });
  // Built-in shading reads none of the page's uniforms, so they must not split its batches.
  if (shader ?? additions.length)
    for (const [name, { id, source }] of uniforms) key += `${name},${source ?? id},`;
  key = `${shader && (code?.id ?? 0)} ${variant} ${key}${modifiers.map(({ id }) => id).join()}`;
  return { key, shader, code, additions, variant, textures, uniforms, modifiers };
}
