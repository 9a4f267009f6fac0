// SVG's numbers: lengths, transforms and viewports.

export type Size = readonly [width: number, height: number];

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;
const PIXELS: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 4 / 3, pc: 16, em: 16 };

export const numbersIn = (text: string | null): number[] => text?.match(NUMBER)?.map(Number) ?? [];

/** A length in user units. A percentage is of `whole`. */
export function readLength(text: string | null, whole: number, otherwise = 0): number {
  const unit = /(%|[a-z]{2})\s*$/.exec(text?.slice(0, 40) ?? '')?.[1] ?? '';
  const value = parseFloat(text!) * (unit === '%' ? whole / 100 : (PIXELS[unit] ?? 1));
  return Number.isFinite(value) ? value : otherwise;
}

/** What a percentage is of, for a length that is along neither axis. */
export const diagonalOf = (size: Size): number => Math.hypot(...size) / Math.SQRT2;

/** Reads the attribute's syntax, which `DOMMatrix` does not take, and the common part of CSS's. */
export function readTransform(text: string | null): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const [, name, inside] of text?.matchAll(/\b(\w+)\s*\(([^()]*)\)/g) ?? []) {
    const numbers = numbersIn(inside);
    const [a = 0, b, c = 0] = numbers;
    if (name === 'matrix' && numbers.length === 6) matrix.multiplySelf(new DOMMatrix(numbers));
    else if (name === 'translate' || name === 'translateX') matrix.translateSelf(a, b ?? 0);
    else if (name === 'translateY') matrix.translateSelf(0, a);
    else if (name === 'scale') matrix.scaleSelf(a, b ?? a);
    else if (name === 'scaleX') matrix.scaleSelf(a, 1);
    else if (name === 'scaleY') matrix.scaleSelf(1, a);
    else if (name === 'skewX') matrix.skewXSelf(a);
    else if (name === 'skewY') matrix.skewYSelf(a);
    else if (name === 'rotate')
      matrix
        .translateSelf(b ?? 0, c)
        .rotateSelf(a)
        .translateSelf(-(b ?? 0), -c);
  }
  return matrix;
}

const ORIGINS: Record<string, string> = { left: '0', top: '0', center: '50%', right: '100%', bottom: '100%' };

export function aboutOrigin(matrix: DOMMatrix, origin: string, size: Size): DOMMatrix {
  const words = [...origin.split(/\s+/), 'center'].slice(0, 2);
  if (/top|bottom/.test(words[0]) || /left|right/.test(words[1])) words.reverse();
  const [x, y] = words.map((word, axis) => readLength(ORIGINS[word] ?? word, size[axis]));
  return new DOMMatrix().translate(x, y).multiply(matrix).translate(-x, -y);
}

export function viewBoxOf(element: Element): number[] | undefined {
  const box = numbersIn(element.getAttribute('viewBox'));
  return box[2] > 0 && box[3] > 0 ? box : undefined;
}

/** The matrix that puts an element's `viewBox` in a viewport, as its `preserveAspectRatio` says. */
export function fitViewBox(element: Element, size: Size): DOMMatrix {
  const box = viewBoxOf(element);
  if (!box) return new DOMMatrix();
  const rule = element.getAttribute('preserveAspectRatio') ?? '';
  const stretch = [size[0] / box[2], size[1] / box[3]];
  const even = (rule.includes('slice') ? Math.max : Math.min)(...stretch);
  const scale = rule.includes('none') ? stretch : [even, even];
  const [x, y] = ['x', 'Y'].map((axis, i) => {
    const share = rule.includes(`${axis}Min`) ? 0 : rule.includes(`${axis}Max`) ? 1 : 0.5;
    return share * (size[i] - box[i + 2] * scale[i]) - box[i] * scale[i];
  });
  return new DOMMatrix([scale[0], 0, 0, scale[1], x, y]);
}
