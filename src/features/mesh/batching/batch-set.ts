import type { Pass } from '../../../kernel/frame/pass.js';
import { ResourceNode, type SceneNode } from '../../../kernel/graph/node.js';
import { getOrAdd } from '../../../support/collections.js';
import { screenGeometry } from '../../geometry/geometry-of.js';
import type { Material } from '../../material/material.js';
import type { UniformPools } from '../../shader/uniform-pools.js';
import { drawnGeometry, drawnSide } from '../drawn.js';
import type { MeshObject } from '../mesh-node.js';
import { formOf } from './batch-program.js';
import { Batch, type BatchSpec, type NodeDiagnostic } from './batch.js';

function specOf(mesh: MeshObject): BatchSpec | undefined {
  const { node, material, isMirrored } = mesh;
  const geometry = drawnGeometry(mesh);
  if (!geometry || !material) return undefined;
  const isScreen = geometry.shape === 'screen';
  const side = drawnSide(node, geometry);
  return {
    material,
    geometry,
    shading: node.shading,
    side,
    blend: node.blend,
    isMirrored: isMirrored && !isScreen && geometry.isTriangles,
    isRoundPoints: geometry.mode === 'points' && node.pointShape === 'round',
  };
}

const lookOf = ({ material, shading, side, blend, isMirrored, isRoundPoints, fills }: BatchSpec): string =>
  ` ${shading} ${side} ${blend} ${isMirrored} ${isRoundPoints} ${fills} ${material.key}`;

const keyOf = (spec: BatchSpec): string => spec.geometry.id + lookOf(spec);

/** Equal for specs whose batches can take each other's geometry. */
const kindOf = (spec: BatchSpec): string => formOf(spec.geometry) + lookOf(spec);

/** A mesh for whose key there is no batch yet. */
interface Unbatched {
  mesh: MeshObject;
  spec: BatchSpec;
  key: string;
}

/** Sorts the meshes of one pass into batches, and keeps each batch for as long as a mesh needs it. */
export class BatchSet {
  all: Batch[] = [];
  /** The full-screen shader's batch, if the layer has a shader and no meshes. */
  fullScreen: Batch | undefined;
  pools: UniformPools | undefined;
  readonly #byKey = new Map<string, Batch>();
  #round = 0;

  constructor(private readonly pass: Pass) {}

  regroup(): void {
    const { layer } = this.pass;
    const unbatched: Unbatched[] = [];
    this.#round++;
    this.all = [];
    this.pools?.followSceneSize();
    for (const mesh of layer.meshes) {
      let batch = mesh.batch as Batch | undefined;
      if (!batch || batch.isDisposed) {
        const spec = specOf(mesh);
        const code = spec?.material.code;
        if (code) (this.pools ??= new code.authoring.UniformPools(this.pass)).join(mesh, spec);
        const key = spec ? keyOf(spec) : '';
        mesh.batch = batch = this.#byKey.get(key);
        if (spec && !batch) unbatched.push({ mesh, spec, key });
      }
      if (batch) this.#use(batch, mesh.node, mesh.material!);
    }
    const material = layer.fullScreen;
    // An effect has no meshes to wait for, so it draws full-screen even with a vertex shader, as three.js effects have.
    const fills = material?.code?.fragment && (!material.code.vertex || this.pass.isEffect);
    this.fullScreen = fills ? this.#fullScreenBatch(material) : undefined;
    if (this.fullScreen) this.#use(this.fullScreen, material!.shader!, material!);
    this.#replaceUnused(unbatched);
    this.pools?.prune();
  }

  *diagnostics(): Generator<NodeDiagnostic> {
    for (const batch of this.all) yield* batch.diagnostics();
    if (this.pools) yield* this.pools.diagnostics();
    const { shader, code } = this.pass.layer.fullScreen ?? {};
    if (code?.vertex && !this.fullScreen) yield [shader!, code.authoring.NOTHING_TO_DRAW];
  }

  dispose(): void {
    for (const batch of this.all) batch.dispose();
    this.#byKey.clear();
    this.pools?.dispose();
    this.all = [];
    this.fullScreen = undefined;
  }

  #use(batch: Batch, mesh: SceneNode, { shader }: Material): void {
    if (batch.usedAt === this.#round) return;
    batch.usedAt = this.#round;
    batch.blame = { mesh, shader };
    this.all.push(batch);
  }

  /** Recycles unused batches: a mesh with animated vertices has new geometry each frame, and reuses its old batch. */
  #replaceUnused(unbatched: readonly Unbatched[]): void {
    const spares = new Map<string, Batch[]>();
    for (const [key, batch] of this.#byKey) {
      if (batch.usedAt === this.#round) continue;
      this.#byKey.delete(key);
      if (batch.isDrawable) getOrAdd(spares, kindOf(batch.spec), () => []).push(batch);
      else batch.dispose();
    }
    for (const { mesh, spec, key } of unbatched) {
      const batch = getOrAdd(this.#byKey, key, () => {
        const spare = spares.get(kindOf(spec))?.pop();
        spare?.reshape(spec.geometry);
        return spare ?? new Batch(this.pass, spec);
      });
      this.#use((mesh.batch = batch), mesh.node, mesh.material!);
    }
    for (const left of spares.values()) for (const batch of left) batch.dispose();
  }

  #fullScreenBatch(material: Material): Batch {
    const spec: BatchSpec = {
      material,
      geometry: screenGeometry(),
      shading: 'unlit',
      side: 'both',
      blend: 'normal',
      isMirrored: false,
      isRoundPoints: false,
      fills: this.pass.layer.node instanceof ResourceNode ? 'texture' : 'picture',
    };
    return getOrAdd(this.#byKey, keyOf(spec), () => new Batch(this.pass, spec));
  }
}
