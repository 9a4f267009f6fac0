import type { SceneNode } from './node.js';
import type { RenderObject } from './render-object.js';
import type { View } from './view.js';

/** Something that a layer can be seen from. */
export interface Viewpoint {
  /** The vertical field of view, in degrees. */
  readonly fov?: number;
  /** Fills in a view. `isUnbounded`: a shader moves vertices, so the layer's bounds are only a hint. */
  aim(view: View, layer: Layer, aspect: number, isUnbounded: boolean): void;
}

/** What a layer's space needs of the walk over a scene's tree. */
export interface Walk {
  /** Lists a node and its resources, and returns the node's render object. */
  visit(node: SceneNode): RenderObject;
  /** Lists a child that is hidden or has no transform. */
  visitOther(node: SceneNode, parent: RenderObject): void;
}

/** Keeps the nodes of a layer that have a transform. It is also the viewpoint of a layer with no camera. */
export interface LayerSpace extends Viewpoint {
  readonly meshes: readonly RenderObject[];
  /** Walks the children of the layer's node. With `restyles`, every material is resolved again. */
  walk(walk: Walk, restyles: boolean): void;
  apply(object: RenderObject, changes: number): void;
  /** Ends an update of the scene. With `reshapes`, a mesh that others name has changed. */
  update(reshapes: boolean): void;
}

/** A self-contained scene: the contents of the canvas, of one drawn texture or of one effect. */
export class Layer {
  /** The nodes that apply to the whole layer, in document order. */
  members: RenderObject[] = [];
  camera: Viewpoint | undefined;
  space: LayerSpace | undefined;
  /** With nothing spatial in the layer, the material whose shader fills it. */
  fullScreen: { readonly key: string } | undefined;
  /** Whether the layer's outputs are numbers to keep as they are written, and so nothing in it blends. */
  declare holdsData?: boolean;
  /** Counts every change that shows in the picture. */
  version = 0;
  /** Counts changes to what is in the layer, or to what that is drawn with. */
  membersVersion = 0;

  constructor(readonly node: SceneNode) {}

  regroup(): void {
    this.version++;
    this.membersVersion++;
  }
}
