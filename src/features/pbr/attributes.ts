import { attribute, type ValuesOf } from '../../kernel/graph/attribute.js';
import { Change } from '../../kernel/graph/node.js';
import { color } from '../../values/color.js';
import { number, onOff, type TextInput } from '../../values/parsers.js';
import { unread } from '../../values/timing.js';

/** `Redraw` sets these apart from a new colour, for which a mesh need not look at them. */
const CHANGE = Change.Paint | Change.Redraw;

/** What a glTF material can say besides its colours, metalness and roughness. On a model, each takes the place of the file's. */
export const PBR_ATTRIBUTES = {
  /** How much light passes through it, as through glass, from 0 to 1. `roughness` frosts it. */
  transmission: attribute(number(0, 1), CHANGE),
  /** The index of refraction: how much glass bends light, and a non-metal reflects. 1.5 unless given. */
  ior: attribute(number(1), CHANGE),
  /** How far light travels inside glass, in the mesh's own units. Without it, glass is a thin wall and bends nothing. */
  thickness: attribute(number(0), CHANGE),
  /** A layer of varnish, from 0 to 1. */
  clearcoat: attribute(number(0, 1), CHANGE),
  /** The colour of the fuzz on cloth. */
  sheen: attribute(color, CHANGE),
  /** The colours of a thin film, as on a soap bubble, from 0 to 1. */
  iridescence: attribute(number(0, 1), CHANGE),
  /** Stretches highlights along u, as on brushed metal, from 0 to 1. */
  anisotropy: attribute(number(0, 1), CHANGE),
  /** Multiplies `emissive`, in linear light. It may be above 1. */
  emissiveIntensity: attribute(number(0), CHANGE),
  /** Cuts the surface away where the alpha of its colour map and vertex colours is below this, and makes the rest solid. */
  alphaCutoff: attribute(number(0, 1), CHANGE),
  /** The rarer values of a glTF material, as in `clearcoat-roughness: .2; attenuation-color: teal`. The property also takes an object. */
  material: attribute<unknown, TextInput | Readonly<Record<string, unknown>>>(
    // A parser of its own, since animations take `unread` itself to hold morph weights.
    (input) => unread(input),
    CHANGE,
  ),
  /** Whether it casts shadows, from lights and on the ground: `on` unless given. */
  castShadow: attribute(onOff, CHANGE),
  /** Whether the shadows of lights fall on it: `on` unless given. */
  receiveShadow: attribute(onOff, CHANGE),
};

export type PbrValues = ValuesOf<typeof PBR_ATTRIBUTES>;

export function givesPbrValues(node: PbrValues): boolean {
  for (const key in PBR_ATTRIBUTES) if (node[key as keyof PbrValues] !== undefined) return true;
  return false;
}
