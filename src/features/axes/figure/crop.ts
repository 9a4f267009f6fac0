// Cuts off what lies outside the ranges that the page gives.

import type { NodeOwner } from '../../../kernel/graph/node.js';
import type { Vector3 } from '../../../values/parsers.js';
import { measuredFrom } from '../../geometry/index.js';
import {
  afterFragment,
  MaterialResource,
  planeDistance,
  writePlane,
  type Material,
  type Modifier,
  type ProgramPart,
} from '../../material/index.js';
import { spaceOf } from '../../mesh/index.js';
import { boxInWorld, type FigureObject } from './figure.js';
import { inverted, normalOf } from './matrices.js';

/** Two vectors for each plane. */
const PLANES = 'gle_cropPlanes';
const WALLS = [0, 1, 2, 3, 4, 5];
/** As a share of the box: what lies on a wall is kept. */
const SLACK = 2e-4;

/** It is hidden, and so costs the meshes nothing, until some data is out of range. */
export class CropNode extends MaterialResource implements Modifier {
  readonly modifies = true;
  version = 0;
  #object?: FigureObject;
  #cuts: readonly boolean[] = [];

  constructor(owner: NodeOwner) {
    super(owner);
    this.hidden = true;
  }

  /** `cuts` says which walls have data beyond them: x's start, x's end, y's start and so on. */
  follow(object: FigureObject, cuts: readonly boolean[]): void {
    this.#object = object;
    this.#cuts = cuts;
    this.version++;
    this.setHidden(!cuts.includes(true));
  }

  /** The walls as planes of the world, positive inside. A wall that cuts nothing is positive everywhere. */
  get planes(): number[][] {
    const box = boxInWorld(this.#object!);
    // A flat figure's box has no thickness to invert.
    this.#object!.node.figure!.axes.forEach(({ side }, axis) => {
      if (!side) box.splice(4 * axis, 3, ...normalOf(box, axis));
    });
    const toBox = inverted(box);
    return WALLS.map((wall) => {
      const isEnd = wall & 1;
      const plane = [0, 4, 8, 12].map((at) => toBox[at + (wall >> 1)] * (isEnd ? -1 : 1));
      plane[3] += isEnd + SLACK;
      return this.#cuts[wall] ? plane : [0, 0, 0, 1];
    });
  }

  removes(point: Vector3): boolean {
    const [x, y, z] = measuredFrom(spaceOf(this.#object!.layer!).root.anchor, point);
    return this.planes.some(([a, b, c, d]) => a * x + b * y + c * z + d < 0);
  }
}

const cropOf = ({ modifiers }: Material): CropNode | undefined =>
  modifiers.find((node) => node instanceof CropNode);

export const cropping: ProgramPart = {
  rewrite(source, { material, options }) {
    if (!cropOf(material) || options.shape === 'screen') return source;
    const tests = WALLS.map((wall) => `${planeDistance(PLANES, 2 * wall)} < 0.`);
    return afterFragment(source, `uniform vec4 ${PLANES}[12];`, `if (${tests.join(' || ')}) discard;`);
  },

  bindUniform(uniform, { material, frame }) {
    if (uniform.name !== PLANES) return undefined;
    const crop = cropOf(material)!;
    const values = new Float64Array(8 * WALLS.length);
    const read = (): Float64Array => {
      crop.planes.forEach((plane, wall) => writePlane(values, 8 * wall, plane, frame.view.viewProjection));
      return values;
    };
    return { uniform, origin: crop, read, follows: [crop] };
  },
};
