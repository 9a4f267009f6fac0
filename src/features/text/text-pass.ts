import type { Frame } from '../../kernel/frame/frame.js';
import type { Pass } from '../../kernel/frame/pass.js';
import { Change } from '../../kernel/graph/node.js';
import { sameItems } from '../../support/collections.js';
import { spaceOf, type SpatialObject } from '../mesh/index.js';
import { BILLBOARDS } from './chunks.js';
import { TextRasters } from './flat/text-rasters.js';
import { TextNode } from './text-node.js';

const isText = (object: { node: unknown }): object is SpatialObject<TextNode> =>
  object.node instanceof TextNode;

/** Readies a layer's texts for each view: turns the billboards, and writes what is seen at the size that it is seen. */
export class TextPass implements Pass {
  /** Before every pass that draws meshes, those for shadows included. */
  static readonly order = 0;

  static isWanted({ layer }: Frame): unknown {
    return layer.space?.meshes.some(isText);
  }

  readonly rasters: TextRasters;
  #texts: SpatialObject<TextNode>[] = [];
  #readyFor: unknown[] = [];

  constructor(private readonly frame: Frame) {
    this.rasters = new TextRasters(frame);
  }

  regroup(): void {
    this.#texts = (spaceOf(this.frame.layer).meshes as readonly { node: unknown }[]).filter(isText);
  }

  begin(): void {
    const { layer, view, width, height, inputs } = this.frame;
    const sight = [layer.version, width, height, ...view.viewProjection];
    if (sameItems(this.#readyFor, (this.#readyFor = sight)) && !(this.rasters.isRough && inputs.isAwaited))
      return;
    const space = spaceOf(layer);
    const turned = this.#texts.filter(
      (text) =>
        text.node.billboard && BILLBOARDS.module && text.node.face(BILLBOARDS.module.facingOf(text, view)),
    );
    for (const text of turned) space.apply(text, Change.Transform);
    if (turned.length) space.update(false);
    this.rasters.update(this.#texts);
  }

  settle(): void {
    if (this.rasters.isRough) this.frame.layer.node.markDirty(Change.Redraw);
  }

  rest(): void {
    this.rasters.dispose();
    this.#readyFor = [];
  }

  hostDisconnected(): void {
    this.rest();
  }
}
