import { mat2d } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import type { Renderer } from '../../kernel/frame/renderer.js';
import { getOrAdd } from '../../support/collections.js';
import type { Wrap } from '../../values/sampling.js';
import { readFloats, type Geometry } from '../geometry/index.js';
import { COLOR_MAP, type Sampled } from '../material/index.js';
import { worldMatrix, type MeshObject } from '../mesh/index.js';
import type { FileMesh } from '../model/index.js';
import { pictureOf, sampled, TRANSFORM_PREFIX } from '../pbr/index.js';
import { readTexels } from './texels.js';

export interface SurfaceMap {
  /** Equal for maps with the same pixels. */
  key: string;
  /** Its pixels, the top row first and not premultiplied, at no more than this many on a side. */
  read(largestSide: number): ImageData;
  /** u v for each vertex. */
  uvs: Float32Array;
  /** Takes u v to (a u + c v + e, b u + d v + f), given as a b c d e f. There, 0 0 is the image's bottom left. */
  transform: number[];
  wrap: readonly [Wrap, Wrap];
}

/** The name of each map's `<gl-texture>`, by its name in a file's material. */
const PAGE_NAMES = {
  baseColor: COLOR_MAP,
  normal: 'normal',
  metallicRoughness: 'metalness-roughness',
  emissive: 'emissive',
  occlusion: 'occlusion',
} as const;

type MapName = keyof typeof PAGE_NAMES;

/** Colour and emissive maps are sRGB. Roughness is in green, and metalness in blue. */
export type SurfaceMaps = Partial<Record<MapName, SurfaceMap>>;

const TURN_OVER = [1, 0, 0, -1, 0, 1];

const unpacked = new WeakMap<Stream, Float32Array>();

/** For a plane whose colour map has a `fit`: how much of the picture, across and up, the whole plane would show. */
export function fitOf(mesh: MeshObject): { fit: string; shares: number[] } | undefined {
  const { fit = 'fill', image } = mesh.material!.textures.get(COLOR_MAP) ?? {};
  const { width, height } = (image ?? {}) as { width?: number; height?: number };
  if (fit === 'fill' || mesh.geometry!.shape !== 'plane' || !width || !height) return undefined;
  const world = worldMatrix([], mesh) as number[];
  const wider = (Math.hypot(...world.slice(0, 3)) / Math.hypot(...world.slice(4, 7))) * (height / width);
  return {
    fit,
    shares: [wider, 1 / wider].map((share) => (fit === 'cover' ? Math.min : Math.max)(share, 1)),
  };
}

function pageTransform(mesh: MeshObject, { transform }: Sampled): number[] {
  const [a, b, , c, d, , e, f] = transform?.matrix() ?? [1, 0, 0, 0, 1, 0, 0, 0];
  const fitted = fitOf(mesh);
  const [across, up] = fitted?.fit === 'cover' ? fitted.shares : [1, 1];
  return mat2d.multiply(
    [],
    [a, b, c, d, e, f],
    [across, 0, 0, up, (1 - across) / 2, (1 - up) / 2],
  ) as number[];
}

/** The maps of a mesh. The page's textures take the place of its file's. */
export function mapsOf(mesh: MeshObject, { streams, roles }: Geometry, renderer: Renderer): SurfaceMaps {
  const { textures, pbr } = mesh.material!;
  const file = mesh.node.file as FileMesh | undefined;
  const maps: SurfaceMaps = {};
  const add = (name: MapName, source: Sampled, uvs: Stream, transform: number[], isFromTop = false): void => {
    const isColor = name === 'baseColor' || name === 'emissive';
    maps[name] = {
      key: [source.image!.id, source.flipY, source.filter, source.wrap, isColor, isFromTop].join(),
      read: (largestSide) => readTexels(renderer, source, { largestSide, isColor, isFromTop }),
      uvs: getOrAdd(unpacked, uvs, () => readFloats(uvs)),
      transform: isFromTop ? (mat2d.multiply([], TURN_OVER, transform) as number[]) : transform,
      wrap: [source.wrap[0], source.wrap[1]],
    };
  };
  for (const name of Object.keys(PAGE_NAMES) as MapName[]) {
    const ofPage = textures.get(PAGE_NAMES[name]);
    const ofFile = file?.material.maps[name];
    const transform = pbr?.numbersFor(TRANSFORM_PREFIX + name);
    if (ofPage?.image && !ofPage.samplerType && !ofPage.isMirror && roles.uv?.size === 2) {
      add(name, ofPage, roles.uv, pageTransform(mesh, ofPage));
    } else if (ofFile && transform) {
      const uvs = (ofFile.uvSet && streams.find((stream) => stream.name === 'uv1')) || roles.uv!;
      const picture = pictureOf(ofFile.image, name === 'baseColor' || name === 'emissive');
      const source = sampled(picture, ofFile.filter, ofFile.wrap);
      add(name, source, uvs, Array.from(transform), file.asset.model.isUvFromTop);
    }
  }
  return maps;
}
