import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { floatSupport } from '../../../gpu/floats.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { TextureFormat } from '../../../values/sampling.js';
import type { Material } from '../../material/index.js';
import { effectAround } from '../sampling/effect-inputs.js';
import { halfFloatWarning, isShadertoyCode } from '../sampling/float-sampling.js';
import { TextureNode } from '../texture-node.js';
import type { Readers } from './frame-targets.js';

const NO_FLOATS = 'this GPU cannot draw to float textures, so it is stored as rgba8, from 0 to 1.';

/** The format nearest to `wanted` that the GPU supports for this layer, with a diagnostic if it is not `wanted`. */
export function nearestFormat(
  wanted: TextureFormat,
  frame: Frame,
  readers: Readers,
): [TextureFormat, Diagnostic?] {
  if (wanted === 'rgba8' || isInteger(wanted)) return [wanted];
  const { drawsFloat16, drawsFloat32, filtersFloat32, blendsFloat32 } = floatSupport(frame.device);
  if (!drawsFloat16) return ['rgba8', new Diagnostic('unsupported', NO_FLOATS)];
  if (wanted === 'float16') return [wanted];
  if (!drawsFloat32) return ['float16', halfFloatWarning('draw to')];
  if (!filtersFloat32 && readers.readsMipmaps) return ['float16', halfFloatWarning('make mipmaps of')];
  if (!filtersFloat32 && readers.filtersLayers) return ['float16', halfFloatWarning('filter')];
  if (!blendsFloat32 && !frame.layer.fullScreen && frame.programs.some((program) => program.mayUseBlending))
    return ['float16', halfFloatWarning('blend in', ' Meshes with blend="none" keep float32.')];
  return [wanted];
}

/** The format of a layer's render targets. Reports on the texture's element if the GPU forces a lesser one. */
export function settleFormat(frame: Frame, readers: Readers): TextureFormat {
  const { node, fullScreen } = frame.layer;
  if (!(node instanceof TextureNode)) return 'rgba8';
  const { highRange } = (effectAround(node) ?? {}) as { highRange?: boolean };
  const usual = isShadertoyCode((fullScreen as Material | undefined)?.code)
    ? node.type === 'cube'
      ? 'float16'
      : 'float32'
    : highRange
      ? 'float16'
      : 'rgba8';
  const wanted = node.format ?? usual;
  const [format, problem] = nearestFormat(wanted, frame, readers);
  // Losing a float32 that was only the default matters only where feedback accumulates rounding errors.
  const matters = node.format ?? readers.readsPrevious;
  // A lost context has no extensions.
  node.owner.report('format', (matters || format === 'rgba8') && !frame.device.isLost ? problem : undefined);
  return format;
}
