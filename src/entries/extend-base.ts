// The part of `gl-elements/extend` that needs no feature. Every classic script has it on its global.

import { Diagnostic } from '../diagnostics/diagnostic.js';
import { anyOf } from '../diagnostics/wording.js';
import type { Shape, ShapeBuilder } from '../features/geometry/shape-builder.js';
import type { SuppliedValue } from '../features/material/supplied-values.js';
import type {
  CustomMesh,
  Format,
  FormatMesh,
  FormatReader,
  FormatReading,
  FormatResult,
  GltfPrimitive,
} from '../features/model/formats/format.js';
import type { DataTexture } from '../gpu/data-texture.js';
import type { AddOnClass } from '../kernel/add-ons.js';
import type { CanvasController, CanvasSession } from '../kernel/canvas/canvas-session.js';
import { Chunk } from '../kernel/chunk.js';
import { isSecondCopy, type ElementEntry } from '../kernel/element/define.js';
import type { Dependencies } from '../kernel/element/dependencies.js';
import { GlElement } from '../kernel/element/gl-element.js';
import type { DrawTools } from '../kernel/frame/draw-tools.js';
import type { Frame } from '../kernel/frame/frame.js';
import { Order, type Pass, type ViewSpec } from '../kernel/frame/pass.js';
import type { PlacedMesh } from '../kernel/frame/placed-mesh.js';
import { attribute, property, type InputsOf, type ValuesOf } from '../kernel/graph/attribute.js';
import type { Viewpoint } from '../kernel/graph/layer.js';
import { Change, Readiness } from '../kernel/graph/node.js';
import type { View } from '../kernel/graph/view.js';
import { use as register } from '../kernel/registry.js';
import { color } from '../values/color.js';
import { boolean, keyword, number, text, type Parser } from '../values/parsers.js';

/** What an add-on brings. Each kind has its entries by name. */
export interface Extension {
  /** By tag. */
  elements?: Record<string, ElementEntry>;
  /** For `<gl-mesh shape>`. */
  shapes?: Record<string, ShapeBuilder>;
  /** For `<gl-model>`. */
  formats?: Record<string, Format>;
  /** Values that a shader gets by declaring a uniform of that name. */
  uniforms?: Record<string, SuppliedValue & { type: string }>;
  /** GLSL with `displace`, `surface` or both, for `<gl-shader type>`. */
  materials?: Record<string, string>;
  passes?: Record<string, AddOnClass<Frame, Pass> & { tag: string }>;
  controllers?: Record<string, AddOnClass<CanvasSession, CanvasController>>;
}

const KINDS = ['elements', 'shapes', 'formats', 'uniforms', 'materials', 'passes', 'controllers'];

/** Adds to the library. Markup that is already on the page starts to use what is added. */
export function use(extension: Extension): void {
  const unknown = Object.keys(extension).find((kind) => !KINDS.includes(kind));
  if (unknown) throw new TypeError(`use() got "${unknown}"; expected ${anyOf(KINDS)}.`);
  if (isSecondCopy())
    throw new Error('Another copy of gl-elements has this page. Call its use(): GlElements.use.');
  register({ ...extension });
}

export {
  attribute,
  boolean,
  Change,
  Chunk,
  color,
  Diagnostic,
  GlElement,
  keyword,
  number,
  Order,
  property,
  Readiness,
  text,
};
export type {
  CanvasController,
  CanvasSession,
  CustomMesh,
  DataTexture,
  Dependencies,
  DrawTools,
  Format,
  FormatMesh,
  FormatReader,
  FormatReading,
  FormatResult,
  Frame,
  GltfPrimitive,
  InputsOf,
  Parser,
  Pass,
  PlacedMesh,
};
export type { Shape, ShapeBuilder, SuppliedValue, ValuesOf, View, Viewpoint, ViewSpec };
