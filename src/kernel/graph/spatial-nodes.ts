import type { vec3 } from 'gl-matrix';
import type { Color } from '../../values/color.js';
import type { Data } from '../../values/data.js';
import type { Factor, Vector3 } from '../../values/parsers.js';
import type { NamedValue } from '../../values/uniform-value.js';
import type { Bounds, DrawMode, Geometry, ShapeName } from './geometry.js';
import type { Layer } from './layer.js';
import type { Material } from './material.js';
import { Change, changing, SceneNode } from './node.js';
import type { ShaderNode, TextureNode, UniformNode } from './resource-nodes.js';

export type Shading = 'unlit' | 'flat' | 'smooth';
export type Side = 'front' | 'back' | 'both';
export type Blend = 'normal' | 'add' | 'multiply' | 'none';

export class CanvasNode extends SceneNode {
  static override readonly changes = changing(
    Change.Redraw,
    'width height background antialias maxPixelRatio paused time motion debug poster',
  );

  readonly kind = 'canvas';
  declare width: number | undefined;
  declare height: number | undefined;
  declare background: Color;
  declare antialias: boolean;
  declare maxPixelRatio: number;
  declare paused: boolean;
  declare time: number;
  declare motion: 'auto' | 'always';
  declare debug: boolean;
  declare poster: string | undefined;

  override setHidden(): void {
    // It is only taken out of the layout. Its picture can still be asked for, and what it defines can be named.
  }
}

export class DefsNode extends SceneNode {
  readonly kind = 'defs';
}

export class EffectNode extends SceneNode {
  readonly kind = 'effect';
}

/** Moves a camera away from where its attributes put it. */
export interface Steering {
  /** Changes the three in place. `up` has length 1. */
  steer(eye: vec3, target: vec3, up: vec3, layer: Layer): void;
  /** An attribute has changed, and is to take effect. */
  forget(key: string): void;
}

export class CameraNode extends SceneNode {
  static override readonly changes = {
    ...changing(Change.Redraw, 'position target up fov near far projection'),
    ...changing(Change.Structure, 'minDistance maxDistance minPitch maxPitch minYaw maxYaw'),
    ...changing(Change.Dependency | Change.Structure, 'controls autoRotate'),
  };

  readonly kind = 'camera';
  declare position: Vector3 | undefined;
  declare target: Vector3 | undefined;
  declare up: Vector3;
  declare fov: number;
  declare near: number | undefined;
  declare far: number | undefined;
  declare projection: 'perspective' | 'orthographic';
  declare controls: boolean;
  /** In degrees a second. */
  declare autoRotate: number;
  declare minDistance: number | undefined;
  declare maxDistance: number | undefined;
  declare minPitch: number;
  declare maxPitch: number;
  declare minYaw: number | undefined;
  declare maxYaw: number | undefined;
  steering: Steering | undefined;
}

/** A node with a transform, which passes it and its resources on to what it contains. */
export abstract class SpatialNode extends SceneNode {
  static override readonly changes = {
    ...changing(Change.Transform, 'position rotation quaternion scale'),
    ...changing(Change.Dependency, 'shader texture'),
    label: 0,
  };

  declare position: Vector3;
  declare rotation: Vector3;
  declare quaternion: readonly [number, number, number, number] | undefined;
  declare scale: Vector3;
  /** Three rows of four that take the place of those. `scale` must still tell how far it stretches, and if it mirrors. */
  declare matrix: Float32Array | undefined;
  /** What `position` or `matrix` is measured from, if not the parent's origin. */
  declare origin: Vector3 | undefined;
  /**
   * Room that counts as its own. A model's is that of its clip, so that a camera that frames it holds still. A mesh's
   * is where it strays to between two clips.
   */
  declare reach: Bounds | undefined;
  declare shader: string | undefined;
  declare texture: string | undefined;
  declare label: string | undefined;
  /** What `shader` and `texture` name. */
  declare namedShader: ShaderNode | undefined;
  declare namedTexture: TextureNode | undefined;
}

export class GroupNode extends SpatialNode {
  readonly kind = 'group';
}

/** What a model's file says of one of its meshes. */
export interface MeshInFile {
  readonly geometry: Geometry;
  /** Where its pose is, if it has one. That takes the place of its point size in its record. */
  readonly poseAt: number | undefined;
  readonly names: { part: string; material: string };
  /** Its geometry with the vertices where its skin and morph targets have put them, if it has either. */
  posedGeometry(): Geometry | undefined;
  /** Its material, given the one that it inherits from the page. */
  resolveMaterial(inherited: Material): Material;
}

export class MeshNode extends SpatialNode {
  static override readonly changes = {
    ...SpatialNode.changes,
    ...changing(Change.Paint, 'color opacity pointSize metalness roughness emissive'),
    ...changing(
      Change.Shape,
      'shape segments vertices vertexSize count indices colors faceColors normals uvs mode',
    ),
    ...changing(Change.Shape, 'shading side blend pointShape'),
    lineWidth: Change.Paint | Change.Shape,
    geometry: Change.Dependency,
    uniforms: Change.Redraw,
  };

  readonly kind = 'mesh';
  declare shape: ShapeName | undefined;
  declare segments: number | undefined;
  declare vertices: Data | undefined;
  declare vertexSize: number | undefined;
  declare count: number | undefined;
  declare indices: Data | undefined;
  declare colors: Data | undefined;
  declare faceColors: Data | undefined;
  declare normals: Data | undefined;
  declare uvs: Data | undefined;
  declare mode: DrawMode | undefined;
  declare geometry: string | undefined;
  declare color: Color;
  declare opacity: number;
  declare pointSize: number;
  declare pointShape: 'square' | 'round';
  declare lineWidth: number | undefined;
  declare metalness: Factor;
  declare roughness: Factor;
  declare emissive: Color;
  declare shading: Shading | undefined;
  declare side: Side | undefined;
  declare blend: Blend;
  declare uniforms: NamedValue[] | undefined;
  /** The `uniforms` property, as one node for each name. */
  declare propertyUniforms: UniformNode[] | undefined;
  /** What `geometry` names. */
  declare namedMesh: MeshNode | undefined;
  lastGoodGeometry: Geometry | undefined = undefined;
  /** Set for a mesh of a model, which has no element of its own. */
  declare file: MeshInFile | undefined;
}
