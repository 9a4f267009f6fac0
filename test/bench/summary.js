// The two tables that end a run: the targets, and the other figures. See scenes/index.js for how a row is written.
import { tableRow, threeDigits } from './report.js';
import { figureOf } from './statistics.js';

const WAYS = ['properties', 'attributes', 'react'];

const unitOf = (figure) => figure.split(', ').at(-1);

const withUnit = (value, figure) => (value === undefined ? '' : `${threeDigits(value)} ${unitOf(figure)}`);

const comparison = (ours, theirs) =>
  ours <= theirs ? `${threeDigits(theirs / ours)}× less` : `${threeDigits(ours / theirs)}× as much`;

function verdict({ lead, within, atMost, figure }, ours, theirs) {
  if (atMost !== undefined) return { wanted: `At most ${withUnit(atMost, figure)}`, isMet: ours <= atMost };
  if (within) return { wanted: `Within ${within}×`, isMet: ours <= within * theirs };
  return { wanted: lead === 1 ? 'No more' : `${threeDigits(lead)}× less`, isMet: ours * lead <= theirs };
}

function table(heading, columns, rows) {
  const rule = columns.map((_, column) => (column ? '---:' : '---'));
  return rows.length ? [`## ${heading}`, '', ...[columns, rule, ...rows].map(tableRow), ''] : [];
}

export class Summary {
  failures = [];
  #targets = [];
  #figures = [];

  /** Adds those of a scene's rows whose contenders ran. */
  add(scene, entries, settings) {
    const entryOf = (id) => entries.find(({ contender }) => contender.id === id);
    for (const row of scene.targets ?? []) {
      const { figure } = row;
      const valueOf = (entry) => (entry?.failure ? undefined : figureOf(entry, figure));
      const [ourEntry, peerEntry] = [entryOf(row.ours ?? 'ours'), row.peer && entryOf(row.peer)];
      const [ours, theirs] = [ourEntry, peerEntry].map(valueOf);
      const name = typeof row.name === 'function' ? row.name(settings) : row.name;
      const against =
        ours === undefined || theirs === undefined
          ? ['', '']
          : [`${peerEntry.contender.name}: ${withUnit(theirs, figure)}`, comparison(ours, theirs)];
      if (!ourEntry) continue;
      if ((row.lead ?? row.within ?? row.atMost) === undefined) {
        const byWay = (way) =>
          way === (ourEntry.contender.way ?? WAYS[0])
            ? ourEntry
            : entries.find(({ contender }) => contender.way === way);
        this.#figures.push([name, ...WAYS.map((way) => withUnit(valueOf(byWay(way)), figure)), ...against]);
      } else if (peerEntry || !row.peer) {
        const { wanted, isMet } = verdict(row, ours, theirs);
        const hasResult = ours !== undefined && (!row.peer || theirs !== undefined);
        const outcome = hasResult ? (isMet ? 'met' : '**missed**') : '**no result**';
        this.#targets.push([name, withUnit(ours, figure), ...against, wanted, outcome]);
      }
    }
  }

  report() {
    return [
      ...table('Targets', ['', 'gl-elements', 'Against', 'Measured', 'Target', ''], this.#targets),
      ...table(
        'Other figures',
        ['', 'Properties', 'Attributes', 'React', 'Against', 'Measured'],
        this.#figures,
      ),
      ...this.failures.map((failure) => `- **Failed:** ${failure}`),
    ].join('\n');
  }
}
