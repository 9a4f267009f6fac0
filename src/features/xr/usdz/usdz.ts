import { Diagnostic, type Surface, type SurfaceMap } from '../../../entries/extend.js';
import { packUsdz } from './archive.js';
import { Images } from './images.js';
import { materialLines, SELF } from './material.js';
import { prim, tuple, tuples } from './text.js';
import { triangleCount, trianglesOf, type Triangles } from './triangles.js';
import { UvSets } from './uv-sets.js';
import { colorsAsMap } from './vertex-colors.js';

/** The layer is text, of 60 to 250 bytes for each triangle, and a phone must hold all of it. */
const MOST_TRIANGLES = 1_000_000;

const HEADER = `#usda 1.0
(
defaultPrim = "Scene"
metersPerUnit = 1
upAxis = "Y"
)
`;

const EACH_POINT = '(\ninterpolation = "vertex"\n)';

/** `isByCorner`: the map has a uv for each corner of one copy, and not for each of the surface's vertices. */
function uvsOf(
  { uvs, transform: [a, b, c, d, e, f] }: SurfaceMap,
  { sources }: Triangles,
  isByCorner: boolean,
): Float32Array {
  const result = new Float32Array(2 * sources.length);
  sources.forEach((source, point) => {
    const at = isByCorner ? (2 * point) % uvs.length : 2 * source;
    result[2 * point] = a * uvs[at] + c * uvs[at + 1] + e;
    result[2 * point + 1] = b * uvs[at] + d * uvs[at + 1] + f;
  });
  return result;
}

function extentOf(points: Float32Array): string {
  const [low, high] = [Infinity, -Infinity].map((start) => [start, start, start]);
  points.forEach((value, i) => {
    low[i % 3] = Math.min(low[i % 3], value);
    high[i % 3] = Math.max(high[i % 3], value);
  });
  return `[${tuple(low)}, ${tuple(high)}]`;
}

/** Writes the prims of a layer. Meshes with equal materials share one. */
class Layer {
  readonly images = new Images();
  readonly #meshes: string[] = [];
  /** Their names, by their text. */
  readonly #materials = new Map<string, string>();

  constructor(private readonly toStage: DOMMatrix) {}

  get text(): string {
    const materials = [...this.#materials].map(([text, name]) =>
      prim('Material', name, [text.replaceAll(SELF, `/Scene/Materials/${name}`)]),
    );
    return `${HEADER}${prim('Xform', 'Scene', [...this.#meshes, prim('Scope', 'Materials', materials)], 'kind = "component"')}\n`;
  }

  add(surface: Surface): void {
    const name = `Mesh${this.#meshes.length}`;
    const { colors, material } = surface;
    const painted = colors && !material.maps.baseColor ? colorsAsMap(surface, name) : undefined;
    const maps = { ...material.maps, ...(painted && { baseColor: painted }) };
    const sets = new UvSets();
    const materialText = materialLines({ ...material, maps }, this.images, sets).join('\n');
    if (!this.#materials.has(materialText))
      this.#materials.set(materialText, `Material${this.#materials.size}`);
    const triangles = trianglesOf(surface, this.toStage, !!painted);
    const lines = [
      `float3[] extent = ${extentOf(triangles.points)}`,
      `int[] faceVertexCounts = [${'3, '.repeat(triangles.indices.length / 3 - 1)}3]`,
      `int[] faceVertexIndices = [${triangles.indices.join(', ')}]`,
      `point3f[] points = ${tuples(triangles.points, 3)}`,
      `normal3f[] normals = ${tuples(triangles.normals, 3)} ${EACH_POINT}`,
      ...sets.owners.map(
        (map, index) =>
          `texCoord2f[] primvars:${UvSets.nameOf(index)} = ${tuples(uvsOf(map, triangles, map === painted), 2)} ${EACH_POINT}`,
      ),
      'uniform token subdivisionScheme = "none"',
      `rel material:binding = </Scene/Materials/${this.#materials.get(materialText)}>`,
    ];
    this.#meshes.push(prim('Mesh', name, lines, 'prepend apiSchemas = ["MaterialBindingAPI"]'));
  }
}

/** A USDZ of surfaces, which `toStage` takes from their world to metres with y up. */
export async function writeUsdz(all: readonly Surface[], toStage: DOMMatrix): Promise<Blob> {
  const surfaces = all.filter((surface) => triangleCount(surface) && surface.material.color[3]);
  const count = surfaces.reduce((sum, surface) => sum + triangleCount(surface), 0);
  const hint = 'Give a <gl-model> an ios-src.';
  if (!count)
    throw new Diagnostic('unsupported', `the scene has no triangles for Quick Look to show. ${hint}`);
  if (count > MOST_TRIANGLES)
    throw new Diagnostic(
      'limit-exceeded',
      `the scene has ${count} triangles, and Quick Look is given at most ${MOST_TRIANGLES}. ${hint}`,
    );
  const layer = new Layer(toStage);
  for (const surface of surfaces) layer.add(surface);
  const images = await layer.images.encode();
  return packUsdz(new Map([['scene.usda', new TextEncoder().encode(layer.text)], ...images]));
}
