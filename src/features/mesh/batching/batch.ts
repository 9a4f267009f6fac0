import { ALPHA_RANGE, INSTANCE_SAMPLER } from '../../../glsl/program-types.js';
import { Holdings } from '../../../gpu/cache.js';
import type { FragmentTests } from '../../../gpu/fragment-tests.js';
import type { DepthUse, Side } from '../../../gpu/state.js';
import { VertexArray, type InstanceList } from '../../../gpu/vertex-array.js';
import { flatAxis } from '../../geometry/index.js';
import { OWN_INSTANCE } from '../glsl/per-mesh.js';
import type { MeshObject } from '../mesh-node.js';
import { bindVertexInputs } from './attribute-bindings.js';
import { formOf, isDrawnAlone, type BatchHost, type BatchSpec } from './batch-spec.js';
import { MeshProgram } from './mesh-program.js';
import { ownInstanceOf } from './own-instance.js';

/** How one call draws a batch. */
export interface DrawState {
  depth: DepthUse;
  blends: boolean;
  fragments: keyof typeof ALPHA_RANGES;
  /** The meshes' own tests, which whoever draws must apply in place of `depth`. */
  tests?: FragmentTests;
  castsNoShadow?: boolean;
}

const NEARLY_OPAQUE = 0.999;
const ALPHA_RANGES = { all: [0, 1], solid: [NEARLY_OPAQUE, 1], partial: [0, NEARLY_OPAQUE] };

export const batchOf = (mesh: MeshObject): Batch => mesh.batch as Batch;

/** A key for all of a spec but its geometry. */
export const lookOf = ({ material, shading, side, blend, isMirrored, isRoundPoints }: BatchSpec): string =>
  ` ${shading} ${side} ${blend} ${isMirrored} ${isRoundPoints} ${material.key}`;

/** A geometry bound to a program, ready to draw any number of meshes. */
export class Batch {
  readonly program: MeshProgram;
  /** The first of its meshes, which its diagnostics are reported on. */
  firstMesh!: MeshObject;
  /** The last regrouping in which a mesh asked for it. */
  usedAt = 0;
  isDisposed = false;
  /** Whether it may be frustum culled: it draws only within its geometry's bounds, and those are cheap to keep. */
  keepsToBounds = false;
  readonly #holdings = new Holdings();
  #vertexArray?: VertexArray;
  /** Whether its meshes are alpha blended whatever their opacity: all over, or (`#mayBlend`) perhaps in places. */
  #isAlphaBlended = false;
  #mayBlend = false;

  /** A mesh with animated vertices gets a new batch on each frame, and keeps its program. */
  constructor(
    readonly host: BatchHost,
    readonly spec: BatchSpec,
  ) {
    const key = `${host.id} ${spec.filter?.key} ${formOf(spec.geometry)}${lookOf(spec)}`;
    this.program = this.#holdings.take(host.frame.device.bindings, key, () => new MeshProgram(host, spec));
  }

  get isDrawable(): boolean {
    return !!this.#vertexArray && this.program.isDrawable;
  }

  /** Whether each of its meshes needs a draw call of its own. */
  get isUnmergeable(): boolean {
    return isDrawnAlone(this.spec.geometry) || this.program.source!.readsInstanceId;
  }

  /** Whether its material refracts, and so samples a copy of what was drawn before. */
  get refracts(): boolean {
    return !!this.spec.material.pbr?.captureBackdrop;
  }

  get isUnbounded(): boolean {
    return this.program.isUnbounded;
  }

  /** Whether its vertices lie in one axis-aligned plane. With no camera and no positions, the plane is the screen. */
  get isFlat(): boolean {
    const { geometry, material } = this.spec;
    return (
      !material.deformation && (geometry.bounds ? flatAxis(geometry) >= 0 : !this.host.frame.layer.camera)
    );
  }

  /** Whether it is also flat as drawn. Under a camera, an author's vertex shader may bend a flat mesh. */
  get staysFlat(): boolean {
    return this.isFlat && !(this.isUnbounded && this.host.frame.layer.camera);
  }

  /** Whether a mesh is known to be alpha blended all over. */
  isTranslucent({ isFaded }: MeshObject): boolean {
    return this.#isAlphaBlended || (isFaded && this.spec.blend !== 'none');
  }

  /** Whether a mesh may blend anywhere, and so has to be drawn after whatever is behind it. */
  blends(mesh: MeshObject): boolean {
    return this.#mayBlend || this.isTranslucent(mesh);
  }

  /** Binds the geometry to the program's attributes, unless that is done or the program cannot draw. */
  wire(): void {
    const { program, spec } = this;
    if (this.#vertexArray || !program.isDrawable) return;
    const { device } = program.frame;
    const { blend, geometry } = spec;
    const { isTriangles, shape, roles } = geometry;
    const { code, pbr } = program.material;
    this.#isAlphaBlended =
      blend === 'normal'
        ? (!code?.fragment || program.source!.copiesColor) && !pbr?.ownsAlpha && geometry.hasVertexAlpha
        : blend !== 'none';
    this.#mayBlend = this.refracts || (blend !== 'none' && (program.hasUnknownAlpha || program.usesAlpha));
    // Points and lines overhang their bounds by pixels. Vertices changed in place would need new bounds every frame.
    this.keepsToBounds =
      isTriangles &&
      shape !== 'screen' &&
      !this.isUnbounded &&
      !roles.position?.data.version &&
      !roles.offset?.data.version;
    // The program has the warnings already, which are the same for all geometry of one form.
    const inputs = bindVertexInputs(program.program!, geometry, () => undefined);
    this.#vertexArray = this.#holdings.take(
      device.vertexArrays,
      VertexArray.key(inputs),
      () => new VertexArray(device, inputs),
    );
    this.#vertexArray.sync();
  }

  /** Sets all GL state but face culling. Skips what the batch drawn just `before` has already set. */
  bind({ depth, blends, fragments }: DrawState, before?: Batch): void {
    const { program } = this;
    const { state } = program.frame.device;
    program.bind(before?.program);
    const blend = blends ? this.spec.blend : 'none';
    const range = ALPHA_RANGES[fragments];
    range[2] = +(blend === 'none');
    state.setBlend(blend);
    state.setDepth(depth);
    program.own.get(ALPHA_RANGE)?.set(range);
    const sampler = program.own.get(INSTANCE_SAMPLER);
    if (sampler) this.host.instances.bind(sampler.unit);
  }

  draw(side: Side, instances: InstanceList, first: number, count: number): void {
    const { geometry, isMirrored } = this.spec;
    const { frame } = this.host;
    frame.device.state.setFaces(side, isMirrored === !frame.view.isReflected);
    this.program.own.get(OWN_INSTANCE)?.set(ownInstanceOf(instances.uploaded[first], this.host));
    this.#vertexArray!.draw(geometry.mode, geometry.vertexCount, instances, first, count);
    frame.drawCalls++;
  }

  dispose(): void {
    this.isDisposed = true;
    this.#holdings.release();
  }
}
