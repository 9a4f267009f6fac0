import type { ValuesOf } from '../../../kernel/graph/attribute.js';
import type { Layer } from '../../../kernel/graph/layer.js';
import type { Range } from '../../../values/range.js';
import { spaceMatrix, type MeshObject, type SpatialNode, type SpatialObject } from '../../mesh/index.js';
import type { AXES_ATTRIBUTES } from '../attributes.js';
import type { Lettering } from '../layout/lettering.js';
import type { Scale } from '../layout/ticks.js';
import { product, scaling, type Matrix } from './matrices.js';

/** The least and the greatest of some values. The first is greater if there are none. */
export type Span = [low: number, high: number];

export interface Axis extends Scale {
  readonly title: string;
  readonly data: Readonly<Span>;
  /** Its length in the box, of which the longest side is 1. It is 0 for the axis that a flat figure leaves out. */
  readonly side: number;
}

/** What a `<gl-axes>` has made of its contents. A new object stands for a new fit. */
export interface Figure {
  readonly axes: readonly Axis[];
  readonly meshes: readonly MeshObject[];
  /** From the unit cube, whose corners are the ends of the axes, to the parent's space. */
  readonly box: Matrix;
}

export interface FigureNode extends SpatialNode, ValuesOf<typeof AXES_ATTRIBUTES> {
  readonly crop: { follow(object: FigureObject, cuts: readonly boolean[]): void };
  /** What `x-range` and the others say. */
  readonly ranges: readonly (Range | undefined)[];
  figure: Figure | undefined;
  /** Unset while the element has no style. */
  lettering: Lettering | undefined;
}

export type FigureObject = SpatialObject<FigureNode>;

/** The `<gl-axes>` that have been drawn in each layer. */
export const layerFigures = new WeakMap<Layer, Set<FigureObject>>();

/** The fitted `<gl-axes>` of a layer, in document order. */
export const figuresIn = (layer: Layer): FigureObject[] =>
  [...(layerFigures.get(layer) ?? [])]
    .filter((object) => object.layer === layer && object.node.figure)
    .sort((a, b) => a.order - b.order);

/** Whether a layer has meshes that are in none of its figures. */
export const hasOtherMeshes = (layer: Layer): boolean =>
  figuresIn(layer).reduce((sum, { node }) => sum + node.figure!.meshes.length, 0) <
  layer.space!.meshes.length;

/** From the unit cube to the space that the instance table has for the parent: measured from the parent's anchor. */
export const boxInParent = ({ node, parent }: FigureObject): Matrix =>
  product(
    scaling(
      [1, 1, 1],
      parent!.anchor?.map((x) => -x),
    ),
    node.figure!.box,
  );

/** From the unit cube to the world that views see. */
export const boxInWorld = (object: FigureObject): Matrix =>
  product(spaceMatrix([], object.parent!), boxInParent(object));
