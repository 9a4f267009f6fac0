import { expect } from 'chai';
import { isWebKit } from '../../support/browser.js';
import { mount, stage, takeError, until } from '../../support/harness.js';
import { countPixels, expectSamePicture, matchingShare, pictureOf, shown } from '../../support/pixels.js';
import { addFont, drawn2d, expectLike, HEIGHT, pixelScene, WIDTH, write } from './support.js';

async function oneText(content, attributes = '') {
  const canvas = await pixelScene(`<gl-text ${attributes} size="20">${content}</gl-text>`);
  return [canvas, canvas.querySelector('gl-text')];
}

/** The lines of an element as the browser has laid them out: their text, and where their baselines start. */
function linesOf(box, descent) {
  const lines = new Map();
  const [node, range, frame] = [box.firstChild, document.createRange(), box.getBoundingClientRect()];
  for (let i = 0; i < node.length; i++) {
    range.setStart(node, i);
    range.setEnd(node, i + 1);
    const { left, bottom, width } = [...range.getClientRects()].at(-1) ?? {};
    if (!width) continue;
    const y = frame.top - bottom + descent;
    if (!lines.has(y)) lines.set(y, { text: '', x: left - frame.left, y });
    lines.get(y).text += node.data[i];
  }
  return [...lines.values()];
}

describe('the content of <gl-text>', () => {
  it('has white space as in HTML, is live, and stays text', async () => {
    const [canvas, element] = await oneText('one two<br>&lt;b&gt;');
    const wanted = await pictureOf(canvas);
    element.innerHTML = '\n  one <span>\t two </span><!-- no --><i hidden>no</i><br>\n  <b></b>';
    expect(matchingShare(await pictureOf(canvas), wanted, 0)).to.be.below(1);
    element.append('<', 'x');
    await canvas.drawn();
    element.lastChild.data = 'b>';
    expectSamePicture(await pictureOf(canvas), wanted, { tolerance: 1 });

    element.textContent = 'one two\n<b>';
    element.style.whiteSpace = 'pre';
    expectSamePicture(await pictureOf(canvas), wanted, { tolerance: 1 });
    element.textContent = ' ';
    expect(countPixels(await pictureOf(canvas), (red) => red)).to.equal(0);
    expect(element.getBounds()).to.equal(null);
  });

  it('wraps and aligns as a paragraph does', async () => {
    await addFont('Rings', { advance: 600 });
    const words = 'some well-known words wrap unbreakablylongword a b';
    const font = '10px/1.4 Rings';
    const [canvas, element] = await oneText(words, `font="${font}" max-width="9.2em" vertical-align="top"`);
    element.size = 10;
    for (const [align, start] of Object.entries({ left: -46, center: 0, right: 46 })) {
      // CSS lets a long word overflow at its end alone, so that word is left to the first case.
      const content = align === 'left' ? words : words.replace('unbreakably', '');
      const box = stage(
        `<div style="font: 100px/1.4 Rings; text-rendering: geometricPrecision; width: 920px; text-align: ${align}">${content}</div>`,
      ).firstChild;
      Object.assign(element, { align, position: [start, 40], textContent: content });
      const lines = linesOf(box, 20);
      expect(lines.length).to.be.at.least(3);
      const wanted = drawn2d((pen) => {
        pen.textAlign = 'left';
        for (const { text, x, y } of lines)
          write(pen, text, 10, { x: x / 10 - 46, y: y / 10 + 40, font: '100px Rings' });
      }, 4);
      expectLike(await pictureOf(canvas), wanted, {}, align);
    }
  });

  it('is refused past the limit, and a bad value names its attribute', async () => {
    const [canvas, element] = await oneText('short');
    const before = await pictureOf(canvas);
    element.textContent = 'x'.repeat(10_001);
    expectSamePicture(await pictureOf(canvas), before);
    takeError('limit-exceeded', '10001 characters');
    for (const [name, value] of Object.entries({
      font: '12px ?!',
      outline: '2 blurple',
      'max-width': '-1',
    })) {
      element.setAttribute(name, value);
      await canvas.drawn();
      takeError('invalid-value', name);
    }
  });
});

