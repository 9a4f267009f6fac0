import type { NodeDiagnostic } from '../../../kernel/frame/pass.js';
import { getOrAdd, NONE } from '../../../support/collections.js';
import { FIELDS } from '../../fields/index.js';
import { drawnGeometry, drawnSide } from '../drawn.js';
import type { MeshObject } from '../mesh-node.js';
import { MESH_SHADER_PARTS, type BatchHost, type BatchSpec, type UniformPooling } from './batch-spec.js';
import { Batch, lookOf } from './batch.js';

function specOf(mesh: MeshObject): BatchSpec | undefined {
  const { node, material, isMirrored } = mesh;
  const geometry = drawnGeometry(mesh);
  if (!geometry || !material || node.file?.custom) return undefined;
  const isScreen = geometry.shape === 'screen';
  const side = drawnSide(node, geometry);
  return {
    material,
    geometry,
    shading: node.shading,
    side,
    blend: mesh.layer!.holdsData ? 'none' : node.blend,
    isMirrored: isMirrored && !isScreen && geometry.isTriangles,
    isRoundPoints: geometry.mode === 'points' && node.pointShape === 'round',
  };
}

/** Sorts the meshes of one layer into batches, and keeps each batch for as long as a mesh needs it. */
export class BatchSet {
  all: Batch[] = [];
  pools: UniformPooling | undefined;
  readonly #byKey = new Map<string, Batch>();
  #round = 0;

  constructor(private readonly host: BatchHost) {}

  regroup(): void {
    const { host } = this;
    const round = ++this.#round;
    this.all = [];
    (this.pools ??= MESH_SHADER_PARTS.ask(({ UniformPools }) => new UniformPools(host)))?.followSceneSize();
    for (const mesh of host.space.meshes) {
      let batch = mesh.batch as Batch | undefined;
      if (!batch || batch.isDisposed) batch = this.assign(mesh);
      if (!batch || batch.usedAt === round) continue;
      batch.usedAt = round;
      batch.firstMesh = mesh;
      this.all.push(batch);
    }
    for (const [key, batch] of this.#byKey)
      if (batch.usedAt !== round && this.#byKey.delete(key)) batch.dispose();
    this.pools?.prune();
  }

  /** Gives a mesh its batch. A new one joins `all` in the next regrouping. */
  assign(mesh: MeshObject): Batch | undefined {
    const spec = specOf(mesh);
    FIELDS.module?.resolveMaterial(spec, mesh.node);
    if (spec) this.pools?.join(mesh, spec);
    return (mesh.batch =
      spec && getOrAdd(this.#byKey, spec.geometry.id + lookOf(spec), () => new Batch(this.host, spec)));
  }

  *diagnostics(): Generator<NodeDiagnostic> {
    for (const { program, firstMesh } of this.all) {
      const { node, material = program.material } = firstMesh;
      yield* program.diagnostics(node, material);
      const mistake =
        program.frame.layer.camera && MESH_SHADER_PARTS.ask((part) => part.missingProjection(program));
      if (mistake) yield [material.shader!, mistake];
    }
    yield* this.pools?.diagnostics() ?? NONE;
  }

  dispose(): void {
    for (const batch of this.#byKey.values()) batch.dispose();
    this.#byKey.clear();
    this.pools?.dispose();
    this.all = [];
  }
}
