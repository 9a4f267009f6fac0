// The resources that make up a material. The features that have their elements fill them in.

import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Picture } from '../../gpu/picture.js';
import type { Chunk } from '../../kernel/chunk.js';
import { Change, ResourceNode, type SceneNode } from '../../kernel/graph/node.js';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import { registry } from '../../kernel/registry.js';
import { nextId, type Versioned } from '../../support/identity.js';
import type { Vector3 } from '../../values/parsers.js';
import type { Filter, TextureFormat, Wraps } from '../../values/sampling.js';
import type { ShaderSource } from '../../values/shader-source.js';
import type { NamedValue, UniformValue } from '../../values/uniform-value.js';
import type { MaterialChunk, ProgramOptions } from './glsl/program-options.js';

export abstract class MaterialResource extends ResourceNode {
  readonly id = nextId();
}

export interface MaterialResource {
  name: string | undefined;
}

/** The text of a shader. Equal text is one object, so it compiles once and its meshes batch. */
export interface ShaderCode {
  readonly id: number;
  readonly vertex?: ShaderSource;
  readonly fragment?: ShaderSource;
  /** For a material chunk: its text, whether a compiler's message quotes it, and what it adds to a program. */
  readonly chunk?: ShaderSource;
  isQuotedIn?(message: string): boolean;
  chunkFor?(options: ProgramOptions): MaterialChunk;
  hasDrawn: boolean;
  /** Compile failures, by `Material.variant`. */
  readonly failures: Map<string, Diagnostic>;
}

export interface ShaderResource extends MaterialResource {
  /** Whether the shader has no source at all, and so counts as absent. One whose source failed to load is not blank. */
  readonly isBlank: boolean;
  /** Set if the shader adds to the built-in material, and does not replace it. Of two with equal values, the nearer applies. */
  readonly addsAs: unknown;
  readonly code: ShaderCode | undefined;
  readonly lastGoodCode: ShaderCode | undefined;
  /** Its text if that compiles with the samplers named in `variant`, and otherwise its last good text. */
  usableCode(variant: string): ShaderCode | undefined;
}

export const isShader = (node: SceneNode): node is ShaderResource => 'usableCode' in node;

/** Takes a surface's uvs to a picture's. Its numbers may change from frame to frame. */
export interface UvTransform {
  readonly follows: readonly Versioned[];
  /** A column-major mat3, valid until the next call. */
  readonly matrix: () => number[];
}

/** A picture and the way to sample it. Those with equal keys can stand for each other. */
export interface Sampled {
  /** Equal for those of the page's textures that sample alike. */
  key?: string;
  /** A picture, a drawn texture, or nothing if the load failed or is not done. */
  image: Picture | TextureResource | undefined;
  isLoading: boolean;
  /** The GLSL type that reads it, unless that is `sampler2D`. Only an author's shader reads another type. */
  samplerType?: string;
  /** For one of the page's textures, what it is stored as, if that is known. */
  format?: TextureFormat;
  /** Which output of a drawn texture it is, unless that is the first. */
  output?: number;
  wrap: Wraps;
  filter: Filter;
  flipY: boolean;
  fit: 'fill' | 'cover' | 'contain';
  transform?: UvTransform;
  /** Whether the built-in material shows the picture as colours with an alpha, as it does the colour map. */
  isColorMap?: boolean;
  /** Whether the picture is a reflection, which is read in screen space and is opaque. */
  isMirror?: boolean;
  /** What throws the picture onto the surface, where the mesh's uvs do not place it. */
  projector?: SceneNode;
}

export interface TextureResource extends MaterialResource {
  readonly format: TextureFormat | undefined;
  sample(): Sampled;
}

/** The chunks that read colour maps on the CPU. Whatever can give a mesh such a map asks for them. */
export const MAP_READERS = registry<Chunk<unknown>>('mapReaders');

export class UniformResource extends MaterialResource {
  declare value: UniformValue | undefined;
  /** The name of a supplied value, which takes the place of `value`. */
  declare source: string | undefined;
  /** The value of a form control. It takes the place of `value`. */
  controlValue: UniformValue | undefined;
  version = 0;
  /** The last value that fitted the shader's type. */
  lastGoodValue: UniformValue | undefined;

  override markDirty(change: number): void {
    this.version++;
    super.markDirty(change);
  }
}

/** A node that has resources besides the elements in it. */
export interface ResourceHolder extends SceneNode {
  namedShader?: ShaderResource;
  namedTexture?: TextureResource;
  /** The `uniforms` property, as one node for each name. */
  propertyUniforms?: UniformResource[];
}

/** Brings the nodes behind a `uniforms` property up to date. New values under the same names only redraw. */
export function syncPropertyUniforms(holder: ResourceHolder & { uniforms?: NamedValue[] }): void {
  const { uniforms = [], propertyUniforms: before = [] } = holder;
  let nodes = before;
  // The names nearly always come in the same order as before.
  if (uniforms.length !== before.length || uniforms.some(({ name }, i) => name !== before[i].name)) {
    nodes = uniforms.map(
      ({ name }) =>
        before.find((old) => old.name === name) ?? Object.assign(new UniformResource(holder.owner), { name }),
    );
    holder.propertyUniforms = nodes.length ? nodes : undefined;
    holder.markDirty(Change.Resources);
  }
  for (let i = 0; i < nodes.length; i++) {
    nodes[i].value = uniforms[i].value;
    nodes[i].version++;
  }
}

/** A resource that changes the picture of every mesh at or under its parent, whatever the mesh's shader. */
export interface Modifier extends MaterialResource {
  readonly modifies: true;
  /** Whether it removes a point of the world from a mesh, which is then not picked there. */
  removes?(point: Vector3, mesh: RenderObject): boolean;
  /** If it cuts along a plane: that plane in a layer's world. What lies behind it is removed. */
  planeIn?(layer: NonNullable<RenderObject['layer']>): Float64Array;
}
