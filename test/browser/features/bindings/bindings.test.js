import { expect } from 'chai';
import {
  frames,
  mount,
  nextTask,
  scene,
  stage,
  takeError,
  takeWarnings,
  until,
} from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  expectColor,
  GREEN,
  pixelAtClip,
  RED,
  shown,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';

const middle = (canvas) => pixelAtClip(shown(canvas), 0, 0);

/** Waits for a colour without asking the canvas to draw. */
const comesToShow = (canvas, color) =>
  until(() => color.every((channel, i) => Math.abs(middle(canvas)[i] - channel) <= 1), `[${color}]`);

const uniform = (type, attributes) =>
  paint(
    type === 'vec3' ? 'vec4(x, 1)' : 'vec4(0, x, 0, 1)',
    `uniform ${type} x;`,
    `<gl-uniform name="x" ${attributes}></gl-uniform>`,
  );

/** A canvas inside a `<div>` with this style. */
const themed = (style, contents = square('color="var(--tint)"'), attributes = '') =>
  mount(
    `<div style="${style}"><gl-canvas ${attributes} width="64" height="64" antialias="off">${contents}</gl-canvas></div>`,
  );

/** How often the library asks for a frame or reads a style, over some frames of the page's. */
async function workWhileStill() {
  const { requestAnimationFrame, getComputedStyle } = window;
  let count = 0;
  window.requestAnimationFrame = (callback) => (count++, requestAnimationFrame(callback));
  window.getComputedStyle = (element) => (count++, getComputedStyle(element));
  for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
  Object.assign(window, { requestAnimationFrame, getComputedStyle });
  return count;
}
const comesToRest = () => until(async () => (await workWhileStill()) === 0);

