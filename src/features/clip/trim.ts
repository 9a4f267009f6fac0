/** A line in a plane. It keeps the points where `a x + b y + c` is not negative. */
export type Edge = [a: number, b: number, c: number];

/** What an edge keeps of some triangles, which are given and returned as x y for each corner. */
export function trimmed(corners: number[], [a, b, c]: Edge): number[] {
  const kept: number[] = [];
  const heightAt = (at: number): number => a * corners[at] + b * corners[at + 1] + c;
  for (let first = 0; first < corners.length; first += 6) {
    const polygon: number[][] = [];
    for (let side = 0; side < 6; side += 2) {
      const [from, to] = [first + side, first + ((side + 2) % 6)];
      const [start, end] = [heightAt(from), heightAt(to)];
      if (start >= 0) polygon.push(corners.slice(from, from + 2));
      if (start >= 0 === end >= 0) continue;
      const share = start / (start - end);
      polygon.push([0, 1].map((i) => corners[from + i] + share * (corners[to + i] - corners[from + i])));
    }
    for (let i = 2; i < polygon.length; i++) kept.push(...polygon[0], ...polygon[i - 1], ...polygon[i]);
  }
  return kept;
}
