import { warning } from '../../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { FAR } from '../../../geometry/index.js';
import type { Divert } from '../../loading/model-files.js';
import type { Model } from '../../model.js';
import type { Reading } from '../reading.js';
import { Accessors } from './accessors.js';
import { gatherGlb, type Until } from './arriving.js';
import type { Bytes } from './container.js';
import { showDraft } from './draft.js';
import { GltfFile, inBackground } from './file.js';
import { arrangeNodes } from './hierarchy.js';
import { Materials } from './materials.js';
import { MOVING } from './moving-chunk.js';
import { readNodes } from './nodes.js';

const FAR_NODES = new Chunk('georeferenced glTF', () => import('./far-nodes.js'));

/** The models whose reading began before all their bytes had arrived. */
const begun = new WeakMap<Bytes, Promise<Model>>();

/** Starts to read a GLB as it arrives. `read` then gives the result. */
export const readAhead =
  (reading: Reading): Divert =>
  (pieces) =>
    gatherGlb(pieces, (bytes, until) => begun.set(bytes, inBackground(readFile(bytes, reading, until))));

/** Reads glTF 2.0, as .gltf or .glb. The model's vertex data may be views of `bytes`. */
export const read = (bytes: Bytes, reading: Reading): Promise<Model> =>
  begun.get(bytes) ?? readFile(bytes, reading);

async function readFile(bytes: Bytes, reading: Reading, until?: Until): Promise<Model> {
  const file = new GltfFile(bytes, reading, until);
  let places = arrangeNodes(file.root);
  file.fetchBuffers();
  const animated =
    file.root.children('animations').length || file.root.has('skins')
      ? inBackground(MOVING.load())
      : undefined;
  const mayBlink = animated && places.some(({ isShown }) => !isShown);
  if (mayBlink) places = arrangeNodes(file.root, await (await animated).blinkingNodes(file.root));
  const placeOf = new Map(places.map(({ node }, place) => [node, place]));
  const accessors = new Accessors(file);
  const materials = new Materials(file);
  const nodes = await readNodes(places, placeOf, accessors, materials);
  const isFar = nodes.some(
    ({ matrix, translation }) => Math.hypot(...Array.from(matrix ?? translation)) > FAR,
  );
  const model = { nodes, clips: [], variants: materials.variants, isUvFromTop: true, hasLinearColors: true };
  // Only with its clips can a model be recentred, or hide the nodes that those show.
  if (!isFar && !mayBlink) await showDraft(model, materials, file);
  const { clips, properties } = animated
    ? await (await animated).readClips(nodes, placeOf, accessors, materials)
    : { clips: [] };
  await materials.finish();
  if (!nodes.some(({ mesh }) => mesh))
    reading.report(warning('invalid-model', 'the file holds nothing to draw.'));
  const origin = isFar ? (await FAR_NODES.load()).recenterNodes(nodes, clips) : undefined;
  return { ...model, origin, clips, properties };
}
