import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { numberList, type ListInput } from '../../values/lists.js';
import { number, pair, text } from '../../values/parsers.js';
import { unread } from '../../values/timing.js';

/** The shapes that only the chunk has. */
export const LAZY_SHAPE_NAMES = ['capsule', 'ring', 'arrow', 'tube', 'lathe', 'extrude', 'surface'] as const;

export const SHAPE_ATTRIBUTES = {
  /** Rounds a box, plane or cylinder, as a share of its shortest side after `scale`. 0.5 is fully round. */
  radius: attribute(number(0), Change.Shape),
  /** How thick a torus (0.3), ring (0.25), capsule (0.5), tube (0.1) or arrow (0.1) is. */
  tube: attribute(number(0), Change.Shape),
  /** How many degrees of a round shape there are, anticlockwise from +x. */
  arc: attribute(number(0, 360, 'deg'), Change.Shape),
  /** The points that a tube or an arrow curves through, or the x y points of a lathe's profile. */
  path: attribute(numberList, Change.Shape),
  /** SVG path data, to extrude. */
  d: attribute(text, Change.Shape),
  /** The URL of an SVG file, to extrude if there is no `d`; or of a surface's matrix of heights. */
  src: attribute(text, Change.Shape),
  /** How deep an extrusion is, whose longer side is 1: 0.2 unless given. */
  depth: attribute(number(0), Change.Shape),
  /** The radius of an extrusion's rounded edges. It narrows where the shape is too thin for it. */
  bevel: attribute(number(0), Change.Shape),
  /** The y of a surface at each point of a grid: rows from back to front, as text or arrays, or one flat list. NaN is a hole. */
  heights: attribute<{ input: unknown }, ListInput>(
    // A new box says that an array which is assigned again may have changed.
    (input) => ({ input: typeof input === 'string' ? unread(input) : input }),
    Change.Shape,
  ),
  /** A surface's width and depth, around the origin. For a mesh with instances, a factor for the width and height of each. */
  size: attribute(pair, Change.Shape),
};

export type ShapeValues = Partial<ValuesOf<typeof SHAPE_ATTRIBUTES>>;
