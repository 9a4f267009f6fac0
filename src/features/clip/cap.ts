// The `CAPS` chunk. It keeps a clip's cap in step with the plane and with the meshes that the plane cuts.

import { mat4, quat, vec3, vec4 } from 'gl-matrix';
import { Change } from '../../kernel/graph/node.js';
import { Data } from '../../values/data.js';
import {
  measuredFrom,
  MeshGeometry,
  movedBy,
  plainStream,
  type Geometry,
  type Triple,
} from '../geometry/index.js';
import {
  measureExtent,
  ownBounds,
  powerOfTwoAbove,
  spaceMatrix,
  spaceOf,
  worldMatrix,
  type MeshObject,
  type SpatialObject,
} from '../mesh/index.js';
import { pickableOf, pickedGeometry } from '../picking/index.js';
import { CapNode } from './cap-node.js';
import { ClipNode, SLACK, slackIn } from './clip-node.js';
import { crossSection } from './cross-section.js';
import { trimmed, type Edge } from './trim.js';

interface Section {
  geometry: Geometry;
  /** From the mesh's space to the cap's, in which the plane is z = 0. */
  matrix: mat4;
  corners: number[];
  /** The edges that the clips below this one cut it to. */
  edges: Edge[];
}

/** How many radii of the meshes the cap's origin may be from them. */
const NEAR_ENOUGH = 16;

const doubles = (): mat4 => new Float64Array(16);
const extent = new Float32Array(4);

/** The meshes at and under an object that may be solids. Where a shader puts vertices, or how many, is not known here. */
function* solidsAt(object: SpatialObject): Generator<[MeshObject, Geometry]> {
  const mesh = object as MeshObject;
  const geometry = object.node.hasGeometry && !(object.node instanceof CapNode) && pickedGeometry(mesh);
  if (
    geometry &&
    geometry.isTriangles &&
    geometry.shape !== 'screen' &&
    !geometry.instanceCount &&
    !mesh.material!.code?.vertex
  )
    yield [mesh, geometry];
  for (const child of object.children) yield* solidsAt(child);
}

/** The sphere around what a clip's parent holds besides caps. As the cap's bounds, it leaves the camera's framing alone. */
function sphereAround(parent: SpatialObject): { center: Triple; radius: number } {
  measureExtent(extent, spaceOf(parent.layer!).root);
  const own = ownBounds(parent);
  const spheres = parent.children
    .filter(({ node }) => !(node instanceof CapNode))
    .map(({ slot }) => [...parent.table.spheres.subarray(4 * slot, 4 * slot + 4)])
    .concat(own ? [[...own.center, own.radius]] : [])
    .filter((sphere) => sphere[3] >= 0);
  const farthest = (value: (sphere: number[]) => number): number =>
    spheres.reduce((most, sphere) => Math.max(most, value(sphere)), -Infinity);
  const center = [0, 1, 2].map(
    (axis) => (farthest((at) => at[3] + at[axis]) - farthest((at) => at[3] - at[axis])) / 2,
  ) as Triple;
  return { center, radius: farthest((at) => vec3.distance(at, center) + at[3]) };
}

export class Cap {
  #sections = new Map<MeshObject, Section>();
  #state = '';
  /** The clips of the cut meshes that are deeper in the tree, and so do not apply to the cap's own material. */
  #deeper = new Set<ClipNode>();

  constructor(private readonly clip: ClipNode) {}

