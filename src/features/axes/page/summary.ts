import type { FigureObject } from '../figure/figure.js';
import { legendsOf } from '../layout/legends.js';
import { formatValue, type Scale } from '../layout/ticks.js';

const MOST_NAMED = 12;

/** Enough digits to tell the ends of a span apart, and to give each to a thousandth of it. */
export const digitsFor = (low: number, high: number): number =>
  low === high
    ? 7
    : Math.min(Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / Math.abs(high - low))) + 4, 15);

function describe(
  title: string,
  scale: Partial<Scale>,
  [low, high]: readonly number[],
  lang: string,
): string {
  const { categories } = scale;
  if (categories)
    return `${title}: ${categories.slice(0, MOST_NAMED).join(', ')}${categories.length > MOST_NAMED ? ', …' : '.'}`;
  const [from, to] = [low, high].map((value) => formatValue(value, scale, lang, digitsFor(low, high)));
  return `${title}: ${from === to ? from : `${from} to ${to}`}.`;
}

/** What a figure shows, in words: how many points it has, and the span of the data on each axis and in colour. */
export function summaryOf(object: FigureObject): string {
  const { axes, meshes } = object.node.figure!;
  const lang = object.node.lettering?.lang ?? '';
  const shown = axes.filter(({ side }) => side);
  if (!shown.every(({ data }) => data[0] <= data[1])) return 'An empty figure.';
  let points = 0;
  for (const { geometry } of meshes)
    points += geometry?.instanceCount ?? (geometry?.mode === 'points' ? geometry.vertexCount : 0);
  const count = points ? ` of ${formatValue(points, {}, lang)} point${points > 1 ? 's' : ''}` : '';
  return [
    `A ${shown.length}D figure${count}.`,
    ...shown.map((axis) => describe(axis.title || 'xyz'[axes.indexOf(axis)], axis, axis.data, lang)),
    ...legendsOf([object]).map(({ legend, title }) =>
      describe(title ? `Colour, ${title}` : 'Colour', legend, legend.range, lang),
    ),
  ].join(' ');
}
