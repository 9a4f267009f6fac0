import type { ValuesOf } from '../../kernel/graph/attribute.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { SpatialNode, type SpatialObject } from '../mesh/index.js';
import { AXES_ATTRIBUTES } from './attributes.js';
import { CropNode } from './figure/crop.js';
import type { Figure, FigureNode } from './figure/figure.js';
import { requestFit } from './figure/fitting.js';
import type { Lettering } from './layout/lettering.js';

export class AxesNode extends SpatialNode implements FigureNode {
  static override readonly attributes = AXES_ATTRIBUTES;

  /** Its summary is text for screen readers. */
  override readonly showsHtml = true;
  override readonly stretchesAxes = true;
  readonly crop = new CropNode(this.owner);
  figure: Figure | undefined;
  lettering: Lettering | undefined;

  override setContents(contents: readonly SceneNode[]): void {
    super.setContents([...contents, this.crop]);
  }

  override update(object: SpatialObject): void {
    requestFit(object);
  }
}

export interface AxesNode extends ValuesOf<typeof AXES_ATTRIBUTES> {}
