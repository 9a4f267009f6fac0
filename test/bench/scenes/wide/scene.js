// Scenes that each lean on one feature. A module in subjects/ holds our side of one and three's.
import { silhouette } from '../../likeness.js';
import { contender, three } from '../libraries.js';
import { features } from './features.js';
import { ourWays, subjectPage, variantOf } from './ways.js';

const MOUNT = 'Markup (or objects) to first frame, ms';
/** The small size of a scene, as a share of its count. */
const SMALL = 1 / 50;

function wideScenes({
  name,
  subject = name,
  what,
  count,
  cases,
  defaults,
  hasPeer = true,
  isEditHeavy,
  ...more
}) {
  const path = `wide/subjects/${subject}.js`;
  const title = (settings) => `${settings.count.toLocaleString('en')} ${what}`;
  const [ours, ...others] = ourWays(path, { isExtra: !isEditHeavy });
  const large = {
    name,
    title: (settings) => `${title(settings)}, ${settings.size}²`,
    defaults: { count, size: 256, rounds: 1, frames: 7, warmUp: 10, ...defaults },
    firstPictureLabel: MOUNT,
    likeness: silhouette,
    contenders: hasPeer
      ? [ours, ...others, contender(three, subjectPage(path, 'three'), { isReference: true })]
      : [{ ...ours, isReference: true }, ...others],
    cases,
    feature: title,
    ...more,
  };
  return [large, variantOf(large, { count: Math.max(2, Math.ceil(SMALL * count)) })];
}

export const wide = features.flatMap(wideScenes);
