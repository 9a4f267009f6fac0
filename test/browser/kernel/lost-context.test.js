import { expect } from 'chai';
import { isPhone } from '../support/browser.js';
import {
  afterPaint,
  CLOCK,
  contextOf,
  drawAll,
  innerCanvas,
  repeat,
  shownColor,
  untilFrames,
  untilShown,
} from '../support/canvases.js';
import { liveContexts, loseContext, recordCalls } from '../support/gl-spy.js';
import {
  clearStage,
  frames,
  scene,
  stage,
  takeError,
  takeErrors,
  takeWarnings,
  until,
} from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import { BLUE, colorAt, expectColor, GREEN, imageUrl, RED, YELLOW } from '../support/pixels.js';

const FALLBACK = '<p slot="fallback">No WebGL</p>';
const showsFallback = (canvas) => canvas.querySelector('p').getClientRects().length > 0;
const lostEvent = (gl) => new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));

/** Yellow only if its buffer, texture, uniform and program are all there. */
const RICH = square(
  'scale="2"',
  paint(
    'texture2D(u_map, vec2(.5)) + vec4(u_add, 0.)',
    'uniform sampler2D u_map; uniform vec3 u_add;',
    `<gl-texture name="u_map" src="${imageUrl([['red']])}"></gl-texture><gl-uniform name="u_add" value="lime"></gl-uniform>`,
  ),
);

/** Runs `action` with `hook` called around each real call of a method. */
async function intercepting(prototype, name, hook, action) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    return hook(this, () => original.apply(this, args));
  };
  try {
    return await action();
  } finally {
    prototype[name] = original;
  }
}

/** Every context that is asked for during `action` is lost at birth, as while a GPU process restarts. */
const withGpuDown = (action) =>
  intercepting(
    HTMLCanvasElement.prototype,
    'getContext',
    (_, call) => {
      const context = call();
      if (context instanceof WebGL2RenderingContext && !context.isContextLost()) loseContext(context);
      return context;
    },
    action,
  );

