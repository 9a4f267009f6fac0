import { Diagnostic } from '../../../diagnostics/diagnostic.js';

interface Size {
  width: number;
  height: number;
}

type Given = Record<'width' | 'height' | 'depth', number | undefined>;

/** The size of one tile, as far as it can be told. Tiles are taken to be square wherever they can be. */
function tileSize(image: Size, { width, height, depth }: Given): [number, number] {
  if (width && height) return [width, height];
  const across = (side: number): number => image.width / side;
  const down = (side: number): number => image.height / side;
  if (!depth) {
    const side = width ?? height ?? Math.min(image.width, image.height);
    return [side, side];
  }
  if (width) return [width, down(Math.ceil(depth / across(width)))];
  if (height) return [across(Math.ceil(depth / down(height))), height];
  const side = Math.sqrt((image.width * image.height) / depth);
  if ([side, across(side), down(side)].every(Number.isInteger)) return [side, side];
  return depth === 1 || image.height > image.width ? [image.width, down(depth)] : [NaN, NaN];
}

/** How an image holds the layers of a texture, as tiles in reading order. Throws if it cannot be cut as asked. */
export function tileGrid(
  image: Size,
  given: Given,
): { grid: [columns: number, rows: number]; depth: number } {
  const [width, height] = tileSize(image, given);
  const grid: [number, number] = [image.width / width, image.height / height];
  const { depth = grid[0] * grid[1] } = given;
  if ([width, height, ...grid].every(Number.isInteger) && depth <= grid[0] * grid[1]) return { grid, depth };
  const layers = given.depth ? `${given.depth} layers` : 'layers';
  throw new Diagnostic(
    'invalid-value',
    `its image is ${image.width} × ${image.height}, which does not divide into ${layers}` +
      (given.width && given.height ? ` of ${width} × ${height}.` : '. Give the width and the height of one.'),
  );
}
