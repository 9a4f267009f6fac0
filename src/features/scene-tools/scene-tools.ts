// The entry point of the `sceneTools` chunk.

import { elementsOf } from '../../kernel/add-ons.js';
import type { CanvasSession } from '../../kernel/canvas/canvas-session.js';
import { presentLayer } from './present-layer.js';

export { toLinear, toSrgb } from '../../values/srgb.js';
export { Presentation } from './presentation.js';
export { RayPointer } from './ray-pointer.js';
export { readSurfaces } from './surfaces.js';

/** The elements of a tag, or of its subclasses, that take part in the canvas's own scene, in document order. */
export function findShown<Tag extends keyof HTMLElementTagNameMap>(
  host: CanvasSession,
  tag: Tag,
): HTMLElementTagNameMap[Tag][] {
  const layer = presentLayer(host);
  return (layer
    ? elementsOf(host.scene.objects, tag, layer)
    : []) as Element[] as HTMLElementTagNameMap[Tag][];
}
