import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import type { Attribute, Attributes, InputsOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { Data } from '../../values/data.js';
import type { Geometry } from '../geometry/index.js';
import { syncPropertyUniforms } from '../material/index.js';
import { SHAPING } from '../shapes/index.js';
import { geometryOf } from './geometry-of.js';
import { MESH_ATTRIBUTES, MeshNode } from './mesh-node.js';
import { SpatialElement } from './spatial-element.js';

/** A mesh whose attributes and buffers give its geometry. */
class PageMeshNode extends MeshNode {
  override findGeometry(): Geometry | undefined {
    return geometryOf(this);
  }

  override addedValues(): Record<string, unknown> | undefined {
    if (this.constructor === PageMeshNode) return undefined;
    const added = Object.entries<Attribute>((this.constructor as typeof MeshNode).attributes)
      .filter(([key, row]) => row.change & Change.Shape && row !== (MESH_ATTRIBUTES as Attributes)[key])
      .map(([key]) => {
        const value = this[key as keyof this];
        return [key, value instanceof Data ? value.array : value] as const;
      });
    return added.length ? Object.fromEntries(added) : undefined;
  }
}

/**
 * Something to draw: a shape, a list of vertices, or the `<gl-buffer>`s inside it. Meshes nest.
 *
 * @tag gl-mesh
 * @fires gl-load - The SVG file at `src` has loaded.
 * @fires gl-finish - Its transitions have ended.
 */
export class GlMesh extends SpatialElement {
  /** @internal */
  static override Node: NodeClass = PageMeshNode;
  /** @internal */
  static override readonly accepts = [...SpatialElement.accepts, 'vertex data'];
  /** @ignore */
  declare readonly node: MeshNode;

  protected override valueChanged(key: string): void {
    if (key === 'uniforms') syncPropertyUniforms(this.node);
    else super.valueChanged(key);
  }

  protected override resolve(deps: Dependencies): void {
    super.resolve(deps);
    const { node } = this;
    SHAPING.module?.resolveFile(node, deps);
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
