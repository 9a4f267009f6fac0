import { expect } from 'chai';
import { scene, stage, takeError, takeWarnings } from '../support/harness.js';
import { paint, shader, square } from '../support/markup.js';
import { BLACK, BLUE, colorAt, expectColor, GREEN, imageUrl, RED, WHITE } from '../support/pixels.js';

const tint = (value) => `<gl-uniform name="tint" value="${value}"></gl-uniform>`;
const tinted = (inside = '', attributes = '') =>
  shader({ fragment: 'uniform vec4 tint; void main() { gl_FragColor = tint; }', inside, attributes });
const texture = (color, attributes = '') =>
  `<gl-texture src="${imageUrl([[color]])}" ${attributes}></gl-texture>`;

describe('resources apply to their parent', () => {
  it('and the nearest wins, through any wrapper', async () => {
    const canvas = await scene(
      `${tinted()}${tint('red')}<gl-group><div>${tint('lime')}${square('', `<span>${tint('blue')}</span>`)}</div></gl-group>`,
    );
    const [outer, middle, inner] = canvas.querySelectorAll('gl-uniform');
    expectColor(await colorAt(canvas), BLUE);
    inner.hidden = true;
    expectColor(await colorAt(canvas), GREEN);
    middle.remove();
    expectColor(await colorAt(canvas), RED);
    outer.value = 'white';
    expectColor(await colorAt(canvas), WHITE);
  });

  it('those inside a shader go where it goes, and nowhere else', async () => {
    const canvas = await scene(`${tint('blue')}${tinted(tint('red'))}${square('position="-.5 0"')}
      ${square('position=".5 0"', tinted())}${square('position="0 .7" scale=".3" shader="#kept"')}<gl-defs>${tinted(tint('lime'), 'id="kept"')}</gl-defs>`);
    expectColor(await colorAt(canvas, -0.5, 0), BLUE);
    expectColor(await colorAt(canvas, 0.5, 0), BLUE);
    expectColor(await colorAt(canvas, 0, 0.7), GREEN);
    canvas.firstChild.remove();
    expectColor(await colorAt(canvas, -0.5, 0), RED);
    expectColor(await colorAt(canvas, 0.5, 0), BLACK);
    expect(takeWarnings().join()).to.include('vec4 tint');
  });

  it('the uniforms property works on a mesh and on a shader', async () => {
    const canvas = await scene(square('', tinted(tint('red'))));
    canvas.querySelector('gl-shader').uniforms = { tint: [0, 1, 0, 1] };
    expectColor(await colorAt(canvas), GREEN);
    for (const [value, expected] of [
      [{ value: 'blue' }, BLUE],
      ['white', WHITE],
      [null, GREEN],
    ]) {
      canvas.firstChild.uniforms = { tint: value };
      expectColor(await colorAt(canvas), expected);
    }
  });

  it('nothing in defs is drawn or applied until it is named', async () => {
    const canvas = await scene(
      `<gl-defs>${square('color="red" scale="2"')}${texture('lime', 'id="grass"')}${paint('vec4(1)')}</gl-defs><gl-group>${square()}</gl-group>`,
    );
    expectColor(await colorAt(canvas, 0.9, 0), BLACK);
    expectColor(await colorAt(canvas), WHITE);
    canvas.lastChild.texture = '#grass';
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.hidden = true;
    expectColor(await colorAt(canvas), WHITE);
  });

  it('ids resolve in the canvas first, then in the document, and may appear later', async () => {
    const canvas = await scene(square('shader="#look"'));
    expect(takeWarnings().join()).to.include('"look"');
    const outside = stage(`<gl-defs>${tinted(tint('red'), 'id="look"')}</gl-defs>`);
    canvas.before(outside);
    expectColor(await colorAt(canvas), RED);
    outside.querySelector('gl-uniform').value = 'blue';
    expectColor(await colorAt(canvas), BLUE);
    canvas.insertAdjacentHTML('beforeend', `<gl-defs>${tinted(tint('lime'), 'id="look"')}</gl-defs>`);
    expectColor(await colorAt(canvas), GREEN);
    canvas.querySelector('#look').id = 'other';
    expectColor(await colorAt(canvas), BLUE);
  });

  it('two canvases can share one drawn texture', async () => {
    const first = await scene(
      `${square('texture="#badge"')}<gl-defs><gl-texture id="badge">${square('color="red" scale="2"')}</gl-texture></gl-defs>`,
    );
    const second = await scene(square('texture="#badge"'));
    first.querySelector('#badge gl-mesh').color = 'blue';
    for (const canvas of [first, second]) expectColor(await colorAt(canvas), BLUE);
  });

  it('an id of the wrong kind of element is named', async () => {
    await scene(square('id="me" shader="#me"'));
    takeError('wrong-reference', 'shader="#me"', '<gl-shader>');
  });
});

describe('a hidden canvas', () => {
  const lime = `<gl-texture id="lime" src="${imageUrl([['lime']])}"></gl-texture>`;

  it('has its whole picture when it is asked for it', async () => {
    expectColor(await colorAt(await scene(square('', lime), 'hidden')), GREEN);
  });

  it('still lends what it defines', async () => {
    await scene(`<gl-defs>${lime}</gl-defs>`, 'hidden');
    expectColor(await colorAt(await scene(square('texture="#lime"'))), GREEN);
  });
});

describe('a shader with no vertex stage', () => {
  it('paints its canvas only while that has no mesh or group, hidden or not', async () => {
    const canvas = await scene(paint('vec4(1, 0, 0, 1)'));
    expectColor(await colorAt(canvas, 0.9, 0.9), RED);
    canvas.insertAdjacentHTML('beforeend', square('hidden'));
    expectColor(await colorAt(canvas), BLACK);
    canvas.lastChild.hidden = false;
    expectColor(await colorAt(canvas), RED);
    expectColor(await colorAt(canvas, 0.9, 0.9), BLACK);
    canvas.lastChild.remove();
    expectColor(await colorAt(canvas, 0.9, 0.9), RED);
  });

  it('paints with straight alpha over the background', async () => {
    expectColor(await colorAt(await scene(paint('vec4(1, 0, 0, .25)'), 'background="blue"')), [64, 0, 191]);
  });
});
