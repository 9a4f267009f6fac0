import type { mat3 } from 'gl-matrix';
import { asDiagnostic } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../../kernel/chunk.js';
import { attribute, type Attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, Readiness } from '../../kernel/graph/node.js';
import { sameItems } from '../../support/collections.js';
import { color, type Color, type ColorInput } from '../../values/color.js';
import { INSTANCE_DATA } from '../../values/instance-layout.js';
import { boolean, keyword, number } from '../../values/parsers.js';
import type { Geometry } from '../geometry/index.js';
import { COLOR_MAP, type Material } from '../material/index.js';
import {
  markExtentStale,
  MESH_ATTRIBUTES,
  MeshNode,
  SPATIAL_ATTRIBUTES,
  type MeshObject,
} from '../mesh/index.js';
import { PBR_ATTRIBUTES } from '../pbr/index.js';
import { BILLBOARDS, LINE_BREAKS, SOLIDS } from './chunks.js';
import { flatGeometry } from './flat/flat-geometry.js';
import { inkOf, type Ink } from './flat/ink.js';
import { flatMaterial } from './flat/text-program.js';
import { layOut, type Layout } from './layout.js';
import type { TextStyle } from './page/text-style.js';
import { font, length, outline, toEms } from './text-values.js';

/** What a text shares with a mesh, besides its transform and its layers. */
const SHARED = [
  'opacity',
  'shading',
  'side',
  'blend',
  'metalness',
  'roughness',
  'emissive',
  'uniforms',
] as const;

const OF_SURFACES = Object.fromEntries(SHARED.map((key) => [key, MESH_ATTRIBUTES[key]])) as Pick<
  typeof MESH_ATTRIBUTES,
  (typeof SHARED)[number]
>;

const CURRENT_COLOR: Color = [1, 1, 1, 1];

const colorOrCss: Attribute<Color, ColorInput> = {
  ...attribute(color, Change.Paint, 'currentColor'),
  defaultValue: CURRENT_COLOR,
};

export const TEXT_ATTRIBUTES = {
  ...SPATIAL_ATTRIBUTES,
  ...OF_SURFACES,
  ...PBR_ATTRIBUTES,
  /** The colour of the letters: its CSS `color` unless given, or white under a texture. */
  color: colorOrCss,
  /** A CSS font, such as `bold Georgia, serif`, in place of the one that it inherits. A size in it is ignored. */
  font: attribute(font, Change.Dependency),
  /** One em, in its own units. */
  size: attribute(number(0), Change.Shape, '0.25'),
  /** How its lines are aligned, with each other and on its position. */
  align: attribute(keyword('left', 'center', 'right', 'start', 'end'), Change.Shape, 'center'),
  /** What lies at the height of its position. `baseline` is the first line's. */
  verticalAlign: attribute(keyword('top', 'middle', 'baseline', 'bottom'), Change.Shape, 'middle'),
  /** Lines wrap at this width, in its own units or in `em`. */
  maxWidth: attribute(length, Change.Shape),
  /** A line around flat letters: a width in its own units or in `em`, a colour, or both, as in `.05em navy`. */
  outline: attribute(outline, Change.Shape),
  /** Extrudes the letters to this thickness, which makes them solid and lit. */
  depth: attribute(number(0), Change.Shape),
  /** The radius of an extruded text's edges. */
  bevel: attribute(number(0), Change.Shape),
  /** Turns it to face the camera. Its `rotation` is then relative to the view. */
  billboard: attribute(boolean, Change.Shape | Change.Transform, 'false'),
};

/** A text is one mesh: a rectangle that shows its glyphs, or a solid that is traced from them. */
export class TextNode extends MeshNode {
  static override readonly attributes = TEXT_ATTRIBUTES as typeof MESH_ATTRIBUTES & typeof TEXT_ATTRIBUTES;

  override readonly showsHtml = true;
  declare size: number;
  /** What the page says. */
  text = '';
  style?: TextStyle;
  cssColor = CURRENT_COLOR;
  /** For a flat text that has anything to show. */
  ink?: Ink;
  /** How far its layout is moved up, in ems. */
  lift = 0;
  /** For a billboard, the turn that it was last given. */
  #facing?: mat3;
  /** Whether it is drawn from its outlines, as it is when extruded or under an author's shader. */
  #isSolid = false;
  #layout?: Layout;
  #layoutInputs: unknown[] = [];
  #geometry?: Geometry;
  #geometryInputs: unknown[] = [];

