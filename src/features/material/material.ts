import { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Deformation, Pool } from '../../glsl/program-types.js';
import { Picture } from '../../gpu/picture.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { SpatialNode } from '../../kernel/graph/spatial-node.js';
import type { Filter, Wrap } from '../../values/sampling.js';
import type { MeshNode } from '../mesh/mesh-node.js';
import type { ShaderCode } from '../shader/shader-code.js';
import { ShaderNode } from '../shader/shader-node.js';
import { UniformNode } from '../shader/uniform-node.js';
import { TextureNode } from '../texture/texture-node.js';
import type { PbrMaterial } from './pbr-material.js';

/** The colour map's key among a material's textures: it is the texture without a name. */
export const COLOR_MAP = '';

/** The names of the built-in material's other maps. */
export const SURFACE_MAPS = ['normal', 'metalness-roughness', 'occlusion', 'emissive'] as const;

/** A picture and the way to sample it. It holds no element's own state, so equal ones can be shared. */
export interface Sampled {
  /** A picture, a drawn texture, or nothing if the load failed or is not done. */
  image: Picture | TextureNode | undefined;
  isLoading: boolean;
  isCube: boolean;
  wrap: readonly [Wrap, Wrap];
  filter: Filter;
  flipY: boolean;
  fit: NonNullable<TextureNode['fit']>;
}

/** The shader, textures and uniforms that apply at one node. */
export interface Material {
  /** Equal for materials that draw alike. */
  key: string;
  shader: ShaderNode | undefined;
  /** The shader's text, or its last good text. With a shader and no code there is nothing to draw. */
  code: ShaderCode | undefined;
  /** The names of the cube textures, which decide along with the text whether the shader compiles. */
  variant: string;
  textures: ReadonlyMap<string, Sampled>;
  uniforms: ReadonlyMap<string, UniformNode>;
  /** For a mesh of a model: its file's PBR material, and its skinning and morph targets. */
  pbr?: PbrMaterial;
  deformation?: Deformation;
  /** The uniforms that are read for each mesh, where meshes that differ in them share a draw call. */
  pool?: Pool;
}

/**
 * Follows `src="#id"` from texture to texture, to the one that has the picture. Each sampling option comes from the
 * first texture in the chain that sets it.
 */
function sample(texture: TextureNode): Sampled {
  const seen = new Set<TextureNode>();
  let last = texture;
  let { wrap, filter, flipY, fit } = texture;
  while (!last.isLayer && last.content instanceof TextureNode && !seen.has(last)) {
    seen.add(last);
    last = last.content;
    wrap ??= last.wrap;
    filter ??= last.filter;
    flipY ??= last.flipY;
    fit ??= last.fit;
  }
  const isCycle = seen.has(last);
  texture.owner.report(
    'alias',
    isCycle ? new Diagnostic('reference-cycle', `src="${texture.src}" leads back to itself.`) : undefined,
  );
  const origin = isCycle || last.isSwitchedOff ? undefined : last;
  const image = origin?.isLayer ? origin : origin?.content;
  const picture = image instanceof Picture ? image : undefined;
  const isCube = image ? !!picture?.isCube : texture.type === 'cube';
  const isImage = !!picture && !ArrayBuffer.isView(picture.faces[0]);
  return {
    image,
    isLoading: !image && !!origin?.isLoading,
    isCube,
    wrap: wrap ?? ['clamp', 'clamp'],
    filter: filter ?? (isImage && !picture.isLive ? 'mipmap' : 'linear'),
    flipY: flipY ?? (isImage && !isCube),
    fit: fit ?? 'fill',
  };
}

const isOn = (node: SceneNode | undefined): boolean => !!node && !node.isSwitchedOff;

function ownShader(node: SceneNode): ShaderNode | undefined {
  const inside = node.resources.findLast(
    (child) => child instanceof ShaderNode && !child.hidden && !child.isBlank,
  );
  const named = node instanceof SpatialNode ? node.namedShader : undefined;
  return (inside as ShaderNode | undefined) ?? (isOn(named) && !named?.isBlank ? named : undefined);
}

/** Whether a node adds anything to the material that it inherits. */
export function hasOwnResources(node: SceneNode): boolean {
  const mesh = node as Partial<MeshNode>;
  return (
    !!(mesh.namedShader ?? mesh.namedTexture ?? mesh.propertyUniforms) ||
    node.resources.some((child) => child.affectsMaterial)
  );
}

/** Climbs from a node to the top of its tree, keeping the nearest resource of each name. */
function gather(start: SceneNode): {
  shader?: ShaderNode;
  textures: Map<string, TextureNode>;
  uniforms: Map<string, UniformNode>;
} {
  let shader: ShaderNode | undefined;
  const textures = new Map<string, TextureNode>();
  const uniforms = new Map<string, UniformNode>();
  let isInOwnLayer = true;

  const offer = (node: SceneNode, name = (node as Partial<TextureNode>).name ?? COLOR_MAP): void => {
    if (node.hidden || (name === COLOR_MAP && !isInOwnLayer)) return;
    if (node instanceof UniformNode && name && !uniforms.has(name)) uniforms.set(name, node);
    if (node instanceof TextureNode && !textures.has(name)) textures.set(name, node);
  };
  const offerContents = (node: SceneNode): void => {
    (node as Partial<MeshNode>).propertyUniforms?.toReversed().forEach((child) => offer(child));
    for (const child of node.resources.toReversed()) offer(child);
  };

  for (let node: SceneNode | undefined = start; node; node = node.parent) {
    if (!node.onlyDefines) offerContents(node);
    if (node instanceof SpatialNode && isOn(node.namedTexture)) {
      offer(node.namedTexture!);
      if (!SURFACE_MAPS.some((name) => name === node.namedTexture!.name))
        offer(node.namedTexture!, COLOR_MAP);
    }
    if (isInOwnLayer && !shader && (shader = ownShader(node))) offerContents(shader);
    if (!(node instanceof SpatialNode)) isInOwnLayer = false;
    // A drawn texture can sample itself even inside <gl-defs>, where its siblings do not apply.
    if (node instanceof TextureNode) offer(node);
  }
  return { shader, textures, uniforms };
}

function usableCode(shader: ShaderNode, variant: string): ShaderCode | undefined {
  const failure = shader.code?.failures.get(variant);
  shader.owner.report('compile', failure);
  if (shader.code && !failure) return shader.code;
  return shader.lastGoodCode?.failures.has(variant) ? undefined : shader.lastGoodCode;
}

export function materialAt(node: SceneNode): Material {
  const { shader, uniforms, textures: textureNodes } = gather(node);
  const textures = new Map<string, Sampled>();
  let variant = '';
  let key = '';
  for (const [name, texture] of textureNodes) {
    const sampled = sample(texture);
    textures.set(name, sampled);
    if (sampled.isCube) variant += `${name},`;
    key += [
      name,
      sampled.image?.id,
      sampled.image?.format,
      // A drawn texture's shader may decide its format.
      (sampled.image as Partial<TextureNode> | undefined)?.resources?.map(
        (node) => (node as ShaderNode).code?.id,
      ),
      sampled.isLoading,
      sampled.wrap,
      sampled.filter,
      sampled.flipY,
      sampled.fit,
      '',
    ].join();
  }
  const code = shader && usableCode(shader, variant);
  // Built-in shading reads none of the page's uniforms, so they must not split its batches.
  if (shader) for (const [name, { id, source }] of uniforms) key += `${name},${source ?? id},`;
  return { key: `${shader && (code?.id ?? 0)} ${variant} ${key}`, shader, code, variant, textures, uniforms };
}
