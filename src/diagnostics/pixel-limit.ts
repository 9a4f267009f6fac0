import { checkLimit, LIMITS } from './limits.js';

export function checkPixels(width: number, height: number, gpuLimit = Infinity): void {
  checkLimit('pixels on a side', Math.max(width, height), Math.min(LIMITS.pixelsPerSide, gpuLimit));
  checkLimit('pixels', width * height, LIMITS.pixels);
}