describe('a lost context', () => {
  it('is replaced, though it is never restored, with the edits made meanwhile', async () => {
    const canvas = await scene(RICH);
    loseContext(contextOf(canvas));
    canvas.querySelector('gl-uniform').value = 'blue';
    await untilShown(canvas, [255, 0, 255]);
  });

  it('is replaced with no edit to prompt it, and with no flash of poster or fallback', async () => {
    const canvas = await scene(RICH + FALLBACK, `poster="${imageUrl([['blue']])}"`);
    const gl = contextOf(canvas);
    loseContext(gl);
    await lostEvent(gl);
    await until(() => {
      expect(showsFallback(canvas)).to.equal(false);
      expect(canvas.shadowRoot.querySelector('img').getClientRects()).to.have.length(0);
      return shownColor(canvas)[3];
    });
    expectColor(shownColor(canvas), YELLOW);
  });

  it('may be restored by the page without harm', async () => {
    const canvas = await scene(RICH);
    const gl = contextOf(canvas);
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    const extension = loseContext(gl);
    await lostEvent(gl);
    await afterPaint();
    extension.restoreContext();
    await until(() => !gl.isContextLost());
    await untilShown(canvas, YELLOW);
    extension.loseContext();
    canvas.querySelector('gl-uniform').value = 'black';
    await untilShown(canvas, RED);
  });

  it('is replaced many times running, and an animation carries on', async () => {
    const canvas = await scene(CLOCK);
    for (let i = 0; i < 5; i++) {
      const { time } = canvas;
      liveContexts().forEach(loseContext);
      await untilFrames(canvas, 3);
      expect(shownColor(canvas).slice(1)).to.deep.equal([0, 255, 255]);
      expect(canvas.time).to.be.above(time);
    }
  });

  it('is replaced in the middle of a load', async () => {
    const canvas = await scene(square('scale="2"'));
    canvas.firstChild.innerHTML = `<gl-texture src="${imageUrl([['lime']])}"></gl-texture>`;
    const drawn = canvas.drawn();
    loseContext(contextOf(canvas));
    await drawn;
    await untilShown(canvas, GREEN);
  });

  it('is replaced whichever call of the first frames it falls on, compiling and linking included', async function () {
    this.timeout(120_000);
    // The image may arrive before the first frame or after it. With an edit, the calls of a second are made either way.
    async function drawAndEdit() {
      const canvas = await scene(RICH);
      canvas.firstChild.scale = 3;
      await canvas.drawn();
      return canvas;
    }
    const { calls } = await recordCalls(drawAndEdit);
    await clearStage();
    // Calls that answer are those whose answers a loss can turn into false errors.
    const names = new Set(
      calls.map(({ name }) => name).filter((name) => /^(get|create|compile|link|draw|tex)/.test(name)),
    );
    names.delete('getExtension');
    expect([...names]).to.include.members([
      'linkProgram',
      'getProgramParameter',
      'getUniformLocation',
      'texSubImage2D',
    ]);
    for (const name of names) {
      let isSpent = false;
      const loseOnce = (gl, call) => {
        if (!isSpent) loseContext(gl);
        isSpent = true;
        return call();
      };
      const canvas = await intercepting(WebGL2RenderingContext.prototype, name, loseOnce, drawAndEdit);
      expect([isSpent, takeErrors(), takeWarnings(), shownColor(canvas)], name).to.deep.equal([
        true,
        [],
        [],
        [...YELLOW, 255],
      ]);
      await clearStage();
    }
  });

  it('is replaced when it was shared, for every canvas that shared it', async () => {
    const canvases = [
      ...stage(repeat(12, () => `<gl-canvas width="16" height="16">${RICH}</gl-canvas>`)).children,
    ];
    await drawAll(canvases);
    const shared = liveContexts().filter((gl) => !gl.canvas.isConnected);
    expect(shared).to.have.length(1);
    loseContext(shared[0]);
    for (const canvas of canvases) expectColor(shownColor(canvas), YELLOW);
    for (const canvas of canvases) canvas.querySelector('gl-uniform').value = 'black';
    for (const canvas of canvases) await untilShown(canvas, RED);
  });

  it('is replaced when another library evicts it', async () => {
    const canvas = await scene(RICH);
    const gl = contextOf(canvas);
    const others = [];
    // Firefox allows hundreds of contexts, so there the test must take ours itself.
    while (others.length < (isPhone ? 8 : 16)) {
      others.push(document.createElement('canvas').getContext('webgl2'));
      others.at(-1).clear(gl.COLOR_BUFFER_BIT);
      others.at(-1).flush();
    }
    if (navigator.userAgent.includes('Firefox')) loseContext(gl);
    await until(() => gl.isContextLost() && innerCanvas(canvas) !== gl.canvas);
    await untilShown(canvas, YELLOW);
    await frames(5);
    expect(others.filter((other) => other.isContextLost()).length).to.be.at.most(1);
    others.filter((other) => !other.isContextLost()).forEach(loseContext);
  });

  it('is replaced off screen, before the canvas scrolls in', async () => {
    stage('<div style="height: 150vh"></div>');
    const canvas = await scene(RICH);
    loseContext(contextOf(canvas));
    await untilShown(canvas, YELLOW);
  });

  it('raises no alarm while no new one can be had for a moment', async () => {
    const canvas = await scene(RICH + FALLBACK);
    let refusals = 0;
    const count = (_, call) => (refusals++, call());
    await withGpuDown(() =>
      intercepting(HTMLCanvasElement.prototype, 'getContext', count, async () => {
        loseContext(liveContexts()[0]);
        await until(() => refusals >= 4 || showsFallback(canvas));
      }),
    );
    expect(showsFallback(canvas)).to.equal(false);
    expectColor(await colorAt(canvas), YELLOW);
  });

  it('is reported once if none can be had for long, and recovers even then', async () => {
    const canvas = await scene(FALLBACK);
    await withGpuDown(async () => {
      loseContext(liveContexts()[0]);
      canvas.background = 'blue';
      await canvas.drawn();
    });
    takeError('no-webgl');
    expect(showsFallback(canvas)).to.equal(true);
    await untilShown(canvas, BLUE);
    expect(showsFallback(canvas)).to.equal(false);
  });
});
