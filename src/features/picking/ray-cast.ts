import { mat4 } from 'gl-matrix';
import { registry } from '../../kernel/registry.js';
import type { Geometry } from '../geometry/index.js';
import {
  drawnSide,
  measureExtent,
  translate,
  worldMatrix,
  type MeshObject,
  type Space,
  type SpatialObject,
} from '../mesh/index.js';
import { pickableOf, pickedGeometry } from './pickable.js';
import type { Primitives } from './primitives.js';
import { DEPTH_STEP, Probe } from './probe.js';
import { FAST_SEARCH } from './search-chunk.js';

/** A layer as a canvas shows it. The scene must be up to date, and the size is in CSS pixels. */
export interface Sight {
  space: Space;
  viewProjection: mat4;
  width: number;
  height: number;
  /** Whether the mesh's colour map is transparent at a hit, so that the ray goes on. */
  isClear?(sight: Sight, hit: RayHit): boolean | undefined;
}

export interface CastOptions {
  /** The ray passes through any mesh for which this returns false. */
  accepts?: (mesh: MeshObject) => boolean;
  /** Like `accepts`, but asked before the mesh's vertices are read, of every mesh that the ray comes near. */
  visits?: (mesh: MeshObject) => boolean;
}

export interface RayHit {
  mesh: MeshObject;
  geometry: Geometry;
  /** From -1 at the near plane to 1 at the far one. */
  depth: number;
  index: number;
  instance: number;
  weights: number[];
  isFront: boolean;
}

type Cast = (accepts: CastOptions['accepts']) => RayHit | undefined;

/** Where meshes have depth and stencil tests of their own, finds which hit shows. */
const PICKERS =
  registry<(space: Space, cast: Cast, accepts: CastOptions['accepts']) => RayHit | undefined>('pickers');

const probe = new Probe();
const world = mat4.create();
const extent = new Float32Array(4);
/** Matrices into the probe's space, where x / w and y / w are CSS pixels from the ray. */
const fromClip = new Float64Array(16);
const fromWorld = new Float64Array(16);

/** Half the width of a point or a line, taking the width to be at least one CSS pixel. */
const reachOf = (width: number): number => Math.max(width, 1) / 2;

function widestReach(mesh: MeshObject, geometry: Geometry): number {
  const { node } = mesh;
  if (geometry.isTriangles) return 0;
  if (geometry.mode !== 'points') return reachOf((!mesh.material!.code?.vertex && node.lineWidth) || 1);
  return reachOf(geometry.roles['point-size'] ? pickableOf(geometry).largestSize : node.pointSize);
}

const oddMeshes = new WeakMap<Space, { version: number; meshes: MeshObject[] }>();

/** The meshes that can exceed their bounding spheres: backdrops, and points and lines, which are sized in pixels. */
function oddMeshesOf(space: Space): MeshObject[] {
  const { layer } = space;
  let found = oddMeshes.get(space);
  if (found?.version !== layer.membersVersion) {
    const meshes = space.meshes.filter(
      ({ geometry }) => !geometry?.isTriangles || geometry.shape === 'screen',
    );
    oddMeshes.set(space, (found = { version: layer.membersVersion, meshes }));
  }
  return found.meshes;
}

export class RayCast {
  hit: RayHit | undefined;
  #widestReach = 0;

  constructor(
    private readonly sight: Sight,
    x: number,
    y: number,
    private readonly options: CastOptions,
    /** Ends the ray at a depth. Such a ray is for finding surfaces, and may miss points, lines and backdrops. */
    farthest?: number,
  ) {
    const { space, viewProjection, width, height } = sight;
    mat4.fromScaling(fromClip, [width / 2, height / 2, 1]);
    fromClip[12] = width / 2 - x;
    fromClip[13] = y - height / 2;
    mat4.multiply(fromWorld, fromClip, viewProjection);
    const backdrops = [];
    for (const mesh of farthest === undefined ? oddMeshesOf(space) : []) {
      const geometry = pickedGeometry(mesh);
      if (geometry?.shape === 'screen') backdrops.push(mesh);
      else if (geometry) this.#widestReach = Math.max(this.#widestReach, widestReach(mesh, geometry));
    }
    measureExtent(extent, space.root);
    probe.farthest = farthest ?? 1;
    this.#enter(space.root, fromWorld);
    probe.matrix.set(fromClip);
    while (!this.hit && backdrops.length) this.#testMesh(backdrops.pop()!, true);
  }

