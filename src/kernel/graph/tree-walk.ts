import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { LIMITS } from '../../diagnostics/limits.js';
import { hasOwnResources, materialAt } from '../../features/material/material.js';
import type { MeshObject } from '../../features/mesh/mesh-node.js';
import { NONE, sameItems } from '../../support/collections.js';
import { markExtentStale } from './extent.js';
import { IDENTITY_SLOT } from './instance-table.js';
import { Layer } from './layer.js';
import { Change, ResourceNode, type SceneNode } from './node.js';
import { NO_SLOT, RenderObject } from './render-object.js';
import type { Scene } from './scene.js';
import { SpatialNode } from './spatial-node.js';

const EVERYTHING = Change.Transform | Change.Paint | Change.Shape;

const TOO_DEEP = new Diagnostic(
  'limit-exceeded',
  `what it contains is nested past the limit of ${LIMITS.nesting} levels.`,
);

let walkCount = 0;

/** One traversal of a scene's tree after its structure changed. Render objects that are still valid are reused. */
export class TreeWalk {
  readonly objects: RenderObject[] = [];
  /** The nodes that are waiting for something to arrive. */
  readonly loading: SceneNode[] = [];
  /** The canvas's layer, then those of drawn textures and effects in document order. */
  readonly layers: Layer[] = [];
  readonly #id = ++walkCount;
  readonly #named = new Set<SceneNode>();
  #order = 0;
  #depth = 0;

  constructor(
    private readonly scene: Scene,
    private readonly restylesAll: boolean,
  ) {
    this.#watch(scene.root);
    // Named nodes come last, so that one in the tree keeps its place in the document's order.
    for (const named of this.#named) this.#watchNamed(named);
    for (const object of scene.objects) {
      if (object.seenAt === this.#id) continue;
      object.detach();
      this.#stopDrawing(object);
    }
  }

  #renderObjectOf<Node extends SceneNode>(node: Node): RenderObject<Node> {
    let object = node.renderObject;
    while (object && object.scene !== this.scene) object = object.next;
    return (object ?? new RenderObject(this.scene, node)) as RenderObject<Node>;
  }

  #see(object: RenderObject): void {
    object.seenAt = this.#id;
    object.order = this.#order++;
    object.isNamed = false;
    this.objects.push(object);
  }

  /** Listens to a node that has no place in space: a resource, a layer's root, or one that is hidden or only named. */
  #watch(node: SceneNode): RenderObject {
    const object = this.#renderObjectOf(node);
    if (object.seenAt === this.#id) return object;
    this.#see(object);
    // A resource loads even under a hidden mesh, which may lend its buffers. A model loads only while not switched off.
    if (node.isLoading && !(node instanceof ResourceNode ? node.hidden : node.isSwitchedOff))
      this.loading.push(node);
    node.addReferences?.(this.#named);
    if ((node === this.scene.root || node.isLayer) && !node.isSwitchedOff) {
      this.#walkLayer(object);
    } else {
      this.#stopDrawing(object);
      if (!node.hidden || node.hasGeometry) this.#watchResources(node);
    }
    return object;
  }

  /** Watches a named node's ancestors too: they can hide it or pass resources down to it, even from another canvas. */
  #watchNamed(node: SceneNode): void {
    if (node.parent) this.#watchNamed(node.parent);
    this.#watch(node).isNamed = true;
  }

  #watchResources(node: SceneNode): void {
    for (const resource of node.resources) this.#watch(resource);
  }

  #walkLayer(root: RenderObject): void {
    const layer = (root.layer ??= new Layer(root));
    const { node } = root;
    const { camera, fullScreen, lights } = layer;
    const meshes: MeshObject[] = [];
    this.layers.push(layer);
    layer.camera = undefined;
    layer.lights = [];
    // A drawn texture or an effect inherits resources from outside its layer, so every walk resolves its material.
    const material = materialAt(node);
    const restyles =
      this.restylesAll || !!(root.changes & Change.Resources) || material.key !== root.material?.key;
    if (restyles) root.material = material;
    this.#watchResources(node);
    this.#walkChildren(root, meshes, restyles);

    const isEmpty = !node.children.some((child) => child instanceof SpatialNode);
    layer.fullScreen = isEmpty && root.material?.shader ? root.material : undefined;
    const haveLightsChanged =
      !sameItems(lights, layer.lights) || lights.some(({ changes }) => changes & Change.Resources);
    if (
      haveLightsChanged ||
      layer.camera !== camera ||
      layer.fullScreen?.key !== fullScreen?.key ||
      !sameItems(meshes, layer.meshes)
    )
      layer.regroup();
    layer.meshes = meshes;
  }

  #walkChildren(parent: RenderObject, meshes: MeshObject[], restyles: boolean): void {
    const layer = parent.layer!;
    const children: RenderObject[] = [];
    const branches: RenderObject[] = [];
    const isTooDeep = ++this.#depth > LIMITS.nesting;
    parent.node.owner.report('nesting', isTooDeep ? TOO_DEEP : undefined);
    for (const node of isTooDeep ? NONE : parent.node.children) {
      if (node.hidden || !(node instanceof SpatialNode)) {
        const object = this.#watch(node);
        if (node.hidden || !node.joinLayer) continue;
        object.layer = layer;
        object.parent = parent;
        node.joinLayer(object);
        continue;
      }
      const object = this.#renderObjectOf(node);
      object.index = children.push(object) - 1;
      this.#walkSpatial(object, parent, meshes, restyles);
      if (object.worldSlot !== IDENTITY_SLOT) branches.push(object);
    }
    this.#depth--;
    parent.branches = branches.length ? branches : NONE;
    if (sameItems(children, parent.children)) return;
    parent.children = children;
    parent.childSpheres = undefined;
    markExtentStale(parent);
  }

  #walkSpatial(
    object: RenderObject<SpatialNode>,
    parent: RenderObject,
    meshes: MeshObject[],
    restyles: boolean,
  ): void {
    const { scene } = this;
    const { node } = object;
    this.#see(object);
    if (object.parent !== parent || object.layer !== parent.layer) {
      if (object.slot === NO_SLOT) object.slot = scene.table.allocate();
      object.parent = parent;
      object.layer = parent.layer;
      object.batch = undefined;
      scene.queue(object, EVERYTHING);
      restyles = true;
    }
    if (object.changes & Change.Resources) restyles = true;
    if (restyles) {
      const inherited = hasOwnResources(node) ? materialAt(node) : parent.material;
      const material = node.resolveMaterial?.(inherited!) ?? inherited;
      if (material?.key !== object.material?.key) {
        object.rebatch();
        scene.queue(object, Change.Paint);
      }
      object.material = material;
    }
    if (node.hasGeometry) meshes.push(object as MeshObject);
    else if (node.isLoading) this.loading.push(node);
    this.#watchResources(node);
    node.addReferences(this.#named);
    if (!node.children.length && !object.children.length) return;
    if (object.worldSlot === IDENTITY_SLOT) {
      object.worldSlot = scene.table.allocate();
      scene.queue(object, Change.Transform);
    }
    this.#walkChildren(object, meshes, restyles);
  }

  #stopDrawing(object: RenderObject): void {
    const { table } = this.scene;
    if (object.slot !== NO_SLOT) table.free(object.slot);
    if (object.worldSlot !== IDENTITY_SLOT) table.free(object.worldSlot);
    object.slot = NO_SLOT;
    object.worldSlot = IDENTITY_SLOT;
    object.layer = object.parent = object.material = object.geometry = undefined;
    object.batch = object.childSpheres = undefined;
    object.children = object.branches = NONE;
    object.isSphereStale = true;
  }
}
