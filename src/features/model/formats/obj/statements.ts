import { warning } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { Vector3 } from '../../../../values/parsers.js';
import { FarPositions } from '../plain/far-positions.js';
import { findInSteps, floatList, integerList, isFiniteFloat, type List } from '../plain/lists.js';
import { keywordCode, type Scanner } from '../plain/scanner.js';
import type { Mode } from '../plain/submeshes.js';
import { inSteps, invalidModel, type Reading } from '../reading.js';

/** The index of a uv or normal that a corner does not have. */
export const NONE = -1;

/** The faces, lines or points of one group that share a material. */
export interface Piece {
  mode: Mode;
  material: string;
  /** For each corner, which of the file's positions, uvs and normals it has, from 0. */
  positions: List<Int32Array>;
  uvs: List<Int32Array>;
  normals: List<Int32Array>;
  /** For each face, its number of corners and its smoothing group, which is 0 for none. */
  sizes: List<Int32Array>;
  smoothing: List<Int32Array>;
}

/** By mode and material. */
export type Group = Map<string, Piece>;

const [V, VT, VN, F, L, P, O, G, S, USEMTL, MTLLIB, CSTYPE] = 'v vt vn f l p o g s usemtl mtllib cstype'
  .split(' ')
  .map(keywordCode);

/** What exporters write for no name. */
const NO_NAME = /^(default|\(null\))$/;
const LARGEST_INDEX = 2 ** 31 - 1;

/** A parsed OBJ file, in which faces still index positions, uvs and normals separately. */
export class ObjFile {
  readonly positions = floatList();
  /** What the positions are measured from, once the file is read. */
  origin: Vector3 | undefined;
  /** r g b for each position, or empty. */
  readonly colors = floatList();
  readonly uvs = floatList();
  readonly normals = floatList();
  /** Groups by name, in objects by name. */
  readonly objects = new Map<string, Map<string, Group>>();
  readonly libraries = new Set<string>();

  readonly #far = new FarPositions();
  #object = '';
  #group = '';
  #material = '';
  #smoothing = 0;
  #piece: Piece | undefined;
  #hasCurves = false;
  /** For each list, the largest forward reference and its byte offset. A face may come before its vertices. */
  readonly #ahead = new Map<string, { index: number; at: number }>();

  constructor(private readonly scanner: Scanner) {}