  /** Visits the children whose bounding spheres the ray may hit. `matrix` is from the parent's space to the probe's. */
  #enter({ children, childGroups, childSpheres, table }: SpatialObject, matrix: Float64Array): void {
    const { 0: xx, 1: yx, 3: wx, 4: xy, 5: yy, 7: wy, 8: xz, 9: yz, 11: wz, 12: x0, 13: y0, 15: w0 } = matrix;
    // Spheres are kept in single precision, and the added pixel covers that.
    const reach = this.#widestReach + 1;
    const wSlope = reach * Math.hypot(wx, wy, wz);
    const xSlope = Math.hypot(xx, xy, xz) + wSlope;
    const ySlope = Math.hypot(yx, yy, yz) + wSlope;
    const misses = (spheres: Float32Array, at: number): boolean => {
      const x = spheres[at];
      const y = spheres[at + 1];
      const z = spheres[at + 2];
      const radius = spheres[at + 3];
      const margin = reach * (wx * x + wy * y + wz * z + w0);
      return (
        Math.abs(xx * x + xy * y + xz * z + x0) > margin + radius * xSlope ||
        Math.abs(yx * x + yy * y + yz * z + y0) > margin + radius * ySlope ||
        radius < 0
      );
    };
    const { spheres } = table;
    for (let group = 0; children.length && group < childGroups.length; group++) {
      if (misses(childSpheres!, 4 * group)) continue;
      for (const child of childGroups[group]) if (!misses(spheres, 4 * child.slot)) this.#visit(child);
    }
  }

  #visit(object: SpatialObject): void {
    const matrix = mat4.multiply(probe.matrix, fromWorld, worldMatrix(world, object)) as Float64Array;
    const forChildren = object.children.length ? matrix.slice() : undefined;
    if (object.geometry?.shape !== 'screen') this.#testMesh(object as MeshObject, false);
    if (forChildren) this.#enter(object, forChildren);
  }

  #testMesh(mesh: MeshObject, isBackdrop: boolean): void {
    if (this.options.visits?.(mesh) === false) return;
    const geometry = mesh.node.file?.custom?.geometryAt(probe.matrix, mesh) ?? pickedGeometry(mesh);
    if (!geometry) return;
    const { primitives, copies, box, sizes } = pickableOf(geometry);
    const side = drawnSide(mesh.node, geometry);
    const isRound = mesh.node.pointShape === 'round';
    const reach = (probe.reach = widestReach(mesh, geometry));
    const sizeIsPerInstance = geometry.roles['point-size']?.perInstance;
    // Instances without offsets coincide, and the last one shows.
    let instance = (geometry.instanceCount ?? 1) - 1;
    let { isMirrored } = mesh;
    let isAccepted: boolean | undefined;

    const testPrimitive = (index: number): void => {
      if (sizes) probe.reach = reachOf(sizes[sizeIsPerInstance ? instance : primitives.vertexAt(index)]);
      const isHit = probe.hits(primitives, index, isRound);
      probe.reach = reach;
      if (!isHit) return;
      const { depth, farthest } = probe;
      const { hit } = this;
      const isFront = !geometry.isTriangles || isBackdrop || probe.isCounterClockwise !== isMirrored;
      const isLater =
        !hit || (mesh.order - hit.mesh.order || instance - hit.instance || index - hit.index) > 0;
      if (depth > farthest + (isLater ? DEPTH_STEP : -DEPTH_STEP) || side === (isFront ? 'back' : 'front'))
        return;
      if (!(isAccepted ??= this.options.accepts?.(mesh) ?? true)) return;
      const found = { mesh, geometry, depth, index, instance, isFront, weights: [...probe.weights] };
      if (this.sight.isClear?.(this.sight, found)) return;
      probe.farthest = depth;
      this.hit = found;
    };
    const search = (among: Primitives, visit: (index: number) => void, around?: readonly number[]): void => {
      if (FAST_SEARCH.module) FAST_SEARCH.module.search(mesh, among, probe, visit, around);
      else for (let i = 0; i < among.count; i++) visit(i);
    };
    if (!copies) return search(primitives, testPrimitive);

    const { matrix } = probe;
    const unmoved = matrix.slice();
    const testCopy = (copy: number): void => {
      instance = copy;
      translate(matrix, copies.points.subarray(3 * copy, 3 * copy + 3));
      isMirrored = mesh.isMirrored !== !!geometry.glyphs?.transform(matrix, copy);
      search(primitives, testPrimitive);
      matrix.set(unmoved);
    };
    search(copies, testCopy, box);
  }
}

/** The nearest thing that is drawn at a point, given in CSS pixels from the top left. */
export function castRay(sight: Sight, x: number, y: number, options: CastOptions = {}): RayHit | undefined {
  const isInside = x >= 0 && x <= sight.width && y >= 0 && y <= sight.height;
  const cast: Cast = (accepts) =>
    isInside ? new RayCast(sight, x, y, { ...options, accepts }).hit : undefined;
  const picker = PICKERS.get('meshes');
  return picker ? picker(sight.space, cast, options.accepts) : cast(options.accepts);
}
