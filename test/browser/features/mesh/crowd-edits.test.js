// One mesh that comes, goes or hides in a crowd must give a fresh page's picture, and leave the other meshes alone.

import { expect } from 'chai';
import { use } from '../../../../src/entries/extend.ts';
import { CROWD_EDITS } from '../../../../src/features/mesh/chunks.ts';
import { nextTask, scene, stage, takeError } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';
import { seeded } from '../../support/random-scenes.js';

const COUNT = 600;
const CAMERA = '<gl-camera position="0 0 9"></gl-camera>';
const FLOOR = '<gl-mesh shape="plane" shading="unlit" scale="9" position="0 0 -2" color="#234"></gl-mesh>';
const TRIANGLES = 'vertices="0 .5 0, -.5 -.5 .5, .5 -.5 -.2" shading="unlit"';

/** Many meshes share each place exactly, so the one that shows there tells whether they are in document order. */
function meshMarkup(random, look = 'shape="box" shading="unlit"') {
  const cell = () => Math.floor(random() * 7) - 3;
  return `<gl-mesh ${look} position="${cell()} ${cell()} 0" scale=".7" color="hsl(${Math.floor(random() * 360)} 90% 50%)"></gl-mesh>`;
}

const crowd = (random, count, look) =>
  Array.from({ length: count }, () => meshMarkup(random, look?.())).join('');

async function expectFresh(canvas) {
  const edited = await pictureOf(canvas);
  const fresh = await scene(canvas.innerHTML);
  expectSamePicture(edited, await pictureOf(fresh));
  expect(canvas.stats.meshes).to.equal(fresh.stats.meshes);
  const placeOfHit = (within, x, y) => [...within.querySelectorAll('*')].indexOf(within.pick(x, y)?.element);
  const { clientWidth, clientHeight } = canvas;
  for (let step = 0.2; step < 0.8; step += 0.07) {
    const at = [step * clientWidth, (1 - step) * clientHeight];
    expect(placeOfHit(canvas, ...at)).to.equal(placeOfHit(fresh, ...at));
  }
  fresh.remove();
}

/** Counts the reads of the fields that a walk and a regrouping read of every mesh. */
function watchVisits(canvas) {
  const seen = { count: 0 };
  for (const { node } of canvas.querySelectorAll('gl-mesh'))
    for (const [holder, key] of [
      [node, 'hidden'],
      [node.renderObject, 'batch'],
    ]) {
      let value = holder[key];
      Object.defineProperty(holder, key, {
        get: () => (seen.count++, value),
        set(next) {
          value = next;
        },
      });
    }
  return seen;
}

before(() => CROWD_EDITS.load());

