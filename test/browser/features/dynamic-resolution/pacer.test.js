import { expect } from 'chai';
import { Pacer } from '../../../../src/features/dynamic-resolution/pacer.ts';

/** Runs a pacer for some seconds. `costOf(share of pixels, time)` is a frame's milliseconds. Gives each change of level. */
function run(costOf, { seconds = 60, hertz = 60, deepest = 4 } = {}) {
  const pacer = new Pacer();
  const period = 1000 / hertz;
  const changes = [];
  let coarse = 0;
  for (let time = 0; time < 1000 * seconds;) {
    const { level } = pacer;
    const interval = period * Math.ceil(costOf(2 ** -level, time) / period);
    pacer.add(interval, deepest);
    time += interval;
    if (level) coarse += interval / 1000;
    if (pacer.level !== level) changes.push({ time, level: pacer.level });
  }
  return { changes, level: pacer.level, coarse };
}

describe('the choice of a resolution', () => {
  it('leaves alone a 30 Hz display, and frames that are late one at a time', () => {
    expect(run(() => 5, { hertz: 30 }).changes).to.deep.equal([]);
    let frame = 0;
    expect(run(() => (++frame % 5 ? 5 : 900)).changes).to.deep.equal([]);
  });

  for (const [cause, costOf, hertz] of [
    ['a busy main thread', (share) => 90 + share, 60],
    ['a throttled display', () => 5, 10],
  ]) {
    it(`goes back to every pixel where the cause is ${cause}`, () => {
      const { level, coarse } = run(costOf, { hertz, seconds: 300 });
      expect(level).to.equal(0);
      expect(coarse).to.be.below(15);
    });
  }

  it('finds a level at which frames are on time, and stays there', () => {
    for (const hertz of [30, 60, 120])
      for (let cost = 45; cost < 400; cost += 7) {
        let frame = 0;
        const costOf = (share) => 4 + cost * share * (1 + 0.1 * Math.sin(frame++));
        const { changes, level } = run(costOf, { hertz, seconds: 150 });
        const what = `${cost} ms at ${hertz} Hz: ${JSON.stringify(changes)}`;
        expect(changes[0].time, what).to.be.below(1500);
        expect(4 + cost * 2 ** -level, what).to.be.within(10, 44);
        // Three tries at more pixels fit in this time, and each may take a few steps.
        expect(changes.length, what).to.be.at.most(1 + 3 * 4);
      }
  });

  it('goes no deeper than it may, and comes back when the load has gone', () => {
    const { changes, level } = run((share, time) => (time < 2000 ? 500 : 10) * share, {
      deepest: 2,
      seconds: 8,
    });
    expect([Math.max(...changes.map((change) => change.level)), level]).to.deep.equal([2, 0]);
  });
});
