import { vec3 } from 'gl-matrix';
import type { View } from '../../../../kernel/graph/view.js';
import { NONE } from '../../../../support/collections.js';
import { planarFaces, type PlanarFace } from '../../../geometry/index.js';
import { batchOf, type Batch } from '../../batching/batch.js';
import { drawnGeometry } from '../../drawn.js';
import type { MeshObject } from '../../mesh-node.js';
import { spheresTouch, worldSphere } from '../../space/world-sphere.js';
import { MOST_COMPARED } from '../draw-order.js';
import { PlaneStack } from './plane-stack.js';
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

const SCREEN_FACE: PlanarFace = {
  normal: [0, 0, 1],
  point: [0, 0, 0],
  bounds: { min: [0, 0, 0], max: [0, 0, 0], center: [0, 0, 0], radius: 0 },
};

export class CoplanarMeshes {
  /** The meshes whose moves can change the result, and whether the camera's can. */
  compared: readonly MeshObject[] = NONE;
  followsCamera = false;
  #found?: ReadonlyMap<MeshObject, Coplanarity>;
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
      if (meshes.length > 1) this.#compareAll((this.compared = meshes));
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
      this.#stack((this.compared = flats), () => flatBatches.size < batches.length);
  }

  of(mesh: MeshObject): Coplanarity {
    return this.#found?.get(mesh) ?? this.#usualFor(mesh);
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
      (mesh) => decals.has(mesh),
    );
  }

  /** Stacks the meshes' faces by plane, in document order, and assigns turns. A decal always counts as tied. */
  #stack(meshes: readonly MeshObject[], isDecal: (mesh: MeshObject) => boolean): void {
    const all: WorldFace[] = [];
    const placed = meshes.map((mesh) => {
      const batch = batchOf(mesh);
      // The flat texts of one batch each have a rectangle of their own.
      const { faces, planeCount } = planarFaces(drawnGeometry(mesh)!);
      const isBoundless = this.#isBoundless(batch);
      const own = worldFaces(mesh, isBoundless && planeCount > 1 ? [SCREEN_FACE] : faces, this.view);
      for (const face of own) {
        if (isBoundless) face.half = [Infinity, Infinity, Infinity];
        all.push(face);
      }
      this.followsCamera ||= !!faces[0]?.isOriented;
      return own;
    });
    groupByPlane(all);
    // A face that is alone in its plane needs no stack.
    const stacks = new Map<WorldFace[], PlaneStack>();
    for (const { plane } of all)
      if (plane.length > 1 && !stacks.has(plane)) stacks.set(plane, new PlaneStack(plane));

    const turns = 2 * this.#usual.size;
    const found = (this.#found = new Map<MeshObject, Coplanarity>());
    meshes.forEach((mesh, i) => {
      const batch = batchOf(mesh);
      const under = { turn: -1, blends: false };
      for (const face of placed[i]) stacks.get(face.plane)?.findUnder(face, under);
      const first = this.usualTurn(mesh) + +mesh.isFaded;
      const turn = first + turns * Math.max(0, Math.ceil((under.turn - first) / turns));
      for (const face of placed[i])
        stacks.get(face.plane)?.add(face, turn, under.blends || batch.blends(mesh));
      const isOnePlane = planarFaces(batch.spec.geometry).planeCount === 1 || batch.isFlat;
      const plane = isOnePlane ? placed[i][0]?.plane[0] : undefined;
      found.set(mesh, { turn, isTied: false, needsTolerance: false, liesOnBlended: under.blends, plane });
    });
    meshes.forEach((mesh, i) => {
      const own = found.get(mesh)!;
      for (const { plane, normal } of placed[i]) {
        if (!isDecal(mesh) && !stacks.get(plane)?.hasOverlaps) continue;
        own.isTied = true;
        own.needsTolerance ||=
          batchOf(mesh).spec.geometry.isTriangles && !!(this.hasCamera || normal[0] || normal[1]);
      }
    });
  }
}