  /** The scene must be up to date. */
  update(): void {
    const { clip } = this;
    const { companion: node, cap: color } = clip;
    const parent = (node.renderObject as SpatialObject | undefined)?.parent;
    if (!parent?.layer) return;
    if (!color && !node.face) return;
    const { layer } = parent;
    const state = (): string =>
      [spaceOf(layer), clip, ...this.#deeper].map(({ version }) => version).join() +
      ` ${layer.membersVersion}`;
    if (state() === this.#state) return;
    if (color && String(color) !== String(node.color)) {
      node.color = color;
      node.markDirty(Change.Paint);
    }
    const turn = quat.rotationTo([], [0, 0, 1], vec3.normalize([], clip.normal));
    const toParent = mat4.fromRotationTranslation(
      doubles(),
      turn,
      measuredFrom(parent.anchor, clip.position),
    );
    const { center, radius } = sphereAround(parent);
    vec3.transformMat4(center, center, mat4.invert(doubles(), toParent)!);
    // The clip's own point may be too far from the meshes for 32-bit floats, so the cap's origin slides towards them.
    const step = powerOfTwoAbove(NEAR_ENOUGH * radius);
    const slide = center.map((x, axis) => (axis < 2 && Math.round(x / step) * step) || 0) as Triple;
    mat4.translate(toParent, toParent, slide);
    vec3.subtract(center, center, slide);
    const toCap = spaceMatrix(doubles(), parent);
    const isCut =
      color && vec3.length(clip.normal) && mat4.invert(toCap, mat4.multiply(toCap, toCap, toParent));
    const hasChanged = this.#cut(isCut ? solidsAt(parent) : [], toCap);
    this.#state = state();
    if (hasChanged) this.#setFace();
    const { face, reach } = node;
    if (!hasChanged && (!reach || (reach.radius === radius && vec3.exactEquals(reach.center, center))))
      return;
    node.reach = face && { ...face.bounds!, center, radius };
    node.position = movedBy(parent.anchor, mat4.getTranslation([], toParent) as Triple);
    node.quaternion = turn as [number, number, number, number];
    node.markDirty(Change.Transform);
  }

  #setFace(): void {
    const { companion: node } = this.clip;
    const faces = Array.from(this.#sections.values(), ({ edges, corners }) => edges.reduce(trimmed, corners));
    const vertices = new Float32Array(1.5 * faces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const corners of faces) {
      for (let i = 0; i < corners.length; i += 2, at += 3) {
        vertices[at] = corners[i];
        vertices[at + 1] = corners[i + 1];
      }
    }
    const streams = [plainStream('position', new Data(vertices), 3)];
    node.face = vertices.length
      ? new MeshGeometry({ mode: 'triangles', streams, vertexCount: vertices.length / 3 })
      : undefined;
    node.markDirty(Change.Shape);
  }

  #edgesOf(mesh: MeshObject, toCap: mat4): Edge[] {
    const shared = (this.clip.companion.renderObject as SpatialObject).material!.modifiers;
    return mesh.material!.modifiers.flatMap((other) => {
      if (!(other instanceof ClipNode) || other === this.clip || shared.includes(other)) return [];
      this.#deeper.add(other);
      const planesToCap = mat4.transpose(doubles(), mat4.invert(doubles(), toCap)!);
      const [x, y, , offset] = vec4.transformMat4([], other.planeIn(mesh.layer!), planesToCap);
      return [[x, y, offset + slackIn(mesh.layer!)] as Edge];
    });
  }

  /** Cuts the meshes that have moved against the plane. Returns whether any section has changed. */
  #cut(solids: Iterable<[MeshObject, Geometry]>, toCap: mat4): boolean {
    const before = this.#sections;
    this.#sections = new Map();
    this.#deeper = new Set();
    let hasChanged = false;
    for (const [mesh, geometry] of solids) {
      const matrix = worldMatrix(doubles(), mesh);
      mat4.multiply(matrix, toCap, matrix);
      const { center, radius } = geometry.bounds ?? { center: [0, 0, 0], radius: -1 };
      const height = vec3.transformMat4([], center, matrix)[2];
      const reach = radius * Math.hypot(matrix[2], matrix[6], matrix[10]);
      if (Math.abs(height) > reach) continue;
      // A seam that lies in the plane has its two sides on either side by rounding, and then no triangle crosses there.
      matrix[14] += SLACK * reach;
      const old = before.get(mesh);
      const isSame = old?.geometry === geometry && mat4.equals(old.matrix, matrix);
      const section = isSame
        ? old
        : { geometry, matrix, corners: crossSection(pickableOf(geometry).primitives, matrix) };
      const edges = this.#edgesOf(mesh, toCap);
      this.#sections.set(mesh, { ...section, edges });
      hasChanged ||= !isSame || String(edges) !== String(old.edges);
    }
    return hasChanged || before.size !== this.#sections.size;
  }
}
