const LONGEST_QUOTE = 80;

export function quote(value: unknown): string {
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  const text = isList ? Array.prototype.slice.call(value, 0, LONGEST_QUOTE).join(' ') : String(value);
  const line = text
    .slice(0, 4 * LONGEST_QUOTE)
    .trim()
    .replace(/\s+/g, ' ');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}

/** "a, b or c" */
export function anyOf(options: readonly string[]): string {
  return options.join(', ').replace(/, ([^,]*)$/, ' or $1');
}

/** The edit distance between two words, where swapping two adjacent letters counts as one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      const replaced = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, replaced, swapped);
    }
  }
  return rows[a.length][b.length];
}

/** The option that `word` is most likely a typo for, if any is close enough. */
export function nearest(word: string, options: Iterable<string>): string | undefined {
  let best: string | undefined;
  let tooFar = word.length < 5 ? 2 : word.length < 8 ? 3 : 4;
  for (const option of options) {
    if (Math.abs(option.length - word.length) >= tooFar) continue;
    const distance = editDistance(word.toLowerCase(), option.toLowerCase());
    if (distance < tooFar) [best, tooFar] = [option, distance];
  }
  return best;
}

export function didYouMean(word: string, options: Iterable<string>): string {
  const match = nearest(word, options);
  return match ? ` Did you mean "${match}"?` : '';
}

export const kebabCase = (name: string): string => name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
