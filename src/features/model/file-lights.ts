// A separate chunk, loaded only for models that have lights.

import { vec3 } from 'gl-matrix';
import { Change, type NodeOwner } from '../../kernel/graph/node.js';
import { DEGREE } from '../../support/numbers.js';
import { movedBy } from '../geometry/index.js';
import { LightNode } from '../light/index.js';
import { colorOf } from './file-mesh.js';
import { exposureOf } from './light-exposure.js';
import type { AssetData } from './pieces.js';
import type { Pose } from './skinning/pose.js';

type Point = [number, number, number];

/** The lights of one `<gl-model>`'s file, as lights of the scene. */
export class FileLights {
  /** By node index. At -1 is the default studio light, which the file's lights would otherwise replace. */
  readonly byNode = new Map<number, LightNode>();

  constructor(
    private readonly asset: AssetData,
    owner: NodeOwner,
  ) {
    const add = (index: number, values: Partial<LightNode>): void =>
      void this.byNode.set(index, Object.assign(new LightNode(owner), values, { isFromFile: true }));
    const exposure = exposureOf(asset);
    add(-1, { type: 'environment' });
    asset.model.nodes.forEach(({ light }, index) => {
      if (!light) return;
      const { type, color, intensity, range, innerConeAngle, outerConeAngle } = light;
      add(index, {
        type,
        intensity: intensity * exposure,
        isDimmed: exposure < 1,
        range,
        color: colorOf(color),
        angle: outerConeAngle / DEGREE,
        penumbra: 1 - innerConeAngle / outerConeAngle || 0,
      });
    });
  }

  place({ matrices }: Pose): void {
    for (const [index, node] of this.byNode) {
      if (index < 0) continue;
      const matrix = matrices[index];
      const position = movedBy(this.asset.model.origin, [matrix[12], matrix[13], matrix[14]]);
      const back = vec3.normalize([], [matrix[8], matrix[9], matrix[10]]);
      node.position = position;
      node.target = vec3.subtract(back, position, back) as Point;
      node.markDirty(Change.Redraw);
    }
  }
}
