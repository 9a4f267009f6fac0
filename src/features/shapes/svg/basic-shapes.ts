import { diagonalOf, numbersIn, readLength, type Size } from './measures.js';

export function rectangle(x: number, y: number, width: number, height: number, rx = 0, ry = 0): string {
  if (width <= 0 || height <= 0) return '';
  if (rx <= 0 || ry <= 0) return `M${x} ${y}h${width}v${height}h${-width}z`;
  const [a, b] = [Math.min(rx, width / 2), Math.min(ry, height / 2)];
  const corner = (dx: number, dy: number): string => `a${a} ${b} 0 0 1 ${dx} ${dy}`;
  const [across, down] = [width - 2 * a, height - 2 * b];
  return `M${x + a} ${y}h${across}${corner(a, b)}v${down}${corner(-a, b)}h${-across}${corner(-a, -b)}v${-down}${corner(a, -b)}z`;
}

function ellipse(x: number, y: number, rx: number, ry: number): string {
  const half = (dx: number): string => `a${rx} ${ry} 0 0 1 ${dx} 0`;
  return rx > 0 && ry > 0 ? `M${x + rx} ${y}${half(-2 * rx)}${half(2 * rx)}z` : '';
}

/** The path data that an element stands for, or `undefined` if it is not a shape. */
export function pathDataOf(element: Element, size: Size): string | undefined {
  const x = (name: string, otherwise?: number): number =>
    readLength(element.getAttribute(name), size[0], otherwise);
  const y = (name: string, otherwise?: number): number =>
    readLength(element.getAttribute(name), size[1], otherwise);
  const radii = [x('rx', y('ry')), y('ry', x('rx'))] as const;
  switch (element.localName) {
    case 'path':
      return element.getAttribute('d') ?? '';
    case 'rect':
      return rectangle(x('x'), y('y'), x('width'), y('height'), ...radii);
    case 'circle': {
      const radius = readLength(element.getAttribute('r'), diagonalOf(size));
      return ellipse(x('cx'), y('cy'), radius, radius);
    }
    case 'ellipse':
      return ellipse(x('cx'), y('cy'), ...radii);
    case 'line':
      return `M${x('x1')} ${y('y1')}L${x('x2')} ${y('y2')}`;
    case 'polyline':
    case 'polygon': {
      const numbers = numbersIn(element.getAttribute('points'));
      const end = element.localName === 'polygon' ? 'z' : '';
      return numbers.length < 4 ? '' : `M${numbers.slice(0, numbers.length & ~1).join(' ')}${end}`;
    }
  }
  return undefined;
}
