// A separate chunk, loaded only for models that have lights.

import { vec3 } from 'gl-matrix';
import { Change, type NodeOwner, type SceneNode } from '../../kernel/graph/node.js';
import { DEGREE } from '../../support/numbers.js';
import { movedBy } from '../geometry/index.js';
import { LightNode } from '../light/index.js';
import { colorOf } from './file-mesh.js';
import { exposureOf } from './light-exposure.js';
import type { ModelLight } from './model.js';
import type { Part } from './parts.js';
import type { AssetData } from './pieces.js';
import type { Pose } from './skinning/pose.js';

type Point = [number, number, number];

/** The lights of one `<gl-model>`'s file, as lights of the scene. */
export class FileLights {
  /** By node index. */
  readonly byNode = new Map<number, LightNode>();
  /** By node index, the lights whose values a clip has changed. */
  readonly live = new Map<number, ModelLight>();
  /** The default studio light, which the file's lights would otherwise replace. */
  readonly #studio: LightNode;
  /** By node index, the part that may recolour the light. */
  readonly #painters = new Map<number, Part | undefined>();
  #exposure = 1;

  constructor(
    private readonly asset: AssetData,
    owner: NodeOwner,
  ) {
    const make = (type: LightNode['type']): LightNode =>
      Object.assign(new LightNode(owner), { type, isFromFile: true });
    this.#studio = make('environment');
    asset.model.nodes.forEach(({ light }, index) => light && this.byNode.set(index, make(light.type)));
  }

  /** Adds each light to the share of the last part that covers it, or of a hidden one that does, or else of the model. */
  shareOut(mode: 'auto' | 'on' | 'off', shares: Map<Part | undefined, SceneNode[]>): void {
    if (mode === 'off') return;
    if (mode === 'auto') shares.get(undefined)!.push(this.#studio);
    this.#exposure = mode === 'auto' ? exposureOf(this.asset) : 1;
    const parts = [...shares.keys()];
    for (const [index, light] of this.byNode) {
      const covering = parts.filter((part) => part?.covers[index]) as Part[];
      shares.get(covering.find(({ node }) => node.hidden) ?? covering.at(-1))!.push(light);
      // Painting a car must not tint its headlamps, so a part with meshes recolours only a light that it names.
      const { name } = this.asset.model.nodes[index];
      this.#painters.set(
        index,
        covering.findLast(({ found, members }) => found === name || !members.length),
      );
    }
    this.paint();
  }

  paint(): void {
    for (const [index, node] of this.byNode) {
      const { color, intensity, range, innerConeAngle, outerConeAngle } =
        this.live.get(index) ?? this.asset.model.nodes[index].light!;
      node.color = this.#painters.get(index)?.node.color ?? colorOf(color);
      node.intensity = intensity * this.#exposure;
      node.isDimmed = this.#exposure < 1;
      node.range = range;
      node.angle = outerConeAngle / DEGREE;
      node.penumbra = 1 - innerConeAngle / outerConeAngle || 0;
      node.markDirty(Change.Redraw);
    }
  }

  place({ matrices }: Pose): void {
    for (const [index, node] of this.byNode) {
      const matrix = matrices[index];
      const position = movedBy(this.asset.model.origin, [matrix[12], matrix[13], matrix[14]]);
      const back = vec3.normalize([], [matrix[8], matrix[9], matrix[10]]);
      node.position = position;
      node.target = vec3.subtract(back, position, back) as Point;
      node.markDirty(Change.Redraw);
    }
  }
}
