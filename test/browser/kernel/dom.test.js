import { expect } from 'chai';
import { Chunk } from '../../../src/kernel/chunk.ts';
import { Readiness } from '../../../src/kernel/graph/node.ts';
import { CLOCK, innerCanvas, untilFrames, untilShown } from '../support/canvases.js';
import { liveContexts, liveObjects, recordCalls } from '../support/gl-spy.js';
import { frames, mount, nextTask, scene, stage, takeError, takeWarnings, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import { BLACK, BLUE, colorAt, expectColor, GREEN, imageUrl, RED } from '../support/pixels.js';

const BUILDS = /^(create|delete|compileShader|linkProgram|texImage|texStorage)/;
const SMALL = 'width="32" height="32" background="black"';
const PAINTED = `<gl-canvas ${SMALL}>${paint('vec4(u_tint, 1.)', 'uniform vec3 u_tint;', '<gl-uniform name="u_tint" value="lime"></gl-uniform>')}</gl-canvas>`;
const TEXTURED = square('', `<gl-texture src="${imageUrl([['lime']])}"></gl-texture>`);

function shadowOf(host, html, mode = 'open') {
  return Object.assign(host.attachShadow({ mode }), { innerHTML: html });
}

async function addFrame() {
  const frame = Object.assign(document.createElement('iframe'), { srcdoc: '<body>' });
  await new Promise((onload) => stage().append(Object.assign(frame, { onload })));
  return frame;
}

describe('elements are made', () => {
  const template = Object.assign(document.createElement('template'), { innerHTML: PAINTED });
  const ways = {
    'by createElement'() {
      const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
      const canvas = make('gl-canvas');
      canvas.append(make('gl-mesh', { shape: 'plane', shading: 'unlit', color: [0, 1, 0] }));
      return canvas;
    },
    'by cloning a template': () => template.content.firstChild.cloneNode(true),
    'by importing a template': () => document.importNode(template.content.firstChild, true),
    'by DOMParser': () => new DOMParser().parseFromString(PAINTED, 'text/html').body.firstChild,
    'by cloning a live canvas': async () => (await mount(PAINTED)).cloneNode(true),
  };
  for (const [name, make] of Object.entries(ways)) {
    it(name, async () => untilShown(stage().appendChild(await make()), GREEN));
  }

  it('with properties set before the upgrade, which beat attributes and stay live', async () => {
    const canvas = template.content.firstChild.cloneNode(true);
    const uniform = canvas.querySelector('gl-uniform');
    uniform.value = [1, 0, 0];
    Object.assign(canvas, { width: 20, paused: true, time: 3 });
    stage().append(canvas);
    expectColor(await colorAt(canvas), RED);
    expect([canvas.offsetWidth, canvas.time]).to.deep.equal([20, 3]);
    uniform.value = 'blue';
    await untilShown(canvas, BLUE);
  });
});

describe('moving', () => {
  const builds = async (canvas, move) => {
    const { named } = await recordCalls(async () => {
      move();
      await canvas.drawn();
      await frames(2);
    });
    return named(BUILDS).map(({ name }) => name);
  };

  it('keyed children changes the order of painting, and rebuilds nothing', async () => {
    const canvas = await scene(square('color="red"') + square('color="blue"'));
    expectColor(await colorAt(canvas), BLUE);
    expect(await builds(canvas, () => canvas.prepend(canvas.lastChild))).to.deep.equal([]);
    expectColor(await colorAt(canvas), RED);
  });

  it('a mesh into a group rebuilds nothing', async () => {
    const canvas = await scene(`${TEXTURED}<gl-group position=".6 0 0"></gl-group>`);
    expect(await builds(canvas, () => canvas.lastChild.append(canvas.firstChild))).to.deep.equal([]);
    expectColor(await colorAt(canvas), BLACK);
    expectColor(await colorAt(canvas, 0.6), GREEN);
  });

  for (const [name, contents] of [
    ['a textured mesh', TEXTURED],
    ['a shader', paint('vec4(0., 1., 0., 1.)')],
  ]) {
    it(`a whole canvas with ${name} rebuilds nothing`, async () => {
      const canvas = await scene(contents);
      expect(await builds(canvas, () => shadowOf(stage(), '').append(canvas))).to.deep.equal([]);
      expectColor(await colorAt(canvas), GREEN);
    });
  }

  it('a mesh to another canvas takes its picture and its objects along', async () => {
    const [from, to] = [await scene(TEXTURED), await scene('')];
    to.append(from.firstChild);
    await untilShown(to, GREEN);
    await untilShown(from, BLACK);
    expect([from.stats.buffers, from.stats.programs]).to.deep.equal([0, 0]);
  });

  it('a mesh off the page and back later shows the edits made meanwhile', async () => {
    const canvas = await scene('');
    const empty = liveObjects();
    canvas.innerHTML = TEXTURED;
    await untilShown(canvas, GREEN);
    const mesh = canvas.removeChild(canvas.firstChild);
    await untilShown(canvas, BLACK);
    expect(liveObjects()).to.deep.equal(empty);
    mesh.firstChild.remove();
    mesh.color = 'blue';
    canvas.append(mesh);
    await untilShown(canvas, BLUE);
  });

  it('a canvas off the page frees its context, and back later shows the edits made meanwhile', async () => {
    const canvas = await mount(PAINTED);
    canvas.remove();
    await until(() => !liveContexts().length);
    canvas.querySelector('gl-uniform').value = 'red';
    canvas.querySelector('script').textContent =
      'uniform vec3 u_tint; void main() { gl_FragColor = vec4(u_tint.bgr, 1.); }';
    stage().append(canvas);
    await untilShown(canvas, BLUE);
  });

  it('a canvas into an iframe and back keeps it sized, live and animating', async () => {
    const canvas = await scene(CLOCK);
    const frame = await addFrame();
    for (const [parent, width] of [
      [frame.contentDocument.body, 40],
      [stage(), 50],
    ]) {
      parent.append(canvas);
      expect(canvas.offsetHeight).to.equal(64);
      canvas.width = width;
      await until(() => innerCanvas(canvas).width === width * devicePixelRatio);
      await untilFrames(canvas, 3);
    }
    frame.remove();
    await untilFrames(canvas, 3);
  });

  it('away the iframe that holds a canvas frees its context', async () => {
    const canvas = await scene(CLOCK);
    const frame = await addFrame();
    frame.contentDocument.body.append(canvas);
    await untilFrames(canvas, 2);
    frame.remove();
    await until(() => !liveContexts().length);
    await canvas.drawn();
  });
});

describe('other elements are looked through', () => {
  it('a wrapper, unless it is hidden', async () => {
    const canvas = await scene(`<div><span>${square('color="red"')}</span></div>`);
    expectColor(await colorAt(canvas), RED);
    canvas.querySelector('span').hidden = true;
    await untilShown(canvas, BLACK);
    canvas.querySelector('span').hidden = false;
    await untilShown(canvas, RED);
  });

  for (const mode of ['open', 'closed']) {
    it(`a slot in a shadow root that is ${mode}, as what it is given changes`, async () => {
      const host = stage(`<my-scene>${square('color="red"')}</my-scene>`).firstChild;
      const canvas = shadowOf(
        host,
        `<gl-canvas ${SMALL}><slot>${square('color="blue"')}</slot></gl-canvas>`,
        mode,
      ).firstChild;
      await untilShown(canvas, RED);
      host.insertAdjacentHTML('beforeend', square('color="lime"'));
      await untilShown(canvas, GREEN);
      host.lastChild.slot = 'elsewhere';
      await untilShown(canvas, RED);
      host.replaceChildren();
      await untilShown(canvas, BLUE);
    });
  }

  it('a slot that is added later, and removed', async () => {
    const host = stage(`<my-scene>${square('color="red"')}</my-scene>`).firstChild;
    const canvas = shadowOf(host, `<gl-canvas ${SMALL}></gl-canvas>`).firstChild;
    expectColor(await colorAt(canvas), BLACK);
    canvas.innerHTML = '<slot></slot>';
    await untilShown(canvas, RED);
    canvas.innerHTML = '';
    await untilShown(canvas, BLACK);
  });

  it("a component's shadow root, which may render its slot later", async () => {
    const canvas = await scene('');
    const part = Object.assign(document.createElement('my-part'), { innerHTML: square('color="red"') });
    const root = shadowOf(part, square('color="blue"'));
    canvas.append(part);
    await untilShown(canvas, BLUE);
    root.append(document.createElement('slot'));
    await untilShown(canvas, RED);
  });

  for (const [tag, html, shadow] of [
    [
      'late-scene',
      '<late-scene>$</late-scene>',
      `<gl-canvas ${SMALL}><gl-group position=".6 0 0"><slot></slot></gl-group></gl-canvas>`,
    ],
    [
      'late-part',
      `<gl-canvas ${SMALL}><late-part>$</late-part></gl-canvas>`,
      '<gl-group position=".6 0 0"><slot></slot></gl-group>',
    ],
  ]) {
    it(`<${tag}>, which upgrades late, with no error meanwhile`, async () => {
      const container = stage(html.replace('$', square('color="red"')));
      await frames(3);
      customElements.define(
        tag,
        class extends HTMLElement {
          constructor() {
            super();
            shadowOf(this, shadow);
          }
        },
      );
      const canvas = container.querySelector('gl-canvas') ?? container.firstChild.shadowRoot.firstChild;
      expectColor(await colorAt(canvas, 0.6), RED);
      expectColor(await colorAt(canvas), BLACK);
    });
  }
});

describe('a mistake in the tree', () => {
  it('a mesh outside a canvas is reported, and draws once it is moved in', async () => {
    const mesh = stage(square('color="red"')).firstChild;
    const canvas = await scene('');
    takeError('misplaced-element', '<gl-mesh>', 'outside a <gl-canvas>');
    canvas.append(mesh);
    await untilShown(canvas, RED);
  });

  it('a mesh in a camera that was written to close itself is reported, and the rest draws', async () => {
    const canvas = await scene(`${square('color="red"')}<gl-camera/>${square('color="blue"')}`);
    takeError('misplaced-element', 'in <gl-camera>', '/>');
    expectColor(await colorAt(canvas), RED);
  });

  it('a file name in place of an id is told where files go', async () => {
    await scene(square('texture="crate.jpg"') + square('texture="#crate"'));
    const [file, id] = takeWarnings();
    expect(file).to.include('"crate.jpg"').and.include('<gl-texture>');
    expect(id).to.include('"crate"').and.not.include('<gl-texture>');
  });

  it('a wireframe attribute is told what draws one', async () => {
    await scene('<gl-mesh shape="box" wireframe></gl-mesh>');
    takeError('unknown-attribute', 'mode="lines"');
  });

  it('a canvas in a canvas is reported', async () => {
    await scene('<gl-canvas></gl-canvas>');
    takeError('misplaced-element', 'in <gl-canvas>');
  });

  it('a misspelt tag is reported, and what it holds does not leak out', async () => {
    const canvas = await scene(`<gl-mseh>${paint('vec4(1.)')}</gl-mseh>`);
    takeError('unknown-element', '<gl-mseh>', '<gl-mesh>');
    expectColor(await colorAt(canvas), BLACK);
  });

  it('a misspelt tag that is added later is reported', async () => {
    const canvas = await scene(square());
    canvas.firstChild.append(document.createElement('gl-textur'));
    await canvas.drawn();
    takeError('unknown-element', '<gl-texture>');
  });

  it("a misspelt attribute is reported, and a framework's is not", async () => {
    await scene(square('postion="1 0 0" data-v-1 _ngcontent-a class="a" aria-label="b"'));
    takeError('unknown-attribute', 'postion', '"position"');
  });

  it('shows as text in the debug overlay, until it is mended', async () => {
    const canvas = await scene(square('color="<img src=x><b>bold</b>"'), 'debug');
    const { message } = takeError('invalid-value', '<img src=x>');
    const overlay = canvas.shadowRoot.querySelector('pre');
    expect([overlay.textContent, overlay.childElementCount, overlay.offsetHeight > 0]).to.deep.equal([
      message,
      0,
      true,
    ]);
    canvas.firstChild.color = 'red';
    await canvas.drawn();
    expect(overlay.offsetHeight).to.equal(0);
  });
});

describe('drawn() settles', () => {
  it('off the page', () => document.createElement('gl-canvas').drawn());

  it('when the canvas is removed while it waits', async () => {
    const canvas = stage(PAINTED).firstChild;
    const drawn = canvas.drawn();
    await Promise.resolve();
    canvas.remove();
    await drawn;
  });

  for (const style of ['display: none', 'margin-top: 1000vh', 'width: 0']) {
    it(`with the picture drawn, under ${style}`, async () => {
      const canvas = stage(PAINTED).firstChild;
      canvas.style.cssText = style;
      expectColor(await colorAt(canvas), GREEN);
    });
  }

  it('in an iframe that is not displayed', async () => {
    const frame = await addFrame();
    frame.style.display = 'none';
    const canvas = stage(PAINTED).firstChild;
    frame.contentDocument.body.append(canvas);
    expectColor(await colorAt(canvas), GREEN);
  });

  it('when a load fails', async () => {
    await scene(square('', '<gl-texture src="data:image/png,broken"></gl-texture>'));
    takeError('load-failed');
  });

  it('when timers run late after a resize that had to wait for code', async () => {
    const canvas = await scene(square('color="lime"'));
    let arrive;
    canvas.require(
      new Chunk('slow code', () => new Promise((resolve) => (arrive = resolve))),
      Readiness.Blocking,
    );
    const { setTimeout } = window;
    const late = [];
    window.setTimeout = (callback, delay) => (delay ? setTimeout(callback, delay) : late.push(callback));
    canvas.style.width = '80px';
    await frames(2);
    window.setTimeout = setTimeout;
    arrive({});
    await untilFrames(canvas, 1);
    const color = colorAt(canvas);
    await nextTask();
    for (const callback of late) callback();
    expectColor(await color, GREEN);
  });

  it('while a listener edits on every frame', async () => {
    const canvas = await scene(square());
    canvas.addEventListener('gl-frame', () => (canvas.firstChild.rotation = [0, 0, canvas.stats.frames]));
    canvas.background = 'red';
    await canvas.drawn();
    await nextTask();
    await canvas.drawn();
  });
});