describe('a CSS variable', () => {
  // It must come first, while the code for variables has yet to be fetched.
  it('is there in the first frame', async () => {
    const canvas = stage(
      `<gl-canvas style="--tint: lime">${square('color="var(--tint)"')}</gl-canvas>`,
    ).firstChild;
    const seen = [];
    canvas.addEventListener('gl-frame', () => seen.push(middle(canvas)));
    await canvas.drawn();
    await until(() => seen.length);
    for (const color of seen) expectColor(color, GREEN);
  });

  const triangle = 'vertices="-1 -1, 3 -1, -1 3"';
  for (const [where, contents, attributes] of [
    ['color', square('color="var(--tint)"')],
    ['emissive', square('color="black" emissive="var(--tint)"')],
    ['background', '', 'background="var(--tint)"'],
    ['colors', `<gl-mesh ${triangle} colors="var(--tint), var(--tint) var(--tint)"></gl-mesh>`],
    ['face-colors', `<gl-mesh ${triangle} face-colors="var(--tint)"></gl-mesh>`],
    ['a uniform', uniform('vec3', 'value="var(--tint)"')],
    ['a colour function', square('color="color-mix(in srgb, var(--tint) 100%, black)"')],
    ['a fallback', square('color="var(--none, var(--tint, rgb(0, 0, 255)))"')],
  ]) {
    it(`works in ${where}, and drawn() shows a change`, async () => {
      const canvas = await themed('--tint: #f00', contents, attributes);
      expectColor(await colorAt(canvas), RED);
      canvas.parentNode.style.setProperty('--tint', 'hsl(120deg 100% 50%)');
      expectColor(await colorAt(canvas), GREEN);
    });
  }

  for (const [style, value, expected] of [
    ['--a: .2', '0 var(--a) 1', [0, 51, 255]],
    ['--a: 1 .2 0', 'var(--a)', [255, 51, 0]],
    ['--a: 20%; --b: 1px', 'var(--a), var(--b), 0', [51, 255, 0]],
    ['--a: .1; --b: calc(var(--a) * 2)', 'calc(var(--a) * 4) var(--b) 0', [102, 51, 0]],
    ['--a: 255 51 0', 'rgb(var(--a))', [255, 51, 0]],
  ]) {
    it(`gives "${value}" with ${style}`, async () => {
      expectColor(await colorAt(await themed(style, uniform('vec3', `value="${value}"`))), expected);
    });
  }

  it('works in the uniforms property, and reads back as given', async () => {
    const canvas = await themed('--tint: red', '');
    canvas.innerHTML = paint(
      'vec4(light.tint + blue, 1)',
      'struct L { vec3 tint; }; uniform L light; uniform vec3 blue;',
    );
    const uniforms = { light: { tint: 'var(--tint)' }, blue: [0, 0, 0.2] };
    canvas.firstChild.uniforms = uniforms;
    expectColor(await colorAt(canvas), [255, 0, 51]);
    canvas.style.setProperty('--tint', 'lime');
    await comesToShow(canvas, [0, 255, 51]);
    expect(canvas.firstChild.uniforms).to.equal(uniforms);
  });

  it('reads back as text, and is let go for a plain value', async () => {
    const canvas = await themed('--tint: red');
    const mesh = canvas.firstChild;
    expect(mesh.color).to.equal('var(--tint)');
    mesh.color = 'blue';
    canvas.style.setProperty('--tint', 'lime');
    expectColor(await colorAt(canvas), BLUE);
    mesh.color = 'var(--tint)';
    expectColor(await colorAt(canvas), GREEN);
    mesh.removeAttribute('color');
    expectColor(await colorAt(canvas), WHITE);
  });

  it('is named if undefined, and recovers once it is defined', async () => {
    const canvas = await themed('');
    takeError('undefined-variable', '<gl-mesh>', 'color="var(--tint)"', '--tint is not defined');
    canvas.style.setProperty('--tint', 'lime');
    await comesToShow(canvas, GREEN);
  });

  it('keeps its last good value if it comes to hold nonsense', async () => {
    const canvas = await themed('--tint: red');
    canvas.style.setProperty('--tint', 'reddish');
    expectColor(await colorAt(canvas), RED);
    takeError('invalid-value', 'var(--tint)', 'reddish');
  });

  it('follows its element to another canvas, and its canvas to another place', async () => {
    const [first, second] = [await themed('--tint: red'), await themed('--tint: lime', '')];
    second.append(first.firstChild);
    await comesToShow(second, GREEN);
    first.parentNode.append(second);
    await comesToShow(second, RED);
  });

  it('works outside a canvas, in what a mesh names', async () => {
    const page = stage(`<gl-defs style="--tint: red">${uniform('vec3', 'value="var(--tint)"')}</gl-defs>`);
    page.querySelector('gl-shader').id = 'tinted';
    const canvas = await scene(square('shader="#tinted"'));
    expectColor(await colorAt(canvas), RED);
    page.firstChild.style.setProperty('--tint', 'lime');
    await comesToShow(canvas, GREEN);
  });
});

