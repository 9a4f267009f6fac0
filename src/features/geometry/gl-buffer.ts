import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { isLaidOut } from './streams.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import type { NodeKind } from '../../kernel/graph/node.js';
import { BufferNode } from '../../kernel/graph/resource-nodes.js';
import { Chunk } from '../../support/chunk.js';
import { clamp } from '../../support/numbers.js';
import type { Data } from '../../values/data.js';
import { layout } from '../../values/layout.js';
import { numberList, numbersOrBytes, type BytesInput } from '../../values/lists.js';
import { keyword, text, type TextInput } from '../../values/parsers.js';
import { attribute } from '../../kernel/element/attributes.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';

const DATA_FILES = new Chunk('buffer files', () => import('./data-file.js'));

/**
 * Any vertex attributes for the mesh that it is in. The numbers are `data`, else the file at `src`, else its text.
 *
 * @tag gl-buffer
 * @fires gl-load - The file at `src` has loaded.
 */
export class GlBuffer extends GlElement {
  /** @internal */
  static readonly tag = 'gl-buffer';
  /** @internal */
  static readonly Node = BufferNode;
  /** @internal */
  readonly node = new BufferNode(this);
  /** The key of the layout that the node's content was read for. */
  #goodLayout?: string;

  /**
   * The fields of one vertex, each `name:size` or `name:size:type`, as in `position:2 color:4:u8n`. Types are f32,
   * i8, u8, i16, u16, i32 and u32, with `n` to normalise. The name `_` is padding.
   */
  @attribute(layout) layout: TextInput;

  /** Numbers, or as a property a typed array or the bytes of an `ArrayBuffer`. A typed array is not copied. */
  @attribute(numbersOrBytes) data: BytesInput;

  /** A binary file laid out as `layout` says, a CSV file with a row for each vertex, or a JSON or text list of numbers. */
  @attribute(text) src: TextInput;

  /** With `instance`, the mesh is drawn once for each entry. */
  @attribute(keyword('vertex', 'instance'), 'vertex') per: 'vertex' | 'instance' | null | undefined;

  /** @internal */
  get parents(): readonly NodeKind[] {
    return ['mesh'];
  }

  /** Says that the array in `data` was changed in place, so that only those vertices are uploaded. */
  invalidate(firstVertex = 0, count = Infinity): void {
    const { data, layout } = this.node;
    const given = this.data;
    if (!data || !layout || Array.isArray(given) || !isLaidOut(data, layout)) {
      this.data = given;
      return;
    }
    const byteAt = (vertex: number): number =>
      clamp(Math.floor(vertex) * layout.stride, 0, data.array.byteLength);
    data.invalidate({ start: byteAt(firstVertex), end: byteAt(firstVertex + count) });
    this.node.markDirty();
  }

  protected override valueChanged(key: string): void {
    if (key === 'layout') this.scheduleResolve();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const content = deps.attempt(() => this.#readContent(deps));
    const isRefused = (name: string, value: unknown): boolean =>
      value === undefined && !!this.getAttribute(name)?.trim();
    if (content && !node.layout && !isRefused('layout', node.layout)) {
      deps.problems.push(
        new Diagnostic('invalid-value', 'it has no layout; expected one such as layout="position:3".'),
      );
    }
    node.isBroken =
      deps.problems.length > 0 || isRefused('layout', node.layout) || isRefused('data', node.data);
    if (content || !(node.isBroken || deps.isWaiting)) node.content = content;
    // The numbers of a file that does not fit a new layout must not be read by it.
    else if (node.isBroken && node.layout?.key !== this.#goodLayout) node.content = undefined;
    if (content) this.#goodLayout = node.layout?.key;
    node.markDirty();
  }

  #readContent(deps: Dependencies): Data | undefined {
    const { data, src, layout } = this.node;
    if (data) return data;
    if (src) {
      const url = absoluteUrl(src, this.baseOf('src'));
      return deps.load(`data ${url}`, async (signal) =>
        (await DATA_FILES.load()).loadDataFile(url, signal),
      )?.(layout);
    }
    return deps.hasAllOf(this) && this.textContent.trim() ? numberList(this.textContent) : undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'gl-buffer': GlBuffer;
  }
}
