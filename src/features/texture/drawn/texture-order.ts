import type { Pass } from '../../../kernel/frame/pass.js';
import type { Versioned } from '../../../support/identity.js';

/** Every drawn texture that a pass samples, directly or through others. */
function upstreamOf(pass: Pass): Set<Pass> {
  const found = new Set(pass.sampled);
  for (const other of found) for (const next of other.sampled) found.add(next);
  return found;
}

/**
 * The draw order of drawn textures, given in document order. Textures that change with time keep that order, and
 * see the previous frame of themselves and of later ones, as Shadertoy's buffers do. A still one has no previous
 * frame, so it is drawn before whatever samples it. Sets each pass's `sampledLate`.
 */
export function orderTextures(passes: readonly Pass[], clock: Versioned): Pass[] {
  const upstream = new Map(passes.map((pass) => [pass, upstreamOf(pass)]));
  const drivesItself = (pass: Pass): boolean => pass.follows.has(clock) || upstream.get(pass)!.has(pass);
  const moving = passes.filter((pass) => drivesItself(pass) || [...upstream.get(pass)!].some(drivesItself));
  // A topological sort: without cycles, a pass has more passes upstream than any pass that it samples.
  const still = passes
    .filter((pass) => !moving.includes(pass))
    .sort((a, b) => upstream.get(a)!.size - upstream.get(b)!.size);
  const order = [...still, ...moving];
  order.forEach(
    (pass, index) =>
      (pass.sampledLate = new Set(pass.sampled.filter((other) => order.indexOf(other) >= index))),
  );
  return order;
}
