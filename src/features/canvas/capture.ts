import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';

/** A stream of every frame from now on. The canvas keeps drawing, off screen too, until its track is stopped. */
export function captureFrames(
  { display, loop, size, nominalSize }: CanvasSession,
  frameRate: number | undefined,
): MediaStream {
  const { width, height } = size ?? nominalSize;
  const mirror = Object.assign(document.createElement('canvas'), { width, height });
  mirror.getContext('2d');
  const stream = mirror.captureStream(frameRate);
  display.mirrors.set(mirror, stream.getVideoTracks()[0]);
  loop.invalidate();
  return stream;
}
