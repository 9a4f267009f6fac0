import { asDiagnostic, Diagnostic } from '../../../../diagnostics/diagnostic.js';
import { kebabCase } from '../../../../diagnostics/wording.js';
import type { FragmentTests } from '../../../../gpu/fragment-tests.js';
import { getOrAdd } from '../../../../support/collections.js';
import { colorWrite, depthTest, stencilRule } from '../../../../values/draw-state.js';
import type { Batch } from '../../batching/batch.js';
import { hasDrawState } from '../../draw-state-attributes.js';
import type { MeshNode, MeshObject } from '../../mesh-node.js';

const PARSERS = { depthTest, colorWrite, stencil: stencilRule };

type Key = keyof typeof PARSERS;
type Values = { [Name in Key]?: ReturnType<(typeof PARSERS)[Name]> };

const ALL_CHANNELS = [true, true, true, true];

const readings = new WeakMap<MeshNode, { inputs: Partial<Record<Key, unknown>>; values: Values }>();

/** A mesh's attributes, parsed. One that is wrong is reported, and keeps its last good value. */
function readValues(node: MeshNode): Values {
  const { inputs, values } = getOrAdd(readings, node, () => ({ inputs: {}, values: {} }));
  for (const key of Object.keys(PARSERS) as Key[]) {
    const input = node[key];
    if (input === inputs[key]) continue;
    inputs[key] = input;
    let problem: Diagnostic | undefined;
    try {
      Object.assign(values, { [key]: input === undefined ? input : PARSERS[key](input) });
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      problem = new Diagnostic(code, `${kebabCase(key)}="${input as string}": ${message}`);
    }
    node.owner.report(`draw state ${key}`, problem);
  }
  return values;
}

/** Reads a mesh that has any of the attributes, or had when it was last read. */
export function refresh(mesh: MeshObject): void {
  if (hasDrawState(mesh) || readings.has(mesh.node)) readValues(mesh.node);
}

/** The tests that a mesh asks for, with the usual ones for those that it leaves out. A plain mesh has none. */
export function testsOf(mesh: MeshObject): FragmentTests | undefined {
  if (!hasDrawState(mesh)) return undefined;
  const { node, geometry, isFaded } = mesh;
  const values = readValues(node);
  if ((values.depthTest ?? node.depthWrite ?? values.colorWrite ?? values.stencil) === undefined)
    return undefined;
  const isScreen = geometry?.shape === 'screen';
  const test = values.depthTest ?? (isScreen ? 'off' : 'less-equal');
  const batch = mesh.batch as Batch | undefined;
  return {
    depthTest: test === 'off' ? 'always' : test,
    writesDepth: node.depthWrite ?? !(test === 'off' || isScreen || (batch?.isTranslucent(mesh) ?? isFaded)),
    channels: values.colorWrite ?? ALL_CHANNELS,
    stencil: values.stencil,
  };
}

export const paints = ({ channels }: FragmentTests): boolean => channels.includes(true);