describe('an edit of one mesh in a crowd', () => {
  for (const [name, around, look] of [
    ['boxes', CAMERA, undefined],
    ['boxes over a floor, with a fitted camera', `<gl-camera></gl-camera>${FLOOR}`, undefined],
    [
      'meshes that borrow their geometry',
      `${CAMERA}<gl-mesh hidden id="lent" ${TRIANGLES}></gl-mesh>`,
      () => 'geometry="#lent" shading="unlit"',
    ],
  ])
    it(`visits few of the others, among ${name}`, async () => {
      const random = seeded(1);
      const canvas = await scene(`${around}<gl-group>${crowd(random, COUNT, look)}</gl-group>`);
      const group = canvas.querySelector('gl-group');
      const another = () => meshMarkup(random, look?.());
      const visits = watchVisits(canvas);
      for (const edit of [
        () => group.insertAdjacentHTML('beforeend', another()),
        () => group.insertAdjacentHTML('afterbegin', `\n<!-- a framework's marker -->${another()}`),
        () => group.children[300].insertAdjacentHTML('afterend', another()),
        () => group.children[200].remove(),
        () => group.firstElementChild.remove(),
        () => (group.children[100].hidden = true),
        () => (group.children[100].hidden = false),
        () => group.append(group.children[50]),
      ]) {
        visits.count = 0;
        edit();
        await nextTask();
        await canvas.drawn();
        expect(visits.count, String(edit)).to.be.below(COUNT / 4);
      }
      if (around.startsWith(CAMERA)) await expectFresh(canvas);
    });

  const LOOKS = ['shape="box" shading="unlit"', TRIANGLES];
  const ODD_LOOKS = [
    'shape="plane" shading="unlit"',
    'shape="box" shading="unlit" opacity=".5"',
    'shape="box" shading="unlit" depth-test="off"',
    'shape="cone" segments="3" shading="unlit"',
    'shape="box" shading="unlit" hidden',
  ];

  for (const [name, around, odds] of [
    ['of two kinds', CAMERA, 0],
    ['over a floor', CAMERA + FLOOR, 0],
    ['that is mostly out of view', '<gl-camera position="3 3 3" target="3 3 0"></gl-camera>', 0],
    ['with flat, translucent and other meshes among it', CAMERA, 0.1],
  ])
    it(`gives a fresh page's picture and hits, in a crowd ${name}`, async () => {
      const random = seeded(name.length);
      const anyOf = (list) => list[Math.floor(random() * list.length)];
      const plain = () => anyOf(LOOKS);
      const canvas = await scene(
        `${around}${crowd(random, 20, plain)}<gl-group>${crowd(random, 280, plain)}</gl-group>` +
          `<gl-group scale="-1 1 1">${crowd(random, 3, plain)}</gl-group><div>${crowd(random, 2, plain)}</div>`,
      );
      // Most meshes are covered by later ones, so half of the edits are near the end.
      const anyMesh = () => anyOf([...canvas.querySelectorAll('gl-mesh[scale=".7"]')].slice(anyOf([0, -30])));
      const markup = () => meshMarkup(random, random() < odds ? anyOf(ODD_LOOKS) : plain());
      const edits = [
        () => anyMesh().remove(),
        () => anyMesh().toggleAttribute('hidden'),
        () => anyMesh().insertAdjacentHTML(anyOf(['beforebegin', 'afterend']), markup()),
        () => anyMesh().parentElement.insertAdjacentHTML(anyOf(['afterbegin', 'beforeend']), markup()),
        () => anyMesh().after(anyMesh()),
        () => anyMesh().setAttribute('position', `${anyOf([-4, 4])} ${anyOf([-2, 0, 2])} 0`),
      ];
      for (let round = 1; round <= 36; round++) {
        for (let count = anyOf([1, 1, 2, 5]); count--;) anyOf(edits)();
        await canvas.drawn();
        if (round % 12 === 0) await expectFresh(canvas);
      }
    });

  it('keeps the order of a hundred that each go in the same gap', async () => {
    const random = seeded(2);
    const canvas = await scene(`${CAMERA}<gl-group>${crowd(random, 300)}</gl-group>`);
    const last = canvas.querySelector('gl-group').lastElementChild;
    for (let i = 0; i < 100; i++) {
      last.insertAdjacentHTML('beforebegin', meshMarkup(random));
      canvas.pick(0, 0);
    }
    await expectFresh(canvas);
  });

  it('is framed by a camera that fits the scene, and so is its removal', async () => {
    const canvas = await scene(`<gl-camera></gl-camera><gl-group>${crowd(seeded(3), 300)}</gl-group>`);
    const before = await pictureOf(canvas);
    const group = canvas.querySelector('gl-group');
    group.insertAdjacentHTML(
      'beforeend',
      '<gl-mesh shape="box" shading="unlit" position="20 0 0"></gl-mesh>',
    );
    await expectFresh(canvas);
    group.lastElementChild.remove();
    expectSamePicture(await pictureOf(canvas), before);
  });

  it('adds its shadow, and takes it away', async () => {
    const light = '<gl-light position="1 1 3" shadows softness="0"></gl-light>';
    const lit = () => 'shape="box"';
    const canvas = await scene(`${CAMERA}${light}<gl-group>${crowd(seeded(4), 300, lit)}</gl-group>`);
    const before = await pictureOf(canvas);
    const group = canvas.querySelector('gl-group');
    group.insertAdjacentHTML('beforeend', '<gl-mesh shape="box" scale="2" position="1 1 3"></gl-mesh>');
    await expectFresh(canvas);
    group.lastElementChild.hidden = true;
    expectSamePicture(await pictureOf(canvas), before);
  });

  it('reports a mesh that is moved out of the canvas', async () => {
    const canvas = await scene(CAMERA + crowd(seeded(5), 300));
    stage().append(canvas.lastElementChild);
    await nextTask();
    takeError('misplaced-element', 'outside a <gl-canvas>');
    await expectFresh(canvas);
  });

  it('keeps the buttons of labelled meshes in step', async () => {
    const canvas = await scene(CAMERA + crowd(seeded(6), 300));
    canvas.setAttribute('aria-label', 'Boxes');
    canvas.insertAdjacentHTML('beforeend', '<gl-mesh shape="box" label="Start"></gl-mesh>');
    await canvas.drawn();
    expect(canvas.role).to.equal('group');
    const mesh = canvas.lastElementChild;
    mesh.removeAttribute('label');
    mesh.remove();
    await canvas.drawn();
    expect(canvas.role).to.equal('img');
  });

  // An add-on cannot be taken back, so this comes last.
  it('is told to an add-on that serves every mesh', async () => {
    let served;
    class Census {
      static tag = 'gl-mesh';
      setElements = (elements) => (served = elements.length);
    }
    use({ controllers: { census: Census } });
    const canvas = await scene(CAMERA + crowd(seeded(7), 300));
    canvas.lastElementChild.remove();
    await canvas.drawn();
    expect(served).to.equal(299);
  });
});
