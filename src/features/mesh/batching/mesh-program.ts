import type { Lighting } from '../../../glsl/lighting.js';
import type { Program } from '../../../gpu/program.js';
import {
  builtInFragment,
  COLOR_MAP,
  MaterialProgram,
  SURFACE_MAPS,
  type Material,
  type ProgramOptions,
} from '../../material/index.js';
import { meshFeed } from '../glsl/per-mesh.js';
import { bindVertexInputs, streamFor } from './attribute-bindings.js';
import { isDrawnAlone, type BatchHost, type BatchSpec } from './batch-spec.js';

const OUTPUTS = {
  normal: 'straight-alpha',
  add: 'straight-alpha',
  multiply: 'multiplier',
  none: 'opaque',
} as const;

function optionsFor(
  { geometry, shading, blend, isRoundPoints }: BatchSpec,
  material: Material,
  lighting?: Lighting,
): ProgramOptions {
  const { roles, isTriangles, shape, thin } = geometry;
  const { code, textures, pbr } = material;
  // An add-on's shape may have no normals, and is lit all the same.
  const usual = roles.normal && (isTriangles || !shape) ? 'smooth' : shape && isTriangles ? 'flat' : 'unlit';
  const wanted = shading ?? (textures.get(COLOR_MAP)?.isMirror ? 'unlit' : usual);
  const isLit =
    wanted !== 'unlit' &&
    shape !== 'screen' &&
    !code &&
    (isTriangles || (wanted === 'smooth' && !!roles.normal));
  const canMap = !code?.fragment && (roles.uv ?? code?.vertex);
  const names = canMap ? [COLOR_MAP, ...(isLit ? SURFACE_MAPS : ['emissive'])] : [];
  const options: ProgramOptions = {
    shading: isLit ? wanted : 'unlit',
    lighting: isLit ? lighting : undefined,
    shape,
    blend,
    isRoundPoints,
    hasUvs: !!roles.uv,
    hasNormals: !!roles.normal,
    hasColors: !!roles.color && !pbr?.ignoresColors,
    hasOffsets: !!roles.offset,
    hasPointSizes: !!roles['point-size'] && geometry.mode === 'points',
    maps: names.filter((name) => textures.get(name)?.image && !textures.get(name)!.samplerType),
    chunks: [],
  };
  if (thin) options.chunks.push(geometry.widening!(options));
  return options;
}

/** The program of all the batches whose material, state and form of geometry are the same. */
export class MeshProgram extends MaterialProgram {
  readonly mayUseBlending: boolean;
  readonly #isVariant: boolean;
  /** The first batch's spec. It is dropped once it has served, since it holds that batch's vertices. */
  #spec?: BatchSpec;

  constructor(
    private readonly host: BatchHost,
    spec: BatchSpec,
  ) {
    super(host.frame, spec.material, host.lights);
    this.mayUseBlending = spec.blend !== 'none';
    this.#isVariant = !!spec.filter;
    this.#spec = spec;
    this.compile();
  }

  get isLit(): boolean {
    return this.options.shading !== 'unlit';
  }

  override get isDrawable(): boolean {
    return this.isConnected && !(this.isLit && this.host.awaitsLights);
  }

  /** Whether a map or a chunk may give an alpha below 1, down to fully transparent. */
  get usesAlpha(): boolean {
    return this.options.chunks.some((chunk) => chunk.usesAlpha);
  }

  override finish(): boolean {
    const isGood = super.finish(!this.#isVariant);
    this.#spec = undefined;
    return isGood;
  }

  protected compile(): void {
    const { material } = this;
    const { code, deformation, pool } = material;
    const { geometry, blend, filter } = this.#spec!;
    const options = optionsFor(this.#spec!, material, this.lights);
    this.start(
      options,
      (vertex) => (code?.fragment ? (filter?.standIn ?? code.fragment) : builtInFragment(vertex, options)),
      () => ({
        feed: meshFeed(isDrawnAlone(geometry), geometry.mode === 'points', deformation, pool),
        pool,
        filter,
        output: OUTPUTS[blend],
        hasMeshes: true,
        selectsByAlpha: (!!code?.fragment || this.usesAlpha) && geometry.shape !== 'screen',
        hasStream: (name) => !!streamFor(name, geometry),
      }),
    );
  }

  protected checkAttributes(program: Program): void {
    bindVertexInputs(program, this.#spec!.geometry, (problem) => this.meshProblems.push(problem));
  }
}
