import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { FragmentFilter } from '../../../glsl/program-types.js';
import type { InstanceTexture } from '../../../gpu/instance-texture.js';
import type { ProgramAttribute } from '../../../gpu/program.js';
import type { Blend, Side } from '../../../gpu/state.js';
import type { Stream } from '../../../gpu/vertex-stream.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { NodeDiagnostic } from '../../../kernel/frame/pass.js';
import { registry } from '../../../kernel/registry.js';
import type { Geometry } from '../../geometry/index.js';
import type { LightInputs, Material, MaterialProgram } from '../../material/index.js';
import type { MeshObject, Shading } from '../mesh-node.js';
import type { Space } from '../space/space.js';

/** All that meshes must have in common to be drawn by one call. */
export interface BatchSpec {
  material: Material;
  geometry: Geometry;
  shading: Shading | undefined;
  side: Side;
  blend: Blend;
  isMirrored: boolean;
  isRoundPoints: boolean;
  filter?: FragmentFilter;
}

/** What the batches of one pass share. */
export interface BatchHost {
  /** Changes with the lights, which are compiled into programs. */
  readonly id: number;
  readonly frame: Frame;
  readonly space: Space;
  readonly instances: InstanceTexture;
  readonly lights: LightInputs | undefined;
  /** The layer's lights have yet to load for the first time, and lit meshes wait for them. */
  readonly awaitsLights: boolean;
}

/** Lets meshes share draw calls, although each has its own uniform values. */
export interface UniformPooling {
  followSceneSize(): void;
  join(mesh: MeshObject, spec: BatchSpec): void;
  prune(): void;
  update(): void;
  diagnostics(): Iterable<NodeDiagnostic>;
  dispose(): void;
}

/** What only authors' shaders on meshes need. */
export interface MeshShaders {
  UniformPools: new (host: BatchHost) => UniformPooling;
  /** Throws if a stream cannot feed an attribute. The built-in stages take any. */
  checkFit(attribute: ProgramAttribute, stream: Stream): void;
  /** The diagnostic for an attribute with no stream bound to it, if the author declared the attribute. */
  unfedAttribute(attribute: ProgramAttribute, geometry: Geometry): Diagnostic | undefined;
  /** The diagnostic for a vertex stage that is drawn under a camera, but never projects. */
  missingProjection(program: MaterialProgram): Diagnostic | undefined;
}

export const MESH_SHADER_PARTS = registry<MeshShaders>('meshShaders');

/** Past this many vertices, a draw call per mesh costs less than fetching instance data for every vertex. */
const MOST_VERTICES_BATCHED = 2 ** 16;

export const isDrawnAlone = ({ vertexCount, instanceCount }: Geometry): boolean =>
  instanceCount !== undefined || vertexCount > MOST_VERTICES_BATCHED;

/** A key for everything about a geometry that a program and its uniform bindings depend on. */
export function formOf(geometry: Geometry): string {
  let form = `${geometry.mode} ${geometry.shape} ${!geometry.thin} ${isDrawnAlone(geometry)}`;
  for (const { name, size, type } of geometry.streams) form += ` ${name}:${size}:${type}`;
  return form;
}
