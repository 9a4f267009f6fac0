import { mat4 } from 'gl-matrix';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { registry } from '../../kernel/registry.js';
import type { Color } from '../../values/color.js';
import type { Vector3 } from '../../values/parsers.js';
import { toSrgb } from '../../values/srgb.js';
import type { Geometry } from '../geometry/index.js';
import { COLOR_MAP, type Material } from '../material/index.js';
import { MeshNode, type MeshInFile } from '../mesh/index.js';
import type { ModelMaterial } from '../pbr/index.js';
import type { FileHolderNode } from './file-holder-node.js';
import { matrixOf, stretchOf, type AssetData, type Piece } from './pieces.js';
import { writeRows, type Pose } from './skinning/pose.js';
import { TURNING } from './upright-pictures.js';

export const colorOf = ([red, green, blue]: readonly number[] | Vector3): Color => [
  toSrgb(red),
  toSrgb(green),
  toSrgb(blue),
  1,
];

/** For materials without a colour. Has a contrast ratio of 3 against a white page and against a dark one. */
const NEUTRAL_GREY: Color = [0.55, 0.55, 0.55, 1];

/** Other features' ways to give one mesh of a model a material of its own. */
const MESH_MATERIALS =
  registry<(material: Material, mesh: FileMesh) => Material | undefined>('meshMaterials');

/** One piece of one `<gl-model>`, as a mesh of the scene. */
export class FileMesh implements MeshInFile {
  readonly node: MeshNode;
  declare readonly custom: MeshInFile['custom'];
  geometry: Geometry;
  poseAt: number | undefined;
  material!: ModelMaterial;
  /** For each material that a clip can change, this model's copy. It is drawn with if instance data cannot hold the changes. */
  live?: Map<ModelMaterial, { material: ModelMaterial; isDrawn: boolean }>;
  /** The model's node, or the part that has claimed this mesh. */
  holder: FileHolderNode;
  #pose!: Pose;
  #block = 0;
  #atRest?: FileMesh;
  /** Whether a texture or shader from the page colours the mesh. */
  #isColoredByPage = false;
  #posed?: { geometry: Geometry; pose: Pose; version: number };
  readonly #scale: [number, number, number] = [1, 1, 1];

  constructor(
    readonly piece: Piece,
    readonly asset: AssetData,
    readonly root: FileHolderNode,
  ) {
    const node = (this.node = new MeshNode(root.owner));
    node.file = this;
    node.matrix = new Float32Array(12);
    node.origin = asset.model.origin;
    node.scale = this.#scale;
    this.custom = piece.shared.primitive.custom;
    this.holder = root;
    this.geometry = piece.geometry;
    this.place(asset.rest);
    this.setVariant(undefined);
  }

  get names(): MeshInFile['names'] {
    const { name, mesh } = this.asset.model.nodes[this.piece.node];
    return { part: name || mesh!.name, material: this.material.name };
  }

  get atRest(): FileMesh {
    return (this.#atRest ??= new FileMesh(this.piece, this.asset, this.root));
  }

  get givers(): FileHolderNode[] {
    return [this.root, this.holder];
  }

  resolveMaterial(inherited: Material, override?: (own: ModelMaterial) => ModelMaterial): Material {
    this.#isColoredByPage = !!inherited.shader || inherited.textures.has(COLOR_MAP);
    if (inherited.shader && this.material.maps.baseColor)
      this.root.owner.require(TURNING, Readiness.Blocking);
    // No `markDirty` is needed: a mesh whose material changes is painted anyway.
    if (this.material.isColorless) this.node.color = this.#color();
    const live = this.live?.get(this.material);
    const own = live?.isDrawn ? live.material : this.material;
    const material = this.piece.shared.resolveMaterial(override?.(own) ?? own, inherited);
    return MESH_MATERIALS.ask((adapt) => adapt(material, this)) ?? material;
  }

  posedGeometry(): Geometry | undefined {
    const { shared } = this.piece;
    const pose = this.#pose;
    if (!shared.deformer) return undefined;
    if (this.#posed?.pose !== pose || this.#posed.version !== pose.version)
      this.#posed = { geometry: shared.posedGeometry(pose), pose, version: pose.version };
    return this.#posed.geometry;
  }

  setVariant(variant: number | undefined): void {
    const { node } = this;
    const { primitive } = this.piece.shared;
    const material = primitive.variants?.get(variant!) ?? primitive.material;
    if (material === this.material) return;
    this.material = material;
    node.shading = material.isUnlit ? 'unlit' : this.geometry.roles.normal ? 'smooth' : 'flat';
    node.side = material.isDoubleSided ? 'both' : 'front';
    node.markDirty(Change.Resources | Change.Shape);
    this.paint();
  }

  /** Sets the geometry that has a clip's bounds, and the model's block of the pose table. */
  setClipBounds(geometry: Geometry, block: number): void {
    if (geometry !== this.geometry) this.node.markDirty(Change.Shape);
    this.geometry = geometry;
    this.#block = block;
    if (this.piece.shared.deformer) this.paint();
  }

  /** Moves the mesh to a pose. One that may stray outside its geometry's bounds is given bounds of its own if it does. */
  place(pose: Pose, mayStray = false): void {
    this.node.reach = mayStray
      ? this.piece.shared.deformer?.boundsBeyond(this.geometry.bounds, pose)
      : undefined;
    const { piece } = this;
    const matrix = matrixOf(piece, (this.#pose = pose));
    const determinant = piece.isSkinned
      ? piece.shared.deformer!.determinantIn(pose)
      : mat4.determinant(matrix);
    writeRows(this.node.matrix as Float32Array, 0, matrix);
    this.#scale.fill(stretchOf(matrix) * (determinant < 0 ? -1 : 1));
    this.node.markDirty(Change.Transform);
  }

  /** Sets the material values. The part's attributes override the model's, which override the file. */
  paint(): void {
    const { node, holder, root, piece } = this;
    const material = this.#present;
    node.color = this.#color();
    node.emissive =
      holder.emissive ?? root.emissive ?? colorOf(material.isUnlit ? [0, 0, 0] : material.emissive);
    node.metalness = holder.metalness ?? root.metalness ?? { value: material.metallic };
    node.roughness = holder.roughness ?? root.roughness ?? { value: material.roughness };
    node.opacity = root.opacity * (holder === root ? 1 : holder.opacity);
    const { deformer, primitive } = piece.shared;
    this.poseAt = deformer && this.asset.poses!.placeOf(this.#block, piece.node, primitive);
    node.pointSize = holder.pointSize ?? root.pointSize ?? 1;
    if (deformer?.layout.isPoints) this.asset.poses!.setPointSize(this.poseAt!, node.pointSize);
    node.markDirty(Change.Paint | Change.Redraw);
  }

  get #present(): ModelMaterial {
    return this.live?.get(this.material)?.material ?? this.material;
  }

  #color(): Color {
    const { baseColor, alphaMode, isColorless, metallic } = this.#present;
    const { roles, isTriangles } = this.geometry;
    const isCut = (this.holder.alphaCutoff ?? this.root.alphaCutoff) !== undefined;
    const alpha = alphaMode === 'BLEND' && !isCut ? baseColor[3] : 1;
    // glTF's default material is a white metal, which reflects the studio light and so looks grey already.
    const isBlank = isColorless && !roles.color && !this.#isColoredByPage && !(metallic && isTriangles);
    const color = this.holder.color ?? this.root.color ?? (isBlank ? NEUTRAL_GREY : colorOf(baseColor));
    return [color[0], color[1], color[2], color[3] * alpha];
  }
}
