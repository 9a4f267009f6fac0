import { registry } from '../../kernel/registry.js';
import type { ListInput } from '../../values/lists.js';

/** What a shape's builder returns. Each list is flat, or has an array for each vertex. */
export interface Shape {
  /** x y z for each vertex. */
  vertices: ListInput;
  /** Three for each triangle, anticlockwise from outside. Without them, each three vertices are a triangle. */
  indices?: ListInput;
  /** Without them, the shape is shaded flat. */
  normals?: ListInput;
  uvs?: ListInput;
  /** Red, green and blue for each vertex, from 0 to 1. */
  colors?: ListInput;
  /** Two indices for each line of the wireframe. Without them, each side of each triangle is one. */
  edges?: ListInput;
  /** Whether the inside can never be seen, so that back faces need no drawing. */
  isClosed?: boolean;
}

/** The mesh's `segments`, and the attributes that a subclass has added with `Change.Shape`. */
export interface ShapeOptions {
  segments?: number;
  [attribute: string]: unknown;
}

export type ShapeBuilder = (options: ShapeOptions) => Shape;

export const SHAPES = registry<ShapeBuilder>('shapes');
