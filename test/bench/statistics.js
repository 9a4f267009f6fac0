export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** The median of one figure over an entry's rounds, if it has that figure. */
export function figureOf(entry, label) {
  if (entry?.rounds[0]?.figures[label] === undefined) return undefined;
  return median(entry.rounds.map(({ figures }) => figures[label]).filter((figure) => figure !== undefined));
}
