import type { Dependencies } from '../../kernel/element/dependencies.js';
import { SpatialElement } from '../../kernel/element/spatial-element.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { syncPropertyUniforms } from '../shader/uniform-node.js';
import { MeshNode, type MESH_ATTRIBUTES } from './mesh-node.js';

/**
 * Something to draw: a shape, a list of vertices, or the `<gl-buffer>`s inside it. Meshes nest.
 *
 * @tag gl-mesh
 */
export class GlMesh extends SpatialElement {
  /** @internal */
  static readonly tag = 'gl-mesh';
  /** @internal */
  static override readonly Node = MeshNode;
  /** @internal */
  static override readonly accepts = [...SpatialElement.accepts, 'vertex data'];
  /** @internal */
  declare readonly node: MeshNode;

  protected override valueChanged(key: string): void {
    if (key === 'uniforms') syncPropertyUniforms(this.node);
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const { node } = this;
    const named = node.geometry ? deps.elementOfKind('geometry', node.geometry, 'gl-mesh')?.node : undefined;
    if (named === node.namedMesh) return;
    node.namedMesh = named;
    node.markDirty(Change.Shape | Change.Structure);
  }
}

export interface GlMesh extends InputsOf<typeof MESH_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-mesh': GlMesh;
  }
}
