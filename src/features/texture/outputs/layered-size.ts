import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkShape } from '../../../gpu/typed-texture.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { FrameSize } from '../../../kernel/frame/renderer.js';
import type { Material } from '../../material/index.js';
import { isShadertoyCode } from '../sampling/float-sampling.js';
import type { TextureNode } from '../texture-node.js';

/** The side of a cube's face, in texels, if it has no size: Shadertoy's for its code, and else enough for a reflection. */
const SHADERTOY_SIDE = 1024;
const USUAL_SIDE = 256;

export interface LayeredSize extends FrameSize {
  depth: number;
}

/** The size of a drawn cube, volume or array, given what it would be in 2D. Throws if it has none, or is too large. */
export function layeredSize({ layer, device }: Frame, flat: FrameSize): LayeredSize {
  const { type, width, height, depth, scale } = layer.node as TextureNode;
  const squares = (side: number, layers: number): LayeredSize => ({
    width: width ?? height ?? side,
    height: height ?? width ?? side,
    depth: layers,
    pixelRatio: 1,
  });
  let size: LayeredSize;
  if (type === 'cube') {
    const isShadertoy = isShadertoyCode((layer.fullScreen as Material | undefined)?.code);
    size = squares(scale ? flat.height : isShadertoy ? SHADERTOY_SIDE : USUAL_SIDE, 6);
    if (size.width !== size.height)
      throw new Diagnostic(
        'invalid-value',
        `it is ${width} × ${height}; expected a cube's faces to be square.`,
      );
  } else if (depth) size = type === '3d' && !scale ? squares(depth, depth) : { ...flat, depth };
  else
    throw new Diagnostic('invalid-value', `type="${type}": expected a depth, the number of layers to draw.`);
  checkShape({ ...size, type, format: 'rgba8', channels: 4 }, device);
  return size;
}
