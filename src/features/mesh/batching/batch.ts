import { asDiagnostic, warning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { outline } from '../../../glsl/outline.js';
import { INSTANCE_SAMPLER, OWN_INSTANCE } from '../../../glsl/per-mesh.js';
import {
  ALPHA_RANGE,
  FILTER_PREFIX,
  type FragmentFilter,
  type ProgramSource,
} from '../../../glsl/program-types.js';
import { Holdings } from '../../../gpu/cache.js';
import { Program, type ProgramUniform } from '../../../gpu/program.js';
import type { Blend, DepthUse, Side } from '../../../gpu/state.js';
import { VertexArray, type InstanceList, type VertexInputs } from '../../../gpu/vertex-array.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { Geometry } from '../../../kernel/graph/geometry.js';
import type { SceneNode } from '../../../kernel/graph/node.js';
import { flatAxis } from '../../geometry/flat-axis.js';
import type { ProgramOptions } from '../../material/glsl/program-options.js';
import { COLOR_MAP, SURFACE_MAPS, type Material } from '../../material/material.js';
import { TEXTURES } from '../../texture/chunks.js';
import type { TextureBinding } from '../../texture/sampling/texture-bindings.js';
import type { MeshObject, Shading } from '../mesh-node.js';
import { bindVertexInputs } from './attribute-bindings.js';
import { isDrawnAlone, programFor, programOptionsFor } from './batch-program.js';
import { ownInstanceOf } from './own-instance.js';
import { bindUniform, type UniformBinding } from './uniform-bindings.js';

/** All that meshes must have in common to be drawn by one call. */
export interface BatchSpec {
  material: Material;
  geometry: Geometry;
  shading: Shading | undefined;
  side: Side;
  blend: Blend;
  isMirrored: boolean;
  isRoundPoints: boolean;
  /** Set for a full-screen shader. A `texture` stores its output as written; `picture` is the canvas or an effect. */
  fills?: 'texture' | 'picture';
  filter?: FragmentFilter;
}

/** How one call draws a batch. */
export interface DrawState {
  depth: DepthUse;
  blends: boolean;
  fragments: keyof typeof ALPHA_RANGES;
}

const NEARLY_OPAQUE = 0.999;
const ALPHA_RANGES = { all: [0, 1], solid: [NEARLY_OPAQUE, 1], partial: [0, NEARLY_OPAQUE] };

/** A diagnostic that only drawing reveals, and the node to report it on. */
export type NodeDiagnostic = readonly [SceneNode, Diagnostic];

export const batchOf = (mesh: MeshObject): Batch => mesh.batch as Batch;

/** A program, geometry and their inputs, ready to draw any number of meshes. */
export class Batch {
  /** The nodes that its diagnostics are reported on: its first mesh, and that mesh's shader. */
  blame!: { mesh: SceneNode; shader: SceneNode | undefined };
  /** The last regrouping in which a mesh asked for it. */
  usedAt = 0;
  isDisposed = false;
  isFinished = false;
  /** Whether it may be frustum culled: it draws only within its geometry's bounds, and those are cheap to keep. */
  keepsToBounds = false;
  textures: TextureBinding[] = [];
  uniforms: UniformBinding[] = [];
  /** The uniforms of its fragment filter, by name. */
  declare filterUniforms?: Map<string, ProgramUniform>;
  options!: ProgramOptions;
  readonly #holdings = new Holdings();
  readonly #wiring = new Holdings();
  readonly #meshProblems: Diagnostic[] = [];
  readonly #shaderProblems: Diagnostic[] = [];
  #source?: ProgramSource;
  #program?: Program;
  #failure?: Diagnostic;
  #vertexArray?: VertexArray;
  #instanceUnit?: number;
  #alphaRange?: ProgramUniform;
  #ownInstance?: ProgramUniform;
  /** Whether its meshes are alpha blended whatever their opacity: all over, or (`#mayBlend`) perhaps in places. */
  #isAlphaBlended = false;
  #mayBlend = false;

  /** Starts its program compiling. */
  constructor(
    readonly pass: Pass,
    public spec: BatchSpec,
  ) {
    this.#compile();
  }

  get isCompiling(): boolean {
    return !!this.#program && !this.#program.isReady;
  }

  get isDrawable(): boolean {
    return !!this.#vertexArray && !(this.isLit && this.pass.awaitsLights);
  }

  get isLit(): boolean {
    return this.options.shading !== 'unlit';
  }

  /** Whether each of its meshes needs a draw call of its own. */
  get isUnmergeable(): boolean {
    return isDrawnAlone(this.spec.geometry) || this.#source!.readsInstanceId;
  }

  /** Whether its material refracts, and so samples a copy of what was drawn before. */
  get refracts(): boolean {
    return !!this.spec.material.pbr?.captureBackdrop;
  }

  /** Whether it has an author's vertex shader, which may put vertices anywhere. */
  get isUnbounded(): boolean {
    return !!this.spec.material.code?.vertex;
  }

  /** Whether its vertices lie in one axis-aligned plane. With no camera and no positions, the plane is the screen. */
  get isFlat(): boolean {
    const { geometry, material } = this.spec;
    return !material.deformation && (geometry.bounds ? flatAxis(geometry) >= 0 : !this.pass.layer.camera);
  }

  /** Whether it is also flat as drawn. Under a camera, an author's vertex shader may bend a flat mesh. */
  get staysFlat(): boolean {
    return this.isFlat && !(this.isUnbounded && this.pass.layer.camera);
  }

  /** For a full-screen shader, whether it writes every pixel. */
  get coversAll(): boolean {
    return (
      !this.isUnbounded &&
      this.options.fit !== 'contain' &&
      !outline(this.spec.material.code!.fragment!).words.has('discard')
    );
  }

  /** Whether the alpha that the author's fragment shader writes cannot be told from its source. */
  get hasUnknownAlpha(): boolean {
    const { code } = this.spec.material;
    return !!code?.fragment && !this.#source!.isOpaque && !this.#source!.copiesColor;
  }

  /** Whether a mesh is known to be alpha blended all over. */
  isTranslucent({ isFaded }: MeshObject): boolean {
    return this.#isAlphaBlended || (isFaded && this.spec.blend !== 'none');
  }

  /** Whether a mesh may blend anywhere, and so has to be drawn after whatever is behind it. */
  blends(mesh: MeshObject): boolean {
    return this.#mayBlend || this.isTranslucent(mesh);
  }

  /** Waits for the program to link, and binds its inputs. Returns false if the author's code does not compile. */
  finish(): boolean {
    this.isFinished = true;
    const { material } = this.spec;
    const { code, variant } = material;
    const failure = this.#failure ?? this.#program!.finish()?.(this.#source!);
    if (this.pass.device.isLost) return true;
    if (failure && code && !this.spec.filter) {
      code.failures.set(variant, failure);
      return false;
    }
    try {
      if (failure) throw failure;
      this.#connect(this.#program!);
      if (code) code.hasDrawn = true;
      return true;
    } catch (caught) {
      this.#meshProblems.push(asDiagnostic(caught));
    }
    // If new code needs inputs that the mesh lacks, fall back to the last good code.
    const lastGood = material.shader?.lastGoodCode;
    if (!code || code.hasDrawn || !lastGood || lastGood.failures.has(variant)) return true;
    this.spec = { ...this.spec, material: { ...material, code: lastGood } };
    this.#compile();
    return this.finish();
  }

  /** Swaps in geometry with the same `formOf`, keeping the program and its bindings. The batch must be drawable. */
  reshape(geometry: Geometry): void {
    this.spec = { ...this.spec, geometry };
    // Geometry of the same form gives the same warnings, which are already recorded.
    this.#vertexArray = this.#wire(bindVertexInputs(this.#program!, this.spec, () => undefined));
  }

  *diagnostics(): Generator<NodeDiagnostic> {
    const { mesh, shader = mesh } = this.blame;
    for (const problem of this.#meshProblems) yield [mesh, problem];
    for (const problem of this.#shaderProblems) yield [shader, problem];
    for (const { explicit } of this.uniforms) if (explicit) yield* explicit.problems;
    const { code } = this.spec.material;
    const mistake = this.pass.layer.camera && code?.authoring.missingProjection(code, this.#source);
    if (mistake) yield [shader, mistake];
  }

  /** Sets all GL state but face culling. Skips uniforms that the batch drawn just `before` has already set. */
  bind({ depth, blends, fragments }: DrawState, before?: Batch): void {
    const { pass, spec, textures, uniforms } = this;
    const { state } = pass.device;
    state.useProgram(this.#program!.handle);
    state.setBlend(blends ? spec.blend : 'none');
    state.setDepth(depth);
    this.#alphaRange?.set(ALPHA_RANGES[fragments]);
    if (this.#instanceUnit !== undefined) pass.instances.bind(this.#instanceUnit);
    for (let i = 0; i < textures.length; i++)
      textures[i].texture().bind(textures[i].unit, textures[i].sampler);
    for (let i = 0; i < uniforms.length; i++) {
      const binding = uniforms[i];
      const last = before?.uniforms[i];
      if (!binding.origin || binding.origin !== last?.origin || binding.uniform !== last.uniform)
        binding.uniform.set(binding.read());
    }
  }

  draw(side: Side, instances: InstanceList, first: number, count: number): void {
    const { geometry, isMirrored } = this.spec;
    this.pass.device.state.setFaces(side, isMirrored);
    this.#ownInstance?.set(ownInstanceOf(instances.uploaded[first], this.pass));
    this.#vertexArray!.draw(geometry.mode, geometry.vertexCount, instances, first, count);
  }

  dispose(): void {
    this.isDisposed = true;
    this.#holdings.release();
    this.#wiring.release();
  }

  #compile(): void {
    const { device, lights } = this.pass;
    this.options = programOptionsFor(this.spec, lights);
    try {
      const source = (this.#source = programFor(this.spec, this.options));
      const text =
        TEXTURES.module?.withHandFilters(source, this.spec.material, device, this.#shaderProblems) ?? source;
      this.#program = this.#holdings.take(device.programs, text.key, () => new Program(device, text));
    } catch (caught) {
      this.#failure = asDiagnostic(caught);
    }
  }

  #connect(program: Program): void {
    const { pass, spec } = this;
    const { material, geometry } = spec;
    const report = (problem: Diagnostic): number => this.#shaderProblems.push(problem);
    const inputs = bindVertexInputs(program, spec, (problem) => this.#meshProblems.push(problem));
    const textures = (this.textures =
      TEXTURES.module?.bindTextures(program, material, pass, this.#holdings, report) ?? []);
    const context = { pass, material, textures, shape: geometry.shape, report };
    for (const uniform of program.uniforms) {
      if (uniform.name === INSTANCE_SAMPLER) this.#instanceUnit = uniform.unit;
      else if (uniform.name === OWN_INSTANCE) this.#ownInstance = uniform;
      else if (uniform.name === ALPHA_RANGE) this.#alphaRange = uniform;
      else if (uniform.name.startsWith(FILTER_PREFIX))
        (this.filterUniforms ??= new Map()).set(uniform.name, uniform);
      else if (uniform.type.scalar !== 'sampler') {
        const binding = bindUniform(uniform, context);
        if (binding) this.uniforms.push(binding);
      }
    }
    const map = material.code?.fragment ? undefined : material.textures.get(COLOR_MAP);
    if (map?.image && !this.options.maps.includes(COLOR_MAP)) {
      this.#meshProblems.push(
        warning(
          'unfed-attribute',
          map.isCube
            ? 'only a shader can sample a cube texture.'
            : 'it has a texture but no uvs, so it is drawn without.',
        ),
      );
    }
    const vertexArray = this.#wire(inputs);
    // The textures chunk failed to load.
    if (this.options.maps.length && !TEXTURES.module) return;
    // A mesh waits for its textures to load, rather than flash untextured.
    const awaitsMap =
      !material.code?.fragment &&
      [COLOR_MAP, ...SURFACE_MAPS].some((name) => material.textures.get(name)?.isLoading);
    if (!awaitsMap && !textures.some(({ isLoading }) => isLoading)) this.#vertexArray = vertexArray;
  }

  #wire(inputs: VertexInputs): VertexArray {
    const { device } = this.pass;
    const { blend, geometry, material } = this.spec;
    const { isTriangles, shape, roles } = geometry;
    this.#isAlphaBlended =
      blend === 'normal'
        ? (!material.code?.fragment || this.#source!.copiesColor) && !material.pbr && geometry.hasVertexAlpha
        : blend !== 'none';
    this.#mayBlend = this.refracts || (blend !== 'none' && (this.hasUnknownAlpha || this.options.usesAlpha));
    // Points and lines overhang their bounds by pixels. Vertices changed in place would need new bounds every frame.
    this.keepsToBounds =
      isTriangles &&
      shape !== 'screen' &&
      !this.isUnbounded &&
      !roles.position?.data.version &&
      !roles.offset?.data.version;
    this.#wiring.release();
    const vertexArray = this.#wiring.take(
      device.vertexArrays,
      VertexArray.key(inputs),
      () => new VertexArray(device, inputs),
    );
    vertexArray.sync();
    return vertexArray;
  }
}
