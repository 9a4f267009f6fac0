// What an edit costs, counted in calls to the platform, must not grow with what the edit leaves alone.

import { expect } from 'chai';
import { frames, nextTask, scene, stage, takeWarnings, until } from '../support/harness.js';
import { colorAt, expectColor } from '../support/pixels.js';

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');

/** The arguments of each call of a method while `work` runs. */
async function callsOf(prototype, name, work) {
  const original = prototype[name];
  const calls = [];
  prototype[name] = function (...args) {
    calls.push(args);
    return original.apply(this, args);
  };
  try {
    await work();
  } finally {
    prototype[name] = original;
  }
  return calls;
}

describe('references by id', () => {
  const pair = (i) =>
    `<gl-mesh hidden id="m${i}" shape="plane"></gl-mesh><gl-mesh geometry="#m${i}"></gl-mesh>`;

  it('are looked up again only when an element with their id changes', async () => {
    const canvas = await scene(repeat(50, pair));
    const lookUps = async (edit) =>
      (await callsOf(Element.prototype, 'querySelector', () => (edit(), nextTask())))
        .map(([selector]) => selector)
        .filter((selector) => selector.startsWith('#'));
    expect(await lookUps(() => stage('<p id="news">Text</p>'))).to.deep.equal([]);
    const calls = await lookUps(() => canvas.insertAdjacentHTML('beforeend', pair(50)));
    expect(new Set(calls)).to.deep.equal(new Set(['#m50']));
  });

  it('notice an id that arrives deep in a subtree, or is renamed there after the subtree has left', async () => {
    const canvas = await scene('<gl-mesh geometry="#late" shading="unlit"></gl-mesh>');
    const holder = stage('<div><gl-defs><gl-mesh id="late" shape="plane"></gl-mesh></gl-defs></div>');
    expect(takeWarnings()).to.have.length(1);
    await nextTask();
    expectColor(await colorAt(canvas), [255, 255, 255]);
    holder.remove();
    holder.querySelector('#late').id = 'other';
    await nextTask();
    await canvas.drawn();
    expect(takeWarnings().join()).to.include('no element has the id "late"');
  });
});

describe('CSS variables', () => {
  const card = (i) => `<gl-mesh shape="plane" shading="unlit" color="var(--c${i}, red)"></gl-mesh>`;

  it('are each read a few times, however many there are', async () => {
    const canvas = await scene(card(0));
    const writes = await callsOf(CSSStyleDeclaration.prototype, 'setProperty', () => {
      canvas.innerHTML = repeat(200, card);
      return canvas.drawn();
    });
    expect(writes.length).to.be.within(1, 4);
    canvas.style.setProperty('--c199', 'lime');
    await until(() => canvas.lastChild.node.color[1] === 1);
  });

  it('are no longer read once nothing uses them, while the others are still followed', async () => {
    const canvas = await scene(repeat(50, card));
    while (canvas.children.length > 1) canvas.lastChild.remove();
    await canvas.drawn();
    await frames(2);
    const reads = await callsOf(CSSStyleDeclaration.prototype, 'getPropertyValue', async () => {
      canvas.style.setProperty('--c0', 'lime');
      await until(() => canvas.firstChild.node.color[1] === 1);
    });
    expect(new Set(reads.flat())).to.deep.equal(new Set(['--c0']));
  });
});

describe('labelled meshes', () => {
  const labelled = (i) => `<gl-mesh shape="plane" scale=".01" label="m${i}"></gl-mesh>`;
  const buttonsOf = (canvas) => [...canvas.shadowRoot.querySelectorAll('button')];

  it('cost nothing when another canvas is edited', async () => {
    const other = await scene(repeat(20, labelled));
    await until(() => buttonsOf(other).length === 20);
    const canvas = await scene('');
    const reads = await callsOf(Element.prototype, 'getAttribute', () => {
      canvas.innerHTML = '<gl-mesh shape="plane"></gl-mesh>';
      return canvas.drawn();
    });
    expect(reads.flat()).not.to.include('aria-pressed');
  });

  it('all have their buttons follow a move, in several tasks if they are many', async () => {
    const canvas = await scene(`<gl-group>${repeat(600, labelled)}</gl-group>`);
    const lefts = () => new Set(buttonsOf(canvas).map(({ style }) => Math.round(parseFloat(style.left))));
    await until(() => String([...lefts()]) === '26');
    canvas.firstChild.position = [0.5, 0, 0];
    await until(() => lefts().size === 2);
    await until(() => String([...lefts()]) === '42');
  });
});
