import { floatList, integerList, type List } from '../plain/lists.js';
import type { Children, Tag } from './xml.js';

/** Makes room in a list that has `size` numbers for each triangle, but only up to the last that needed any. */
function placeIn(list: List<Int32Array>, triangle: number, size: number): number {
  list.extend(size * (triangle + 1) - list.length);
  return size * triangle;
}

/** A `<mesh>` as its file has it. */
export class Mesh {
  readonly positions = floatList();
  readonly corners = integerList();
  /** For each triangle: 1 more than the id of its property group, or 0 for the object's, and each corner's index. */
  readonly properties = integerList();
  /** For each triangle: where in `xml` the code of a slicer's painting ends, or 0. */
  readonly paintEnds = integerList();
  xml?: Uint8Array;

  get triangleCount(): number {
    return this.corners.length / 3;
  }

  children(objectGroup: number): Children {
    return {
      vertices: () => ({
        vertex: (tag) => this.positions.add3(tag.number('x'), tag.number('y'), tag.number('z')),
      }),
      triangles: () => ({ triangle: (tag) => this.#readTriangle(tag, objectGroup) }),
    };
  }

  #readTriangle(tag: Tag, objectGroup: number): void {
    const triangle = this.triangleCount;
    this.corners.add3(this.#corner(tag, 'v1'), this.#corner(tag, 'v2'), this.#corner(tag, 'v3'));
    if (tag.attributeCount === 3) return;

    const group = tag.whole('pid', objectGroup);
    const first = tag.whole('p1', -1);
    if (group >= 0 && first >= 0) {
      const [second, third] = [tag.whole('p2', -1), tag.whole('p3', -1)];
      const isGraded = second >= 0 && third >= 0;
      const at = placeIn(this.properties, triangle, 4);
      this.properties.items.set([group + 1, first, isGraded ? second : first, isGraded ? third : first], at);
    }
    const paintEnd = tag.endOf('paint_color') || tag.endOf('mmu_segmentation');
    if (paintEnd) {
      const at = placeIn(this.paintEnds, triangle, 1);
      this.paintEnds.items[at] = paintEnd;
      this.xml = tag.bytes;
    }
  }

  #corner(tag: Tag, name: string): number {
    const vertex = tag.whole(name);
    const count = this.positions.length / 3;
    if (vertex >= count) throw tag.expected(name, `one of the mesh's ${count} vertices`);
    return vertex;
  }
}
