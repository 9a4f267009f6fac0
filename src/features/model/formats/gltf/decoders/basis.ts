import create, { limitMemory } from 'built:basis-library';
import type { Bytes } from '../container.js';
import { QUIET, type Decoded, type Start } from './worker.js';

export interface BasisJob {
  /** A KTX2 file. */
  bytes: Bytes;
  /** The transcoder's number for the format to make. */
  target: number;
  levelCount: number;
  mostBytes: number;
}

interface Ktx2File {
  isValid(): boolean;
  startTranscoding(): number;
  getImageTranscodedSizeInBytes(level: number, layer: number, face: number, target: number): number;
  transcodeImage(
    into: Bytes,
    level: number,
    layer: number,
    face: number,
    target: number,
    alphaAsColor: number,
    firstChannel: number,
    secondChannel: number,
  ): number;
  close(): void;
  delete(): void;
}

interface Library {
  initializeBasis(): void;
  KTX2File: new (bytes: Bytes) => Ktx2File;
}

/** The arrays of its results are the mipmap levels. */
export const start: Start<BasisJob, Decoded> = async (wasmBinary) => {
  const basis = (await create({ wasmBinary, ...QUIET })) as Library;
  basis.initializeBasis();
  return ({ bytes, target, levelCount, mostBytes }) => {
    limitMemory(mostBytes);
    // No cleanup is needed on failure: the pool drops the whole instance.
    const file = new basis.KTX2File(bytes);
    if (!file.isValid() || !file.startTranscoding()) throw new Error();
    const arrays = Array.from({ length: levelCount }, (_, level) => {
      const texels = new Uint8Array(file.getImageTranscodedSizeInBytes(level, 0, 0, target));
      if (!file.transcodeImage(texels, level, 0, 0, target, 0, -1, -1)) throw new Error();
      return texels;
    });
    file.close();
    file.delete();
    return { arrays };
  };
};
