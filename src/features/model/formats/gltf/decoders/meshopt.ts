import { MeshoptDecoder } from 'meshoptimizer/decoder';
import type { Bytes } from '../container.js';
import type { Decoded, Start } from './worker.js';

export interface MeshoptJob {
  bytes: Bytes;
  count: number;
  stride: number;
  mode: string;
  filter: string;
}

export const start: Start<MeshoptJob, Decoded> = async () => {
  await MeshoptDecoder.ready;
  return ({ bytes, count, stride, mode, filter }) => {
    const decoded = new Uint8Array(count * stride);
    MeshoptDecoder.decodeGltfBuffer(decoded, count, stride, bytes, mode, filter);
    return { arrays: [decoded] };
  };
};
