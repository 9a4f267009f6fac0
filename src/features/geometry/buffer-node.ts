import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change, ResourceNode } from '../../kernel/graph/node.js';
import { NONE } from '../../support/collections.js';
import { PADDING, type Layout } from '../../values/layout.js';
import { numbersOrBytes, type BytesInput } from '../../values/lists.js';
import { isList, keyword, text, type Parser, type TextInput } from '../../values/parsers.js';
import type { VertexBuffer } from './assemble.js';
import { bufferStreams } from './buffer-streams.js';
import { DATA_FIELD } from './data-fields.js';
import { layout } from './layout-parser.js';
import { roleOf } from './mesh-geometry.js';
import type { BufferContent, TableInfo } from './table-info.js';

/** An array of objects is left for the tables' chunk to read. A new box tells it that the array was assigned again. */
const numbersOrRows: Parser<BufferContent | { rows: unknown }, BytesInput | readonly object[]> = (input) =>
  Array.isArray(input) && typeof input[0] === 'object' && !isList(input[0])
    ? { rows: input }
    : numbersOrBytes(input);

export const BUFFER_ATTRIBUTES = {
  /**
   * The fields of one vertex, each `name:size` or `name:size:type`, as in `position:2 color:4:u8n`. Types are f32,
   * i8, u8, i16, u16, i32 and u32, with `n` to normalise. The name `_` is padding.
   */
  layout: attribute(layout, Change.Dependency),
  /** Numbers, or as a property a typed array, an `ArrayBuffer` or an array of objects. A typed array is not copied. */
  data: attribute(numbersOrRows, Change.Dependency),
  /** A binary file laid out as `layout` says, a CSV, TSV or JSON table with a row for each vertex, or a list of numbers. */
  src: attribute(text, Change.Dependency),
  /** The columns of a table that fill the layout, in order: by name, or by number from 0. As a property, also an array of those. */
  columns: attribute(String as Parser<string, TextInput | readonly (string | number)[]>, Change.Dependency),
  /** With `instance`, the mesh is drawn once for each entry. */
  per: attribute(keyword('vertex', 'instance'), Change.Dependency, 'vertex'),
};

/** The layout with the fields for these roles turned to padding. */
function without(layout: Layout, roles: readonly (string | undefined)[]): Layout {
  if (!roles.length) return layout;
  const fields = layout.fields.map((field) =>
    roles.includes(roleOf(field.name)) ? { ...field, name: PADDING } : field,
  );
  return { ...layout, fields, key: `${layout.key} as ${fields.map(({ name }) => name).join()}` };
}

export class BufferNode extends ResourceNode {
  static override readonly attributes = BUFFER_ATTRIBUTES;

  /** What `data`, `src` or the text content gave. */
  content: BufferContent | undefined;
  /** Set with `content`, if that came from a table. */
  declare table?: TableInfo;
  /** Whether its data or file could not be read. Its mesh then waits, and adds no error of its own. */
  isBroken = false;

  /** The fields that only an author's shader could read. */
  get customFields(): string[] {
    return (this.layout?.fields ?? NONE)
      .map(({ name }) => name)
      .filter((name) => name !== PADDING && !roleOf(name) && !name.match(DATA_FIELD));
  }

  /** Its part of a mesh's recipe, less the fields of some roles, if it has data and a layout. */
  toVertexBuffer(leftOut: readonly (string | undefined)[]): VertexBuffer | undefined {
    const { content: data, table, per } = this;
    const { layout } = table ?? this;
    return (
      data &&
      layout && {
        data,
        layout: without(layout, leftOut),
        perInstance: per === 'instance',
        toStreams: table?.toStreams ?? bufferStreams,
      }
    );
  }

  /** A scene finds unready nodes only when it walks its tree, and `Change.Shape` does not trigger a walk. */
  override setReadiness(readiness: number): void {
    if (readiness > this.readiness) super.markDirty(Change.Structure);
    super.setReadiness(readiness);
  }

  /** A buffer is part of its mesh's geometry, and of nothing else. */
  override markDirty(): void {
    this.parent?.markDirty(Change.Shape);
  }
}

export interface BufferNode extends ValuesOf<typeof BUFFER_ATTRIBUTES> {}
