import { STUDIO, type Lighting } from '../../../glsl/lighting.js';
import { outline } from '../../../glsl/outline.js';
import { programSource } from '../../../glsl/program-source.js';
import type { ProgramSource } from '../../../glsl/program-types.js';
import { Picture } from '../../../gpu/picture.js';
import type { Stream } from '../../../gpu/vertex-stream.js';
import type { Geometry, ShapeName } from '../../../kernel/graph/geometry.js';
import {
  fitsSupplied,
  looseForms,
  matchAttribute,
  matchUniform,
  type SuppliedUniform,
} from '../../../values/supplied-names.js';
import type { ProgramOptions } from '../../material/glsl/program-options.js';
import { suppliedFragment } from '../../material/glsl/supplied-fragment.js';
import { suppliedVertex } from '../../material/glsl/supplied-vertex.js';
import { COLOR_MAP, SURFACE_MAPS, type Material, type Sampled } from '../../material/material.js';
import type { BatchSpec } from './batch.js';

/** The stream to bind to an attribute: matched by exact name, else by role, else by a similar name. */
export function streamFor(name: string, geometry: Geometry): Stream | undefined {
  const exact = geometry.streams.findLast((stream) => stream.name === name);
  const role = matchAttribute(name);
  if (exact || role) return exact ?? (role === 'normal' ? geometry.normals : geometry.roles[role!]);
  const forms = looseForms(name).filter(Boolean);
  const similar = geometry.streams.filter((stream) =>
    looseForms(stream.name).some((form) => forms.includes(form)),
  );
  return similar.length === 1 ? similar[0] : undefined;
}

/** The supplied value that a uniform gets, unless the page gives it one of its own. */
export function suppliedFor(name: string, type: string, { uniforms }: Material): SuppliedUniform | undefined {
  const explicit = uniforms.get(name);
  return explicit ? explicit.source : matchUniform(name, type);
}

/** The texture whose `fit` shapes a screen or a plane: the colour map, or else one that the shader names. */
export function fittedTexture(
  { textures, code }: Material,
  shape: ShapeName | undefined,
): Sampled | undefined {
  if (shape !== 'screen' && shape !== 'plane') return undefined;
  for (const [name, texture] of textures) {
    const isUsed = name === COLOR_MAP || (code?.fragment && outline(code.fragment).words.has(name));
    if (isUsed && texture.image && texture.fit !== 'fill') return texture;
  }
  return undefined;
}

export function programOptionsFor(
  { material, geometry, shading, isRoundPoints }: BatchSpec,
  lighting: Lighting | undefined,
): ProgramOptions {
  const { roles, isTriangles, shape } = geometry;
  const { code, textures } = material;
  const isScreen = shape === 'screen';
  const wanted = shading ?? (roles.normal && (isTriangles || !shape) ? 'smooth' : 'unlit');
  const isLit =
    wanted !== 'unlit' && !isScreen && !code && (isTriangles || (wanted === 'smooth' && !!roles.normal));
  const canMap = !code?.fragment && (roles.uv ?? code?.vertex);
  const names = canMap ? [COLOR_MAP, ...(isLit ? SURFACE_MAPS : ['emissive'])] : [];
  const maps = names.filter((name) => textures.get(name)?.image && !textures.get(name)!.isCube);
  const colorMap = maps.includes(COLOR_MAP) && textures.get(COLOR_MAP)!.image;
  return {
    shading: isLit ? wanted : 'unlit',
    lighting: (isLit && lighting) || STUDIO,
    isScreen,
    isRoundPoints,
    isThickLines: !!geometry.thin,
    hasUvs: !!roles.uv,
    hasColors: !!roles.color,
    hasOffsets: !!roles.offset,
    hasPointSizes: !!roles['point-size'] && geometry.mode === 'points',
    maps,
    usesAlpha:
      material.pbr?.usesAlpha ?? (!!colorMap && (!(colorMap instanceof Picture) || colorMap.hasAlpha)),
    fit: fittedTexture(material, shape)?.fit ?? 'fill',
  };
}

/** Past this many vertices, a draw call per mesh costs less than fetching instance data for every vertex. */
const MOST_VERTICES_BATCHED = 2 ** 16;

export const isDrawnAlone = ({ vertexCount, instanceCount }: Geometry): boolean =>
  instanceCount !== undefined || vertexCount > MOST_VERTICES_BATCHED;

/** A key for everything about a geometry that a program and its uniform bindings depend on. */
export function formOf(geometry: Geometry): string {
  let form = `${geometry.mode} ${geometry.shape} ${!geometry.thin} ${isDrawnAlone(geometry)}`;
  for (const { name, size, type } of geometry.streams) form += ` ${name}:${size}:${type}`;
  return form;
}

const OUTPUTS = {
  normal: 'straight-alpha',
  add: 'straight-alpha',
  multiply: 'multiplier',
  none: 'opaque',
} as const;

/** The program for a material on a geometry: the author's stages, with built-in ones for any that are missing. */
export function programFor(
  { material, geometry, blend, fills, filter }: BatchSpec,
  options: ProgramOptions,
): ProgramSource {
  const { pbr, deformation, pool } = material;
  const code = pbr?.stages(options) ?? material.code;
  const fragment =
    (material.code?.fragment && filter?.standIn) ?? code?.fragment ?? suppliedFragment(code?.vertex, options);
  return programSource({
    dialects: material.code?.authoring.dialects,
    vertex: code?.vertex ?? suppliedVertex(fragment, options),
    fragment,
    deformation,
    pool,
    filter,
    isAlone: isDrawnAlone(geometry),
    isPoints: geometry.mode === 'points',
    output: fills === 'texture' ? 'as-is' : OUTPUTS[blend],
    hasMeshes: !fills,
    selectsByAlpha: (!!material.code?.fragment || options.usesAlpha) && !options.isScreen,
    isCube: (name) =>
      !!(material.textures.get(name) ?? (name === 'iChannel0' ? material.textures.get(COLOR_MAP) : undefined))
        ?.isCube,
    supplied({ storage, name, type }) {
      if (storage === 'uniform') {
        const value = suppliedFor(name, type, material);
        return value && fitsSupplied(value, type) ? value : undefined;
      }
      // With no stream to bind, a colour or point size attribute takes the mesh's value.
      const role = matchAttribute(name, type);
      return (role === 'color' || role === 'point-size') && !streamFor(name, geometry) ? role : undefined;
    },
  });
}
