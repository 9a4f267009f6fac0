import { expect } from 'chai';
import { afterPaint, innerCanvas, shownColor, untilShown, untilStill } from '../support/canvases.js';
import { frames, mount, scene, stage, takeError, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import { expectColor, GREEN, imageUrl, pictureOf, RED } from '../support/pixels.js';

const GREEN_PAINTER = paint('vec4(0., 1., 0., 1.)');
const sizeOf = (element) => [element.offsetWidth, element.offsetHeight];
const bufferOf = (canvas) => [innerCanvas(canvas).width, innerCanvas(canvas).height];
const inDevicePixels = (size) => size.map((side) => Math.round(side * devicePixelRatio));

/** The styles of what is around a canvas, from the outside in, and then its own. */
const LAYOUTS = [
  ['', ''],
  ['', 'width: 100px'],
  ['', 'height: 100px'],
  ['', 'width: 50px; height: 90px'],
  ['width: 200px', 'max-width: 100%'],
  ['width: 400px; height: 80px', 'display: block; width: 100%; height: 100%'],
  ['', 'width: 100px; aspect-ratio: 1'],
  ['', 'padding: 10px 20px; border: 3px solid'],
  ['', 'width: 140px; padding: 20px; box-sizing: border-box'],
  ['display: flex; width: 400px', 'flex: 1'],
  ['display: flex; width: 400px; height: 70px', 'flex: 1; min-width: 0'],
  ['display: flex; flex-direction: column; width: 200px; height: 260px', 'flex: 1'],
  ['display: grid; grid: auto / 1fr 1fr; width: 400px', 'width: 100%'],
  ['display: grid; grid: 60px / 120px', 'width: 100%; height: 100%'],
  ['position: relative; width: 90px; height: 70px', 'position: absolute; width: 100%; height: 100%'],
  ['', 'width: auto; height: 100px'],
  ['float: left', 'width: 100%'],
  ['display: flex; width: 200px', '', 'width: 100%'],
  ['display: grid; grid: auto / 1fr 1fr; width: 200px', '', 'width: 100%'],
  ['display: table; width: 200px', 'display: table-cell', 'width: 100%'],
];

function itIsLaidOutLikeAnImage(styles, attributes = '') {
  const src = Object.assign(document.createElement('canvas'), { width: 300, height: 150 }).toDataURL();
  const style = styles.at(-1);
  const around = styles
    .slice(0, -1)
    .map((outer) => `<div style="${outer}">`)
    .join('');
  it(`${around}<gl-canvas style="${style}">, and fills its content box pixel for pixel`, async () => {
    const image = stage(
      `${around}<img ${attributes} style="height: auto; ${style}" src="${src}">`,
    ).querySelector('img');
    await image.decode();
    const canvas = await mount(
      `${around}<gl-canvas ${attributes} style="${style}">${GREEN_PAINTER}</gl-canvas>`,
    );
    await frames(3);
    expect(sizeOf(canvas)).to.deep.equal(sizeOf(image));
    expect(sizeOf(innerCanvas(canvas))).to.deep.equal([image.width, image.height]);
    expect(bufferOf(canvas)).to.deep.equal(inDevicePixels([image.width, image.height]));
  });
}

describe('a canvas is laid out like an image of 300 × 150', () => {
  for (const styles of LAYOUTS) itIsLaidOutLikeAnImage(styles);
  itIsLaidOutLikeAnImage(['display: flex; width: 200px', '', 'max-width: 100%']);
});

describe('a canvas with size attributes is laid out like an image with the same', () => {
  for (const styles of LAYOUTS) itIsLaidOutLikeAnImage(styles, 'width="300" height="150"');
  itIsLaidOutLikeAnImage(['display: flex; width: 200px', '', ''], 'width="300" height="150"');
});

describe('in vertical text, a canvas is still laid out like an image', () => {
  const VERTICAL = 'writing-mode: vertical-rl; height: 400px';
  for (const style of ['', 'width: 100px', 'width: 50px; height: 90px', 'padding: 10px'])
    for (const attributes of ['', 'width="300" height="150"'])
      itIsLaidOutLikeAnImage([VERTICAL, style], attributes);
  itIsLaidOutLikeAnImage([VERTICAL, 'width: auto; inline-size: 100px']);
});

describe('a canvas that a transform enlarges', () => {
  const inside = (style, attributes = 'max-pixel-ratio="9"') =>
    mount(`<div style="width: 40px; margin: 50px; ${style}"><div>
      <gl-canvas width="40" height="20" ${attributes}>${GREEN_PAINTER}</gl-canvas></div></div>`);
  const comesToHave = (canvas, size) =>
    until(() => bufferOf(canvas).join() === inDevicePixels(size).join(), `a buffer of ${size}`);

  for (const [style, size] of [
    ['transform: scale(2)', [80, 40]],
    ['scale: 1.5; rotate: 30deg', [60, 30]],
    ['transform: scale(1, -3)', [120, 60]],
    ['rotate: 45deg', [40, 20]],
    ['scale: .5', [40, 20]],
  ]) {
    it(`is drawn at ${size.join(' × ')} under ${style}`, async () => {
      expect(bufferOf(await inside(style))).to.deep.equal(inDevicePixels(size));
    });
  }

  it('stays within max-pixel-ratio', async () => {
    expect(bufferOf(await inside('scale: 5', ''))).to.deep.equal([80, 40]);
  });

  it('follows the transform of an ancestor unasked, through a transition too', async () => {
    const canvas = await inside('');
    const { style } = canvas.parentNode.parentNode;
    await untilStill(canvas);
    style.scale = 2;
    await comesToHave(canvas, [80, 40]);
    style.cssText += 'transition: scale .1s; scale: 3';
    await comesToHave(canvas, [120, 60]);
    stage().append(canvas);
    await comesToHave(canvas, [40, 20]);
    expectColor(shownColor(canvas), GREEN);
  });
});

describe('layout', () => {
  it('follows the size attributes, where one side gives the other and CSS wins', async () => {
    const canvas = await mount('<gl-canvas width="100" style="display: block"></gl-canvas>');
    expect(sizeOf(canvas)).to.deep.equal([100, 50]);
    canvas.height = 80;
    expect(sizeOf(canvas)).to.deep.equal([100, 80]);
    canvas.style.width = '50px';
    expect(sizeOf(canvas)).to.deep.equal([50, 40]);
    canvas.style.cssText = '';
    canvas.width = canvas.height = null;
    expect(sizeOf(canvas)).to.deep.equal([300, 150]);
  });

  it('never lets the drawing buffer push a flexible box wider', async () => {
    const canvas = await mount(`<div style="display: grid; grid: 1fr / 1fr; width: 400px; height: 200px">
      <gl-canvas style="width: 100%; height: 100%">${GREEN_PAINTER}</gl-canvas></div>`);
    canvas.parentNode.style.cssText += 'width: 60px; height: 40px';
    await untilStill(canvas);
    expect([sizeOf(canvas), bufferOf(canvas)]).to.deep.equal([[60, 40], inDevicePixels([60, 40])]);
  });

  for (const style of ['display: none', 'width: 0', 'height: 0']) {
    it(`waits under ${style}, and is whole when it comes back`, async () => {
      const canvas = stage(
        `<gl-canvas width="40" height="20" style="${style}" background="red"></gl-canvas>`,
      ).firstChild;
      await frames(3);
      expect(canvas.stats.frames).to.equal(0);
      canvas.style.cssText = '';
      await untilShown(canvas, RED);
      canvas.style.cssText = style;
      await untilStill(canvas);
      Object.assign(canvas, { background: 'lime', width: 60 });
      canvas.style.cssText = '';
      await afterPaint();
      expectColor(shownColor(canvas), GREEN);
      expect(bufferOf(canvas)).to.deep.equal(inDevicePixels([60, 20]));
    });
  }

  it('paints no blank or stretched frame during a resize', async () => {
    const canvas = await scene(square('color="lime"'));
    for (let width = 70; width < 170; width += 10) {
      // The observer is made after the canvas's, and so sees what is about to be painted.
      const painted = await new Promise((resolve) => {
        const observer = new ResizeObserver(() => {
          observer.disconnect();
          resolve([bufferOf(canvas), shownColor(canvas)]);
        });
        requestAnimationFrame(() => {
          canvas.style.cssText = `width: ${width}px; height: 64px`;
          observer.observe(canvas);
        });
      });
      expect(painted).to.deep.equal([inDevicePixels([width, 64]), [...GREEN, 255]]);
    }
  });

  // The browser raises that error on the window, where the test runner catches it.
  it('raises no ResizeObserver loop error when a frame listener changes the layout', async () => {
    const canvas = await scene(GREEN_PAINTER);
    canvas.addEventListener('gl-frame', () => (canvas.width = Math.min(canvas.offsetWidth + 4, 100)));
    canvas.width = 68;
    await until(() => bufferOf(canvas)[0] === 100 * devicePixelRatio);
  });

  it('draws no more than max-pixel-ratio allows', async () => {
    const canvas = await scene('', 'max-pixel-ratio=".5"');
    expect(bufferOf(canvas)).to.deep.equal([32, 32]);
    canvas.maxPixelRatio = 0.25;
    await until(() => bufferOf(canvas)[0] === 16);
  });

  it('keeps the poster up until the picture has loaded', async () => {
    const canvas = stage(`<gl-canvas poster="${imageUrl([['blue']])}">${square()}</gl-canvas>`).firstChild;
    canvas.firstChild.innerHTML = `<gl-texture src="${imageUrl([['red', 'red']])}"></gl-texture>`;
    const poster = canvas.shadowRoot.querySelector('img');
    // A step draws at once, before any load can end.
    const stepped = canvas.step();
    expect([canvas.stats.frames, sizeOf(poster)]).to.deep.equal([1, [300, 150]]);
    await stepped;
    expect([shownColor(canvas), sizeOf(poster)]).to.deep.equal([
      [...RED, 255],
      [0, 0],
    ]);
  });

  it('refuses a size attribute past the limit, and keeps the last', async () => {
    const canvas = await scene('');
    canvas.width = 16385;
    await canvas.drawn();
    takeError('limit-exceeded', '16385', '16384');
    expect(sizeOf(canvas)).to.deep.equal([64, 64]);
  });

  it('draws coarser, in proportion, when CSS asks for more than the GPU allows', async () => {
    const canvas = await scene(GREEN_PAINTER, 'style="width: 65536px; height: 32px"');
    const { width, height, data } = await pictureOf(canvas);
    expect(width).to.be.at.most(16384);
    expect(width / height).to.equal(2048);
    expectColor([...data.slice(-4)], GREEN);
  });
});