  async read(reading: Reading): Promise<void> {
    await this.scanner.readAll(reading, () => this.#statement());
    if (!this.positions.length)
      throw invalidModel('it has no vertices, so it is empty or is not an OBJ file');
    this.#checkAhead('vertex', this.positions.length / 3);
    // Exporters that leave out uvs or normals may still write indices for them.
    if (this.uvs.length) this.#checkAhead('texture coordinate', this.uvs.length / 2);
    if (this.normals.length) this.#checkAhead('normal', this.normals.length / 3);
    if (this.uvs.length && !this.objects.size)
      throw invalidModel('it has texture coordinates and no faces, so it seems to be cut short');
    this.origin = await this.#far.recenter(this.positions.view(), reading);
    if (this.colors.length) await this.#finishColors(reading);
    if (this.#hasCurves)
      reading.report(
        warning('unsupported', 'free-form curves and surfaces are not drawn. Export them as polygons.'),
      );
  }

  #statement(): void {
    const { scanner } = this;
    const keyword = scanner.keyword();
    if (keyword === F) this.#face();
    else if (keyword === V) this.#vertex();
    else if (keyword === VN) this.normals.add3(this.#number(), this.#number(), this.#number());
    else if (keyword === VT) {
      this.uvs.add(this.#number());
      this.uvs.add(scanner.findWordOnLine() ? scanner.number() : 0);
    } else if (keyword === L) this.#line();
    else if (keyword === P) while (scanner.findWordOnLine()) this.#corner(this.#pieceFor('points'));
    else if (keyword === S) this.#smoothing = this.#smoothingGroup();
    else if (keyword === O || keyword === G || keyword === USEMTL) this.#name(keyword);
    else if (keyword === MTLLIB) {
      // Spaces separate file names, but may also occur inside one.
      for (const [path] of scanner.restOfLine().matchAll(/\S.*?(\.mtl"?(?=\s)|$)/gis))
        if (!path.startsWith('#')) this.libraries.add(path);
    } else if (keyword === CSTYPE) this.#hasCurves = true;
    scanner.skipLine();
  }

  #number(): number {
    if (!this.scanner.findWordOnLine()) throw this.scanner.expected('a number');
    return this.scanner.number();
  }

  #vertex(): void {
    const { scanner } = this;
    const x = this.#number();
    const y = this.#number();
    const z = this.#number();
    if (!isFiniteFloat(x) || !isFiniteFloat(y) || !isFiniteFloat(z))
      throw scanner.problem('has a vertex that is not finite');
    if (scanner.findWordOnLine()) {
      // One more number is a weight, which only curves use.
      const red = scanner.number();
      if (scanner.findWordOnLine()) {
        this.#padColors();
        this.colors.add3(red, this.#number(), this.#number());
      }
    }
    const { positions } = this;
    const far = this.#far;
    const at = positions.length;
    positions.add3(far.note(at, x), far.note(at + 1, y), far.note(at + 2, z));
  }

  #padColors(): void {
    while (this.colors.length < this.positions.length) this.colors.add(NaN);
  }

  /** Colours run to 1 or to 255, and a vertex without one is white. */
  async #finishColors(reading: Reading): Promise<void> {
    this.#padColors();
    const colors = this.colors.view();
    const white = (await findInSteps(colors, reading, (value) => value >= 2)) < 0 ? 1 : 255;
    await inSteps(reading, colors.length, (start, end) => {
      for (let at = start; at < end; at++)
        colors[at] = colors[at] < white ? Math.max(0, colors[at] / white) : 1;
    });
  }

  #smoothingGroup(): number {
    const { scanner } = this;
    // ZBrush writes a bare "s".
    if (!scanner.findWordOnLine()) return 1;
    return scanner.integer() ?? Number(scanner.restOfLine().toLowerCase() === 'on');
  }

  #name(keyword: number): void {
    const written = this.scanner.restOfLine();
    const name = NO_NAME.test(written) ? '' : written;
    if (keyword === USEMTL) this.#material = written;
    else if (keyword === G) this.#group = name;
    else [this.#object, this.#group] = [name, ''];
    this.#piece = undefined;
  }

  #pieceFor(mode: Mode): Piece {
    if (this.#piece?.mode === mode) return this.#piece;
    const groups = getOrAdd(this.objects, this.#object, () => new Map());
    const group = getOrAdd(groups, this.#group, () => new Map());
    return (this.#piece = getOrAdd(group, `${mode} ${this.#material}`, () => ({
      mode,
      material: this.#material,
      positions: integerList(),
      uvs: integerList(),
      normals: integerList(),
      sizes: integerList(),
      smoothing: integerList(),
    })));
  }

  #face(): void {
    const { scanner } = this;
    const piece = this.#pieceFor('triangles');
    let size = 0;
    for (; scanner.findWordOnLine(); size++) this.#corner(piece);
    // A short face at the very end means truncation. Elsewhere it is an exporter's leftover, and gives no triangle.
    if (size < 3 && scanner.isDone) throw scanner.expected('a corner');
    piece.sizes.add(size);
    piece.smoothing.add(this.#smoothing);
  }

  #line(): void {
    const piece = this.#pieceFor('lines');
    const { positions, uvs, normals } = piece;
    let size = 0;
    for (; this.scanner.findWordOnLine(); size++) {
      if (size > 1) for (const list of [positions, uvs, normals]) list.add(list.items[list.length - 1]);
      this.#corner(piece);
    }
    if (size === 1) for (const list of [positions, uvs, normals]) list.length--;
  }

  /** Reads "v", "v/vt", "v//vn" or "v/vt/vn". */
  #corner({ positions, uvs, normals }: Piece): void {
    const { scanner } = this;
    const position = scanner.integer();
    if (position === undefined) throw scanner.expected('a vertex number');
    if (position === 0) throw scanner.problem('uses vertex 0, but they are counted from 1');
    positions.add(this.#resolve(position, this.positions.length / 3, 'vertex'));
    const uv = scanner.takeSlash() && scanner.integer();
    uvs.add(uv ? this.#resolve(uv, this.uvs.length / 2, 'texture coordinate') : NONE);
    const normal = scanner.takeSlash() && scanner.integer();
    normals.add(normal ? this.#resolve(normal, this.normals.length / 3, 'normal') : NONE);
  }

  /** Converts an OBJ index to one from 0. A negative index counts back from the latest item. */
  #resolve(index: number, count: number, what: string): number {
    if (index > 0 && index <= count) return index - 1;
    if (index < -count || index > LARGEST_INDEX) throw this.#outOfRange(what, index, count);
    if (index < 0) return count + index;
    if (index > (this.#ahead.get(what)?.index ?? 0)) this.#ahead.set(what, { index, at: this.scanner.at });
    return index - 1;
  }

  #checkAhead(what: string, count: number): void {
    const ahead = this.#ahead.get(what);
    if (!ahead || ahead.index <= count) return;
    this.scanner.at = ahead.at;
    throw this.#outOfRange(what, ahead.index, count);
  }

  #outOfRange(what: string, index: number, count: number): Error {
    return this.scanner.problem(`uses ${what} ${index}, but there are only ${count}`);
  }
}
