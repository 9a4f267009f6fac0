// glTF gives lights in candela and lux, and leaves the exposure to the viewer. Ours is fixed, with π lux showing a
// matt surface in its own colour. Files made for such viewers are left alone. Files in physical units, such as
// with Blender's default lamp at 900 lux, would turn all white, so their lights are dimmed by one factor.

import { vec3, type mat4 } from 'gl-matrix';
import { getOrAdd } from '../../support/collections.js';
import type { Model, ModelLight } from './model.js';
import { matrixOf, type AssetData, type Piece } from './pieces.js';

/** In lux. Past this, light colours are washed out. */
const TOO_BRIGHT = 5;
/** In lux: enough to show where the light comes from, on top of the studio light. */
const DIMMED_TO = Math.PI / 4;
const MOST_PIECES_METERED = 256;
/** The brightest quarter of the pieces may be meant to glare, as the shade of a lamp is. */
const SHARE_METERED = 0.75;

interface Lamp {
  light: ModelLight;
  matrix: mat4;
}

const column = (matrix: mat4, index: number): vec3 => [0, 1, 2].map((row) => matrix[4 * index + row]);

/** A spot light counts as a point light, since its cone may fall between the metered points. */
function luxFrom({ light, matrix }: Lamp, place: vec3, normal: vec3): number {
  const isDistant = light.type === 'directional';
  const toLight = isDistant ? column(matrix, 2) : vec3.subtract([], column(matrix, 3), place);
  const distance = isDistant ? 1 : vec3.length(toLight);
  if (!distance || (!isDistant && light.range && distance > light.range)) return 0;
  const facing = Math.max(0, vec3.dot(normal, vec3.normalize(toLight, toLight)));
  return (light.intensity * Math.max(...light.color) * facing) / distance ** 2;
}

/** The highest illuminance, in lux, among the centres of the faces of a piece's AABB. */
function luxOn(piece: Piece, lamps: Lamp[], { rest }: AssetData): number {
  const { bounds } = piece.geometry;
  const matrix = matrixOf(piece, rest);
  let most = 0;
  for (let face = 0; bounds && face < 6; face++) {
    const axis = face % 3;
    const place = vec3.clone(bounds.center);
    place[axis] = (face < 3 ? bounds.min : bounds.max)[axis];
    vec3.transformMat4(place, place, matrix);
    const normal = vec3.scale([], vec3.normalize([], column(matrix, axis)), face < 3 ? -1 : 1);
    most = Math.max(
      most,
      lamps.reduce((sum, lamp) => sum + luxFrom(lamp, place, normal), 0),
    );
  }
  return most;
}

/** Whether a piece may be a lamp's bulb, which is so near its light that it says nothing of the scene's exposure. */
function isBulb({ shared }: Piece): boolean {
  const { isUnlit, transmission, emissive, maps } = shared.primitive.material;
  return isUnlit || transmission > 0 || (emissive.some(Boolean) && !maps.emissive);
}

/** By node index, the brightest that a clip makes a light. A light that is switched on by one is dark at rest. */
function peakIntensities({ properties = [], clips }: Model): Map<number, number> {
  const byPlace = new Map<number | undefined, number>();
  for (const { path, at, values, interpolation } of clips.flatMap(({ channels }) => channels)) {
    const step = interpolation === 'CUBICSPLINE' ? 3 : 1;
    for (let i = step >> 1; path === 'property' && i < values.length; i += step)
      byPlace.set(at, Math.max(byPlace.get(at) ?? 0, values[i]));
  }
  return new Map(
    properties.flatMap((property) =>
      property.of === 'light' && property.name === 'intensity'
        ? property.nodes.map((node) => [node, byPlace.get(property.at) ?? 0] as const)
        : [],
    ),
  );
}

function meter(asset: AssetData): number {
  const { model, rest, pieces } = asset;
  const peaks = peakIntensities(model);
  const lamps = model.nodes.flatMap(({ light }, node) =>
    light
      ? {
          light: { ...light, intensity: Math.max(light.intensity, peaks.get(node) ?? 0) },
          matrix: rest.matrices[node],
        }
      : [],
  );
  const lit = pieces.every(isBulb) ? pieces : pieces.filter((piece) => !isBulb(piece));
  const step = Math.ceil(lit.length / MOST_PIECES_METERED);
  const readings = lit
    .filter((_, index) => index % step === 0)
    .map((piece) => luxOn(piece, lamps, asset))
    .filter(Boolean)
    .sort((a, b) => a - b);
  const lux = readings[Math.floor(SHARE_METERED * readings.length)];
  return lux > TOO_BRIGHT ? DIMMED_TO / lux : 1;
}

const exposures = new WeakMap<AssetData, number>();

/** The factor, at most 1, for the intensities of all of a file's lights. */
export const exposureOf = (asset: AssetData): number => getOrAdd(exposures, asset, () => meter(asset));
