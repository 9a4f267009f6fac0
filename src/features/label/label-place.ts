import { mat4, vec3, vec4 } from 'gl-matrix';
import type { RenderObject } from '../../kernel/graph/render-object.js';
import { measuredFrom } from '../geometry/index.js';
import { worldMatrix, type MeshObject } from '../mesh/index.js';
import type { Sight } from '../picking/index.js';
import type { LabelNode } from './label-node.js';
import type { OcclusionRays } from './occlusion-rays.js';

const world = mat4.create();
const clip: vec4 = [0, 0, 0, 0];

/** Where a label's point is, in the world and in the picture. */
export class LabelPlace {
  /** In CSS pixels from the top left. */
  x = 0;
  y = 0;
  /** From -1 at the near plane to 1 at the far one. */
  depth = 0;
  readonly #point: vec3 = [0, 0, 0];
  #anchor?: RenderObject;

  constructor(private readonly label: LabelNode) {}

  /** Returns false if the label has no place: its mesh is not drawn, or its point is behind the eye. */
  update({ space, viewProjection, width, height }: Sight): boolean {
    const { htmlFor, anchor, position } = this.label;
    const object = (this.#anchor = space.objectOf(anchor));
    const point = vec3.copy(this.#point, measuredFrom((object ?? space.root).anchor, position));
    if (object) vec3.transformMat4(point, point, worldMatrix(world, object));
    else if (htmlFor) return false;
    vec4.transformMat4(clip, vec4.set(clip, point[0], point[1], point[2], 1), viewProjection);
    const w = clip[3];
    this.x = ((1 + clip[0] / w) * width) / 2;
    this.y = ((1 - clip[1] / w) * height) / 2;
    this.depth = clip[2] / w;
    return w > 0;
  }

  /** Whether an opaque mesh hides the point, if `rays` can tell yet. A label at its anchor's origin is never hidden by it. */
  isOccluded(sight: Sight, rays: OcclusionRays): boolean | undefined {
    const own = this.label.position.some(Boolean) ? undefined : this.#anchor;
    const mayHide = (mesh: MeshObject): boolean => {
      for (let outer: RenderObject | undefined = mesh; outer; outer = outer.parent)
        if (outer === own) return false;
      const { isFaded, geometry, node } = mesh;
      const isSolid = node.blend === 'none' || (node.blend === 'normal' && !isFaded);
      // A mesh that writes no depth, such as a stencil's mask, hides nothing.
      return isSolid && node.depthWrite !== false && !!geometry?.isTriangles && !geometry.thin;
    };
    return rays.isHidden(sight, this.#point, mayHide);
  }
}
