import { mat4, vec3 } from 'gl-matrix';
import { warning, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { didYouMean, quote } from '../../diagnostics/wording.js';
import { Change } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { boundPoints, movedBy } from '../geometry/index.js';
import { SpatialNode } from '../mesh/index.js';
import { findName, someOf } from './names.js';
import type { PartNode } from './part-node.js';
import { matrixOf, type AssetData } from './pieces.js';
import type { Pose } from './skinning/pose.js';

type Point = [number, number, number];

export const NO_TARGETS = warning('missing-reference', 'it has weights, but no morph targets.');

const missing = (name: string | undefined, names: readonly string[]): Diagnostic =>
  warning(
    'missing-reference',
    name
      ? `the model has nothing named ${quote(name)}.${didYouMean(name, names) || someOf(name, names)}`
      : 'it has no name.',
  );

/** The indices of the pieces at covered nodes, or whose mesh or material (in any variant) has the wanted name. */
function piecesNamed(wanted: string, covers: boolean[], { model: { nodes }, pieces }: AssetData): number[] {
  const isNamed = ({ name }: { name: string }): boolean => name === wanted;
  const indices: number[] = [];
  pieces.forEach(({ node, shared }, index) => {
    if (covers[node] || isNamed(nodes[node].mesh!) || shared.materials.some(isNamed)) indices.push(index);
  });
  return indices;
}

/** What one `<gl-part>` stands for in one file. */
export class Part {
  readonly name: string | undefined;
  /** The name as the file spells it, if the file has it. */
  readonly found: string | undefined;
  /** Holds the part's meshes and lights. Undoes the part's origin, since their matrices are in model space. */
  readonly group: SpatialNode;
  /** For each of the file's nodes, whether the node or an ancestor has the part's name. */
  readonly covers: boolean[] = [];
  /** The indices of the asset's pieces that the part names. */
  readonly members: readonly number[];
  /** The centre of rotation: a point in a node's space, or in model space if `node` is -1. */
  readonly #pivot: { node: number; point: Point };

  constructor(
    readonly node: PartNode,
    private readonly asset: AssetData,
  ) {
    const { parts, materials } = asset.contents;
    const names = [...parts, ...materials];
    const name = (this.name = node.name);
    const found = (this.found = name && findName(name, names));
    node.owner.report('part', found ? undefined : missing(name, names));
    const { covers } = this;
    for (const each of found ? asset.model.nodes : NONE)
      covers.push(each.name === found || (each.parent >= 0 && covers[each.parent]));
    this.members = found ? piecesNamed(found, covers, asset) : NONE;
    this.group = new SpatialNode(node.owner);
    this.#pivot = this.#findPivot(found);
    this.place(asset.rest);
    node.restOrigin = node.origin;
  }

  place({ matrices }: Pose): void {
    const { node, point } = this.#pivot;
    const pivot = node < 0 ? point : (vec3.transformMat4([0, 0, 0], point, matrices[node]) as Point);
    const origin = movedBy(this.asset.model.origin, pivot);
    this.node.origin = origin;
    this.group.position = [-origin[0], -origin[1], -origin[2]];
    this.node.markDirty(Change.Transform);
    this.group.markDirty(Change.Transform);
  }

  /** The named node's origin, as for a hinge. If there is none, or it is the model's, the centre of the meshes. */
  #findPivot(found: string | undefined): { node: number; point: Point } {
    const { pieces, rest, model } = this.asset;
    const named = found ? model.nodes.findIndex(({ name }) => name === found) : -1;
    const own = this.members.map((index) => pieces[index]);
    if (!own.length || (named >= 0 && vec3.length(mat4.getTranslation(vec3.create(), rest.matrices[named]))))
      return { node: named, point: [0, 0, 0] };
    const corners = own.flatMap((piece) => {
      const { min, max } = piece.geometry.bounds ?? {};
      return [min, max].flatMap((end) =>
        end ? [...vec3.transformMat4([0, 0, 0], end, matrixOf(piece, rest))] : [],
      );
    });
    const middle = [...(boundPoints(Float32Array.from(corners))?.center ?? [0, 0, 0])] as Point;
    const node = named >= 0 ? named : own[0].isSkinned ? -1 : own[0].node;
    const toNode = node >= 0 && mat4.invert(mat4.create(), rest.matrices[node]);
    return toNode
      ? { node, point: vec3.transformMat4(middle, middle, toNode) as Point }
      : { node: -1, point: middle };
  }
}
