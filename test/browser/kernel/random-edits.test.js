// After any sequence of edits, a canvas must show what a fresh one with the same markup does.
// `npm run fuzz` runs it at length.

import { expect } from 'chai';
import fc from 'fast-check';
import { liveContexts, liveObjects, loseContext, pendingGlErrors, recordCalls } from '../support/gl-spy.js';
import { clearStage, nextTask, stage, takeErrors, takeWarnings } from '../support/harness.js';
import { ATTRIBUTES, CHILDREN, createPart, PARTS, STARTS } from '../support/random-markup.js';
import { countPixels, matchingShare, pictureOf, shown } from '../support/pixels.js';

const { fuzzRuns = 50, fuzzSeed = 1 } = globalThis.testSettings;

const pick = (list, choice) => list[choice % list.length];
const shortened = (markup) => markup.replace(/data:[^"]*/g, 'data:…');
const elementsOf = (canvas) => [canvas, ...canvas.querySelectorAll('*')];

/** What may go in an element. A wrapper takes what its container does, except for labels. */
const childrenOf = (element) =>
  CHILDREN[element.closest(':not(div)').localName].filter(
    (tag) => tag !== 'gl-label' || element.localName !== 'div',
  );

function insert(parent, child, choice) {
  parent.insertBefore(child, pick([...parent.children, null], choice));
}

const EDITS = {
  add(canvas, [a, b, c, d]) {
    const parent = pick(
      elementsOf(canvas).filter((element) => childrenOf(element).length),
      a,
    );
    const tag = pick(childrenOf(parent), b);
    insert(parent, createPart(pick(PARTS[tag], c)), d);
  },
  remove(canvas, [a], removed) {
    const element = pick(elementsOf(canvas), a);
    if (element === canvas) return;
    element.remove();
    removed.push(element);
  },
  move(canvas, [a, b, c], removed) {
    const element = pick([...elementsOf(canvas).slice(1), ...removed], a);
    const tags =
      element &&
      [element, ...element.querySelectorAll('*')].filter(
        (inner) =>
          inner === element ||
          inner.parentElement.closest(':not(div)') === element.parentElement?.closest(':not(div)') ||
          !inner.parentElement.closest(':not(div)'),
      );
    const parents = element
      ? elementsOf(canvas).filter(
          (parent) =>
            !element.contains(parent) &&
            tags.every(({ localName }) => childrenOf(parent).includes(localName)),
        )
      : [];
    if (parents.length) insert(pick(parents, b), element, c);
  },
  set(canvas, [a, b, c]) {
    const element = pick(elementsOf(canvas), a);
    const [name, values] = pick(Object.entries(ATTRIBUTES[element.localName]), b);
    const value = pick([...values, null], c);
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  },
  moveCanvas(canvas) {
    canvas.parentNode.append(canvas);
  },
  lose(canvas) {
    const own = liveContexts().find((gl) => canvas.shadowRoot.contains(gl.canvas));
    if (own) loseContext(own);
  },
};

const WEIGHTS = { add: 30, set: 40, move: 14, remove: 8, moveCanvas: 2 };

function sequences(weights) {
  const step = fc.record({
    edit: fc.oneof(
      ...Object.entries(weights).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })),
    ),
    choices: fc.array(fc.nat(1000), { minLength: 4, maxLength: 4 }),
    draws: fc.constantFrom(true, false, false, false),
  });
  // Long sequences wander far, and cost most: nearly each needs programs of its own.
  return fc.oneof(
    { weight: 7, arbitrary: fc.array(step, { minLength: 1, maxLength: 8, size: 'max' }) },
    { weight: 1, arbitrary: fc.array(step, { minLength: 12, maxLength: 40, size: 'max' }) },
  );
}

async function takeAway(canvas) {
  canvas.remove();
  await nextTask();
}

const lacksContext = ({ stats, session }) => stats.context === 'none' || session.display.isLost;

/** WebKit counts contexts that were given back too, and so evicts canvases. Each that recovers may evict another. */
async function objectsOnceAllAreDrawn() {
  const canvases = [...document.querySelectorAll('gl-canvas')];
  for (let evicted; (evicted = canvases.find(lacksContext)); await nextTask()) await evicted.drawn();
  return liveObjects();
}

async function isMultisampled(canvas) {
  const { calls } = await recordCalls(() => canvas.session.loop.drawNow());
  return calls.at(-1).gl.getContextAttributes().antialias;
}

/**
 * A canvas that turns into a painter keeps its multisampled context, which a fresh one does not ask for. Other canvases
 * hold different objects in each shared context, so counts compare only within one.
 */
