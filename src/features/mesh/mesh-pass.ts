import { InstanceTexture } from '../../gpu/instance-texture.js';
import type { Frame } from '../../kernel/frame/frame.js';
import { Order, type NodeDiagnostic, type Pass } from '../../kernel/frame/pass.js';
import { Readiness } from '../../kernel/graph/node.js';
import type { View } from '../../kernel/graph/view.js';
import { getOrAdd } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import type { LightInputs } from '../material/index.js';
import { BatchSet } from './batching/batch-set.js';
import type { BatchHost } from './batching/batch-spec.js';
import type { MeshProgram } from './batching/mesh-program.js';
import { COPLANAR, CROWD_EDITS, DRAW_STATE, MESH_SHADERS, TRANSPARENCY } from './chunks.js';
import { hasDrawState } from './draw-state-attributes.js';
import { submit } from './ordering/draw-calls.js';
import { DrawList, type MeshDrawing } from './ordering/draw-list.js';
import { mayTie, MOST_COMPARED, needsSorting } from './ordering/draw-order.js';
import { spaceOf, type Space } from './space/space.js';

/** A pass that gives the layer's meshes their lights. It must come before theirs. */
export interface LightingPass extends Pass {
  readonly rig?: LightInputs;
}

/** Draws a layer's backdrops and opaque meshes, and those that blend if their order cannot matter. */
export class MeshPass implements Pass, BatchHost, MeshDrawing {
  static readonly order = Order.Opaque;

  static isWanted({ layer }: Frame): unknown {
    return layer.space?.meshes.length;
  }

  id = nextId();
  readonly space: Space;
  readonly instances: InstanceTexture;
  programs: MeshProgram[] = [];
  lights: LightInputs | undefined;
  awaitsLights = false;
  readonly batches = new BatchSet(this);
  readonly lists = new Map<View, DrawList>();

  constructor(readonly frame: Frame) {
    this.space = spaceOf(frame.layer);
    this.instances = new InstanceTexture(frame.device, this.space.table);
  }

  regroup(): void {
    const { passes, layer } = this.frame;
    const lights = passes.all.find((pass): pass is LightingPass => 'rig' in pass)?.rig;
    this.awaitsLights = layer.members.some(
      ({ node }) => (node as { delaysLitMeshes?: boolean }).delaysLitMeshes,
    );
    if (lights !== this.lights) this.recompile();
    this.lights = lights;
    this.batches.regroup();
    this.programs = [...new Set(this.batches.all.map(({ program }) => program))];
    for (const list of this.lists.values()) list.forget();
  }

  recompile(): void {
    // What the new programs share with the old stays cached.
    this.id = nextId();
    this.batches.dispose();
  }

  prepare(): void {
    const { space } = this;
    const { owner } = space.layer.node;
    const { all } = this.batches;
    for (const batch of all) batch.wire();
    if (!TRANSPARENCY.module && needsSorting(space.meshes)) owner.require(TRANSPARENCY, Readiness.Blocking);
    else if (space.meshes.length > 1)
      owner.require(COPLANAR, mayTie(space, all) ? Readiness.Loading : Readiness.Ready);
    if (space.meshes.length > MOST_COMPARED) owner.require(CROWD_EDITS, Readiness.Ready);
    if (space.meshes.some(hasDrawState)) owner.require(DRAW_STATE, Readiness.Blocking);
    if (this.programs.some(({ material }) => material.code)) owner.require(MESH_SHADERS, Readiness.Blocking);
  }

  drawList(): DrawList {
    const { view, device } = this.frame;
    const list = getOrAdd(this.lists, view, () => new DrawList(device.gl));
    this.batches.pools?.update();
    this.instances.sync();
    list.update(this.space, view);
    return list;
  }

  begin(): void {
    this.drawList();
  }

  draw(): void {
    const { order, instances } = this.lists.get(this.frame.view)!;
    submit(order!.direct, instances);
  }

  diagnostics(): Iterable<NodeDiagnostic> {
    return this.batches.diagnostics();
  }

  rest(): void {
    for (const list of this.lists.values()) list.instances.dispose();
    this.lists.clear();
  }

  hostDisconnected(): void {
    this.rest();
    this.batches.dispose();
    this.instances.dispose();
  }
}
