import { getOrAdd } from '../support/collections.js';

/** The start of every GLSL name that we add, so that none can clash with the author's. */
export const OWN_PREFIX = 'gle_';

export interface SuppliedName {
  /** The GLSL types that the value may be declared as. */
  types: string;
  /** Spellings with this meaning in some dialect. They win over loose matches. */
  exact?: string;
  /** Other names, in the form that `looseForms` gives. */
  loose?: string;
}

const VECTORS = 'vec2 vec3 vec4';

export const SUPPLIED_ATTRIBUTES = {
  position: {
    types: VECTORS,
    loose: 'pos vertex vertices positions vertexposition vertposition vertexpos coordinates',
  },
  color: { types: 'vec3 vec4', loose: 'colour colors vertexcolor vertcolor vertexcolour' },
  normal: { types: 'vec3 vec4', loose: 'normals vertexnormal vertnormal' },
  uv: {
    types: VECTORS,
    loose: 'uvs uv0 st texcoord texcoord0 texcoords textcoord texturecoord texturecoords',
  },
  'point-size': { types: 'float' },
} as const satisfies Record<string, SuppliedName>;

export type SuppliedAttribute = keyof typeof SUPPLIED_ATTRIBUTES;

const wordLists = new Map<string, string[]>();

export const hasWord = (words = '', word: string): boolean =>
  getOrAdd(wordLists, words, () => words.split(' ')).includes(word);

/** A name in lower case without `-` or `_`, then the same without a possible prefix: a, u, v or i, and "in". */
export function looseForms(name: string): string[] {
  const plain = name.replace(OWN_PREFIX, '').replace(/[-_]/g, '').toLowerCase();
  return [plain, plain.replace(/^[auvi]/, ''), plain.replace(/^in/, '')];
}

export function matcher<Value extends string>(
  table: Record<Value, SuppliedName>,
): (name: string, type?: string) => Value | undefined {
  const values = Object.keys(table) as Value[];
  const known = new Map<string, Value[]>();
  const candidates = (name: string): Value[] => {
    const exact = values.filter((value) => hasWord(table[value].exact, name));
    const forms = looseForms(name);
    const answersTo = (value: Value, form: string): boolean =>
      !!form && (form === looseForms(value)[0] || hasWord(table[value].loose, form));
    return exact.length ? exact : values.filter((value) => forms.some((form) => answersTo(value, form)));
  };
  return (name, type) => {
    const fitting = getOrAdd(known, name, () => candidates(name)).filter(
      (value) => !type || hasWord(table[value].types, type),
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  };
}

/** The supplied value that a GLSL name asks for, if its type fits and only one can be meant. */
export const matchAttribute = matcher(SUPPLIED_ATTRIBUTES);
