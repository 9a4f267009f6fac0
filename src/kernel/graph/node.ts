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
  /** Numbers that a mesh keeps beside its transform, such as its colour. */
  Paint: 4,
  /** A mesh's geometry, or the state that it is drawn with. */
  Shape: 8,
  /** Which nodes there are, or their order. */
  Structure: 16,
  /** Which shader, textures and uniforms apply at and under the node. */
  Resources: 32,
  /** A URL, an id or source text, which the node's owner has to look up first. */
  Dependency: 64,
} as const;

/** Whatever made a node, and answers for its mistakes. */
export interface NodeOwner {
  /** Sets or clears the problem with one aspect of the node. */
  report(aspect: string, problem?: Diagnostic): void;
  /** Has a canvas fetch a part that only drawing shows the need for. With `holdsPicture`, it is unready meanwhile. */
  fetchChunk?(chunk: Chunk<unknown>, holdsPicture: boolean): void;
}

/** The plain data behind one element. The scene asks a node what it can do, and never what class it is. */
export abstract class SceneNode {
  /** Each becomes a field, whose default is on the prototype. */
  static readonly attributes: Attributes = {};

  /** It is drawn. While it is hidden, others may still borrow its geometry and buffers. */
  declare readonly hasGeometry?: boolean;
  /** What it contains does nothing until another node names it. */
  declare readonly onlyDefines?: boolean;
  /** Its layer reads the picture that the layers before it have made. */
  declare readonly reworksPicture?: boolean;
  /** It puts ordinary HTML over the picture. */
  declare readonly showsHtml?: boolean;
  parent: SceneNode | undefined = undefined;
  /** Meshes, groups and whatever else has a place in the scene, in document order. */
  children: readonly SceneNode[] = NONE;
  /** Shaders, textures, uniforms and buffers, in document order. */
  resources: readonly ResourceNode[] = NONE;
  hidden = false;
  /** Something that it needs has yet to arrive. */
  isLoading = false;
  /** The first of the scenes that use this node; nearly always the only one. */
  renderObject: RenderObject | undefined = undefined;

  constructor(public owner: NodeOwner) {}

  /** What it contains is drawn as a layer of its own. */
  get isLayer(): boolean {
    return false;
  }

  /** Adds the nodes that it names by id, whose changes the scene must hear of too. */
  addReferences?(named: Set<SceneNode>): void;

  /** For a node that applies to the whole of its layer, as a camera or a light does: adds it to `object.layer`. */
  joinLayer?(object: RenderObject): void;

  /** Brings its object up to date with the `Change`s that are not of transform or structure. */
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

/** Nodes with a value that is not known yet. A scene that has one keeps its last picture up, so as not to flash. */
export const unreadyNodes = new Set<SceneNode>();

/** A node that applies to its parent. */
export abstract class ResourceNode extends SceneNode {
  /** It is part of the material of every mesh at or under its parent. */
  declare readonly affectsMaterial?: boolean;
}
