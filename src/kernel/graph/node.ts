import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { NONE, sameItems } from '../../support/collections.js';
import type { Chunk } from '../chunk.js';
import { specsOf, type Attributes } from './attribute.js';
import type { Layer } from './layer.js';
import { RenderObject, type SceneQueue } from './render-object.js';

/** How much of a scene a change can affect. The scene redoes that much and no more. */
export const Change = {
  /** Nothing that is drawn. */
  None: 0,
  /** Only the picture: a uniform's value, a video's frame, the camera. */
  Redraw: 1,
  Transform: 2,
  /** A mesh's instance data other than its transform, such as its colour. */
  Paint: 4,
  /** A mesh's geometry, or the state that it is drawn with. */
  Shape: 8,
  /** Which nodes there are, or their order. */
  Structure: 16,
  /** Which shader, textures and uniforms apply at and under the node. */
  Resources: 32,
  /** A URL, an id or source text, which the node's owner has to resolve first. */
  Dependency: 64,
} as const;

/** How far a node is from being drawn as written. A scene is as far as the farthest of its nodes. */
export const Readiness = {
  Ready: 0,
  /** Something has yet to arrive. Frames are drawn without it, and `drawn()` waits. */
  Loading: 1,
  /** A frame would show something wrong, so the canvas keeps its last picture. */
  Blocking: 2,
} as const;

/** The node's creator, which reports the node's diagnostics and fetches its chunks. */
export interface NodeOwner {
  /** Replaces the problems with one aspect of the node. */
  report(aspect: string, problems?: Diagnostic | readonly Diagnostic[]): void;
  /** Fetches a chunk that turned out to be needed, with this `Readiness` meanwhile. Only the last `onLoad` is called. */
  require<Module>(chunk: Chunk<Module>, readiness: number, onLoad?: (module: Module) => void): void;
}

/** The plain data behind one element. The scene finds out what to do with a node from the members below. */
export class SceneNode {
  /** Each attribute becomes a field, whose default is on the prototype. */
  static readonly attributes: Attributes = {};

  /** The node has a transform, so the layer's space walks it. */
  declare readonly isSpatial?: boolean;
  /** The node applies to its whole layer, as a camera or a light does. */
  declare readonly joinsLayer?: boolean;
  /** The node is a mesh. While it is hidden, other meshes may still borrow its geometry and buffers. */
  declare readonly hasGeometry?: boolean;
  /** The node's contents do nothing until another node names them by id. */
  declare readonly onlyDefines?: boolean;
  /** The node is a post-processing effect: its layer reads the output of the layers before it. */
  declare readonly reworksPicture?: boolean;
  /** The node is a resource's `companion`, and only adds to what stands beside it. */
  declare readonly isCompanion?: boolean;
  /** The node puts ordinary HTML over the picture. */
  declare readonly showsHtml?: boolean;
  parent: SceneNode | undefined = undefined;
  /** Meshes, groups and whatever else has a place in the scene, in document order. */
  children: readonly SceneNode[] = NONE;
  /** Shaders, textures, uniforms and buffers, in document order. */
  resources: readonly ResourceNode[] = NONE;
  hidden = false;
  readiness: number = Readiness.Ready;
  /** The head of a linked list of render objects, one for each scene that uses the node. There is rarely a second. */
  renderObject: RenderObject | undefined = undefined;

  constructor(public owner: NodeOwner) {
    specsOf(new.target);
  }

  get isLoading(): boolean {
    return this.readiness > Readiness.Ready;
  }

  /** Whether the node's contents are drawn as a layer of their own. */
  get isLayer(): boolean {
    return false;
  }

  /** Adds the nodes that this node names by id, so that the scene hears of their changes too. */
  addReferences?(named: Set<SceneNode>): void;

  /** For a resource, what draws its parent's layer when nothing spatial is there. */
  fillLayer?(): Layer['fullScreen'];

  createObject(scene: SceneQueue): RenderObject {
    return new RenderObject(scene, this);
  }

  markDirty(change: number): void {
    for (let object = this.renderObject; object; object = object.next) object.scene.markDirty(object, change);
  }

  setReadiness(readiness: number): void {
    if (readiness === this.readiness) return;
    this.readiness = readiness;
    this.markDirty(Change.Resources);
  }

  setHidden(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    this.markDirty(Change.Structure | Change.Resources);
  }

  setContents(contents: readonly SceneNode[]): void {
    const resources = contents.filter((node) => node instanceof ResourceNode);
    const children = resources.length
      ? contents.flatMap((node) => (node instanceof ResourceNode ? (node.companion ?? []) : node))
      : contents;
    const sameResources = sameItems(resources, this.resources);
    if (sameResources && sameItems(children, this.children)) return;
    for (const list of [this.children, this.resources]) {
      for (const node of list) if (node.parent === this) node.parent = undefined;
    }
    for (const list of [children, resources]) for (const node of list) node.parent = this;
    this.children = children.length ? children : NONE;
    this.resources = resources.length ? resources : NONE;
    this.markDirty(sameResources ? Change.Structure : Change.Structure | Change.Resources | Change.Shape);
  }

  /** Whether this node, or one that contains it, is hidden. */
  get isSwitchedOff(): boolean {
    return this.hidden || !!this.parent?.isSwitchedOff;
  }
}

/** A node that applies to its parent. */
export class ResourceNode extends SceneNode {
  /** A node that takes the resource's place among its parent's children. */
  declare readonly companion?: SceneNode;
}

/** A node that applies to its whole layer. */
export class MemberNode extends SceneNode {
  override readonly joinsLayer = true;
}