  /** Turns a billboard. Returns whether that moved it. */
  face(facing: mat3): boolean {
    if (this.#facing && sameItems(facing, this.#facing)) return false;
    this.#facing = facing;
    this.#turn();
    return true;
  }

  override markDirty(change: number): void {
    if (change & Change.Transform) this.#turn();
    if (change & Change.Shape && !!this.depth !== this.#isSolid) change |= Change.Resources;
    super.markDirty(change);
  }

  override resolveMaterial(inherited: Material): Material {
    const material = super.resolveMaterial(inherited);
    this.#isSolid = !!(this.depth || material.shader);
    return this.#isSolid ? material : flatMaterial(material);
  }

  override findGeometry(): Geometry | undefined {
    const { text, style, size, align, maxWidth, depth = 0, bevel = 0 } = this;
    if (!style || !size) return undefined;
    if (this.billboard) this.#need(BILLBOARDS);
    const breaks = maxWidth && this.#need(LINE_BREAKS);
    const width = breaks && toEms(maxWidth, size);
    if (!sameItems(this.#layoutInputs, (this.#layoutInputs = [text, style, width, align])))
      this.#layout = layOut(
        text,
        style,
        align,
        breaks && ((line, widthOf) => breaks.wrap(line, width!, widthOf)),
      );
    const layout = this.#layout!;
    const { top, bottom, lines } = layout;
    const lift = (this.lift = -{ top, middle: (top + bottom) / 2, baseline: 0, bottom }[this.verticalAlign]);
    const solids = this.#isSolid && this.#need(SOLIDS);
    const inputs = [layout, size, lift, solids, depth, bevel, this.#outlineWidth];
    if (sameItems(this.#geometryInputs, (this.#geometryInputs = inputs))) return this.#geometry;
    this.owner.report('extrusion');
    if (!lines.length || solids === undefined) return (this.#geometry = undefined);
    try {
      this.#geometry = solids
        ? solids.solidText(layout, size, lift, depth, bevel)
        : flatGeometry(layout.box, this.#outlineWidth, size, lift);
    } catch (caught) {
      this.#geometry = undefined;
      this.owner.report('extrusion', asDiagnostic(caught));
    }
    return this.#geometry;
  }

  override update(mesh: MeshObject, changes: number): void {
    // A new material comes as a change of paint, and may have made the text solid.
    super.update(mesh, changes | Change.Shape);
    const { geometry, material, table, slot } = mesh;
    const hasMap = material?.textures.has(COLOR_MAP);
    const fill = this.color === CURRENT_COLOR && !hasMap ? this.cssColor : this.color;
    table.floats.set(fill, table.edit(slot) + INSTANCE_DATA.color);
    this.ink =
      geometry && !this.#isSolid
        ? inkOf(this.ink, this.#layout!, fill, this.#outlineWidth, this.outline?.color)
        : undefined;
    // A billboard's sphere holds still as it turns, or a camera that frames it would never come to rest.
    const bounds = this.billboard ? geometry?.bounds : undefined;
    this.reach = bounds && {
      ...bounds,
      center: [0, 0, 0],
      radius: bounds.radius + Math.hypot(...bounds.center),
    };
    if (changes & Change.Shape) markExtentStale(mesh);
  }

  /** In ems. */
  get #outlineWidth(): number {
    return this.outline ? Math.min(toEms(this.outline.width, this.size), 1) : 0;
  }

  #need<Module>(chunk: Chunk<Module>): Module | undefined {
    if (!chunk.module)
      this.owner.require(chunk, Readiness.Blocking, () => this.markDirty(Change.Shape | Change.Redraw));
    return chunk.module;
  }

  #turn(): void {
    if (!this.billboard) this.#facing = undefined;
    this.matrix = this.#facing && BILLBOARDS.module!.turnedMatrix(this, this.#facing);
    this.origin = this.#facing && this.position;
  }
}

export interface TextNode extends ValuesOf<Omit<typeof TEXT_ATTRIBUTES, keyof typeof MESH_ATTRIBUTES>> {}
