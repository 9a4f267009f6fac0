import type { SurfaceMap } from '../../../entries/extend.js';

const affine = ({ transform }: SurfaceMap): DOMMatrix => new DOMMatrix(transform);

const isZero = (value: number): boolean => Math.abs(value) < 1e-6;

/** The uv sets of one mesh. Quick Look reads few, so maps share a set wherever a scale and an offset make up the difference. */
export class UvSets {
  /** The map that each set was made for. Its transform is baked into the set. */
  readonly owners: SurfaceMap[] = [];

  static nameOf(index: number): string {
    return `st${index || ''}`;
  }

  /** The set that a map reads, and the scale and offset from that to the map. */
  find(map: SurfaceMap): { name: string; scale: number[]; offset: number[] } {
    for (const [index, owner] of this.owners.entries()) {
      const { a, b, c, d, e, f } = affine(map).multiplySelf(affine(owner).invertSelf());
      if (owner.uvs === map.uvs && isZero(b) && isZero(c))
        return { name: UvSets.nameOf(index), scale: [a, d], offset: [e, f] };
    }
    return { name: UvSets.nameOf(this.owners.push(map) - 1), scale: [1, 1], offset: [0, 0] };
  }
}
