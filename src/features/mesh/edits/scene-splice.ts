import type { Walk } from '../../../kernel/graph/layer.js';
import { Change, type SceneNode } from '../../../kernel/graph/node.js';
import type { RenderObject, SceneQueue } from '../../../kernel/graph/render-object.js';
import type { Scene } from '../../../kernel/graph/scene.js';
import type { MeshNode, MeshObject } from '../mesh-node.js';
import { LARGEST_GROUP, markExtentStale } from '../space/extent.js';
import { SpaceWalk } from '../space/space-walk.js';
import { spaceOf } from '../space/space.js';
import type { SpatialObject } from '../space/spatial-object.js';
import { settledPass, spliceDraws, type MeshPass } from './draw-splice.js';
import { insert, insertAt, remove } from './sorted-lists.js';

function objectIn(scene: SceneQueue, node: SceneNode): RenderObject | undefined {
  let object = node.renderObject;
  while (object && object.scene !== scene) object = object.next;
  return object;
}

/** Takes a plain mesh out of its parent and its scene. */
export function takeOut(node: MeshNode): void {
  const mesh = node.renderObject as MeshObject;
  const { layer, parent } = mesh;
  remove(node.parent!.children, node);
  node.parent = undefined;
  remove((mesh.scene as Scene).objects, mesh);
  if (layer) {
    const space = spaceOf(layer);
    const pass = settledPass(space);
    markExtentStale(mesh);
    if (parent!.childSpheres) remove(parent!.childGroups[mesh.group], mesh);
    remove(parent!.children, mesh);
    remove(space.meshes, mesh);
    space.version++;
    finish(mesh, pass, false);
  }
  mesh.detach();
  mesh.leaveLayer();
}

/** Puts a plain mesh in a parent, after the child `before`. Returns false, with nothing done, if that takes a walk. */
export function putIn(node: MeshNode, parent: SpatialObject, before: SceneNode | null): boolean {
  const scene = parent.scene as Scene;
  const { objects } = scene;
  const siblings = parent.node.children;
  const named = new Set<SceneNode>();
  node.addReferences(named);
  if ([...named].some((other) => !objectIn(scene, other)?.isNamed)) return false;

  // What a node contains comes between it and the next.
  const index = siblings.indexOf(before!) + 1;
  const followsLeaf = !!before && !before.children.length && !before.resources.length;
  const neighbour = followsLeaf ? before : siblings[index];
  if (!neighbour) return false;
  const at = objects.indexOf(objectIn(scene, neighbour)!) + +followsLeaf;

  const mesh = (node.renderObject = node.createObject(scene) as MeshObject);
  insertAt(siblings, index, node);
  node.parent = parent.node;
  insertAt(objects, at, mesh);
  number(objects, at);
  if (!node.hidden) place(mesh, parent);
  return true;
}

/** Gives the object at an index an order between its neighbours'. */
function number(objects: readonly RenderObject[], at: number): void {
  const low = objects[at - 1].order;
  const high = objects[at + 1]?.order ?? low + 2;
  const order = (objects[at].order = (low + high) / 2);
  if (order === low || order === high) objects.forEach((object, index) => (object.order = index));
}

function place(mesh: MeshObject, parent: SpatialObject): void {
  const space = spaceOf(parent.layer!);
  const pass = settledPass(space);
  // A mesh with nothing inside gives a walk nothing to visit.
  new SpaceWalk({} as Walk).place(mesh, parent, true);
  insert(space.meshes, mesh);
  const index = insert(parent.children, mesh);
  mesh.group = parent.children[index - 1]?.group ?? 0;
  if (parent.childSpheres && parent.childGroups[mesh.group].push(mesh) > LARGEST_GROUP)
    parent.childSpheres = undefined;
  // A sphere that is stale is taken to have told its ancestors.
  mesh.isSphereStale = false;
  space.apply(mesh, mesh.changes);
  mesh.changes = 0;
  finish(mesh, pass, true);
}

function finish(mesh: MeshObject, pass: MeshPass | undefined, isAdded: boolean): void {
  const layer = mesh.layer!;
  layer.regroup();
  layer.node.markDirty(Change.Redraw);
  if (pass && spliceDraws(pass, mesh, isAdded)) pass.frame.groupedAt = layer.membersVersion;
}
