import { expect } from 'chai';
import { nextTask, scene, until } from '../support/harness.js';

describe('step() in a gl-frame listener', () => {
  it('draws every frame that it asks for, in order', async () => {
    const canvas = await scene('', 'paused');
    const seen = [];
    canvas.addEventListener('gl-frame', ({ detail }) => seen.push(detail.frame) < 100 && canvas.step());
    await canvas.step();
    expect(seen.length, 'frames drawn inside the first call').to.be.below(100);
    await until(() => seen.length === 100);
    expect(seen).to.deep.equal(Array.from({ length: 100 }, (_, index) => index + 1));
  });

  it('leaves the page its turn, though it never stops', async () => {
    const canvas = await scene('', 'paused');
    let frames = 0;
    let limit = 5000;
    canvas.addEventListener('gl-frame', () => ++frames < limit && canvas.step());
    canvas.step();
    await nextTask();
    limit = 0;
    expect(frames).to.be.within(1, 40);
    await nextTask();
  });
});