describe('with no script, a value follows', () => {
  it('a theme switch, again and again, and does no work in between', async () => {
    stage('<style>.a { --tint: lime } .b { --tint: 0 0 1 } .c { --tint: yellow }</style>');
    const canvas = await themed('--tint: red');
    for (const [theme, color] of [
      ['a', GREEN],
      ['b', BLUE],
      ['c', YELLOW],
      ['', RED],
    ]) {
      await comesToRest();
      canvas.className = theme;
      await comesToShow(canvas, color);
    }
  });

  it('currentColor', async () => {
    const canvas = await themed('color: red', square('color="currentColor"'));
    expectColor(middle(canvas), RED);
    await comesToRest();
    canvas.parentNode.style.color = 'lime';
    await comesToShow(canvas, GREEN);
  });

  it('light-dark(), also inside a variable', async () => {
    const canvas = await themed(
      'color-scheme: light; --tint: light-dark(red, rgb(0, 255, 0))',
      square('color="var(--tint)" emissive="light-dark(black, blue)"'),
    );
    expectColor(middle(canvas), RED);
    await comesToRest();
    canvas.parentNode.style.colorScheme = 'dark';
    await comesToShow(canvas, [0, 255, 255]);
  });

  it('a media query', async () => {
    const frame = stage('<iframe width="200"></iframe>').firstChild;
    await until(() => frame.contentDocument.readyState === 'complete');
    await frames(2);
    const canvas = await themed('');
    takeError('undefined-variable');
    const { body } = frame.contentDocument;
    body.innerHTML = '<style>body { --tint: red } @media (width > 250px) { body { --tint: lime } }</style>';
    body.append(canvas);
    expectColor(await colorAt(canvas), RED);
    await comesToRest();
    frame.width = 300;
    await comesToShow(canvas, GREEN);
    canvas.remove();
  });

  it('a pseudo-class', async () => {
    const page = stage(`<style>:checked + gl-canvas { --tint: lime }</style>`);
    const canvas = await themed('--tint: red');
    canvas.before(Object.assign(page.ownerDocument.createElement('input'), { type: 'checkbox' }));
    await comesToRest();
    canvas.previousSibling.checked = true;
    await comesToShow(canvas, GREEN);
  });

  it('a change made while the canvas was not displayed', async () => {
    const canvas = await themed('--tint: red');
    const { style } = canvas.parentNode;
    style.display = 'none';
    await comesToRest();
    style.setProperty('--tint', 'lime');
    await frames(2);
    style.display = '';
    await comesToShow(canvas, GREEN);
  });

  const LEVEL = `@property --level { syntax: '<number>'; inherits: true; initial-value: 0 }
    @keyframes rise { to { --level: 1 } } @keyframes fade { to { opacity: .9 } }`;
  for (const [what, before, start] of [
    ['a transition', 'transition: --level 1000s linear', (style) => style.setProperty('--level', '1')],
    ['keyframes', '', (style) => (style.animation = 'rise 1000s linear forwards')],
    ['keyframes that were already running', 'animation: rise 1000s linear forwards', () => {}],
  ]) {
    it(`${what}, and then comes to rest`, async () => {
      stage(`<style>${LEVEL}</style>`);
      const canvas = await themed(before, uniform('float', 'value="var(--level)"'));
      if (!before.includes('animation')) await comesToRest();
      start(canvas.parentNode.style);
      await frames(5);
      const [animation] = canvas.parentNode.getAnimations();
      for (const share of [0.2, 0.6]) {
        animation.currentTime = share * 1e6;
        await until(() => Math.abs(middle(canvas)[1] - share * 255) < 4);
      }
      animation.finish();
      await comesToShow(canvas, GREEN);
      await comesToRest();
    });
  }

  for (const [what, value, keyframes] of [
    ['a variable', '0 var(--level) 0', { '--level': [0, 1] }],
    ['color', 'currentColor', { color: ['rgb(0 0 0)', 'rgb(0 255 0)'] }],
  ]) {
    for (const whose of ['canvas', 'parent']) {
      it(`animate() of ${what} on the ${whose}, running, paused and cancelled`, async () => {
        stage(`<style>${LEVEL}</style>`);
        const canvas = await themed('color: black', uniform('vec3', `value="${value}"`));
        await comesToRest();
        const animation = (whose === 'canvas' ? canvas : canvas.parentNode).animate(keyframes, 1e7);
        const seek = (share) => {
          animation.currentTime = share * 1e7;
          return comesToShow(canvas, [0, share * 255, 0]);
        };
        await seek(0.2);
        animation.pause();
        await comesToRest();
        await seek(0.6);
        animation.cancel();
        await comesToShow(canvas, BLACK);
        await comesToRest();
      });
    }
  }

  it('nothing of an animation that sets no variable', async () => {
    stage(`<style>${LEVEL}</style>`);
    await themed('--tint: red; animation: fade 1s infinite');
    await comesToRest();
  });
});

