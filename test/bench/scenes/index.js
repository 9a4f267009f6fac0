import { big } from './big/scene.js';
import { bloom } from './bloom/scene.js';
import { boxes, garbage, scaling, shadows } from './boxes/scene.js';
import { modelCanvases, shaderCanvases } from './canvases/scene.js';
import { cube } from './cube/scene.js';
import { models } from './models/scene.js';
import { slowNetwork } from './network/scene.js';
import { picks } from './pick/scene.js';
import { points } from './points/scene.js';
import { shaders } from './shaders/scene.js';
import { scatter, table } from './tables/scene.js';
import { splats } from './splats/scene.js';
import { texts } from './texts/scene.js';
import { wide } from './wide/scene.js';

/**
 * A scene has:
 * - `name` for the command line, `title(settings)`, and `defaults`: `size`, `rounds`, `frames`, `warmUp` and its own.
 *   Rounds after the first `caseRounds`, which a contender may have too, time only the first picture.
 * - `isExtra` if it runs only with `--all`. A contender may have that too.
 * - `contenders`, ours first: `{id, name, html(settings), isReference?, mayDiffer?, maxRounds?, settings?}`. The HTML is the body
 *   of a page that calls `bench.enter` (see probe.js). The reference's pictures are those that the others must match,
 *   if they share its `settings`. `--only` and targets go by `id`, and ours is `ours`.
 * - `cases`, run in order in that page: `{action?, label?, picture?}`. One with a `label` is timed, and one with a
 *   `picture` ends in a screenshot of that name. Flags: `isDry` times JavaScript alone, and rasterises only the picture;
 *   `showsPace` adds the time from frame to frame; `measuresGarbage` counts bytes in place of time; and the action of
 *   one that `timesItself` returns its own figures. One that `timesMainThread` runs once, and returns a promise.
 *   One that `measuresAllHeaps` ends by adding up the heaps of the page and its workers.
 * - `likeness` (see likeness.js) and `firstPictureLabel`.
 * - Optionally `measuresHeap`; `measuresScript`, for the script fetched up to the first picture; and
 *   `routes(settings)`, which gives files to serve as `{path: body}`.
 * - Optionally `network`, the conditions that DevTools is to emulate.
 * - Optionally `measuresTasks`, for the longest task up to the first picture.
 * - `targets`: `{name, figure}`, where `figure` is the label of a row, with `{peer, lead}` for so many times less than
 *   that contender, `{peer, within}` for at most so many times as much, or `{atMost}`. `ours` names another id as ours.
 *   A row with none of the three is a plain figure, shown for each contender that has a `way` of using the library.
 *   `name` may be a function of the settings.
 * - Or `feature(settings)`, the name of its one row in the table of features.
 */
export const scenes = [
  boxes,
  scaling,
  garbage,
  cube,
  ...slowNetwork,
  shadows,
  ...shaders,
  bloom,
  ...picks,
  ...wide,
  points,
  table,
  scatter,
  ...texts,
  shaderCanvases,
  modelCanvases,
  ...models,
  ...big,
  splats,
];
