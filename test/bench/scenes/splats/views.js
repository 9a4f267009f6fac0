// What the three contenders share. Each has a viewer, `(url, size, eye) => {element, drawn, turnTo(eye), lookFrom(eye)}`, which looks
// at the origin. `drawn` settles on a whole picture in the right order, and so does what `lookFrom` returns.

export const FOV = 40;
export const CAPTURE_URL = '/capture.ply';

export const FIRST_SPLATS = 'Cold page to the first splats, ms';

const eyeAt = (degrees) => [
  4 * Math.sin((degrees * Math.PI) / 180),
  1.5,
  4 * Math.cos((degrees * Math.PI) / 180),
];

/** A viewer may also have `firstSplats`, a promise of the time at which it first showed any. */
export function enter(viewer) {
  const { size, frames } = bench.settings;
  const { drawn, turnTo, firstSplats } = viewer(CAPTURE_URL, size, eyeAt(0));
  const actions = {
    async orbit() {
      for (let frame = 1; frame <= frames; frame++) {
        await new Promise(requestAnimationFrame);
        turnTo(eyeAt((120 * frame) / frames));
      }
    },
    report: async () => ({
      [FIRST_SPLATS]: await (firstSplats ?? bench.firstPicture().then(({ time }) => time)),
    }),
  };
  bench.enter({ actions, drawn });
}
