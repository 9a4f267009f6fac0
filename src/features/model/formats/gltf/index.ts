import { warning } from '../../../../diagnostics/diagnostic.js';
import { Chunk } from '../../../../kernel/chunk.js';
import { FAR } from '../../../geometry/index.js';
import type { Reader } from '../reading.js';
import { Accessors } from './accessors.js';
import { GltfFile, inBackground } from './file.js';
import { arrangeNodes } from './hierarchy.js';
import { Materials } from './materials.js';
import { MOVING } from './moving-chunk.js';
import { readNodes } from './nodes.js';

const FAR_NODES = new Chunk('georeferenced glTF', () => import('./far-nodes.js'));

/** Reads glTF 2.0, as .gltf or .glb. The model's vertex data may be views of `bytes`. */
export const read: Reader = async (bytes, reading) => {
  const file = new GltfFile(bytes, reading);
  let places = arrangeNodes(file.root);
  file.fetchBuffers();
  const animated =
    file.root.children('animations').length || file.root.has('skins')
      ? inBackground(MOVING.load())
      : undefined;
  if (animated && places.some(({ isShown }) => !isShown))
    places = arrangeNodes(file.root, await (await animated).blinkingNodes(file.root));
  const placeOf = new Map(places.map(({ node }, place) => [node, place]));
  const accessors = new Accessors(file);
  const materials = new Materials(file);
  const nodes = await readNodes(places, placeOf, accessors, materials);
  const { clips, properties } = animated
    ? await (await animated).readClips(nodes, placeOf, accessors, materials)
    : { clips: [] };
  await materials.finish();
  if (!nodes.some(({ mesh }) => mesh))
    reading.report(warning('invalid-model', 'the file holds nothing to draw.'));
  const isFar = nodes.some(
    ({ matrix, translation }) => Math.hypot(...Array.from(matrix ?? translation)) > FAR,
  );
  const origin = isFar ? (await FAR_NODES.load()).recenterNodes(nodes, clips) : undefined;
  return {
    nodes,
    origin,
    clips,
    properties,
    variants: materials.variants,
    isUvFromTop: true,
    hasLinearColors: true,
  };
};
