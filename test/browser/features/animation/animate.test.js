import { expect } from 'chai';
import { frames, scene, stage, takeError, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAtClip,
  RED,
  shown,
} from '../../support/pixels.js';

const animate = (attributes) => `<gl-animate ${attributes}></gl-animate>`;
const FADE = 'attribute="color" from="red" to="blue"';

function colorAtTime(canvas, time) {
  canvas.time = time;
  return colorAt(canvas);
}

async function expectAtRest(canvas) {
  await frames(2);
  const before = canvas.stats.frames;
  await frames(4);
  expect(canvas.stats.frames).to.equal(before);
}

describe('<gl-animate>', () => {
  it('does not show the value that it replaces while its code loads', async () => {
    const canvas = stage(`<gl-canvas paused>${square('color="lime"', animate(FADE))}</gl-canvas>`).firstChild;
    await until(() => canvas.stats.frames);
    expectColor(pixelAtClip(shown(canvas), 0, 0), RED);
  });

  it('has the colours of a CSS animation with the same timing', async () => {
    const canvas = await scene(square('', animate('attribute="color" from="red" to="#00f4"')), 'paused');
    const page = stage('<style>@keyframes fade { from { color: red } to { color: #00f4 } }</style><p></p>');
    for (const [duration, easing, delay, repeat, direction] of [
      ['2s', 'linear', '0s', '1', 'normal'],
      ['700ms', 'ease-in-out', '.4s', '2.5', 'alternate'],
      ['1s', 'steps(3, jump-start)', '500ms', '2', 'reverse'],
      ['.9s', 'cubic-bezier(.3, 0, .2, 1)', '-.2s', 'infinite', 'alternate-reverse'],
    ]) {
      Object.assign(canvas.querySelector('gl-animate'), { duration, easing, delay, repeat, direction });
      page.lastChild.style.animation = `fade ${duration} ${easing} ${delay} ${repeat} ${direction} both paused`;
      for (const time of [0, 0.3, 0.85, 1.3, 1.9, 5]) {
        page.lastChild.getAnimations()[0].currentTime = 1000 * time;
        const [r, g, b, alpha = 1] = getComputedStyle(page.lastChild)
          .color.match(/[\d.]+/g)
          .map(Number);
        // CSS rounds both the channels and the alpha before we multiply them.
        expectColor(await colorAtTime(canvas, time), [r * alpha, g * alpha, b * alpha], 2);
      }
    }
  });

  const box = (attributes, inside = '') =>
    `<gl-mesh shape="box" rotation="20 30 0" ${attributes}>${inside}</gl-mesh>`;
  for (const [name, values, halfway, markup] of [
    ['position', 'to=".5 .25"', '.25 .125', box],
    ['scale', 'values=".5; 1 .5 1; 1.5 1 .5; 1"', '1.25 .75 .75', box],
    ['opacity', 'values="1 0"', '.5', box],
    ['metalness', 'from="1"', '.5', box],
    ['line-width', 'from="2px" to="6px"', '4', (own, inside) => box(`mode="lines" ${own}`, inside)],
    [
      'rotation',
      'to="0 0 90deg"',
      '0 0 45',
      (own, inside) => `<gl-group ${own}>${inside}${square()}</gl-group>`,
    ],
    [
      'fov',
      'from="20" to="60"',
      '40',
      (own, inside) => `<gl-camera position="0 0 3" ${own}>${inside}</gl-camera>${box('')}`,
    ],
    [
      'position',
      'values="-2 1 1, 4 1 1"',
      '1 1 1',
      (own, inside) => `<gl-light shadows ${own}>${inside}</gl-light>${box('')}`,
    ],
    [
      'value',
      'from="0 1 0" to="1 0 .5"',
      '.5 .5 .25',
      (own, inside) =>
        paint('vec4(u, 1)', 'uniform vec3 u;', `<gl-uniform name="u" ${own}>${inside}</gl-uniform>`),
    ],
  ]) {
    it(`${name} ${values} looks as ${name}="${halfway}" does, halfway through`, async () => {
      const canvas = await scene(markup('', animate(`attribute="${name}" ${values}`)), 'paused');
      canvas.time = 0.5;
      expectSamePicture(
        await pictureOf(canvas),
        await pictureOf(await scene(markup(`${name}="${halfway}"`, ''))),
      );
    });
  }

  it('animates the background, with var(), one step at a time', async () => {
    const canvas = await scene(
      animate('attribute="background" to="var(--end)" duration="100ms"'),
      'paused style="--end: #f00"',
    );
    for (const red of [42.5, 85, 127.5]) {
      await canvas.step();
      expectColor(await colorAt(canvas), [red, 0, 0]);
    }
  });

  it('leaves the parent its own value, follows changes to that, and restores it', async () => {
    const canvas = await scene(
      square('opacity="1"', animate('attribute="opacity" to="0"')),
      'paused time=".5"',
    );
    const mesh = canvas.firstChild;
    const animation = mesh.firstChild;
    const greyAfter = async (edit, grey) => (edit(), expectColor(await colorAt(canvas), [grey, grey, grey]));
    await greyAfter(() => expect(mesh.opacity).to.equal(1), 127.5);
    await greyAfter(() => (mesh.opacity = 0.5), 64);
    await greyAfter(() => (animation.hidden = true), 127.5);
    await greyAfter(() => (animation.hidden = false), 64);
    await greyAfter(() => animation.remove(), 127.5);
  });

  it('hands over from one to the next of the same attribute', async () => {
    const second = animate('attribute="color" from="lime" to="black" delay="2s"');
    const canvas = await scene(square('', animate(FADE) + second), 'paused');
    for (const [time, color] of [
      [0, RED],
      [1.5, BLUE],
      [2, GREEN],
    ])
      expectColor(await colorAtTime(canvas, time), color);
  });

  it('follows the clock of the canvas that its parent moves to', async () => {
    const [from, to] = [await scene(square('', animate(FADE)), 'paused'), await scene('', 'paused time="1"')];
    from.style.display = 'none';
    to.append(from.firstChild);
    expectColor(await colorAt(to), BLUE);
  });

  it('runs by itself, holds its last value and then draws no more; one added later starts then', async () => {
    const canvas = await scene(square('', animate(`${FADE} duration="100ms"`)));
    await until(() => canvas.time >= 0.1);
    await expectAtRest(canvas);
    expectColor(await colorAt(canvas), BLUE);
    canvas.paused = true;
    canvas.firstChild.innerHTML = animate('attribute="color" from="lime" duration="100ms"');
    expectColor(await colorAt(canvas), GREEN);
  });

  it('draws a thousand in one call, and keeps an overshoot in range', async () => {
    const one = (i) =>
      square(
        'scale=".5"',
        animate(`attribute="opacity" from="0" delay="${-i}ms" duration="9s" easing="linear(2, 2)"`),
      );
    const canvas = await scene(
      `<gl-group>${Array.from({ length: 1000 }, (_, i) => one(i)).join('')}</gl-group>`,
      'paused',
    );
    expectColor(await colorAt(canvas), [255, 255, 255]);
    expect(canvas.stats.drawCalls).to.equal(1);
  });

  it('names a mistake, keeps the last good animation, and can be mended', async () => {
    const canvas = await scene(square('', animate(FADE)), 'paused');
    const animation = canvas.querySelector('gl-animate');
    for (const [name, value, ...fragments] of [
      ['attribute', 'colour', 'Did you mean "color"?'],
      ['attribute', 'shape', 'cannot be animated', 'position'],
      ['to', 'blu', 'to="blu"', 'CSS colour'],
      ['values', 'red', 'two or more'],
      ['easing', 'bouncy', 'CSS easing'],
      ['duration', '-1s', 'at least 0'],
    ]) {
      const good = animation[name];
      animation.setAttribute(name, value);
      expectColor(await colorAt(canvas), RED);
      takeError('invalid-value', ...fragments);
      animation[name] = good;
    }
    expectColor(await colorAtTime(canvas, 1), BLUE);
  });
});

describe('an animated rotation', () => {
  it('turns a mesh further from its quaternion, which stays its own', async () => {
    const box = (attributes, inside = '') =>
      `<gl-mesh shape="box" scale=".9 .5 .2" ${attributes}>${inside}</gl-mesh>`;
    const turn = animate('attribute="rotation" to="20 40 60"');
    const inGroup = async (rotation) =>
      pictureOf(await scene(`<gl-group rotation="20 40 60">${box(`rotation="${rotation}"`)}</gl-group>`));
    const canvas = await scene(box('', turn), 'paused time="1"');
    const mesh = canvas.firstChild;
    const half = Math.SQRT1_2;
    for (const [quaternion, rotation] of [
      [[0, 0, half, half], '0 0 90'],
      [[half, 0, 0, half], '90 0 0'],
      [undefined, '0 0 0'],
      [[0, half, 0, half], '0 90 0'],
    ]) {
      mesh.quaternion = quaternion;
      expectSamePicture(await pictureOf(canvas), await inGroup(rotation));
      expect(mesh.quaternion).to.deep.equal(quaternion);
    }
    mesh.firstChild.remove();
    expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(box('rotation="0 90 0"'))));
  });
});
