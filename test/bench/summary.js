// The tables that end a run: the targets, the features, and the other figures. See scenes/index.js for how a row is written.
import { tableRow, threeDigits } from './report.js';
import { figureOf } from './statistics.js';

const WAYS = ['properties', 'attributes', 'react'];

const unitOf = (figure) => figure.split(', ').at(-1);

const withUnit = (value, figure) => (value === undefined ? '' : `${threeDigits(value)} ${unitOf(figure)}`);

const comparison = (ours, theirs) =>
  ours <= theirs ? `${threeDigits(theirs / ours)}× less` : `${threeDigits(ours / theirs)}× as much`;

const shareOf = (ours, theirs) => (ours && theirs ? `${threeDigits(ours / theirs)}×` : '');

const resultOf = (entry, figure) => (entry?.failure ? undefined : figureOf(entry, figure));

const withId = (entries, id) => entries.find(({ contender }) => contender.id === id);

/** A figure for each way of using the library. Ours is by properties unless it says otherwise. */
const byWays = (entries, ours, figure) =>
  WAYS.map((way) =>
    way === (ours.contender.way ?? WAYS[0]) ? ours : entries.find(({ contender }) => contender.way === way),
  ).map((entry) => withUnit(resultOf(entry, figure), figure));

/** One row for a whole scene: the case in which ours compares worst with three, and so for its whole frames. */
function featureRow(scene, entries, settings) {
  const [ours, three] = ['ours', 'three'].map((id) => withId(entries, id));
  const both = (figure) => [ours, three].map((entry) => resultOf(entry, figure));
  const ratioOf = (figure) => both(figure).reduce((own, theirs = 1) => own / theirs);
  const worst = (part) =>
    scene.cases
      .map(({ label }) => ({ label, figure: `${label}: ${part}, ms` }))
      .filter(({ figure }) => resultOf(ours, figure))
      .sort((a, b) => ratioOf(b.figure) - ratioOf(a.figure))[0];
  const { label, figure } = worst('JavaScript') ?? {};
  if (!label) return [];
  const shares = [figure, worst('whole frame')?.figure, scene.firstPictureLabel].map((each) =>
    shareOf(...both(each)),
  );
  const name = `${scene.feature(settings)}: ${label.toLowerCase()}`;
  return [[name, ...byWays(entries, ours, figure), withUnit(resultOf(three, figure), figure), ...shares]];
}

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
  #features = [];
  #figures = [];

  /** Adds those of a scene's rows whose contenders ran. */
  add(scene, entries, settings) {
    if (scene.feature) this.#features.push(...featureRow(scene, entries, settings));
    for (const row of scene.targets ?? []) {
      const { figure } = row;
      const [ourEntry, peerEntry] = [
        withId(entries, row.ours ?? 'ours'),
        row.peer && withId(entries, row.peer),
      ];
      const [ours, theirs] = [ourEntry, peerEntry].map((entry) => resultOf(entry, figure));
      const name = typeof row.name === 'function' ? row.name(settings) : row.name;
      const against =
        ours === undefined || theirs === undefined
          ? ['', '']
          : [`${peerEntry.contender.name}: ${withUnit(theirs, figure)}`, comparison(ours, theirs)];
      if (!ourEntry) continue;
      if ((row.lead ?? row.within ?? row.atMost) === undefined) {
        this.#figures.push([name, ...byWays(entries, ourEntry, figure), ...against]);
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
        'Features, each in the case where it compares worst',
        [
          '',
          'Properties',
          'Attributes',
          'React',
          'three',
          'JavaScript ÷ three',
          'Whole frame ÷ three',
          'First frame ÷ three',
        ],
        this.#features,
      ),
      ...table(
        'Other figures',
        ['', 'Properties', 'Attributes', 'React', 'Against', 'Measured'],
        this.#figures,
      ),
      ...this.failures.map((failure) => `- **Failed:** ${failure}`),
    ].join('\n');
  }
}
