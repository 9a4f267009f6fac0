import type { View } from '../../../kernel/graph/view.js';
import type { FigureObject } from '../figure/figure.js';
import { labelAxes } from './axis-labels.js';
import { BoxView } from './box-view.js';
import { layOutLegends, legendsOf } from './legends.js';
import { Sheet } from './sheet.js';

/** All that is written over a view of some figures, in a picture of a size in CSS pixels. */
export function layOut(objects: readonly FigureObject[], view: View, width: number, height: number): Sheet {
  const sheet = new Sheet(width, height);
  layOutLegends(sheet, legendsOf(objects));
  for (const object of objects) labelAxes(sheet, new BoxView(object, view, width, height));
  return sheet;
}
