import { boundPoints } from '../geometry/bounds.js';
import { MeshGeometry } from '../geometry/mesh-geometry.js';
import { plainStream } from '../geometry/streams.js';
import type { Bounds, Geometry, Stream } from '../scene/geometry.js';
import { COLOR_MAP, type Material, type Sampled } from '../scene/material.js';
import type { Model, ModelMaterial, ModelPrimitive } from '../scene/model.js';
import { getOrAdd } from '../support/collections.js';
import { Data } from '../values/data.js';
import type { Deformer } from './deformer.js';
import { FileFinish, hasLayers } from './file-finish.js';
import { pictureOf, sampled, uprightPictureOf } from './file-pictures.js';
import { withPageUvs } from './file-uvs.js';
import type * as Layered from './layered-finish.js';
import type { Posture } from './posture.js';

/** Its own, and those of its variants. */
export const materialsOf = ({ material, variants }: ModelPrimitive): ModelMaterial[] => [
  material,
  ...(variants?.values() ?? []),
];

/** One primitive of a file, ready to draw: its geometry, and the materials that it may wear. */
export class Shape {
  readonly materials: readonly ModelMaterial[];
  readonly #streams: readonly Stream[];
  readonly #finishes = new Map<ModelMaterial, FileFinish>();
  readonly #dressed = new Map<ModelMaterial, WeakMap<Material, Material>>();

  constructor(
    readonly primitive: ModelPrimitive,
    private readonly model: Model,
    readonly deformer: Deformer | undefined,
    /** Set if any of the model's materials has layers. */
    private readonly layered: typeof Layered | undefined,
  ) {
    this.materials = materialsOf(primitive);
    this.#streams = model.isUvFromTop ? withPageUvs(primitive) : primitive.streams;
  }

  geometry(bounds?: Bounds, streams = this.#streams): Geometry {
    return new MeshGeometry({ ...this.primitive, streams, bounds });
  }

  boundsIn(posture: Posture): Bounds | undefined {
    return boundPoints(this.deformer!.deform('position', posture));
  }

  /** With its vertices where a posture puts them. */
  posedGeometry(posture: Posture): Geometry {
    const pose = (stream: Stream, { name } = stream): Stream =>
      name === 'position' || name === 'normal'
        ? plainStream(name, new Data(this.deformer!.deform(name, posture)), 3)
        : stream;
    return this.geometry(
      undefined,
      this.#streams.map((stream) => pose(stream)),
    );
  }

  /** A shader of the page's takes the place of the file's material, and gets its colour map. */
  dress(own: ModelMaterial, inherited: Material): Material {
    const dressed = getOrAdd(this.#dressed, own, () => new WeakMap());
    return getOrAdd(dressed, inherited, () => {
      const { deformer, model } = this;
      const Kind = hasLayers(own) ? this.layered!.LayeredFinish : FileFinish;
      const finish = getOrAdd(this.#finishes, own, () => new Kind(own, this.primitive, model, !!deformer));
      const textures = new Map<string, Sampled>(inherited.shader ? [] : finish.textures);
      const map = inherited.shader && own.maps.baseColor;
      if (map) {
        const picture = model.isUvFromTop ? uprightPictureOf(map.image) : pictureOf(map.image, false);
        textures.set(COLOR_MAP, sampled(picture, map.filter, map.wrap));
      }
      return {
        ...inherited,
        key: `${finish.id} ${inherited.key}`,
        textures: new Map([...textures, ...(deformer?.textures ?? []), ...inherited.textures]),
        finish: inherited.shader ? undefined : finish,
        pose: deformer?.poseFor(!!inherited.shader),
      };
    });
  }
}
