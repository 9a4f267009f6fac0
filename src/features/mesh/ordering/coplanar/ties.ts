import { vec3 } from 'gl-matrix';
import { getOrAdd } from '../../../../support/collections.js';
import type { View } from '../../../camera/view.js';
import { planarFaces, type PlanarFace } from '../../../geometry/planar-faces.js';
import { batchOf, type Batch } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';
import { spheresTouch, worldSphere } from '../../world-sphere.js';
import { MOST_COMPARED } from '../draw-order.js';
import { groupByPlane, worldFaces, type WorldFace } from './world-faces.js';

// Meshes tie in depth only where they overlap in one plane. Finding the ties lets all other meshes be drawn in
// whatever order batches best.

/** How a mesh relates to the meshes that share a plane with it. */
export interface Coplanarity {
  /** A sort key. Drawing by turn, then in document order, puts each mesh after the meshes that it lies on. */
  turn: number;
  /** Whether the mesh has a face in a plane where meshes overlap. */
  isTied?: boolean;
  /** Whether rounding may put it behind a mesh that it ties with, as it can unless they lie flat on the screen. */
  needsTolerance: boolean;
  /** Whether it lies on a blended mesh, and so must be drawn with the blended meshes. */
  liesOnBlended?: boolean;
  /** The plane that the whole mesh lies in, if it is flat. */
  plane?: WorldFace;
}

interface LaidFace {
  face: WorldFace;
  turn: number;
  blends: boolean;
}

/** The faces found in one plane so far, in document order. */
class Stack {
  hasOverlaps = false;
  readonly #layers: LaidFace[] = [];
  /** A summary of the layers that are no longer compared one by one, and are taken to lie under every later face. */
  readonly #oldest = { turn: -1, blends: false };
  readonly #axes: number[];

  constructor({ normal }: WorldFace) {
    this.#axes = [0, 1, 2].sort((a, b) => Math.abs(normal[a]) - Math.abs(normal[b]));
  }

