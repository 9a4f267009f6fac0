// An element of the page's own stands for the mesh or group that it wraps.

import { expect } from 'chai';
import { scene, takeError, takeWarnings } from '../support/harness.js';
import { square } from '../support/markup.js';
import { BLACK, BLUE, colorAt, expectColor, RED, WHITE } from '../support/pixels.js';

let tags = 0;

function defineWrapper(tag, html) {
  customElements.define(
    tag,
    class extends HTMLElement {
      constructor() {
        super();
        this.attachShadow({ mode: 'open' }).innerHTML = html;
      }
    },
  );
}

/** The tag of a new element with this in its shadow root. */
function wrapper(html) {
  defineWrapper(`a-wrapper-${++tags}`, html);
  return `a-wrapper-${tags}`;
}

const dot = (position) =>
  `<gl-mesh shape="plane" shading="unlit" scale=".2" position="${position}"></gl-mesh>`;
const SLIDE = '<gl-animate attribute="position" to=".5 0"></gl-animate>';
const AT_END = 'paused time="1"';

/** How far right of the canvas's middle a label's is, in clip space. */
function clipX(label) {
  const [own, canvas] = [label, label.parentElement].map((element) => element.getBoundingClientRect());
  return (2 * (own.left + own.width / 2 - canvas.left)) / canvas.width - 1;
}

describe('a <gl-animate> in a wrapper that has no slot for it', () => {
  it('animates what the wrapper holds, until it is removed', async () => {
    const tag = wrapper(`<style></style><gl-group>${dot('0 0')}</gl-group>`);
    const canvas = await scene(`<${tag}>${SLIDE}</${tag}>${dot('0 .5')}`, AT_END);
    expectColor(await colorAt(canvas, 0.5, 0), WHITE);
    expectColor(await colorAt(canvas, 0, 0), BLACK);
    expectColor(await colorAt(canvas, 0, 0.5), WHITE);
    canvas.querySelector('gl-animate').remove();
    expectColor(await colorAt(canvas, 0, 0), WHITE);
  });

  it('follows a wrapper that renders again, and one inside a drawn texture', async () => {
    const tag = wrapper(square());
    const fade = '<gl-animate attribute="color" from="red" to="blue"></gl-animate>';
    const canvas = await scene(square('', `<gl-texture><${tag}>${fade}</${tag}></gl-texture>`), AT_END);
    expectColor(await colorAt(canvas), BLUE);
    canvas.querySelector(tag).shadowRoot.innerHTML = square('color="lime"');
    canvas.time = 0;
    expectColor(await colorAt(canvas), RED);
  });

  it('goes with a move to another wrapper', async () => {
    const [lower, upper] = [wrapper(dot('0 0')), wrapper(dot('0 .5'))];
    const canvas = await scene(`<${lower}>${SLIDE}</${lower}><${upper}></${upper}>`, AT_END);
    canvas.lastChild.append(canvas.querySelector('gl-animate'));
    expectColor(await colorAt(canvas, 0, 0), WHITE);
    expectColor(await colorAt(canvas, 0, 0.5), BLACK);
  });

  it('moves over to a wrapper that is defined later', async () => {
    const canvas = await scene(`<late-slider>${SLIDE}</late-slider>`, AT_END);
    takeError('invalid-value', '<gl-canvas> has no such attribute');
    defineWrapper('late-slider', dot('0 0'));
    expectColor(await colorAt(canvas, 0.5, 0), WHITE);
  });

  it('still animates the element around a wrapper that slots it', async () => {
    const tag = wrapper(`${dot('0 0')}<slot></slot>`);
    const canvas = await scene(`<gl-group><${tag}>${SLIDE}</${tag}>${dot('0 .5')}</gl-group>`, AT_END);
    expectColor(await colorAt(canvas, 0.5, 0.5), WHITE);
  });
});

describe('a label for a wrapper', () => {
  it('follows what the wrapper holds, also once that is replaced', async () => {
    const tag = wrapper(dot('.5 0'));
    const canvas = await scene(`<${tag} id="own"></${tag}><gl-label for="own">A</gl-label>`);
    expect(clipX(canvas.lastChild)).to.be.closeTo(0.5, 0.03);
    canvas.firstChild.shadowRoot.innerHTML = dot('-.5 0');
    await canvas.drawn();
    expect(clipX(canvas.lastChild)).to.be.closeTo(-0.5, 0.03);
  });

  it('warns while the wrapper is empty, and refuses an ordinary element with no mesh', async () => {
    const canvas = await scene('<late-dot id="late"></late-dot><gl-label for="late">A</gl-label>');
    expect(takeWarnings().join()).to.include('<late-dot>');
    defineWrapper('late-dot', dot('.5 0'));
    await canvas.drawn();
    expect(clipX(canvas.lastChild)).to.be.closeTo(0.5, 0.03);
    await scene('<p id="words"></p><gl-label for="words">A</gl-label>');
    takeError('wrong-reference', '<p>');
  });
});
