import { ownerOf } from '../../../kernel/element/contents.js';
import { getOrAdd } from '../../../support/collections.js';
import type { MeshObject } from '../../mesh/index.js';
import type { Finder } from './finder.js';

/** Vertices that have not changed for this many animation frames are worth a BVH. */
const FRAMES_AT_REST = 8;
/** Milliseconds of building between two chances for the page to take input and draw. */
const BUILD_SLICE = 6;

const builds = new WeakMap<Finder, Promise<void>>();

async function build(mesh: MeshObject, finder: Finder): Promise<void> {
  const present = (): unknown => mesh.node.file?.posedGeometry() ?? mesh.geometry;
  const geometry = present();
  const element = ownerOf(mesh.node);
  const view = element.ownerDocument.defaultView ?? window;
  for (let turn = 0; !finder.bvh; turn++) {
    const isAtRest = turn >= FRAMES_AT_REST;
    await new Promise((resolve) =>
      isAtRest ? view.setTimeout(resolve) : view.requestAnimationFrame(resolve),
    );
    if (!mesh.layer || !element.isConnected || present() !== geometry) break;
    if (isAtRest) finder.build(BUILD_SLICE);
  }
  builds.delete(finder);
}

/** Builds the BVH of a mesh's vertices in slices. Settles once that is done, or the vertices have changed or gone. */
export const buildAtRest = (mesh: MeshObject, finder: Finder): Promise<void> =>
  getOrAdd(builds, finder, () => build(mesh, finder));