describe('a system colour', () => {
  for (const color of [
    'CanvasText',
    'canvas',
    'LinkText',
    'ButtonFace',
    'Field',
    'color-mix(in srgb, Canvas, red)',
    'var(--tint)',
  ]) {
    it(`${color} is what CSS makes of it, as the colour scheme changes`, async () => {
      const canvas = await themed('--tint: FieldText', square(`color="${color}"`));
      const { parentNode } = canvas;
      const seen = new Set();
      for (const scheme of ['dark', 'light']) {
        parentNode.style.colorScheme = scheme;
        parentNode.style.backgroundColor = color;
        const context = document.createElement('canvas').getContext('2d');
        context.fillStyle = getComputedStyle(parentNode).backgroundColor;
        context.fillRect(0, 0, 1, 1);
        await comesToShow(canvas, [...context.getImageData(0, 0, 1, 1).data]);
        seen.add(context.fillStyle);
      }
      if (color === 'CanvasText') expect(seen.size).to.equal(2);
    });
  }
});

describe('a uniform with an input', () => {
  const change = (control, values) => Object.assign(control, values).dispatchEvent(new Event('input'));

  // It must come first, while the code for controls has yet to be fetched.
  it('has its value in the first frame', async () => {
    const page = stage(
      `<input id="control" value="1"><gl-canvas>${uniform('float', 'input="#control"')}</gl-canvas>`,
    );
    const seen = [];
    page.addEventListener('gl-frame', ({ target }) => seen.push(middle(target)));
    await until(() => seen.length);
    expectColor(seen[0], GREEN);
  });

  for (const [kind, type, markup, first, values, second] of [
    [
      'range',
      'float',
      '<input id="control" type="range" max="1" step=".1" value=".2">',
      [0, 51, 0],
      { value: 1 },
      GREEN,
    ],
    ['number', 'float', '<input id="control" type="number" value="1">', GREEN, { value: 0.4 }, [0, 102, 0]],
    ['checkbox', 'bool', '<input id="control" type="checkbox">', [0, 0, 0], { checked: true }, GREEN],
    ['colour', 'vec3', '<input id="control" type="color" value="#ff0000">', RED, { value: '#0000ff' }, BLUE],
    [
      'select',
      'vec3',
      '<select id="control"><option>red<option value="0 0 1">b</select>',
      RED,
      { selectedIndex: 1 },
      BLUE,
    ],
    [
      'radio group',
      'int',
      '<input type="radio" name="r" value="1"><input id="control" type="radio" name="r" value="0" checked>',
      [0, 0, 0],
      { checked: true },
      GREEN,
    ],
  ]) {
    it(`follows a ${kind}, and the reset of its form`, async () => {
      const form = stage(`<form>${markup}</form>`).firstChild;
      const canvas = await scene(uniform(type, 'input="#control"'));
      expectColor(middle(canvas), first);
      change(form[0], values);
      await comesToShow(canvas, second);
      form.reset();
      await comesToShow(canvas, first);
    });
  }

  it('holds its value while a field is empty, and takes one from a script at drawn()', async () => {
    const control = stage('<input id="control" type="number" value="1">').firstChild;
    const canvas = await scene(uniform('float', 'input="#control"'));
    change(control, { value: '' });
    expectColor(await colorAt(canvas), GREEN);
    control.value = 0.2;
    expectColor(await colorAt(canvas), [0, 51, 0]);
  });

  it('has its value while there is no control, and follows one that comes later', async () => {
    const canvas = await scene(uniform('vec3', 'input="#control" value="red"'));
    expect(takeWarnings().join()).to.include('"control"');
    expectColor(middle(canvas), RED);
    const page = stage('<input id="control" value="lime">');
    await comesToShow(canvas, GREEN);
    page.innerHTML = '<input id="control" value="blue">';
    await comesToShow(canvas, BLUE);
    canvas.querySelector('gl-uniform').input = null;
    await comesToShow(canvas, RED);
  });

  it('names what is not a control, and a value that is not one', async () => {
    const page = stage('<p id="control"></p>');
    const canvas = await scene(uniform('float', 'input="#control"'));
    takeError('wrong-reference', '<p>', '<input>');
    page.innerHTML = '<input id="control" value="1x">';
    await nextTask();
    await canvas.drawn();
    takeError('invalid-value', '#control', '1x');
  });
});
