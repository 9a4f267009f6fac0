// What an edit costs, counted in calls to the platform, must not grow with what the edit leaves alone.

import { expect } from 'chai';
import { callsOf } from '../support/calls.js';
import { frames, nextTask, scene, stage, takeWarnings, until } from '../support/harness.js';
import { colorAt, expectColor } from '../support/pixels.js';

const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');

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

  it("do not make the browser assign all of a canvas's children to slots again", async () => {
    const canvas = await scene(pair(0));
    const own = Object.getOwnPropertyDescriptor(Element.prototype, 'assignedSlot');
    const parents = [];
    Object.defineProperty(Element.prototype, 'assignedSlot', {
      get() {
        parents.push(this.parentNode);
        return own.get.call(this);
      },
    });
    try {
      canvas.insertAdjacentHTML('beforeend', pair(1));
      await canvas.drawn();
    } finally {
      Object.defineProperty(Element.prototype, 'assignedSlot', own);
    }
    expect(parents.includes(canvas)).to.equal(false);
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

  it('are not all read again for each mesh that arrives', async () => {
    const canvas = await scene(card(0));
    const reads = await callsOf(CSSStyleDeclaration.prototype, 'getPropertyValue', async () => {
      for (let i = 1; i <= 100; i++) {
        canvas.insertAdjacentHTML('beforeend', card(i));
        for (let turn = 0; turn < 5; turn++) await 0;
      }
    });
    expect(reads.length).to.be.within(100, 300);
  });

  it('give a mesh that arrives the present value, and still tell the others of it', async () => {
    const canvas = await scene(card(0));
    await frames(2);
    canvas.style.setProperty('--c0', 'lime');
    canvas.insertAdjacentHTML('beforeend', card(0));
    await canvas.lastChild.updateComplete;
    expect(canvas.lastChild.node.color[1]).to.equal(1);
    await until(() => canvas.firstChild.node.color[1] === 1);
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

  it('leave the other buttons alone when one is added, or changes its state', async () => {
    const canvas = await scene(repeat(20, labelled));
    await until(() => buttonsOf(canvas).length === 20);
    const moves = [];
    new MutationObserver((records) => moves.push(...records)).observe(buttonsOf(canvas)[0].parentNode, {
      childList: true,
    });
    const reads = await callsOf(Element.prototype, 'getAttribute', async () => {
      canvas.children[9].insertAdjacentHTML('afterend', labelled('new'));
      await canvas.drawn();
      canvas.children[3].ariaPressed = 'true';
      await nextTask();
    });
    expect([buttonsOf(canvas)[10].ariaLabel, buttonsOf(canvas)[3].ariaPressed]).to.deep.equal([
      'mnew',
      'true',
    ]);
    expect(moves).to.have.length(1);
    expect(reads.filter(([name]) => name === 'aria-expanded')).to.have.length(2);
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
