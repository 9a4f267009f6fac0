import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { NONE, sameItems } from '../../support/collections.js';
import type { Chunk } from '../../support/chunk.js';
import type { RenderObject } from './render-object.js';

/** How much of a scene a change can affect. The scene redoes that much and no more. */
export const Change = {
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

/** Table entries that give each of these attributes the same change. */
export function changing(change: number, keys: string): Record<string, number> {
  return Object.fromEntries(keys.split(' ').map((key) => [key, change]));
}

export type NodeKind =
  | 'canvas'
  | 'mesh'
  | 'group'
  | 'model'
  | 'part'
  | 'defs'
  | 'camera'
  | 'light'
  | 'effect'
  | 'shader'
  | 'texture'
  | 'uniform'
  | 'buffer'
  | 'animate'
  | 'label';

/** Whatever made a node, and answers for its mistakes. */
export interface NodeOwner {
  /** Sets or clears the problem with one aspect of the node. */
  report(aspect: string, problem?: Diagnostic): void;
  /** Has a canvas fetch a part that only drawing shows the need for. With `holdsPicture`, it is unready meanwhile. */
  fetchChunk?(chunk: Chunk<unknown>, holdsPicture: boolean): void;
}

/**
 * The plain data behind one element. Fields marked `declare` are attributes: their defaults are written once,
 * on the element, which puts them on the node's prototype.
 */
export abstract class SceneNode {
  /** What a change of each attribute affects. One that is not listed affects `Resources`. */
  static readonly changes: Readonly<Record<string, number>> = {};

  abstract readonly kind: NodeKind;
  parent: SceneNode | undefined = undefined;
  /** Meshes, groups and whatever else has a place in the scene, in document order. */
  children: readonly SceneNode[] = NONE;
  /** Shaders, textures, uniforms and buffers, in document order. */
  resources: readonly ResourceNode[] = NONE;
  hidden = false;
  /** Something that it needs has yet to arrive. */
  loading = false;
  /** The first of the scenes that use this node; nearly always the only one. */
  renderObject: RenderObject | undefined = undefined;

  constructor(public owner: NodeOwner) {}

  markDirty(change: number): void {
    for (let object = this.renderObject; object; object = object.next) object.scene.markDirty(object, change);
  }

  setLoading(loading: boolean): void {
    if (loading === this.loading) return;
    this.loading = loading;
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
export abstract class ResourceNode extends SceneNode {}
