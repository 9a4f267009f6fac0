import { asDiagnostic, Diagnostic, expected } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { ValuesOf } from '../../kernel/graph/attribute.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { readRange, type Range } from '../../values/range.js';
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
  readonly ranges: (Range | undefined)[] = [];
  figure: Figure | undefined;
  lettering: Lettering | undefined;

  override setContents(contents: readonly SceneNode[]): void {
    super.setContents([...contents, this.crop]);
  }

  override update(object: SpatialObject): void {
    [this.xRange, this.yRange, this.zRange].forEach((input, axis) => this.#readRange(input, axis));
    requestFit(object);
  }

  /** Ranges are stored unread, for animations to take apart. A mistake leaves the last good one. */
  #readRange(input: unknown, axis: number): void {
    const name = `${'xyz'[axis]}-range`;
    try {
      const range = input === undefined ? undefined : readRange(input);
      if (range?.[0] !== undefined && range[0] === range[1]) throw expected('two different ends');
      this.ranges[axis] = range;
      this.owner.report(`${name} ends`);
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      this.owner.report(`${name} ends`, new Diagnostic(code, `${name}=${quote(input)}: ${message}`));
    }
  }
}

export interface AxesNode extends ValuesOf<typeof AXES_ATTRIBUTES> {}
