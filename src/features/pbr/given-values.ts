// Turns the attributes of a mesh, a model or a part into the values of a glTF material.

import { Diagnostic, expected, toDiagnostic } from '../../diagnostics/diagnostic.js';
import { didYouMean, kebabCase, quote } from '../../diagnostics/wording.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { DEGREE } from '../../support/numbers.js';
import { color, type Color } from '../../values/color.js';
import { number } from '../../values/parsers.js';
import { toLinear } from '../../values/srgb.js';
import type { PbrValues } from './attributes.js';
import type { ModelMaterial } from './model-material.js';

export type Giver = SceneNode & PbrValues;
export type GivenValues = Partial<Record<keyof ModelMaterial, number | readonly number[]>>;

const linear = ([red, green, blue, alpha]: Color): number[] =>
  [red, green, blue].map((channel) => toLinear(channel) * alpha);

const [fraction, positive, degrees] = [number(0, 1), number(0), number(-Infinity, Infinity, 'deg')];
const nanometres = number(0, Infinity, 'nm');
const tint = (input: unknown): number[] => linear(color(input));

/** The parsers of what `material` may hold. */
const RARE_VALUES = {
  anisotropyRotation: (input: unknown) => degrees(input) * DEGREE,
  attenuationColor: tint,
  // As in a file, 0 stands for infinity.
  attenuationDistance: (input: unknown) => positive(input) || Infinity,
  clearcoatNormalScale: number(),
  clearcoatRoughness: fraction,
  diffuseTransmission: fraction,
  diffuseTransmissionColor: tint,
  dispersion: positive,
  iridescenceIor: number(1),
  iridescenceThicknessMaximum: nanometres,
  iridescenceThicknessMinimum: nanometres,
  normalScale: number(),
  occlusionStrength: fraction,
  sheenRoughness: fraction,
  specular: fraction,
  specularColor: tint,
} satisfies Partial<Record<keyof ModelMaterial, unknown>>;

const RARE_KEYS = Object.keys(RARE_VALUES) as (keyof typeof RARE_VALUES)[];

/** A name may be written as in CSS or as in a script. */
const bare = (name: string): string => name.replace(/[-_\s"']/g, '').toLowerCase();

/** Text may be pasted from CSS, from JSON or from a script, so a comma ends an entry if a name follows it. */
function entriesOf(input: unknown): [name: string, value: unknown][] {
  if (typeof input !== 'string') return Object.entries(input as object).filter(([, value]) => value != null);
  return input
    .replace(/^\s*\{|,?\s*\}\s*$/g, '')
    .split(/;|[,\n](?=\s*["']?[a-z][\w-]*["']?\s*:)/i)
    .filter((entry) => entry.trim())
    .map((entry) => {
      const [name, ...value] = entry.split(':').map((part) => part.trim().replace(/^["']|["']$/g, ''));
      return [name, value.length ? value.join(':') : undefined];
    });
}

/** A mistake costs one entry. */
function readRareValues(giver: Giver): GivenValues {
  const values: GivenValues = {};
  const problems: Diagnostic[] = [];
  for (const [name, input] of entriesOf(giver.material ?? ''))
    try {
      const key = RARE_KEYS.find((known) => bare(known) === bare(name));
      if (input === undefined) throw expected('a name and a value, as in "clearcoat-roughness: .2"');
      if (key) values[key] = RARE_VALUES[key](input);
      else if (
        Object.keys((giver.constructor as typeof SceneNode).attributes)
          .map(bare)
          .includes(bare(name))
      )
        throw new Diagnostic('invalid-value', 'it is an attribute of its own.');
      else
        throw new Diagnostic('invalid-value', `no such value.${didYouMean(name, RARE_KEYS.map(kebabCase))}`);
    } catch (caught) {
      const { code, message } = toDiagnostic(caught);
      problems.push(new Diagnostic(code, `${quote(name)} in material: ${message}`));
    }
  giver.owner.report('material values', problems);
  return values;
}

/** The last reading of each node's `material`, which the meshes of a model share. Text is read only once. */
const readings = new WeakMap<Giver, { input: unknown; values: GivenValues }>();

export function rareValuesOf(giver: Giver): GivenValues | undefined {
  const input = giver.material;
  const last = readings.get(giver);
  if (input === last?.input && typeof input !== 'object') return last?.values;
  return readings.set(giver, { input, values: readRareValues(giver) }).get(giver)!.values;
}

/** The values that some nodes give, under their names in a glTF material. A later node's count. */
export function valuesGivenBy(givers: readonly Giver[]): GivenValues {
  const values: GivenValues = {};
  for (const giver of givers) {
    const { transmission, ior, thickness, clearcoat, sheen, iridescence, anisotropy, alphaCutoff } = giver;
    const own: GivenValues = {
      ...{ transmission, ior, thickness, clearcoat, iridescence, anisotropy, alphaCutoff },
      sheenColor: sheen && linear(sheen),
      emissiveStrength: giver.emissiveIntensity,
      ...rareValuesOf(giver),
    };
    for (const [name, value] of Object.entries(own))
      if (value !== undefined) values[name as keyof GivenValues] = value;
  }
  return values;
}
