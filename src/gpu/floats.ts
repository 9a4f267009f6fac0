import { getOrAdd } from '../support/collections.js';
import type { TextureFormat } from '../values/sampling.js';
import type { Device } from './device.js';

/** What a GPU can do with float textures beyond reading them. Every GPU can filter half floats. */
export interface FloatSupport {
  drawsFloat16: boolean;
  drawsFloat32: boolean;
  filtersFloat32: boolean;
  blendsFloat32: boolean;
}

const known = new WeakMap<Device, FloatSupport>();

/** Also enables the extensions, as a side effect of asking for them. */
export const floatSupport = (device: Device): FloatSupport =>
  getOrAdd(known, device, () => {
    const has = (name: string): boolean => !!device.gl.getExtension(name);
    const drawsFloat32 = has('EXT_color_buffer_float');
    return {
      drawsFloat32,
      drawsFloat16: drawsFloat32 || has('EXT_color_buffer_half_float'),
      filtersFloat32: has('OES_texture_float_linear'),
      blendsFloat32: has('EXT_float_blend'),
    };
  });

/** The format for an HDR target that is filtered, blended or mipmapped. */
export const halfFloatsOrBytes = (device: Device): TextureFormat =>
  floatSupport(device).drawsFloat16 ? 'float16' : 'rgba8';
