// The text form of USD.

const number = (value: number): number => (Number.isFinite(value) ? Math.round(value * 1e6) / 1e6 : 0);

export const tuple = (values: readonly number[]): string => `(${values.map(number).join(', ')})`;

export const scalar = (value: number): string => String(number(value));

export function tuples(values: ArrayLike<number>, size: 2 | 3): string {
  const items: string[] = [];
  for (let i = 0; i < values.length; i += size)
    items.push(
      `(${number(values[i])}, ${number(values[i + 1])}${size > 2 ? `, ${number(values[i + 2])}` : ''})`,
    );
  return `[${items.join(', ')}]`;
}

export const prim = (type: string, name: string, lines: readonly string[], metadata?: string): string =>
  `def ${type} "${name}"${metadata ? ` (\n${metadata}\n)` : ''}\n{\n${lines.join('\n')}\n}`;
