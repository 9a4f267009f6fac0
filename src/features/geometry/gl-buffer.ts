import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { NONE } from '../../support/collections.js';
import { clamp } from '../../support/numbers.js';
import { Data } from '../../values/data.js';
import { numberList } from '../../values/lists.js';
import { requestEarly } from '../files/index.js';
import { CSV, TABLES } from '../table/index.js';
import { BufferNode, type BUFFER_ATTRIBUTES } from './buffer-node.js';
import { isLaidOut } from './buffer-streams.js';
import type { BufferContent } from './table-info.js';

/** Text that starts as a table's header does, and as no list of numbers can. */
const HEADER = /^[\s[{,;]*[\p{L}"#]/u;

/**
 * Any vertex attributes for the mesh that it is in. The numbers are `data`, else the file at `src`, else its text.
 *
 * @tag gl-buffer
 * @fires gl-load - The file at `src` has loaded.
 * @fires gl-progress - More of the file has been read. `detail` has `loaded` and `total` in bytes, and `progress` from 0 to 1.
 */
export class GlBuffer extends GlElement {
  /** @internal */
  static override Node: NodeClass = BufferNode;
  /** @internal */
  static override readonly category = 'vertex data';
  /** @internal */
  static override readonly accepts = NONE;
  /** @ignore */
  declare readonly node: BufferNode;

  /** Says that the array in `data` was changed in place, so that only those vertices are uploaded. */
  invalidate(firstVertex = 0, count = Infinity): void {
    const { data, layout } = this.node;
    const given = this.data;
    if (!(data instanceof Data) || !layout || Array.isArray(given) || !isLaidOut(data, layout)) {
      this.data = given;
      return;
    }
    const byteAt = (vertex: number): number =>
      clamp(Math.floor(vertex) * layout.stride, 0, data.array.byteLength);
    data.invalidate({ start: byteAt(firstVertex), end: byteAt(firstVertex + count) });
    this.node.markDirty();
  }

  protected override resolve(deps: Dependencies): void {
    const { node } = this;
    const content = deps.attempt(() => this.#readContent(deps));
    const isRefused = (name: 'layout' | 'data'): boolean => !node[name] && !!this.getAttribute(name)?.trim();
    node.isBroken = deps.problems.length > 0 || isRefused('layout') || isRefused('data');
    if (content || !(node.isBroken || deps.isWaiting)) node.table = (node.content = content)?.table;
    node.markDirty();
  }

  #readContent(deps: Dependencies): BufferContent | undefined {
    const { data, src, layout, columns } = this.node;
    const text = !data && !src && deps.hasAllOf(this) ? this.textContent : '';
    if (!data && !src && !text.trim()) return undefined;
    if (layout && !columns) {
      if (data instanceof Data) return data;
      if (text && !HEADER.test(text)) return numberList(text);
    }
    const tables = deps.chunk(TABLES);
    if (!tables && !data && src) {
      requestEarly(deps, absoluteUrl(src, this.baseOf('src')));
      // A failure is reported when the reader is needed.
      if (/\.[ct]sv$/.test(src)) CSV.load().catch(() => {});
    }
    return tables?.readBuffer(this, deps);
  }
}

export interface GlBuffer extends InputsOf<typeof BUFFER_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-buffer': GlBuffer;
  }
}
