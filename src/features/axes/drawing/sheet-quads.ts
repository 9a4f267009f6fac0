import type { Frame } from '../../../kernel/frame/frame.js';
import type { Point, Sheet, Swatch } from '../layout/sheet.js';
import { inkOf, Strength } from './ink.js';
import type { LabelAtlas } from './label-atlas.js';
import { SOLID, type Quads } from './quads.js';

function addSwatch(quads: Quads, { x, y, width, height, colors, isRound }: Swatch, ratio: number): void {
  if (isRound) {
    const radius = (width * ratio) / 2;
    return quads.add((corner) => {
      const [dx, dy] = [corner & 1, corner >> 1].map((end) => (2 * end - 1) * (radius + 1));
      return [quads.atPixel(x * ratio + dx, y * ratio + dy), [dx, dy, radius], colors[0]];
    });
  }
  const [left, right] = [x - width / 2, x + width / 2].map((side) => Math.round(side * ratio));
  const [top, bottom] = [y - height / 2, y + height / 2].map((side) => Math.round(side * ratio));
  const steps = Math.max(colors.length - 1, 1);
  for (let step = 0; step < steps; step++)
    quads.add((corner) => {
      const stop = step + (corner & 1);
      const position =
        width > height
          ? quads.atPixel(left + ((right - left) * stop) / steps, corner & 2 ? top : bottom)
          : quads.atPixel(corner & 2 ? left : right, bottom + ((top - bottom) * stop) / steps);
      return [position, SOLID, colors[stop] ?? colors[0]];
    });
}

/** Adds all that is on a sheet. `shown` is the frame whose figures it labels. */
export function addSheet(quads: Quads, shown: Frame, sheet: Sheet, atlas: LabelAtlas, ratio: number): void {
  const toClip = ([x, y]: Point): number[] => quads.atPixel(x * ratio, y * ratio);
  for (const swatch of sheet.swatches) addSwatch(quads, swatch, ratio);
  for (const { from, to, lettering } of sheet.strokes)
    quads.addLine(toClip(from), toClip(to), inkOf(lettering, shown, Strength.axis));
  if (!sheet.labels.length) return;
  const cells = atlas.cellsFor(sheet.labels, ratio);
  sheet.labels.forEach(({ x, y, lettering, isTitle, isTurned }, index) => {
    const cell = cells[index];
    const color = inkOf(lettering, shown, isTitle ? Strength.title : Strength.number);
    const [width, height] = isTurned ? [cell.height, cell.width] : [cell.width, cell.height];
    // On whole pixels, a label is as sharp as the browser wrote it.
    const [left, top] = [Math.round(x * ratio - width / 2), Math.round(y * ratio - height / 2)];
    quads.add((corner) => {
      const [across, down] = [corner & 1, corner >> 1];
      const [u, v] = isTurned ? [1 - down, across] : [across, down];
      const texel = [cell.left + u * cell.width, cell.top + v * cell.height, -1];
      return [quads.atPixel(left + across * width, top + down * height), texel, color];
    });
  });
}
