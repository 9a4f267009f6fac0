import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { floatSupport } from '../../../gpu/floats.js';
import type { Pass } from '../../../kernel/frame/pass.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { halfFloatWarning, isShadertoyCode } from '../sampling/float-sampling.js';
import { TextureNode } from '../texture-node.js';
import type { Readers } from './offscreen-step.js';

const NO_FLOATS = 'this GPU cannot draw to float textures, so it is stored as rgba8, from 0 to 1.';

/** The format nearest to `wanted` that the GPU can use as the pass needs, and the problem if that is another. */
function nearestFormat(wanted: TextureFormat, pass: Pass, readers: Readers): [TextureFormat, Diagnostic?] {
  if (wanted === 'rgba8') return [wanted];
  const { drawsFloat16, drawsFloat32, filtersFloat32, blendsFloat32 } = floatSupport(pass.device);
  if (!drawsFloat16) return ['rgba8', new Diagnostic('unsupported', NO_FLOATS)];
  if (wanted === 'float16') return [wanted];
  if (!drawsFloat32) return ['float16', halfFloatWarning('draw to')];
  if (!filtersFloat32 && readers.readsMipmaps) return ['float16', halfFloatWarning('make mipmaps of')];
  if (!blendsFloat32 && !pass.layer.fullScreen && pass.batches.all.some(({ spec }) => spec.blend !== 'none'))
    return ['float16', halfFloatWarning('blend in', ' Meshes with blend="none" keep float32.')];
  return [wanted];
}

/** What a pass draws in. A texture is told if it gets less than it should. */
export function settleFormat(pass: Pass, readers: Readers): TextureFormat {
  const { node, fullScreen } = pass.layer;
  if (!(node instanceof TextureNode)) return 'rgba8';
  const wanted = node.format ?? (isShadertoyCode(fullScreen?.code) ? 'float32' : 'rgba8');
  const [format, problem] = nearestFormat(wanted, pass, readers);
  // A buffer that did not ask for float32 misses it only where feedback adds the rounding up.
  const matters = node.format ?? readers.readsPrevious;
  // A lost context has no extensions.
  node.owner.report('format', (matters || format === 'rgba8') && !pass.device.isLost ? problem : undefined);
  return format;
}
