// The entry point of the fog's chunk.

import type { Frame } from '../../kernel/frame/frame.js';
import type { CanvasNode } from '../../kernel/graph/canvas-node.js';
import type { Layer } from '../../kernel/graph/layer.js';
import type { Color } from '../../values/color.js';
import { afterFragment, writePlane, type Material, type ProgramPart } from '../material/index.js';
import { measureExtent, spaceOf } from '../mesh/index.js';
import { FogNode } from './gl-fog.js';
import { FOG_VALUES, fogCode } from './glsl/fog-code.js';

export { GlFog } from './gl-fog.js';

/** Where a fog with no depths starts and ends, in radii of the scene beyond its centre. */
const USUAL_NEAR = -0.5;
const USUAL_FAR = 1.1;

const extent = new Float32Array(4);
const plane = new Float64Array(4);

const fogOf = ({ modifiers }: Material): FogNode | undefined =>
  modifiers.find((node) => node instanceof FogNode);

/** The colour of a fog that has none, where fading into the page would cut holes in a backdrop. */
const HAZE: Color = [0.8, 0.84, 0.88, 1];

const backdrops = new WeakMap<Layer, { version: number; isThere: boolean }>();

function hasBackdrop(layer: Layer): boolean {
  let known = backdrops.get(layer);
  if (known?.version !== layer.membersVersion) {
    const isThere =
      layer.members.some(({ node }) => (node as { skybox?: boolean }).skybox) ||
      spaceOf(layer).meshes.some(({ geometry }) => geometry?.shape === 'screen');
    backdrops.set(layer, (known = { version: layer.membersVersion, isThere }));
  }
  return known.isThere;
}

function writeValues(out: Float64Array, fog: FogNode, { view, layer }: Frame): Float64Array {
  for (let i = 0; i < 4; i++) plane[i] = -view.view[4 * i + 2];
  writePlane(out, 0, plane, view.viewProjection);
  let { near, far } = fog;
  if (near === undefined || far === undefined) {
    measureExtent(extent, spaceOf(layer).root);
    const middle = plane[0] * extent[0] + plane[1] * extent[1] + plane[2] * extent[2] + plane[3];
    const span = (USUAL_FAR - USUAL_NEAR) * extent[3];
    far ??= Math.max(middle + USUAL_FAR * extent[3], (near ?? -Infinity) + span / 4);
    near ??= Math.max(far - span, Math.min(far, 0));
  }
  out[5] = near;
  // GLSL's smoothstep needs its second edge to be past its first.
  out[6] = Math.max(far, near + 1e-6 * (Math.abs(near) + 1));
  out[7] = fog.density ?? -1;
  const { background } = layer.node as Partial<CanvasNode>;
  const color = fog.color ?? (background?.[3] !== 1 && hasBackdrop(layer) ? HAZE : background);
  for (let i = 0; i < 4; i++) out[8 + i] = color ? (i < 3 ? color[i] : 1) * color[3] : 0;
  return out;
}

const fog: ProgramPart = {
  rewrite(source, { material, options }) {
    if (!fogOf(material) || options.shape === 'screen') return source;
    return afterFragment(source, `uniform vec4 ${FOG_VALUES}[3];`, fogCode(options.blend!));
  },

  bindUniform(uniform, { material, frame }) {
    if (uniform.name !== FOG_VALUES) return undefined;
    const node = fogOf(material)!;
    const values = new Float64Array(12);
    return { uniform, origin: node, read: () => writeValues(values, node, frame) };
  },
};

export const extension = { programs: { fog } };
