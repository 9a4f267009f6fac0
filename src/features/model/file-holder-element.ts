import type { FileHolderNode } from './model-nodes.js';
import { color, type ColorInput } from '../../values/color.js';
import { factor, number, type NumberInput } from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { SpatialElement } from '../../kernel/graph/spatial-element.js';

/** The base of the elements that hold a file's meshes, and may paint them over. */
export abstract class FileHolderElement extends SpatialElement {
  /** @internal */
  abstract override readonly node: FileHolderNode;

  /** Takes the place of the file's colour. It multiplies a colour map, as that did. */
  @attribute(color) color: ColorInput;

  /** From 0 to 1. */
  @attribute(number(0, 1), '1') opacity: NumberInput;

  /** Takes the place of the file's, from 0 to 1. */
  @attribute(factor) metalness: NumberInput;

  /** Takes the place of the file's, from 0 to 1. */
  @attribute(factor) roughness: NumberInput;

  /** Takes the place of the light that the file has it give off. */
  @attribute(color) emissive: ColorInput;

  /** The width of a point of a cloud, in CSS pixels: 1 unless given. */
  @attribute(number(0, Infinity, 'px')) pointSize: NumberInput;
}
