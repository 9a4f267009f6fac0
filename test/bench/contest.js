import { measure } from './measure.js';

/** How like the reference's pictures an entry's are, at worst. */
function worstLikeness(scene, entry, reference) {
  const scores = entry.rounds.flatMap(({ pictures }) =>
    Object.entries(pictures).map(([picture, image]) => ({
      picture,
      share: scene.likeness.measure(image, reference.rounds[0].pictures[picture]),
    })),
  );
  return scores.reduce((worst, score) => (score.share < worst.share ? score : worst));
}

function checkPictures(scene, entries) {
  for (const entry of entries.filter(({ failure }) => !failure)) {
    const reference = entries.find(
      ({ contender }) => contender.isReference && contender.settings === entry.contender.settings,
    );
    if (!reference || reference === entry || reference.failure) continue;
    const { picture, share } = worstLikeness(scene, entry, reference);
    entry.likeness = share;
    if (share < scene.likeness.passMark && !entry.contender.mayDiffer) {
      entry.failure = `its picture "${picture}" differs from that of ${reference.contender.name}.`;
    }
  }
}

/** Runs some or all of a scene's contenders. Returns `{contender, rounds, likeness, failure}` for each. */
export async function runContest(rig, scene, contenders, settings) {
  Object.assign(rig.server.routes, await scene.routes?.(settings));
  const entries = contenders.map((contender) => ({ contender, rounds: [] }));
  for (let round = 0; round < settings.rounds; round++) {
    // Contenders alternate, and take turns to go first, so that a slow spell of the machine hits them all.
    for (let turn = 0; turn < entries.length; turn++) {
      const entry = entries[(round + turn) % entries.length];
      const { contender, rounds, failure } = entry;
      if (failure || round >= contender.maxRounds) continue;
      console.error(`${scene.name}, round ${round + 1} of ${settings.rounds}: ${contender.name}`);
      const cases = round >= (contender.caseRounds ?? settings.caseRounds) ? [] : scene.cases;
      try {
        rounds.push(
          await measure(rig, { ...scene, cases }, contender, { ...settings, ...contender.settings }),
        );
      } catch (error) {
        entry.failure = error.message;
      }
    }
  }
  checkPictures(scene, entries);
  return entries;
}
