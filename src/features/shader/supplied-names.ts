import { hasWord, matcher, type SuppliedName } from '../../values/supplied-names.js';
import { UNIFORMS } from '../material/index.js';
import type { SuppliedUniform } from './uniform-node.js';

const MATRICES = 'mat3 mat4';

/** The names of a matrix's inverse: "inverse" or "inv" before or after one of its `stems`, with or without "matrix". */
const inverse = (stems: string, others = ''): SuppliedName => ({
  types: 'mat4',
  loose:
    stems.replace(/\w+/g, (stem) =>
      ['inverse', 'inv']
        .map(
          (word) =>
            `${word}${stem} ${word}${stem}matrix ${stem}${word} ${stem}${word}matrix ${stem}matrix${word}`,
        )
        .join(' '),
    ) + ` ${others}`,
});

const SUPPLIED_UNIFORMS = {
  model: { types: 'mat4', loose: 'modelmatrix mmatrix world worldmatrix' },
  view: { types: 'mat4', loose: 'viewmatrix vmatrix' },
  projection: { types: 'mat4', loose: 'projectionmatrix proj projmatrix pmatrix' },
  'model-view': { types: 'mat4', loose: 'modelviewmatrix mv mvmatrix worldview' },
  'view-projection': { types: 'mat4', loose: 'viewprojectionmatrix viewproj viewprojmatrix vpmatrix' },
  'model-view-projection': {
    types: 'mat4',
    loose: 'modelviewprojectionmatrix mvp mvpmatrix matrix worldviewprojection',
  },
  'inverse-model': inverse('model world'),
  'inverse-view': inverse('view cameraview', 'cameramatrix cameramatrixworld cameraworldmatrix'),
  'inverse-projection': inverse('projection proj cameraprojection', 'camerainverseprojectionmatrix'),
  'inverse-model-view': inverse('modelview mv worldview'),
  'inverse-view-projection': inverse('viewprojection viewproj vp'),
  'inverse-model-view-projection': inverse('modelviewprojection mvp worldviewprojection'),
  'inverse-view-direction-projection': inverse('viewdirectionprojection'),
  near: { types: 'float', loose: 'cameranear znear nearplane nearclip' },
  far: { types: 'float', loose: 'camerafar zfar farplane farclip' },
  'normal-matrix': { types: MATRICES, loose: 'nmatrix' },
  'world-normal-matrix': { types: MATRICES, exact: 'u_NormalMatrix', loose: 'worldinversetranspose' },
  'camera-position': { types: 'vec3', loose: 'camerapos eyeposition viewworldposition' },
  orthographic: { types: 'bool', exact: 'isOrthographic' },
  color: { types: 'vec3 vec4', loose: 'colour fragcolor' },
  opacity: { types: 'float' },
  emissive: { types: 'vec3' },
  metalness: { types: 'float' },
  roughness: { types: 'float' },
  'point-size': { types: 'float' },
  time: { types: 'float', exact: 'iGlobalTime' },
  delta: { types: 'float', loose: 'timedelta deltatime' },
  frame: { types: 'int uint float' },
  'frame-rate': { types: 'float' },
  date: { types: 'vec4' },
  resolution: { types: 'vec2 vec3 ivec2' },
  'pixel-ratio': { types: 'float' },
  pointer: { types: 'vec2', loose: 'mouse' },
  'pointer-uv': { types: 'vec2', exact: 'mouse' },
  'pointer-drag': { types: 'vec3 vec4', exact: 'iMouse' },
  scroll: { types: 'float vec2' },
  'sample-rate': { types: 'float' },
} satisfies Record<SuppliedUniform, SuppliedName>;

let known:
  | { size: number; table: Record<string, SuppliedName>; match: ReturnType<typeof matcher<string>> }
  | undefined;

/** The built-in names, and those that add-ons have supplied. */
export function suppliedNames(): NonNullable<typeof known> {
  if (known?.size === UNIFORMS.size) return known;
  const table: Record<string, SuppliedName> = { ...SUPPLIED_UNIFORMS };
  for (const [name, { type }] of UNIFORMS) if (type) table[name] = { types: type };
  return (known = { size: UNIFORMS.size, table, match: matcher(table) });
}

/** The supplied value that a uniform's name asks for, if its type fits and only one can be meant. */
export const matchUniform = (name: string, type: string): string | undefined =>
  suppliedNames().match(name, type);

export const fitsSupplied = (value: string, type: string): boolean =>
  hasWord(suppliedNames().table[value]?.types, type);
