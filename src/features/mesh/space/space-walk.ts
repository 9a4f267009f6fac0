import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { LIMITS } from '../../../diagnostics/limits.js';
import type { Walk } from '../../../kernel/graph/layer.js';
import { Change } from '../../../kernel/graph/node.js';
import { NONE, sameItems } from '../../../support/collections.js';
import { hasOwnResources, materialAt } from '../../material/index.js';
import { markExtentStale } from './extent.js';
import { IDENTITY_SLOT } from './instance-table.js';
import type { SpatialObject } from './spatial-object.js';

const EVERYTHING = Change.Transform | Change.Paint | Change.Shape;

const TOO_DEEP = new Diagnostic(
  'limit-exceeded',
  `what it contains is nested past the limit of ${LIMITS.nesting} levels.`,
);

/** The part of a tree walk that goes through the nodes of one layer that have a transform. */
export class SpaceWalk {
  /** The meshes that are not hidden, in document order. */
  readonly meshes: SpatialObject[] = [];
  #depth = 0;

  constructor(private readonly walk: Walk) {}

  /** With `restyles`, materials are resolved again at and under the children. */
  walkChildren(parent: SpatialObject, restyles: boolean): void {
    const children: SpatialObject[] = [];
    const branches: SpatialObject[] = [];
    const isTooDeep = ++this.#depth > LIMITS.nesting;
    parent.node.owner.report('nesting', isTooDeep ? TOO_DEEP : undefined);
    for (const node of isTooDeep ? NONE : parent.node.children) {
      if (node.hidden || !node.isSpatial) {
        this.walk.visitOther(node, parent);
        continue;
      }
      const object = this.walk.visit(node) as SpatialObject;
      children.push(object);
      this.place(object, parent, restyles);
      if (object.worldSlot !== IDENTITY_SLOT) branches.push(object);
    }
    this.#depth--;
    parent.branches = branches.length ? branches : NONE;
    if (sameItems(children, parent.children)) return;
    parent.children = children;
    parent.childSpheres = undefined;
    markExtentStale(parent);
  }

  /** Gives an object its slot and its material, and walks its children. */
  place(object: SpatialObject, parent: SpatialObject, restyles: boolean): void {
    const { node, scene } = object;
    const { layer, table } = parent;
    if (object.layer !== layer) {
      object.leaveLayer();
      object.layer = layer;
      object.table = table;
      object.slot = table.allocate();
    }
    if (object.parent !== parent) {
      object.parent = parent;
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
    if (node.hasGeometry) this.meshes.push(object);
    if (!node.children.length && !object.children.length) return;
    if (object.worldSlot === IDENTITY_SLOT) {
      object.worldSlot = table.allocate();
      scene.queue(object, Change.Transform);
    }
    this.walkChildren(object, restyles);
  }
}
