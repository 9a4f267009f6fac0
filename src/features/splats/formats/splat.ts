// The .splat format has no header. Each splat is its position and scale as floats, then r g b a and w x y z as bytes.

import { Splat } from '../capture.js';
import type { ByteQueue } from './byte-queue.js';
import { BATCH, cutShort, Y_DOWN, type Progress } from './progress.js';

const ROW_BYTES = 32;

export async function readSplat(queue: ByteQueue, progress: Progress): Promise<void> {
  const capture = progress.start(Math.floor(queue.length / ROW_BYTES) || 1, Y_DOWN);
  const splat = new Splat();
  const { position, logScale, rotation, color } = splat;
  for await (const bytes of queue.rows(ROW_BYTES, Infinity, BATCH)) {
    const floats = new Float32Array(bytes.buffer);
    let withUnitRotation = 0;
    for (let at = 0; at < bytes.length; at += ROW_BYTES) {
      let squaredLength = 0;
      for (let i = 0; i < 4; i++) {
        color[i] = bytes[at + 24 + i] / 255;
        squaredLength += (rotation[(i + 3) & 3] = bytes[at + 28 + i] / 128 - 1) ** 2;
      }
      for (let axis = 0; axis < 3; axis++) {
        position[axis] = floats[at / 4 + axis];
        logScale[axis] = Math.log(floats[at / 4 + 3 + axis]);
      }
      if (Math.abs(squaredLength - 1) < 0.1) withUnitRotation++;
      capture.add(splat);
    }
    // With no signature, only its rotations tell a .splat file from other data.
    if (withUnitRotation < Math.floor(bytes.length / ROW_BYTES / 2))
      throw new Error('it is not a PLY, SPZ or SOG file, and its bytes are not those of a .splat file.');
    await progress.reading.pause();
  }
  if (queue.length) throw cutShort(`its last splat has ${queue.length} of ${ROW_BYTES} bytes`);
}
