import { expect } from 'chai';
import { nextTask, scene, takeErrors, takeWarningDetails } from '../support/harness.js';

describe('gl-warning', () => {
  it('leaves a shadow root with the code, the message and the element, and is no gl-error', async () => {
    const canvas = await scene('');
    const host = canvas.parentElement.appendChild(document.createElement('div'));
    host.attachShadow({ mode: 'open' }).innerHTML =
      '<gl-canvas><gl-mesh id="lost" geometry="#nothing"></gl-mesh></gl-canvas>';
    await host.shadowRoot.firstChild.drawn();
    await nextTask();
    expect(takeWarningDetails()).to.deep.equal([
      {
        code: 'missing-reference',
        message: '<gl-mesh id="lost">: no element has the id "nothing" yet.',
        element: host.shadowRoot.getElementById('lost'),
      },
    ]);
    expect(takeErrors()).to.deep.equal([]);
  });
});