async function restartMultisampled(canvas) {
  const { parentNode, childNodes } = canvas;
  await takeAway(canvas);
  const copy = parentNode.appendChild(canvas.cloneNode());
  await copy.drawn();
  copy.append(...Array.from(childNodes, (child) => child.cloneNode(true)));
  await copy.drawn();
}

/** Checks each sequence. `afterDraw` sees the edited canvas after every frame that is waited for. */
async function checkSequences({ weights, numRuns, context, afterDraw }) {
  const place = stage();
  let varied = 0;
  const property = fc.asyncProperty(fc.constantFrom(...STARTS), sequences(weights), async (start, steps) => {
    place.innerHTML = `<gl-canvas width="40" height="40" paused antialias="off">${start}</gl-canvas>`;
    const canvas = place.firstChild;
    const removed = [];
    for (const { edit, choices, draws } of [...steps, { draws: true }]) {
      EDITS[edit]?.(canvas, choices, removed);
      if (!draws) continue;
      await canvas.drawn();
      await afterDraw?.(canvas);
    }
    const edited = {
      picture: shown(canvas),
      objects: await objectsOnceAllAreDrawn(),
      context: canvas.stats.context,
    };
    const markup = canvas.outerHTML;
    const shortMarkup = shortened(markup);
    expect(pendingGlErrors(), shortMarkup).to.deep.equal([]);
    const wasMultisampled = afterDraw && (await isMultisampled(canvas));
    await takeAway(canvas);

    place.innerHTML = markup;
    const picture = await pictureOf(place.firstChild);
    expect(matchingShare(edited.picture, picture, 0), shortMarkup).to.equal(1);
    if (wasMultisampled && !(await isMultisampled(place.firstChild)))
      await restartMultisampled(place.firstChild);
    expect(edited.objects, shortMarkup).to.deep.equal(await objectsOnceAllAreDrawn());
    expect(edited.context).to.equal(context);
    await takeAway(place.firstChild);

    const colors = new Set();
    countPixels(picture, (...color) => colors.add(color.join()));
    if (colors.size > 2) varied++;
    expect(takeErrors(), shortMarkup).to.deep.equal([]);
    // Ids that name nothing and unfed uniforms are legal, and part of what is tested.
    takeWarnings();
  });
  // Shrinking would take minutes, and the report has the markup. The timeout turns a `drawn()` that hangs into one.
  const settings = { numRuns, seed: fuzzSeed, endOnFailure: true, timeout: 120_000 };
  await fc.assert(property, settings).catch(({ message, cause }) => {
    // Not every browser puts the message of an error in its stack.
    const details = [
      message,
      cause?.message,
      JSON.stringify([cause?.actual, cause?.expected], (_, value) =>
        value instanceof Element ? value.localName : value,
      ),
      shortened(place.innerHTML),
    ];
    throw new Error(details.join('\n'));
  });
  expect(varied / numRuns, 'share of pictures with something in them').to.be.above(0.5);
  await clearStage();
  expect(liveObjects()).to.deep.equal({});
}

describe('random edits leave the picture of a fresh canvas with the final markup, and no GL object behind', function () {
  this.timeout(0);
  // With no GPU, compiling is most of the cost, and every new context starts again. So most runs share one.
  const ownRuns = Math.max(20, Math.ceil(fuzzRuns / 25));

  it('in a shared context', async () => {
    const crowd = stage(
      '<gl-canvas width="600" height="600" style="position: absolute; top: 50px"></gl-canvas>'.repeat(8),
    );
    await Promise.all([...crowd.children].map((canvas) => canvas.drawn()));
    // A copy of each scene that brought a new program keeps it compiled for the runs to come.
    const kept = stage();
    let keptPrograms = 0;
    async function keepPrograms(canvas) {
      if ((liveObjects().WebGLProgram ?? 0) <= keptPrograms) return;
      const shadow = kept.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
      // Ids of its own, or a copy would go on to borrow from later scenes.
      shadow.innerHTML = canvas.outerHTML.replace(/="(#?)([st][12])"/g, '="$1kept-$2"');
      await shadow.firstChild.drawn();
      keptPrograms = liveObjects().WebGLProgram;
    }
    const afterDraw = fuzzRuns > 200 ? keepPrograms : undefined;
    await checkSequences({
      weights: WEIGHTS,
      numRuns: Math.max(1, fuzzRuns - ownRuns),
      context: 'shared',
      afterDraw,
    });
  });

  it('in a context of its own, which may be lost', async () => {
    await checkSequences({ weights: { ...WEIGHTS, lose: 10 }, numRuns: ownRuns, context: 'own' });
  });
});
