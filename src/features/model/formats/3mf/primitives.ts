// Sorts a mesh's triangles into one primitive for each material.

import { warning } from '../../../../diagnostics/diagnostic.js';
import { getOrAdd } from '../../../../support/collections.js';
import type { ModelPrimitive } from '../../model.js';
import { gather } from '../plain/gather.js';
import { integerList, type List } from '../plain/lists.js';
import { primitive } from '../plain/submeshes.js';
import { VertexTable } from '../plain/vertex-table.js';
import { inSteps, type Reading } from '../reading.js';
import { WHITE_MATERIAL, type Materials } from './materials.js';
import type { Mesh } from './mesh.js';
import type { ModelPart, PartObject } from './model-part.js';
import { dividePainted } from './painting.js';
import { ColorGroup, TextureGroup, type Group } from './properties.js';

/** A group of up to this many colours has a material for each, which a page can name and replace. */
const MOST_MATERIALS = 256;
/** In place of an index: each corner has its own colour or uv. */
const BY_CORNER = -1;
/** A painted triangle may have thousands of leaves. */
const TRIANGLES_BETWEEN_PAUSES = { plain: 1 << 13, painted: 1 << 6 };

/** The triangles that share a material. */
interface Piece {
  group: Group | undefined;
  index: number;
  corners: List<Int32Array>;
  /** Each corner's index in the group, if the piece is `BY_CORNER`. */
  picks: List<Int32Array>;
}

/** Some or all of an object's triangles, and the filament, from 1, for those that have no colour of their own. */
export interface Stretch {
  start: number;
  end: number;
  filament: number;
}

class Pieces {
  readonly all: Piece[] = [];
  /** Whether a triangle named a property that does not exist. */
  hasStrays = false;
  readonly #byGroup = new Map<Group | undefined, Piece[]>();
  #latest?: Piece;

  /** The piece for a triangle with these properties, which are noted in it. The caller adds the corners. */
  pieceFor(group: Group | undefined, first: number, second = first, third = first): Piece {
    if (group && Math.max(first, second, third) >= group.count) [group, this.hasStrays] = [undefined, true];
    const isPlain =
      group instanceof ColorGroup && group.count <= MOST_MATERIALS && first === second && first === third;
    const index = isPlain ? first : group ? BY_CORNER : 0;
    if (!this.#latest || this.#latest.group !== group || this.#latest.index !== index)
      this.#latest = getOrAdd(this.#byGroup, group, () => [])[index + 1] ??= this.#add(group, index);
    if (index === BY_CORNER) this.#latest.picks.add3(first, second, third);
    return this.#latest;
  }

  #add(group: Group | undefined, index: number): Piece {
    const piece = { group, index, corners: integerList(), picks: integerList() };
    this.all.push(piece);
    return piece;
  }
}

export class PrimitiveMaker {
  readonly #tables = new Map<Mesh, { table: VertexTable; size: number }>();
  #hasWarned = false;

  constructor(
    private readonly materials: Materials,
    private readonly filaments: ColorGroup,
    private readonly reading: Reading,
  ) {}

  async primitivesOf(part: ModelPart, object: PartObject, stretch: Stretch): Promise<ModelPrimitive[]> {
    const pieces = await this.#sort(part, object, stretch);
    if (pieces.hasStrays && !this.#hasWarned) {
      this.#hasWarned = true;
      this.reading.report(
        warning(
          'invalid-model',
          `object ${object.id} uses a colour or a material that the file does not define.`,
        ),
      );
    }
    const primitives: ModelPrimitive[] = [];
    for (const piece of pieces.all) primitives.push(await this.#primitiveOf(piece, object.mesh!, part));
    return primitives;
  }

  async #sort(
    { properties: { groups } }: ModelPart,
    object: PartObject,
    { start, end, filament }: Stretch,
  ): Promise<Pieces> {
    const { filaments } = this;
    const mesh = object.mesh!;
    const pieces = new Pieces();
    const [objectGroup, objectIndex] = object.property;

    function groupOf(id: number): Group | undefined {
      const group = groups.get(id);
      pieces.hasStrays ||= !group;
      return group;
    }

    function pieceOf(triangle: number): Piece {
      const { items, length } = mesh.properties;
      const at = 4 * triangle;
      if (at < length && items[at])
        return pieces.pieceFor(groupOf(items[at] - 1), items[at + 1], items[at + 2], items[at + 3]);
      if (objectGroup >= 0) return pieces.pieceFor(groupOf(objectGroup), objectIndex);
      return pieces.pieceFor(
        filaments.count ? filaments : undefined,
        filament > 0 && filament <= filaments.count ? filament - 1 : 0,
      );
    }

    const paintedCount = filaments.count && mesh.paintEnds.length;
    function sortRange(from: number, to: number): void {
      const corners = mesh.corners.items;
      for (let triangle = from; triangle < to; triangle++) {
        const at = 3 * triangle;
        if (triangle < paintedCount && mesh.paintEnds.items[triangle]) sortPainted(triangle);
        else pieceOf(triangle).corners.add3(corners[at], corners[at + 1], corners[at + 2]);
      }
    }

    function sortPainted(triangle: number): void {
      dividePainted(mesh, triangle, (a, b, c, paint) => {
        const piece =
          paint && paint <= filaments.count ? pieces.pieceFor(filaments, paint - 1) : pieceOf(triangle);
        piece.corners.add3(a, b, c);
      });
    }

    const step = TRIANGLES_BETWEEN_PAUSES[paintedCount ? 'painted' : 'plain'];
    for (let from = start; from < end; from += step) {
      sortRange(from, Math.min(end, from + step));
      await this.reading.pause();
    }
    return pieces;
  }

  /** An empty table for a mesh. It is kept, since a mesh may have many volumes, and painting adds vertices. */
  #tableFor(mesh: Mesh): VertexTable {
    const needed = mesh.positions.length / 3;
    let kept = this.#tables.get(mesh);
    if (!kept || kept.size < needed) {
      const size = kept ? 2 * needed : needed;
      this.#tables.set(mesh, (kept = { table: new VertexTable(size), size }));
    }
    kept.table.clear();
    return kept.table;
  }

  async #primitiveOf(
    { group, index, corners, picks }: Piece,
    mesh: Mesh,
    part: ModelPart,
  ): Promise<ModelPrimitive> {
    const { reading, materials } = this;
    const table = this.#tableFor(mesh);
    const indices = corners.view();
    await inSteps(reading, indices.length, (start, end) => {
      for (let at = start; at < end; at++)
        indices[at] = table.numberOf(indices[at], picks.length && picks.items[at], 0);
    });
    const position = await gather(reading, mesh.positions.view(), 3, table.positions.view());
    if (!group) return primitive(reading, 'triangles', { position }, indices);
    if (group instanceof TextureGroup) {
      const uv = await gather(reading, group.values.view(), 2, table.seconds.view());
      const material = await materials.textured(group, part.properties.textures.get(group.textureId));
      return primitive(reading, 'triangles', { position, uv }, indices, material);
    }
    if (index !== BY_CORNER)
      return primitive(reading, 'triangles', { position }, indices, materials.plain(group, index));
    const color = new Uint8Array((4 * position.length) / 3).fill(255);
    await inSteps(reading, color.length / 4, (start, end) => {
      for (let vertex = start; vertex < end; vertex++)
        for (let channel = 0; channel < 3; channel++)
          color[4 * vertex + channel] = Math.round(
            255 * group.values.items[4 * table.seconds.items[vertex] + channel],
          );
    });
    return primitive(reading, 'triangles', { position, color }, indices, WHITE_MATERIAL);
  }
}
