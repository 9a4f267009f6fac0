import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../../support/chunk.js';
import { NONE, sameItems } from '../../support/collections.js';
import type { Attributes } from './attribute.js';
import type { RenderObject } from './render-object.js';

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

/** The node's creator, which reports the node's diagnostics. */
export interface NodeOwner {
  /** Sets or clears the problem with one aspect of the node. */
  report(aspect: string, problem?: Diagnostic): void;
  /** Has a canvas fetch a chunk that drawing turned out to need. With `holdsPicture`, no frame is drawn meanwhile. */
  fetchChunk?(chunk: Chunk<unknown>, holdsPicture: boolean): void;
}

/** The plain data behind one element. The scene finds out what to do with a node from the members below. */
export abstract class SceneNode {
  /** Each attribute becomes a field, whose default is on the prototype. */
  static readonly attributes: Attributes = {};

  /** The node is a mesh. While it is hidden, other meshes may still borrow its geometry and buffers. */
  declare readonly hasGeometry?: boolean;
  /** The node's contents do nothing until another node names them by id. */
  declare readonly onlyDefines?: boolean;
  /** The node is a post-processing effect: its layer reads the output of the layers before it. */
  declare readonly reworksPicture?: boolean;
  /** The node puts ordinary HTML over the picture. */
  declare readonly showsHtml?: boolean;
  parent: SceneNode | undefined = undefined;
  /** Meshes, groups and whatever else has a place in the scene, in document order. */
  children: readonly SceneNode[] = NONE;
  /** Shaders, textures, uniforms and buffers, in document order. */
  resources: readonly ResourceNode[] = NONE;
  hidden = false;
  /** One of the node's dependencies has yet to arrive. */
  isLoading = false;
  /** The head of a linked list of render objects, one for each scene that uses the node. There is rarely a second. */
  renderObject: RenderObject | undefined = undefined;

  constructor(public owner: NodeOwner) {}

  /** Whether the node's contents are drawn as a layer of their own. */
  get isLayer(): boolean {
    return false;
  }

  /** Adds the nodes that this node names by id, so that the scene hears of their changes too. */
  addReferences?(named: Set<SceneNode>): void;

  /** Adds a node that applies to its whole layer, such as a camera or a light, to `object.layer`. */
  joinLayer?(object: RenderObject): void;

  /** Applies to the node's render object the `Change`s other than transform and structure. */
  update?(object: RenderObject, changes: number): void;

  markDirty(change: number): void {
    for (let object = this.renderObject; object; object = object.next) object.scene.markDirty(object, change);
  }

  setLoading(isLoading: boolean): void {
    if (isLoading === this.isLoading) return;
    this.isLoading = isLoading;
    this.markDirty(Change.Resources);
  }

  setHidden(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    this.markDirty(Change.Structure | Change.Resources);
  }

  setContents(contents: readonly SceneNode[]): void {
    const resources = contents.filter((node) => node instanceof ResourceNode);
    const children = resources.length ? contents.filter((node) => !(node instanceof ResourceNode)) : contents;
    const sameResources = sameItems(resources, this.resources);
    if (sameResources && sameItems(children, this.children)) return;
    for (const list of [this.children, this.resources]) {
      for (const node of list) if (node.parent === this) node.parent = undefined;
    }
    for (const node of contents) node.parent = this;
    this.children = children.length ? children : NONE;
    this.resources = resources.length ? resources : NONE;
    this.markDirty(sameResources ? Change.Structure : Change.Structure | Change.Resources | Change.Shape);
  }

  /** Whether this node, or one that contains it, is hidden. */
  get isSwitchedOff(): boolean {
    return this.hidden || !!this.parent?.isSwitchedOff;
  }
}

/** Nodes with a value that is not known yet. A scene with such a node keeps its last frame up, so as not to flash. */
export const unreadyNodes = new Set<SceneNode>();

/** A node that applies to its parent. */
export abstract class ResourceNode extends SceneNode {
  /** The resource is part of the material of every mesh at or under its parent. */
  declare readonly affectsMaterial?: boolean;
}