  /** Raises `under` to the last turn of the layers that a face overlaps. */
  findUnder({ center, half }: WorldFace, under: Omit<LaidFace, 'face'>): void {
    const [u, v] = this.#axes;
    // Tiles that only touch do not overlap.
    const overlaps = (other: WorldFace, axis: number): boolean =>
      Math.abs(center[axis] - other.center[axis]) <= 0.9999 * (half[axis] + other.half[axis]);
    const include = (layer: typeof under): void => {
      this.hasOverlaps ||= layer.turn >= 0;
      under.turn = Math.max(under.turn, layer.turn);
      under.blends ||= layer.blends;
    };
    include(this.#oldest);
    for (const layer of this.#layers) if (overlaps(layer.face, u) && overlaps(layer.face, v)) include(layer);
  }

  add(layer: LaidFace): void {
    if (this.#layers.push(layer) <= MOST_COMPARED) return;
    for (const { turn, blends } of this.#layers.splice(0)) {
      this.#oldest.turn = Math.max(this.#oldest.turn, turn);
      this.#oldest.blends ||= blends;
    }
  }
}

const SCREEN_FACE: PlanarFace = {
  normal: [0, 0, 1],
  point: [0, 0, 0],
  bounds: { min: [0, 0, 0], max: [0, 0, 0], center: [0, 0, 0], radius: 0 },
};

export class CoplanarMeshes {
  /** Whether moving a mesh, or the camera, can change the result. */
  followsMeshes = false;
  followsCamera = false;
  readonly #found = new Map<MeshObject, Coplanarity>();
  /** Each batch's default, for meshes that are not in `#found`. */
  readonly #usual = new Map<Batch, Coplanarity>();
  #lastBatch?: Batch;
  #lastUsual?: Coplanarity;

  constructor(
    meshes: readonly MeshObject[],
    batches: readonly Batch[],
    private readonly view: View,
    private readonly hasCamera: boolean,
  ) {
    // Opaque and faded meshes of one batch cannot share a call, so each batch has two turns.
    batches.forEach((batch, index) => this.#usual.set(batch, { turn: 2 * index, needsTolerance: false }));
    if (meshes.length <= MOST_COMPARED) {
      if (meshes.length > 1) this.#compareAll(meshes);
      return;
    }
    // In a crowd, meshes that are not flat go unexamined, so any flat mesh is assumed to lie on one.
    const flatBatches = new Set(batches.filter((batch) => batch.isFlat));
    const flats = flatBatches.size ? meshes.filter((mesh) => flatBatches.has(batchOf(mesh))) : [];
    const is2d = !hasCamera && flatBatches.size === batches.length;
    for (const batch of flatBatches)
      Object.assign(this.#usual.get(batch)!, {
        isTied: true,
        needsTolerance: !is2d && batch.spec.geometry.isTriangles,
      });
    // One opaque batch is drawn in document order anyway.
    if (flatBatches.size > 1 || flats.some((mesh) => batchOf(mesh).blends(mesh)))
      this.#stack(flats, new Set(flatBatches.size < batches.length ? flats : []));
  }

  of(mesh: MeshObject): Coplanarity {
    return (this.followsMeshes && this.#found.get(mesh)) || this.#usualFor(mesh);
  }

  /** The first turn of a mesh's batch. */
  usualTurn(mesh: MeshObject): number {
    return this.#usualFor(mesh).turn;
  }

  #usualFor({ batch }: MeshObject): Coplanarity {
    // Cache the last lookup: neighbours mostly share a batch, and each mesh is looked up several times.
    if (batch !== this.#lastBatch) this.#lastUsual = this.#usual.get((this.#lastBatch = batch as Batch));
    return this.#lastUsual!;
  }

  /** With no camera, points, lines and the output of an author's vertex shader may be anywhere in their plane. */
  #isBoundless({ isUnbounded, spec }: Batch): boolean {
    return !this.hasCamera && (isUnbounded || !spec.geometry.isTriangles);
  }

  #compareAll(meshes: readonly MeshObject[]): void {
    const spheres = meshes.map((mesh) => worldSphere(mesh));
    const areFlat = meshes.map((mesh) => batchOf(mesh).isFlat);
    const isCandidate = meshes.map((mesh, i) => areFlat[i] || this.#isBoundless(batchOf(mesh)));
    const decals = new Set<MeshObject>();
    spheres.forEach((sphere, i) => {
      for (let earlier = 0; earlier < i; earlier++) {
        const other = spheres[earlier];
        if (!spheresTouch(sphere, other)) continue;
        isCandidate[i] = isCandidate[earlier] = true;
        // Not every face of a detailed mesh is known, so a flat mesh within its bounding sphere may be a decal on it.
        const isDetailed = !areFlat[earlier] && !meshes[earlier].geometry!.shape;
        const isWithin = Math.max(sphere.radius, vec3.distance(sphere.center, other.center)) <= other.radius;
        if (areFlat[i] && isDetailed && isWithin) decals.add(meshes[i]);
      }
    });
    this.#stack(
      meshes.filter((mesh, i) => isCandidate[i] && !mesh.material!.deformation),
      decals,
    );
  }

  /** Stacks the meshes' faces by plane, in document order, and assigns turns. `decals` always count as tied. */
  #stack(meshes: readonly MeshObject[], decals: ReadonlySet<MeshObject>): void {
    const turns = 2 * this.#usual.size;
    const entries = meshes.map((mesh) => {
      const batch = batchOf(mesh);
      const { faces, planeCount } = planarFaces(batch.spec.geometry);
      const isBoundless = this.#isBoundless(batch);
      const placed = worldFaces(mesh, isBoundless && planeCount > 1 ? [SCREEN_FACE] : faces, this.view);
      if (isBoundless) for (const face of placed) face.half = [Infinity, Infinity, Infinity];
      this.followsCamera ||= !!faces[0]?.isOriented;
      return { mesh, batch, faces: placed, isOnePlane: planeCount === 1 || batch.isFlat };
    });
    const planes = groupByPlane(entries.flatMap(({ faces }) => faces));
    const stacks = new Map<WorldFace, Stack>();
    const stackOf = (face: WorldFace): Stack => getOrAdd(stacks, planes.get(face)!, () => new Stack(face));
    for (const { mesh, batch, faces, isOnePlane } of entries) {
      const under = { turn: -1, blends: false };
      for (const face of faces) stackOf(face).findUnder(face, under);
      const first = this.usualTurn(mesh) + +mesh.isFaded;
      const turn = first + turns * Math.max(0, Math.ceil((under.turn - first) / turns));
      for (const face of faces) stackOf(face).add({ face, turn, blends: under.blends || batch.blends(mesh) });
      const plane = isOnePlane ? planes.get(faces[0]) : undefined;
      this.#found.set(mesh, { turn, needsTolerance: false, liesOnBlended: under.blends, plane });
    }
    for (const { mesh, batch, faces } of entries) {
      const tied = faces.filter((face) => decals.has(mesh) || stackOf(face).hasOverlaps);
      const found = this.#found.get(mesh)!;
      found.isTied = tied.length > 0;
      found.needsTolerance =
        batch.spec.geometry.isTriangles &&
        tied.some(({ normal }) => this.hasCamera || normal[0] || normal[1]);
    }
    this.followsMeshes = true;
  }
}
