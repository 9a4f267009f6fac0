import { declared, outline, type Variable } from '../../../glsl/outline.js';
import type { NodeDiagnostic } from '../../../kernel/frame/pass.js';
import { getOrAdd } from '../../../support/collections.js';
import { INSTANCE_FLOATS } from '../../../values/instance-layout.js';
import {
  ExplicitUniform,
  isAuthored,
  type Material,
  type ResourceHolder,
  type ShaderCode,
  type UniformResource,
} from '../../material/index.js';
import { isDrawnAlone, type BatchHost, type BatchSpec, type UniformPooling } from '../batching/batch-spec.js';
import type { Batch } from '../batching/batch.js';
import type { MeshObject } from '../mesh-node.js';
import { MOST_POOLED, POOLED_TYPES, poolOf } from './glsl/pooled-uniforms.js';

/** In a smaller scene a draw call for each mesh is cheap, and a true uniform is faster for the GPU to read. */
const FEWEST_MESHES = 64;

interface Member {
  mesh: MeshObject;
  uniforms: ExplicitUniform[];
  slot: number;
  /** The sum of the uniform nodes' versions when the slot was last written. */
  version: number;
}

const declarations = new WeakMap<ShaderCode, Variable[]>();

const uniformsIn = (code: ShaderCode): Variable[] =>
  getOrAdd(declarations, code, () =>
    [code.vertex, code.fragment, code.chunk].flatMap((source) =>
      source ? declared(outline(source), 'uniform') : [],
    ),
  );

/** The float and vec uniforms of a material's shaders, less any that they declare with two different types. */
function poolableIn({ code, additions }: Material): Variable[] {
  const all = code ? uniformsIn(code) : additions.flatMap((addition) => uniformsIn(addition.code));
  return all.filter(
    ({ name, type }, i) =>
      POOLED_TYPES.includes(type) &&
      all.every((other, j) => other.name !== name || (other.type === type && j >= i)),
  );
}

/** Whether a uniform was given on the mesh itself, or on a shader inside the mesh. */
function isOwn(uniform: UniformResource, { node }: MeshObject, material: Material): boolean {
  const shaders = [material, ...material.additions].flatMap(({ shader }) =>
    shader?.parent === node ? shader : [],
  );
  const holders: ResourceHolder[] = [node, ...shaders];
  return holders.some((holder) => uniform.parent === holder || holder.propertyUniforms?.includes(uniform));
}

/** Lets the meshes of one pass share draw calls, although each has its own uniform values. */
export class UniformPools implements UniformPooling {
  readonly #members = new Map<MeshObject, Member>();
  #isPooling = false;

  constructor(private readonly host: BatchHost) {}

  /** Rebatches every mesh if their number has crossed `FEWEST_MESHES`, so that batches match those of a fresh page. */
  followSceneSize(): void {
    const { meshes } = this.host.space;
    if (this.#isPooling === meshes.length >= FEWEST_MESHES) return;
    this.#isPooling = !this.#isPooling;
    for (const mesh of meshes) if (mesh.material && isAuthored(mesh.material)) mesh.batch = undefined;
  }

  /** Moves a mesh's own uniforms into the instance table, if it can, and makes `spec` one that others can share. */
  join(mesh: MeshObject, spec: BatchSpec): void {
    const { material, geometry } = spec;
    this.#leave(mesh);
    if (!this.#isPooling || !isAuthored(material) || isDrawnAlone(geometry)) return;
    const pooled = poolableIn(material)
      .filter(({ name }) => {
        const node = material.uniforms.get(name);
        return node && !node.source && isOwn(node, mesh, material);
      })
      .slice(0, MOST_POOLED);
    if (!pooled.length) return;
    let { key } = material;
    const uniforms = pooled.map(({ name, type }) => {
      key = key.replace(`${name},${material.uniforms.get(name)!.id},`, `${name},pooled,`);
      const shape = {
        name: type,
        scalar: 'float',
        columns: 1,
        components: POOLED_TYPES.indexOf(type) + 1,
      } as const;
      return new ExplicitUniform(
        { name, type: shape, length: undefined },
        material.uniforms,
        this.host.frame.context.noteDiagnostics,
      );
    });
    spec.material = { ...material, key, pool: poolOf(pooled) };
    const slot = (mesh.pooledSlot = this.host.space.table.allocate());
    this.#members.set(mesh, { mesh, uniforms, slot, version: -1 });
  }

  /** After rebatching, frees the slots of meshes that have left the layer or are no longer pooled. */
  prune(): void {
    for (const mesh of this.#members.keys())
      if (mesh.layer !== this.host.frame.layer || !(mesh.batch as Batch | undefined)?.spec.material.pool)
        this.#leave(mesh);
  }

  /** Writes changed values to the instance table. */
  update(): void {
    const { space } = this.host;
    const { table } = space;
    for (const member of this.#members.values()) {
      const { uniforms } = member;
      let version = 0;
      for (let i = 0; i < uniforms.length; i++) version += uniforms[i].nodes[0].version;
      if (version === member.version) continue;
      member.version = version;
      const at = table.edit(member.slot);
      const { floats } = table;
      for (let i = 0; i < uniforms.length; i++) {
        const numbers = uniforms[i].read();
        for (let part = 0; part < numbers.length; part++) floats[at + 4 * i + part] = numbers[part];
      }
      floats[at + INSTANCE_FLOATS - 1] = member.mesh.slot;
      // A uniform can move vertices, and so shadows.
      space.version++;
    }
  }

  *diagnostics(): Generator<NodeDiagnostic> {
    for (const { uniforms } of this.#members.values()) for (const { problems } of uniforms) yield* problems;
  }

  dispose(): void {
    for (const mesh of this.#members.keys()) this.#leave(mesh);
  }

  #leave(mesh: MeshObject): void {
    const member = this.#members.get(mesh);
    if (!member) return;
    this.host.space.table.free(member.slot);
    this.#members.delete(mesh);
  }
}
