import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { Chunk } from '../../kernel/chunk.js';
import type { NodeClass } from '../../kernel/element/attributes.js';
import type { Dependencies } from '../../kernel/element/dependencies.js';
import { GlElement } from '../../kernel/element/gl-element.js';
import { absoluteUrl } from '../../kernel/element/urls.js';
import type { InputsOf } from '../../kernel/graph/attribute.js';
import { NONE } from '../../support/collections.js';
import { clamp } from '../../support/numbers.js';
import type { Data } from '../../values/data.js';
import { numberList } from '../../values/lists.js';
import { BufferNode, type BUFFER_ATTRIBUTES } from './buffer-node.js';
import { isLaidOut } from './buffer-streams.js';

const DATA_FILES = new Chunk('buffer files', () => import('./data-file.js'));

/**
 * Any vertex attributes for the mesh that it is in. The numbers are `data`, else the file at `src`, else its text.
 *
 * @tag gl-buffer
 * @fires gl-load - The file at `src` has loaded.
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
  /** The key of the layout that the node's content was read for. */
  #goodLayout?: string;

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
    // Content that was read for the old layout must not be read with a new layout that the file does not fit.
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

export interface GlBuffer extends InputsOf<typeof BUFFER_ATTRIBUTES> {}

declare global {
  interface HTMLElementTagNameMap {
    'gl-buffer': GlBuffer;
  }
}
