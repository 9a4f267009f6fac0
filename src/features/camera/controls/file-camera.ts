// The chunk for `<gl-camera name>`.

import { vec3 } from 'gl-matrix';
import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { quote } from '../../../diagnostics/wording.js';
import { containerOf, ownerOf } from '../../../kernel/element/contents.js';
import type { Dependencies } from '../../../kernel/element/dependencies.js';
import { isA } from '../../../kernel/element/flat-tree.js';
import { Change } from '../../../kernel/graph/node.js';
import { clamp, DEGREE } from '../../../support/numbers.js';
import { measuredFrom, movedBy, type Triple } from '../../geometry/index.js';
import { measureExtent, worldMatrix, type Space } from '../../mesh/index.js';
import { choose, findName, type GlModel } from '../../model/index.js';
import { CAMERA_ATTRIBUTES, type CameraNode } from '../camera-node.js';

type Instance = NonNullable<NonNullable<GlModel['view']>['instance']>;

/** A camera whose picture leans by less than this sine counts as level. */
const LEVEL = 1e-4;

const world = new Float64Array(16);
const extent = new Float32Array(4);

/** Finds the camera that `name` names in the model around it, and returns the camera's `fromFile`. */
export function findFileCamera(camera: CameraNode, deps: Dependencies): CameraNode['fromFile'] {
  const model = containerOf(ownerOf(camera)) as GlModel | undefined;
  camera.markDirty(Change.Redraw);
  if (!model || !isA(model, 'gl-model'))
    throw new Diagnostic(
      'invalid-value',
      `name=${quote(camera.name)}: expected the camera to be inside a <gl-model>.`,
    );
  const watch = deps.hold(model, (scheduleResolve) => {
    const watcher = (isNewFile: boolean): void =>
      isNewFile ? scheduleResolve() : camera.markDirty(Change.Redraw);
    const watchers = (model.node.watchers ??= new Set()).add(watcher);
    return { release: () => watchers.delete(watcher), instance: undefined as Instance | undefined, node: -1 };
  });
  model.syncDependencies();
  const instance = model.view?.instance;
  if (!instance) return undefined;
  // While a new file loads, a name that is meant for it must not be reported as missing from the old file.
  if (instance !== watch.instance || !model.node.isLoading) {
    watch.instance = undefined;
    watch.node = nodeNamed(camera.name!, instance);
    watch.instance = instance;
  }
  const { node } = watch;
  return (lens, space) => takeValues(lens, space, model, instance, node);
}

/** The index of the node whose own name or whose camera's name is `wanted`, or else of the camera of that number. */
function nodeNamed(wanted: string, { asset }: Instance): number {
  const cameras = asset.model.nodes.flatMap(({ name, camera }, node) =>
    camera ? { node, names: [name, camera.name] } : [],
  );
  const byCamera = findName(
    wanted,
    cameras.map(({ names }) => names[1]),
  );
  const names = cameras.map(({ names }) => names[0] || names[1]);
  const isOnlyCameras = byCamera !== undefined && findName(wanted, names) === undefined;
  const found = isOnlyCameras
    ? cameras.find(({ names }) => names[1] === byCamera)!
    : cameras[choose('name', wanted, names)!];
  return found.node;
}

/** Whether the page gives or animates an attribute that has a default. */
const isGiven = (camera: CameraNode, key: 'fov' | 'projection' | 'up'): boolean =>
  !!camera.written[key] || camera[key] !== CAMERA_ATTRIBUTES[key].defaultValue;

/** Fills in whatever the page leaves open. */
function takeValues(lens: CameraNode, space: Space, model: GlModel, instance: Instance, node: number): void {
  const object = space.objectOf(model.node);
  if (!object) return;
  const matrix = instance.matrixAt(node);
  const column = (index: number): Triple => matrix.slice(4 * index, 4 * index + 3) as Triple;
  worldMatrix(world, object);
  const eye = vec3.transformMat4([], measuredFrom(object.anchor, column(3)), world) as Triple;
  world.fill(0, 12, 15);
  const [top, back] = [1, 2].map((index) => vec3.transformMat4([], column(index), world) as Triple);
  // glTF has a camera ignore its node's scale. The page's scale applies, so that the picture stays the same.
  const scale = vec3.length(back) / vec3.length(column(2));
  if (!(scale > 0 && Number.isFinite(scale + vec3.length(eye)))) return;
  vec3.normalize(top, top);
  vec3.normalize(back, back);

  // A file gives no target. Controls circle the point ahead that is as deep as the middle of the scene.
  measureExtent(extent, space.root);
  const depth = Math.max(vec3.dot(vec3.subtract([], eye, extent), back), extent[3] / 4);
  const up = vec3.normalize([], lens.up);
  const isLevel = Math.abs(vec3.dot(vec3.cross([], top, back), up)) < LEVEL && vec3.dot(top, up) > 0.01;
  if (!isLevel && !isGiven(lens, 'up') && !(lens.position ?? lens.target)) lens.up = top;
  const { anchor } = space.root;
  lens.position ??= movedBy(anchor, eye);
  lens.target ??= movedBy(anchor, vec3.scaleAndAdd([], eye, back, -depth) as Triple);

  const { type, yfov, ymag, znear = -1, zfar = 0 } = instance.cameraAt(node)!;
  const fov = type === 'perspective' ? yfov : ymag && 2 * Math.atan((Math.abs(ymag) * scale) / depth);
  if (fov && fov > 0 && !isGiven(lens, 'fov')) lens.fov = clamp(fov / DEGREE, 0.001, 179);
  if (!isGiven(lens, 'projection')) lens.projection = type;
  const isNearValid = lens.projection === 'perspective' ? znear > 0 : znear >= 0;
  if (isNearValid && znear * scale < (lens.far ?? Infinity)) lens.near ??= znear * scale;
  if (zfar * scale > Math.max(lens.near ?? 0, 0)) lens.far ??= zfar * scale;
}
