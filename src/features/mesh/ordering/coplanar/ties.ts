import { vec3 } from 'gl-matrix';
import { getOrAdd } from '../../../../support/collections.js';
import type { View } from '../../../camera/view.js';
import { planarFaces, type PlanarFace } from '../../../geometry/planar-faces.js';
import { batchOf, type Batch } from '../../batching/batch.js';
import type { MeshObject } from '../../mesh-node.js';
import { spheresTouch, worldSphere } from '../../world-sphere.js';
import { MOST_COMPARED } from '../draw-order.js';
import { groupByPlane, worldFaces, type WorldFace } from './world-faces.js';

// Meshes are at equal depth only where they overlap in one plane. Finding those lets all the others be drawn in
// whatever order batches best.

/** How a mesh stands to the others in its planes. */
export interface Coplanarity {
  /** Drawing by turns, and within a turn in document order, paints each mesh after those that it lies on. */
  turn: number;
  /** It shares a plane in which meshes overlap. */
  isTied?: boolean;
  /** Rounding may put it behind a mesh that it is tied with. That happens unless their plane is the screen's. */
  needsTolerance: boolean;
  /** It lies on a mesh that blends, and so must be drawn among those. */
  liesOnBlended?: boolean;
  /** The plane that the whole mesh lies in, if it is flat. */
  plane?: WorldFace;
}

interface Layer {
  face: WorldFace;
  turn: number;
  blends: boolean;
}

/** What has been laid in one plane so far. */
class Stack {
  hasOverlaps = false;
  readonly #layers: Layer[] = [];
  /** The layers that are no longer compared one by one, and are taken to lie under everything. */
  readonly #oldest = { turn: -1, blends: false };
  readonly #axes: number[];

  constructor({ normal }: WorldFace) {
    this.#axes = [0, 1, 2].sort((a, b) => Math.abs(normal[a]) - Math.abs(normal[b]));
  }

  /** Raises `under` to the last turn of the layers that a face overlaps. */
  findUnder({ center, half }: WorldFace, under: Omit<Layer, 'face'>): void {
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

  add(layer: Layer): void {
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
  /** Whether moving a mesh, or the camera, can change what was found. */
  followsMeshes = false;
  followsCamera = false;
  readonly #found = new Map<MeshObject, Coplanarity>();
  /** For each batch, what holds for its meshes unless they were found to differ. */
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
    // In a crowd, solids are not looked at, so any flat mesh may lie on one.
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
    // Neighbours mostly share a batch, and a large scene asks several times for each mesh.
    if (batch !== this.#lastBatch) this.#lastUsual = this.#usual.get((this.#lastBatch = batch as Batch));
    return this.#lastUsual!;
  }

  /** With no camera, a shader's vertices and the pixels of points and lines may be anywhere in their plane. */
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
        // Not every face of a detailed mesh is known, so a smaller flat mesh within its reach may lie on one.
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

  /** Lays meshes in their planes, in document order. `decals` count as tied whatever is found. */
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
