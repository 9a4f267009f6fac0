import { parseArgs } from 'node:util';
import { quit } from '../../scripts/run.js';
import { scenes } from './scenes/index.js';

const NUMBERS = ['count', 'size', 'rounds', 'frames'];

function refuseUnknown(kind, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown) quit(`There is no ${kind} "${unknown}"; expected ${[...new Set(known)].join(', ')}.`);
}

function readOptions() {
  const options = { profile: { type: 'boolean' }, all: { type: 'boolean' } };
  for (const name of [...NUMBERS, 'only', 'pictures']) options[name] = { type: 'string' };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return quit(error.message);
  }
}

/** Returns the `contests` to run, as `{scene, contenders, settings}`, and the folder for their `pictures`. */
export function readCommandLine() {
  const { values, positionals } = readOptions();
  const given = values.profile ? { profile: true, rounds: 1 } : {};
  for (const name of NUMBERS.filter((key) => key in values)) {
    if (!/^[1-9]\d*$/.test(values[name]))
      quit(`--${name} is "${values[name]}"; expected a whole number above zero.`);
    given[name] = Number(values[name]);
  }

  refuseUnknown(
    'scene',
    positionals,
    scenes.map(({ name }) => name),
  );
  const isWanted = ({ isExtra }) => values.all || !isExtra;
  const chosen = scenes
    .filter(({ name }) => positionals.length === 0 || positionals.includes(name))
    .filter(isWanted);
  const only = values.only?.split(',');
  refuseUnknown(
    'contender',
    only ?? [],
    chosen.flatMap(({ contenders }) => contenders.flatMap(({ id }) => id ?? [])),
  );
  const takesPart = (contender, index) =>
    only ? only.includes(contender.id) : values.profile ? index === 0 : isWanted(contender);

  const contests = chosen.map((scene) => ({
    scene,
    contenders: scene.contenders.filter(takesPart),
    settings: { ...scene.defaults, ...given },
  }));
  return { contests: contests.filter(({ contenders }) => contenders.length), pictures: values.pictures };
}
