// This file leaves out the harness, which would load the whole library.
import { expect } from 'chai';
import '../../../../src/entries/core.ts';

it('a canvas of the core refuses to pick, and gains that and its role once the rest is imported', async () => {
  const canvas = Object.assign(document.createElement('gl-canvas'), {
    ariaLabel: 'A square',
    innerHTML: '<gl-mesh shape="plane"></gl-mesh>',
  });
  document.body.append(canvas);
  expect(() => canvas.pick(150, 75)).to.throw('Import "gl-elements"');
  expect(canvas.role).to.equal(null);
  await import('../../../../src/entries/index.ts');
  expect(canvas.pick(150, 75).element).to.equal(canvas.firstChild);
  expect(canvas.role).to.equal('img');
  canvas.remove();
});
