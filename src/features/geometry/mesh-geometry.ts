import type { DrawMode, Stream } from '../../gpu/vertex-stream.js';
import { registry } from '../../kernel/registry.js';
import { nextId } from '../../support/identity.js';
import type { Data } from '../../values/data.js';
import { looseForms, matchAttribute } from '../../values/supplied-names.js';
import type { GeometryRecipe } from './assemble.js';
import { measureBounds } from './bounds.js';
import type { Bounds, Geometry, Glyphs } from './geometry.js';
import { readFloats } from './streams.js';

export interface GeometryParts {
  mode: DrawMode;
  shape?: string;
  /** If two streams have the same role, the later wins. The stream of the instances' matrices has `glyphs`. */
  streams: readonly (Stream & { glyphs?: Glyphs })[];
  indices?: Data;
  vertexCount: number;
  instanceCount?: number;
  thin?: Geometry;
  widening?: Geometry['widening'];
  isClosed?: boolean;
  /** Overrides the measured bounds, for vertices that are deformed. */
  bounds?: Bounds;
  /** Supplies smooth normals for geometry whose shared vertices have been split. */
  makeNormals?: () => Stream | undefined;
}

/** Computes missing normals. It comes with the chunks that can need them. */
const NORMALS = registry<(geometry: Geometry) => Stream>('normals');

export function roleOf(name: string): keyof Geometry['roles'] | undefined {
  return matchAttribute(name) ?? (looseForms(name).includes('offset') ? 'offset' : undefined);
}

export class MeshGeometry implements Geometry {
  readonly id = nextId();
  readonly mode: DrawMode;
  readonly shape: string | undefined;
  readonly streams: readonly Stream[];
  readonly roles: Partial<Record<keyof Geometry['roles'], Stream>> = {};
  readonly indices: Data | undefined;
  readonly vertexCount: number;
  readonly instanceCount: number | undefined;
  readonly isTriangles: boolean;
  readonly isClosed: boolean;
  readonly thin: Geometry | undefined;
  readonly widening: Geometry['widening'];
  declare readonly glyphs?: Glyphs;
  readonly #makeNormals: GeometryParts['makeNormals'];
  #bounds?: Bounds;
  #normals?: Stream;
  #hasVertexAlpha?: boolean;

  constructor(
    parts: GeometryParts,
    /** The weakly held cache entry for this geometry. This reference keeps it alive while the geometry is used. */
    readonly source?: { readonly recipe: GeometryRecipe },
  ) {
    this.mode = parts.mode;
    this.shape = parts.shape;
    this.streams = parts.streams;
    this.indices = parts.indices;
    this.vertexCount = parts.vertexCount;
    this.instanceCount = parts.instanceCount;
    this.isTriangles = !parts.thin && parts.mode.startsWith('triangle');
    this.thin = parts.thin;
    this.widening = parts.widening;
    this.isClosed = this.isTriangles && !!parts.isClosed;
    this.#makeNormals = parts.makeNormals;
    this.#bounds = parts.bounds;
    for (const stream of parts.streams) {
      const role = stream.size <= 4 && roleOf(stream.name);
      if (role) this.roles[role] = stream;
      this.glyphs ??= stream.glyphs;
    }
  }

  get bounds(): Bounds | undefined {
    const { position, offset } = this.roles;
    return (this.#bounds ??=
      position && (this.glyphs?.bounds(this) ?? measureBounds(position, offset, this.indices)));
  }

  get hasVertexAlpha(): boolean {
    const { color } = this.roles;
    return (this.#hasVertexAlpha ??=
      color?.size === 4 && readFloats(color).some((value, i) => i % 4 === 3 && value < 1));
  }

  get normals(): Stream | undefined {
    const { normal, position } = this.roles;
    if (normal || !position || !this.isTriangles) return normal;
    return (this.#normals ??= this.#makeNormals?.() ?? NORMALS.ask((compute) => compute(this)));
  }
}
