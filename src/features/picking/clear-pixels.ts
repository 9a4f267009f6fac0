// The `CLEAR_PIXELS` chunk. It samples a colour map's alpha at one surface point, as the built-in shaders do.

import { mat4, vec2, vec3 } from 'gl-matrix';
import type { Renderer } from '../../kernel/frame/renderer.js';
import { clamp } from '../../support/numbers.js';
import type { Wrap } from '../../values/sampling.js';
import { COLOR_MAP } from '../material/index.js';
import { worldMatrix } from '../mesh/index.js';
import { describeHit } from './hit-details.js';
import type { RayHit, Sight } from './ray-cast.js';
import { texelsOf } from './texel-alpha.js';

/** Below this alpha, nothing of a blended pixel can be made out. */
const FAINTEST = 4 / 255;

const world = mat4.create();

/** Which of `count` texels a coordinate falls in. */
function texelAt(coordinate: number, count: number, wrap: Wrap): number {
  const turn = Math.floor(coordinate);
  const within =
    wrap === 'clamp' ? coordinate : wrap === 'mirror' && turn & 1 ? 1 + turn - coordinate : coordinate - turn;
  return clamp(Math.floor(within * count), 0, count - 1);
}

/** The aspect ratio of a screen or a plane, which a texture's `fit` goes by. Other shapes have none. */
function aspectOf({ width, height }: Sight, { mesh, geometry: { shape } }: RayHit): number | undefined {
  if (shape !== 'plane') return shape === 'screen' ? width / height : undefined;
  worldMatrix(world, mesh);
  const [across, up] = mat4.getScaling(vec3.create(), world);
  return across / up;
}

/** Whether a mesh's colour map makes the mesh invisible at a hit. */
export function isClearAt(sight: Sight, hit: RayHit, renderer: Renderer | undefined): boolean {
  const { material, node } = hit.mesh;
  // An author's shader may make anything of a texture.
  if (!material || material.shader) return false;
  const { pbr } = material;
  const alphaMask = pbr?.alphaMask;
  const ofPage = material.textures.get(COLOR_MAP);
  const ofFile = ofPage?.image ? undefined : alphaMask?.map;
  const map = ofFile?.sampled ?? ofPage;
  const texels =
    map?.image && !map.isMirror && !map.samplerType && !map.output && texelsOf(map.image, renderer);
  if (!texels || (pbr && !alphaMask)) return false;
  const aspect = map.fit !== 'fill' && aspectOf(sight, hit);
  const usesAlpha = texels.mayBeClear && (node.blend !== 'none' || alphaMask?.cutoff !== undefined);
  if (!usesAlpha && !aspect) return false;

  const uvs = ofFile && hit.geometry.streams.find(({ name }) => name === ofFile.stream);
  const { uv } = describeHit(sight, hit, uvs);
  if (!uv) return false;
  if (ofFile) vec2.transformMat2d(uv, uv, ofFile.matrix);
  if (aspect) {
    const wider = (aspect * texels.height) / texels.width;
    const choose = map.fit === 'cover' ? Math.min : Math.max;
    [wider, 1 / wider].forEach((stretch, axis) => (uv[axis] = (uv[axis] - 0.5) * choose(stretch, 1) + 0.5));
    if (map.fit === 'contain' && uv.some((coordinate) => Math.abs(coordinate - 0.5) > 0.5)) return true;
  }
  if (!usesAlpha) return false;
  if (map.transform) vec2.transformMat3(uv, uv, map.transform.matrix());
  const column = texelAt(uv[0], texels.width, map.wrap[0]);
  const row = texelAt(uv[1], texels.height, map.wrap[1]);
  return texels.alphaAt(column, row, map.flipY) < (alphaMask?.cutoff ?? FAINTEST);
}
