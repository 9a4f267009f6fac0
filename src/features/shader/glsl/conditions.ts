/** Binary operators, from the loosest to the tightest. */
const OPERATORS: Record<string, (a: number, b: number) => number | boolean>[] = [
  { '||': (a, b) => !!(a || b) },
  { '&&': (a, b) => !!(a && b) },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b },
];

const DEEPEST_MACRO = 8;
const MOST_TOKENS = 256;

/** The truth of an `#if`, or `undefined` if it uses more than whole numbers, plain macros and the usual operators. */
export function evaluateCondition(
  expression: string,
  macros: ReadonlyMap<string, string | undefined>,
): boolean | undefined {
  let text = expression.replace(
    /\bdefined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))/g,
    (_, inner?: string, bare?: string) => ` ${+macros.has(inner ?? bare!)} `,
  );
  for (let depth = 0; depth < DEEPEST_MACRO && text.length < 16 * MOST_TOKENS; depth++) {
    text = text.replace(/\b[a-z_]\w*/gi, (name) => macros.get(name) ?? name);
  }
  const tokens = text.match(/\w+|[=!<>]=|&&|\|\||\S/g) ?? [];
  let at = 0;
  let isUnderstood = tokens.length <= MOST_TOKENS;

  const operand = (): number => {
    const token = tokens[at++];
    if (token === '!') return Number(!operand());
    if (token === '-') return -operand();
    const value = token === '(' ? binary(0) : Number(token);
    if (token === '(' ? tokens[at++] !== ')' : !/^(0|[1-9]\d*)$/.test(token)) isUnderstood = false;
    return value;
  };
  const binary = (level: number): number => {
    if (level === OPERATORS.length) return operand();
    let value = binary(level + 1);
    while (Object.hasOwn(OPERATORS[level], tokens[at]))
      value = Number(OPERATORS[level][tokens[at++]](value, binary(level + 1)));
    return value;
  };

  const value = isUnderstood && binary(0);
  return isUnderstood && at === tokens.length ? !!value : undefined;
}
