import { SceneNode } from '../../kernel/graph/node.js';
import type { Geometry } from '../geometry/index.js';
import { materialAt, type Material, type Modifier } from '../material/index.js';
import { MeshNode } from '../mesh/index.js';

/** The mesh that closes what a clip has cut. It stands beside the meshes that it closes, and has no element of its own. */
export class CapNode extends MeshNode {
  override readonly isCompanion = true;
  face: Geometry | undefined;

  constructor(private readonly clip: Modifier) {
    super(clip.owner);
    this.shading = 'flat';
  }

  override findGeometry(): Geometry | undefined {
    return this.face;
  }

  /** A cap has a plain colour. Of what it inherits it takes only the fog and the other clips. */
  override resolveMaterial(inherited: Material): Material {
    const modifiers = inherited.modifiers.filter((modifier) => modifier !== this.clip);
    const plain = materialAt(new SceneNode(this.owner));
    return { ...plain, modifiers, key: plain.key + modifiers.map(({ id }) => id).join() };
  }
}
