import { asDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { programSource } from '../../glsl/program-source.js';
import type { ProgramRequest, ProgramSource } from '../../glsl/program-types.js';
import { Holdings } from '../../gpu/cache.js';
import { Program, type ProgramUniform } from '../../gpu/program.js';
import type { Frame } from '../../kernel/frame/frame.js';
import type { NodeDiagnostic, PassProgram, TextureBinding } from '../../kernel/frame/pass.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import type { ShaderSource } from '../../values/shader-source.js';
import { matchAttribute, OWN_PREFIX } from '../../values/supplied-names.js';
import { builtInVertex } from './glsl/built-in-vertex.js';
import type { ProgramOptions } from './glsl/program-options.js';
import { COLOR_MAP, isAuthored, SURFACE_MAPS, type Material } from './material.js';
import {
  bindUniform,
  PROGRAM_PARTS,
  suppliedFor,
  type LightInputs,
  type ProgramContext,
  type UniformBinding,
} from './uniform-bindings.js';

/** How a program differs with what it is drawn on. The rest comes from its material. */
export type Wrapping = Omit<
  ProgramRequest,
  'dialects' | 'vertex' | 'fragment' | 'samplerType' | 'supplied'
> & {
  /** Whether vertex data feeds an attribute. If not, a colour or a point size takes the mesh's value. */
  hasStream?(attribute: string): boolean;
};

/** A material's program, with its uniforms and textures bound. It knows of no geometry. */
export abstract class MaterialProgram implements PassProgram, ProgramContext {
  isFinished = false;
  textures: TextureBinding[] = [];
  uniforms: UniformBinding[] = [];
  /** The uniforms that whoever draws sets, by name. */
  readonly own = new Map<string, ProgramUniform>();
  readonly problems: Diagnostic[] = [];
  /** What is wrong with the mesh that it is drawn on, or with the built-in shader. */
  readonly meshProblems: Diagnostic[] = [];
  readonly holdings = new Holdings();
  options!: ProgramOptions;
  source?: ProgramSource;
  program?: Program;
  /** Whether everything is bound, and no texture is still loading. */
  protected isConnected = false;
  #failure?: Diagnostic;

  constructor(
    readonly frame: Frame,
    public material: Material,
    readonly lights: LightInputs | undefined,
  ) {}

  get isCompiling(): boolean {
    return !!this.program && !this.program.isReady;
  }

  get isDrawable(): boolean {
    return this.isConnected;
  }

  get isUnbounded(): boolean {
    return !!this.material.code?.vertex || this.options.chunks.some((chunk) => chunk.isUnbounded);
  }

  /** Whether the alpha that the author's fragment shader writes cannot be told from its source. */
  get hasUnknownAlpha(): boolean {
    return !!this.material.code?.fragment && !this.source!.isOpaque && !this.source!.copiesColor;
  }

  /** `blamesCode` is false for a variant, whose failure says nothing of the author's code. */
  finish(blamesCode = true): boolean {
    this.isFinished = true;
    const { material } = this;
    const { code, additions, variant } = material;
    const failure = this.#failure ?? this.program!.finish()?.(this.source);
    if (this.frame.device.isLost) return true;
    const codes = code ? [code] : additions.map((addition) => addition.code);
    if (failure && blamesCode && codes.length) {
      (codes.find((used) => used.isQuotedIn?.(failure.message)) ?? codes.at(-1)!).failures.set(
        variant,
        failure,
      );
      return false;
    }
    try {
      if (failure) throw failure;
      this.checkAttributes(this.program!);
      this.#connect(this.program!);
      for (const used of codes) used.hasDrawn = true;
      return true;
    } catch (caught) {
      this.meshProblems.push(asDiagnostic(caught));
    }
    // If new code needs inputs that the mesh lacks, fall back to the last good code.
    const lastGood = material.shader?.lastGoodCode;
    if (!code || code.hasDrawn || !lastGood || lastGood.failures.has(variant)) return true;
    this.material = { ...material, code: lastGood };
    this.compile();
    return this.finish(blamesCode);
  }

  /** The diagnostics of drawing on `mesh`, whose material is equal to the program's. */
  *diagnostics(mesh: SceneNode, { shader, additions }: Material): Generator<NodeDiagnostic> {
    for (const problem of this.meshProblems) yield [mesh, problem];
    for (const problem of this.problems) yield [shader ?? additions.at(-1)?.shader ?? mesh, problem];
    for (const { problems = NONE } of this.uniforms) yield* problems;
  }

  /** Sets the program, its textures and its uniforms. Skips those that the program used just `before` has set. */
  bind(before?: MaterialProgram): void {
    if (before === this) return;
    const { textures, uniforms } = this;
    this.frame.device.state.useProgram(this.program!.handle);
    for (let i = 0; i < textures.length; i++)
      textures[i].texture().bind(textures[i].unit, textures[i].sampler);
    for (let i = 0; i < uniforms.length; i++) {
      const binding = uniforms[i];
      const last = before?.uniforms[i];
      if (!binding.origin || binding.origin !== last?.origin || binding.uniform !== last.uniform)
        binding.uniform.set(binding.read());
    }
  }

  dispose(): void {
    this.holdings.release();
  }

  /** Calls `start` with what suits the present material. */
  protected abstract compile(): void;

  /** Throws if the program reads an attribute that nothing can feed. */
  protected abstract checkAttributes(program: Program): void;

  /** Starts the program compiling: the author's stages, with built-in ones for any that are missing. */
  protected start(
    options: ProgramOptions,
    fragmentFor: (vertex: ShaderSource | undefined) => ShaderSource,
    wrappingFor: () => Wrapping,
  ): void {
    const { material, frame } = this;
    const { code, pbr, additions, textures } = material;
    this.options = options;
    try {
      for (const part of PROGRAM_PARTS.values()) options.chunks.push(...(part.chunksFor?.(this) ?? NONE));
      if (pbr) options.chunks.push(pbr.chunkFor(options));
      for (const addition of additions) options.chunks.push(addition.code.chunkFor!(options));
      for (const part of PROGRAM_PARTS.values()) options.chunks.push(...(part.lateChunksFor?.(this) ?? NONE));
      const fragment = fragmentFor(code?.vertex);
      const wrapping = wrappingFor();
      const source = (this.source = programSource({
        ...wrapping,
        dialects: isAuthored(material) ? PROGRAM_PARTS.ask((part) => part.dialects) : undefined,
        vertex: code?.vertex ?? builtInVertex(fragment, options),
        fragment,
        samplerType: (name) =>
          (textures.get(name) ?? (name === 'iChannel0' ? textures.get(COLOR_MAP) : undefined))?.samplerType,
        supplied({ storage, name, type }) {
          if (storage === 'uniform') return suppliedFor(name, type, material);
          const role = matchAttribute(name, type);
          return (role === 'color' || role === 'point-size') && !wrapping.hasStream?.(name)
            ? role
            : undefined;
        },
      }));
      let text = source;
      for (const part of PROGRAM_PARTS.values()) text = part.rewrite?.(text, this, wrapping) ?? text;
      this.program = this.holdings.take(
        frame.device.programs,
        text.key,
        () => new Program(frame.device, text),
      );
    } catch (caught) {
      this.#failure = asDiagnostic(caught);
    }
  }

  #connect(program: Program): void {
    const { material } = this;
    const textures = PROGRAM_PARTS.ask((part) => part.bindTextures?.(program, this));
    this.textures = textures ?? [];
    for (const part of PROGRAM_PARTS.values()) part.addBindings?.(program, this);
    for (const uniform of program.uniforms) {
      const isSampler = uniform.type.scalar === 'sampler';
      const binding = !isSampler && bindUniform(uniform, this);
      if (binding) this.uniforms.push(binding);
      else if (uniform.name.startsWith(OWN_PREFIX)) this.own.set(uniform.name, uniform);
      else if (!isSampler) this.uniforms.push(PROGRAM_PARTS.ask((part) => part.bindUnfed?.(uniform, this))!);
    }
    // A mesh waits for its textures to load, rather than flash untextured.
    const awaitsMap =
      !material.code?.fragment &&
      [COLOR_MAP, ...SURFACE_MAPS].some((name) => material.textures.get(name)?.isLoading);
    // With maps and no textures, the chunk that samples them has failed to load.
    this.isConnected =
      !awaitsMap && (textures ? !textures.some(({ isLoading }) => isLoading) : !this.options.maps.length);
  }
}
