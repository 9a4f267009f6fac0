import { Holdings } from '../../../gpu/cache.js';
import type { Device } from '../../../gpu/device.js';
import { Picture } from '../../../gpu/picture.js';
import { stageBuffer, stagePicture, type Staged } from '../../../gpu/staged.js';
import { sessionOf } from '../../../kernel/canvas/canvas-element.js';
import type { Pausing } from '../formats/reading.js';
import type { AssetData } from '../pieces.js';

function* stage(
  { pieces, poses }: AssetData,
  holdings: Holdings,
  device: Device,
): Generator<Staged | undefined> {
  const { gl } = device;
  for (const shared of new Set(pieces.map(({ shared }) => shared))) {
    const { streams, indices } = shared.atRest!;
    const { material } = shared.primitive;
    const textures = [
      ...shared.pbrOf(material).textures.values(),
      ...(shared.deformer?.textures.values() ?? []),
    ];
    const hasMaps = Object.keys(material.maps).length;
    if (indices) yield stageBuffer(holdings, device, gl.ELEMENT_ARRAY_BUFFER, indices);
    for (const { name, data } of streams)
      if (hasMaps || !/^(uv|tangent)/.test(name)) yield stageBuffer(holdings, device, gl.ARRAY_BUFFER, data);
    for (const { image } of textures)
      if (image instanceof Picture && image !== poses?.picture) yield stagePicture(holdings, device, image);
  }
}

/** Uploads an asset's vertices and textures to the context that an element's canvas has, and holds them for its next frame. */
export async function uploadAhead(asset: AssetData, element: Element, { pause }: Pausing): Promise<void> {
  const session = sessionOf(element);
  const device = session?.display.renderer?.device;
  if (!device) return;
  const holdings = new Holdings();
  const listening = new AbortController();
  const release = (): void => {
    listening.abort();
    holdings.release();
    if (!device.isLost) device.sweep();
  };
  try {
    for (const steps = stage(asset, holdings, device); !device.isLost;) {
      const { done, value: staged } = steps.next();
      if (done) break;
      do await pause();
      while (!device.isLost && staged?.step());
    }
  } catch (caught) {
    release();
    // In WebKit a lost context makes null objects, and then throws when it is handed one.
    if (!device.isLost) throw caught;
  }
  if (session.signal.aborted) return release();
  // By then the model's own batches hold what they draw with.
  session.element.addEventListener('gl-frame', release, { signal: listening.signal });
  session.signal.addEventListener('abort', release, { signal: listening.signal });
}
