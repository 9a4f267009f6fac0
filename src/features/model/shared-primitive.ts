import { mat2d } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import { boundPoints, MeshGeometry, plainStream, type Bounds, type Geometry } from '../geometry/index.js';
import { COLOR_MAP, type Material, type Sampled } from '../material/index.js';
import {
  FileMaterial,
  hasLayers,
  LAYERED,
  pictureOf,
  sampled,
  type ModelMaterial,
  type Surface,
} from '../pbr/index.js';
import { toPageUvs, withPageUvs } from './file-uvs.js';
import type { Model, ModelPrimitive } from './model.js';
import type { Deformer } from './skinning/deformer.js';
import type { Pose } from './skinning/pose.js';
import { uprightPictureOf } from './upright-pictures.js';

/** A primitive's default material, and the materials of its variants. */
export const materialsOf = ({ material, variants }: ModelPrimitive): ModelMaterial[] => [
  material,
  ...(variants?.values() ?? []),
];

/** One primitive of a file, ready to draw: its geometry and its materials. */
export class SharedPrimitive {
  readonly materials: readonly ModelMaterial[];
  readonly #streams: readonly Stream[];
  readonly #pbrMaterials = new WeakMap<ModelMaterial, FileMaterial>();
  readonly #resolved = new WeakMap<ModelMaterial, WeakMap<Material, Material>>();

  constructor(
    readonly primitive: ModelPrimitive,
    private readonly model: Model,
    readonly deformer: Deformer | undefined,
  ) {
    this.materials = materialsOf(primitive);
    this.#streams = model.isUvFromTop ? withPageUvs(primitive) : primitive.streams;
  }

  geometry(bounds?: Bounds, streams = this.#streams): Geometry {
    return new MeshGeometry({ ...this.primitive, streams, bounds });
  }

  boundsIn(pose: Pose): Bounds | undefined {
    return boundPoints(this.deformer!.deform('position', pose));
  }

  /** A geometry with skinning and morph targets applied on the CPU. */
  posedGeometry(pose: Pose): Geometry {
    const posed = (stream: Stream, { name } = stream): Stream =>
      name === 'position' || name === 'normal'
        ? plainStream(name, new Data(this.deformer!.deform(name, pose)), 3)
        : stream;
    return this.geometry(
      undefined,
      this.#streams.map((stream) => posed(stream)),
    );
  }

  get #surface(): Surface {
    const { primitive } = this;
    const { hasLinearColors, isUvFromTop } = this.model;
    const toFileUvs = [0, 1].map((set) =>
      isUvFromTop ? mat2d.invert([], toPageUvs(primitive, set))! : mat2d.create(),
    );
    return {
      streams: primitive.streams,
      hasLinearColors,
      isUvFromTop,
      isPosed: !!this.deformer,
      uvMatrix: (set, transform) => mat2d.multiply([], transform ?? mat2d.create(), toFileUvs[set]),
    };
  }

  /** A `<gl-shader>` from the page replaces the file's PBR material, and is given the file's colour map. */
  resolveMaterial(own: ModelMaterial, inherited: Material): Material {
    const resolved = getOrAdd(this.#resolved, own, () => new WeakMap());
    return getOrAdd(resolved, inherited, () => {
      const { deformer, model } = this;
      const Kind = hasLayers(own) ? LAYERED.module!.LayeredMaterial : FileMaterial;
      const pbr = getOrAdd(this.#pbrMaterials, own, () => new Kind(own, this.#surface));
      const textures = new Map<string, Sampled>(inherited.shader ? [] : pbr.textures);
      const map = inherited.shader && own.maps.baseColor;
      if (map) {
        const picture = model.isUvFromTop ? uprightPictureOf(map.image) : pictureOf(map.image, false);
        textures.set(COLOR_MAP, sampled(picture, map.filter, map.wrap));
      }
      return {
        ...inherited,
        key: `${pbr.id} ${inherited.key}`,
        textures: new Map([...textures, ...(deformer?.textures ?? []), ...inherited.textures]),
        pbr: inherited.shader ? undefined : pbr,
        deformation: deformer?.deformationFor(!!inherited.shader),
      };
    });
  }
}
