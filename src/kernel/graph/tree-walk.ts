import { sameItems } from '../../support/collections.js';
import { registry } from '../registry.js';
import { Layer, type LayerSpace, type Viewpoint, type Walk } from './layer.js';
import { Change, ResourceNode, type SceneNode } from './node.js';
import type { RenderObject, SceneQueue } from './render-object.js';

const SPACES = registry<new (layer: Layer, scene: SceneQueue) => LayerSpace>('spaces');

let walkCount = 0;

/** One traversal of a scene's tree after its structure changed. Render objects that are still valid are reused. */
export class TreeWalk implements Walk {
  readonly objects: RenderObject[] = [];
  /** The nodes that the scene waits for. */
  readonly unready: SceneNode[] = [];
  /** The canvas's layer, then those of drawn textures and effects in document order. */
  readonly layers: Layer[] = [];
  readonly #id = ++walkCount;
  readonly #named = new Set<SceneNode>();

  constructor(
    private readonly scene: SceneQueue,
    before: readonly RenderObject[],
    private readonly restylesAll: boolean,
  ) {
    this.#watch(scene.root);
    // Named nodes come last, so that one in the tree keeps its place in the document's order.
    for (const named of this.#named) this.#watchNamed(named);
    for (const object of before) {
      if (object.seenAt === this.#id) continue;
      object.detach();
      object.leaveLayer();
    }
  }

  visit(node: SceneNode, object = this.#objectOf(node)): RenderObject {
    object.seenAt = this.#id;
    object.order = this.objects.push(object);
    object.isNamed = false;
    // A resource loads even under a hidden mesh, which may lend its buffers. A model loads only while not switched off.
    if (node.readiness && !(node instanceof ResourceNode ? node.hidden : node.isSwitchedOff))
      this.unready.push(node);
    node.addReferences?.(this.#named);
    if (!node.hidden || node.hasGeometry) for (const resource of node.resources) this.#watch(resource);
    return object;
  }

  visitOther(node: SceneNode, parent: RenderObject): void {
    const object = this.#watch(node);
    if (node.hidden || !node.joinsLayer) return;
    object.parent = parent;
    (object.layer = parent.layer!).members.push(object);
  }

  #objectOf(node: SceneNode): RenderObject {
    let object = node.renderObject;
    while (object && object.scene !== this.scene) object = object.next;
    if (object) return object;
    object = node.createObject(this.scene);
    object.next = node.renderObject;
    return (node.renderObject = object);
  }

  /** Listens to a node that has no place in space: a resource, a layer's root, or one that is hidden or only named. */
  #watch(node: SceneNode): RenderObject {
    const object = this.#objectOf(node);
    if (object.seenAt === this.#id) return object;
    const isLayer = (node === this.scene.root || node.isLayer) && !node.isSwitchedOff;
    if (isLayer) this.layers.push((object.layer ??= new Layer(node)));
    else object.leaveLayer();
    this.visit(node, object);
    if (isLayer) this.#walkLayer(object);
    return object;
  }

  /** Watches a named node's ancestors too: they can hide it or pass resources down to it, even from another canvas. */
  #watchNamed(node: SceneNode): void {
    if (node.parent) this.#watchNamed(node.parent);
    this.#watch(node).isNamed = true;
  }

  #walkLayer(root: RenderObject): void {
    const layer = root.layer!;
    const { node, members, fullScreen } = layer;
    layer.members = [];
    layer.space ??= SPACES.ask((Space) => new Space(layer, this.scene));
    if (layer.space) layer.space.walk(this, this.restylesAll || !!(root.changes & Change.Resources));
    else for (const child of node.children) this.visitOther(child, root);
    layer.camera = layer.members.find(({ node }) => 'aim' in node)?.node as Viewpoint | undefined;
    layer.fullScreen = undefined;
    if (!node.children.some((child) => child.isSpatial && !child.isCompanion))
      for (const resource of node.resources) layer.fullScreen ??= resource.fillLayer?.();
    if (
      !sameItems(members, layer.members) ||
      members.some(({ changes }) => changes & Change.Resources) ||
      layer.fullScreen?.key !== fullScreen?.key
    )
      layer.regroup();
  }
}
