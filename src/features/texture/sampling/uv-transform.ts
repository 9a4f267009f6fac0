import { DEGREE } from '../../../support/numbers.js';
import type { Vector2 } from '../../../values/parsers.js';
import type { UvTransform } from '../../material/index.js';
import type { TextureNode } from '../texture-node.js';

/** `chain` is a texture, followed by those that it names. The first to give a value decides it. */
export function uvTransformOf(chain: readonly TextureNode[]): UvTransform {
  const matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  return {
    follows: chain,
    matrix() {
      let repeat: Vector2 | undefined, offset: Vector2 | undefined, rotation: number | undefined;
      for (const texture of chain) {
        repeat ??= texture.repeat;
        offset ??= texture.offset;
        rotation ??= texture.rotation;
      }
      const cos = Math.cos((rotation ?? 0) * DEGREE);
      const sin = Math.sin((rotation ?? 0) * DEGREE);
      for (let axis = 0; axis < 2; axis++) {
        const times = repeat?.[axis] ?? 1;
        const u = (matrix[axis] = times * (axis ? -sin : cos));
        const v = (matrix[3 + axis] = times * (axis ? cos : sin));
        matrix[6 + axis] = (times - u - v) / 2 + (offset?.[axis] ?? 0);
      }
      return matrix;
    },
  };
}