describe('the style of <gl-text>', () => {
  const expectFont = async (canvas, font, fillStyle = 'white', text = 'Style') =>
    expectLike(
      await pictureOf(canvas),
      drawn2d((pen) => write(Object.assign(pen, { fillStyle }), text, 20, { font }), 4),
      {},
      font,
    );

  it('follows what it inherits, style sheets, and its font attribute however that is written', async () => {
    const [canvas, element] = await oneText('Style', 'vertical-align="baseline"');
    canvas.parentNode.style.fontWeight = 'bold';
    await expectFont(canvas, 'bold 100px sans-serif');
    const sheet = document.createElement('style');
    sheet.textContent = '.loud gl-text { color: orange; font: italic 9px serif; text-transform: uppercase }';
    document.head.append(sheet);
    await canvas.drawn();
    canvas.parentNode.className = 'loud';
    await expectFont(canvas, 'italic 100px serif', 'orange', 'STYLE');
    sheet.remove();
    await expectFont(canvas, 'bold 100px sans-serif');

    canvas.style.setProperty('--face', 'monospace');
    for (const [written, meant] of [
      ['bold 48px serif', 'bold 100px serif'],
      ['serif', '100px serif'],
      ['italic 700 "No Such Font", monospace', 'italic bold 100px monospace'],
      ['italic', 'italic 100px sans-serif'],
      ['bold 12px', 'bold 100px sans-serif'],
      ['var(--face)', '100px monospace'],
    ]) {
      element.font = written;
      await expectFont(canvas, meant);
    }
  });

  it('has drawn() wait for a web font', async () => {
    const face = await addFont('Late', { isLate: true });
    const [canvas] = await oneText('Style', 'font="Late, serif" vertical-align="baseline"');
    expect(face.status).to.equal('loaded');
    await expectFont(canvas, '100px Late');
  });

  it('takes up a font that is added afterwards, unasked', async () => {
    const [canvas] = await oneText('Style', 'font="Added, serif" vertical-align="baseline"');
    const before = shown(canvas);
    await until(() => canvas.shadowRoot.textContent.includes('Style'));
    await addFont('Added');
    await until(() => matchingShare(shown(canvas), before, 0) < 1);
    await expectFont(canvas, '100px Added');
  });
});

describe('<gl-text> in a scene', () => {
  it('is bounded by its glyphs, and picked', async () => {
    await addFont('Rings');
    const canvas = await pixelScene(`<gl-text font="Rings" size="20" position="-90 30">a</gl-text>
      <gl-text id="b" font="Rings" size="50" align="left" vertical-align="baseline">@</gl-text>`);
    const element = canvas.querySelector('#b');
    // The glyph of "@" spans 0.06 to 0.56 ems across, and 0 to 0.44 up. Browsers round that to a hundredth or so.
    const expectRight = (right) => {
      const { min, max } = element.getBounds();
      const found = [
        (min[0] * WIDTH) / 2,
        (min[1] * HEIGHT) / 2,
        (max[0] * WIDTH) / 2,
        (max[1] * HEIGHT) / 2,
      ];
      // WebKit measures the glyphs' advances in place of their ink.
      const [left, more] = isWebKit ? [0, 3] : [3, 0];
      [left, 0, right + more, 22].forEach((edge, i) => expect(found[i]).to.be.closeTo(edge, 1.1));
    };
    expectRight(28);
    const [x, y] = [WIDTH / 2 + 50, HEIGHT / 2 - 10];
    expect(canvas.pick(x, y)).to.equal(null);
    element.append('@');
    expectRight(59);
    expect(canvas.pick(x, y).element).to.equal(element);
  });

  it('is framed whole by a camera', async () => {
    const canvas = await mount(`<gl-canvas width="96" height="64" background="black"><gl-camera></gl-camera>
      <gl-text color="white" size="40" align="left" position="500 0 0">Framed</gl-text></gl-canvas>`);
    const { data } = await pictureOf(canvas);
    const columns = [...data.keys()].filter((i) => i % 4 === 0 && data[i]).map((i) => (i / 4) % 96);
    expect(Math.min(...columns)).to.be.within(1, 28);
    expect(Math.max(...columns)).to.be.within(68, 94);
  });

  it('is in the canvas as text that is laid out, for screen readers', async () => {
    const canvas = await pixelScene(
      '<gl-text role="heading">One</gl-text><gl-text hidden>Two</gl-text><gl-text>Three</gl-text>',
      'aria-label="Words"',
    );
    const read = () =>
      [...canvas.shadowRoot.querySelectorAll('div')]
        .filter(
          (div) => div.firstChild?.data && div.offsetHeight && getComputedStyle(div).visibility === 'visible',
        )
        .map((div) => `${div.getAttribute('role') ?? ''} ${div.textContent}`.trim())
        .join();
    await until(() => read() === 'heading One,Three');
    expect(canvas.role).to.equal('group');
    const [one, two, three] = canvas.querySelectorAll('gl-text');
    two.hidden = false;
    three.firstChild.data = 'Four';
    await until(() => read() === 'heading One,Two,Four');
    [one, two, three].forEach((element) => element.remove());
    await until(() => !read() && canvas.role === 'img');
  });
});
