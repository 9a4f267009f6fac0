import { mat2d } from 'gl-matrix';
import type { Stream } from '../../gpu/vertex-stream.js';
import { getOrAdd } from '../../support/collections.js';
import { Data } from '../../values/data.js';
import { boundPoints, MeshGeometry, plainStream, type Bounds, type Geometry } from '../geometry/index.js';
import { COLOR_MAP, type Material, type Sampled } from '../material/index.js';
import { FileMaterial, hasLayers, LAYERED, pictureOf, sampled, type ModelMaterial } from '../pbr/index.js';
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

/** By the model, or by the deformer of a primitive that has one, since its textures are part of the material. */
const pbrMaterials = new WeakMap<object, WeakMap<ModelMaterial, Map<string, FileMaterial>>>();

/** One primitive of a file, ready to draw: its geometry and its materials. */
export class SharedPrimitive {
  readonly materials: readonly ModelMaterial[];
  /** With the bounds of the rest pose. */
  atRest: Geometry | undefined;
  readonly #resolved = new WeakMap<ModelMaterial, WeakMap<Material, Material>>();

  constructor(
    readonly primitive: ModelPrimitive,
    private readonly model: Model,
    readonly deformer: Deformer | undefined,
  ) {
    this.materials = materialsOf(primitive);
  }

  get #streams(): readonly Stream[] {
    return this.model.isUvFromTop ? withPageUvs(this.primitive) : this.primitive.streams;
  }

  geometry(bounds?: Bounds, streams = this.#streams): Geometry {
    return new MeshGeometry({ ...this.primitive, streams, bounds });
  }

  geometryAt(rest: Pose): Geometry {
    return (this.atRest ??= this.geometry(
      this.deformer && boundPoints(this.deformer.deform('position', rest)),
    ));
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

  /** Primitives that draw a material alike share it, and so share a program. */
  pbrOf(own: ModelMaterial): FileMaterial {
    const { primitive, deformer, model } = this;
    const { streams } = primitive;
    const { hasLinearColors, isUvFromTop } = model;
    const toFileUvs = [0, 1].map((set) =>
      isUvFromTop ? mat2d.invert([], toPageUvs(primitive, set))! : mat2d.create(),
    );
    const alike = getOrAdd(
      getOrAdd(pbrMaterials, deformer ?? model, () => new WeakMap()),
      own,
      () => new Map(),
    );
    const Kind = hasLayers(own) ? LAYERED.module!.LayeredMaterial : FileMaterial;
    return getOrAdd(
      alike,
      [toFileUvs, streams.map(({ name, size }) => name + size)].join(),
      () =>
        new Kind(own, {
          streams,
          hasLinearColors,
          isUvFromTop,
          isPosed: !!deformer,
          uvMatrix: (set, transform) => mat2d.multiply([], transform ?? mat2d.create(), toFileUvs[set]),
        }),
    );
  }

  /** A `<gl-shader>` from the page replaces the file's PBR material, and is given the file's colour map. */
  resolveMaterial(own: ModelMaterial, inherited: Material): Material {
    const resolved = getOrAdd(this.#resolved, own, () => new WeakMap());
    return getOrAdd(resolved, inherited, () => {
      const { deformer, model } = this;
      const pbr = this.pbrOf(own);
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
