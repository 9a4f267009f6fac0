import type { Frame } from '../../../kernel/frame/frame.js';
import type { Versioned } from '../../../support/identity.js';
import { effectBindingsOf } from '../sampling/effect-inputs.js';

/** Every drawn texture that a layer samples, directly or through others. */
function upstreamOf(frame: Frame): Set<Frame> {
  const found = new Set(frame.sampled);
  for (const other of found) for (const next of other.sampled) found.add(next);
  return found;
}

/**
 * The draw order of drawn textures, given in document order. Textures that change with time keep that order, and
 * see the previous frame of themselves and of later ones, as Shadertoy's buffers do. A still one has no previous
 * frame, so it is drawn before whatever samples it.
 */
export function orderTextures(frames: readonly Frame[], clock: Versioned): Frame[] {
  const upstream = new Map(frames.map((frame) => [frame, upstreamOf(frame)]));
  const drivesItself = (frame: Frame): boolean => frame.follows.has(clock) || upstream.get(frame)!.has(frame);
  const moving = frames.filter(
    (frame) => drivesItself(frame) || [...upstream.get(frame)!].some(drivesItself),
  );
  // A topological sort: without cycles, a layer has more layers upstream than any layer that it samples.
  const still = frames
    .filter((frame) => !moving.includes(frame))
    .sort((a, b) => upstream.get(a)!.size - upstream.get(b)!.size);
  return [...still, ...moving];
}

/**
 * The order of all frames. A texture that reads an effect's input, itself or through others, comes just before that
 * effect, and has the same frame `before` it. The rest come before the scene. Sets each frame's `sampledLate`.
 */
export function amongEffects(textures: readonly Frame[], chain: readonly Frame[]): Frame[] {
  const places = textures.map((texture) =>
    Math.max(
      0,
      ...[texture, ...upstreamOf(texture)]
        .flatMap(effectBindingsOf)
        .map(({ source }) => chain.indexOf(source)),
    ),
  );
  textures.forEach((texture, index) => (texture.before = chain[places[index]].before));
  const order = chain.flatMap((frame, place) => [
    ...textures.filter((_, index) => places[index] === place),
    frame,
  ]);
  order.forEach(
    (frame, index) =>
      (frame.sampledLate = new Set(frame.sampled.filter((other) => order.indexOf(other) >= index))),
  );
  return order;
}
