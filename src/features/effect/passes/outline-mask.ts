import { drawWithTests } from '../../../gpu/fragment-tests.js';
import { SceneTarget } from '../../../gpu/targets.js';
import type { Texture } from '../../../gpu/textures.js';
import { InstanceList } from '../../../gpu/vertex-array.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import { getOrAdd } from '../../../support/collections.js';
import { BatchVariants, drawListOf, type DrawCall, type MeshObject } from '../../mesh/index.js';
import { MASK_FILTER, MASK_NUMBERS } from './glsl/outline.js';

/** Meshes of one draw call that are drawn together: with one number, or with `step` more for each. */
interface Run {
  call: DrawCall;
  first: number;
  count: number;
  number: number;
  step: number;
}

/** The model that a mesh of a file belongs to. */
const modelOf = ({ node }: MeshObject): object | undefined => node.file && node.owner;

/** Draws a scene's meshes in flat colours, so that the picture's edges are those to outline. */
export class OutlineMask {
  readonly #variants = new BatchVariants(false, MASK_FILTER);
  readonly #instances: InstanceList;
  #target?: SceneTarget;

  constructor(private readonly scene: Frame) {
    this.#instances = new InstanceList(scene.device.gl);
  }

  /** With `chosen`, those are white and the rest black. Without, each mesh or model has a colour of its own. */
  draw(chosen: ReadonlySet<MeshObject> | undefined): Texture {
    const { device, width, height } = this.scene;
    if (this.#target?.width !== width || this.#target.height !== height) {
      this.#target?.dispose();
      this.#target = new SceneTarget(device, { width, height, format: 'rgba8' }, true);
    }
    const calls = drawListOf(this.scene)?.order!.calls.filter(({ state }) => state.depth !== 'ignore') ?? [];
    const batches = new Set(calls.map(({ batch }) => batch));
    this.#variants.keepOnly((batch) => batches.has(batch));
    const runs = this.#list(calls, chosen);
    device.drawTo(this.#target, width, height);
    device.clear();
    for (const { call, first, count, number, step } of runs) {
      const batch = this.#variants.of(call.batch);
      if (!batch.isDrawable) continue;
      // What blends is not in its final order here, so depth decides.
      const depth = call.state.depth === 'test' ? 'write' : call.state.depth;
      batch.bind({ ...call.state, depth, blends: false });
      batch.program.own.get(MASK_NUMBERS)!.set([number, step]);
      const draw = (): void => batch.draw(batch.spec.side, this.#instances, first, count);
      const { tests } = call.state;
      // The mask's numbers take all the channels, or none.
      const channels = Array<boolean>(4).fill(!!tests?.channels.includes(true));
      if (tests) drawWithTests(device, { ...tests, channels }, draw);
      else draw();
    }
    this.#target.finish();
    return this.#target;
  }

  dispose(): void {
    this.#variants.dispose();
    this.#instances.dispose();
    this.#target?.dispose();
  }

  #list(calls: readonly DrawCall[], chosen: ReadonlySet<MeshObject> | undefined): Run[] {
    const runs: Run[] = [];
    const slots: number[] = [];
    const models = new Map<object, number>();
    for (const call of calls) {
      const { pool } = call.batch.spec.material;
      const isSeenThrough =
        call.state.blends &&
        (call.state.fragments === 'partial' || call.state.depth !== 'write' || call.batch.refracts);
      let run: Run | undefined;
      for (const mesh of call.meshes) {
        if (isSeenThrough && chosen && !chosen.has(mesh)) continue;
        const model = modelOf(mesh);
        const own = slots.length + 2;
        const number = chosen ? +chosen.has(mesh) : model ? getOrAdd(models, model, () => own) : own;
        const step = +!(chosen ?? model);
        if (run?.step === step && run.number + step * run.count === number) run.count++;
        else runs.push((run = { call, first: slots.length, count: 1, number, step }));
        slots.push(pool ? mesh.pooledSlot : mesh.slot);
      }
    }
    this.#instances.edit(slots.length).set(slots);
    this.#instances.upload();
    return runs;
  }
}
