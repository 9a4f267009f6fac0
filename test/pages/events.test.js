// Also runs in Firefox.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { square } from '../browser/support/markup.js';
import { allDrawn, passFrames, SCRIPT, useSite } from './support.js';

const visit = useSite();

const PAIR = `<gl-group id="group">
  ${square('id="a" position="-.4 0" scale=".8" style="cursor: help"')}${square('id="b" position=".4 0" scale=".8"')}
</gl-group>`;
/** Places on the page, whose canvas is 200 × 200 from (20, 20). */
const [A, B, EMPTY, OUTSIDE] = [
  [80, 120],
  [160, 120],
  [120, 30],
  [400, 120],
];

const canvasWith = (contents) =>
  `<gl-canvas id="canvas" width="200" height="200" style="position: fixed; left: 10px; top: 10px; padding: 10px">${contents}</gl-canvas>`;

async function open(body = canvasWith(PAIR), options) {
  const { page, messages } = await visit(SCRIPT + body, options);
  await allDrawn(page);
  await page.evaluate(() => {
    window.log = [];
    window.listen = (target, types, capture) => {
      for (const type of types.split(' '))
        target.addEventListener(type, (event) => window.log.push(`${type} ${event.target.id}`), capture);
    };
  });
  const take = async () => {
    await passFrames(page, 3);
    assert.deepEqual(messages, []);
    return page.evaluate('log.splice(0)');
  };
  return { page, take };
}

/** Moves onto a mesh, and waits for the code that hovering loads. */
async function hoverOver(page, place) {
  await page.evaluate(
    `addEventListener('pointermove', (event) => { if (event.point) window.moved = event; })`,
  );
  await page.mouse.move(...place);
  await page.waitForFunction('window.moved');
}

test('a click reaches the mesh with its hit, and each ancestor once', async () => {
  const { page, take } = await open(
    canvasWith(PAIR.replace('id="a"', 'id="a" onclick="window.clicked = event"')),
  );
  await page.evaluate(
    `listen(document, 'pointerdown pointerup click', true); listen(group, 'click'); listen(canvas, 'click')`,
  );
  await page.mouse.click(100, 100);
  assert.deepEqual(await take(), ['pointerdown a', 'pointerup a', 'click a', 'click a', 'click a']);
  const { clientX, point, normal, uv, index } = await page.evaluate(
    `(({ clientX, point, normal, uv, index }) => ({ clientX, point, normal, uv, index }))(clicked)`,
  );
  const rounded = (values) => values.map((value) => Math.round(value * 1000) / 1000 + 0);
  assert.deepEqual(
    [clientX, ...[point, normal, uv].map(rounded), typeof index],
    [100, [-0.2, 0.2, 0], [0, 0, 1], [0.75, 0.75], 'number'],
  );
  await page.mouse.click(...EMPTY);
  assert.deepEqual(await take(), ['pointerdown canvas', 'pointerup canvas', 'click canvas', 'click canvas']);
});

for (const transform of [
  'rotate(120deg)',
  'scale(-1, .7) skewX(20deg)',
  'perspective(300px) rotateY(45deg) rotateX(-30deg)',
]) {
  test(`a click lands where the mesh is seen under transform: ${transform}`, async () => {
    const { page } = await open(
      `<div style="position: fixed; left: 80px; top: 80px; transform: ${transform}">
        <gl-canvas width="200" height="200" style="display: block">${square('scale="2" onclick="window.uv = event.uv"')}</gl-canvas>
      </div>`,
    );
    // Firefox's driver clicks only on whole pixels, so those are taken back to the plane of the canvas.
    for (const [x, y] of [
      [-35, -30],
      [20, 45],
    ]) {
      const [u, v] = await page.evaluate(
        (text, point) => {
          const { m11, m12, m14, m21, m22, m24, m41, m42, m44 } = new DOMMatrix(text);
          const flat = new DOMMatrix([m11, m12, 0, m14, m21, m22, 0, m24, 0, 0, 1, 0, m41, m42, 0, m44]);
          const { x, y, w } = flat.inverse().transformPoint(point);
          return [0.5 + x / w / 200, 0.5 - y / w / 200];
        },
        transform,
        { x, y },
      );
      await page.mouse.click(180 + x, 180 + y);
      const uv = await page.evaluate('uv');
      assert.ok(Math.hypot(uv[0] - u, uv[1] - v) < 0.002, `${uv} is not ${[u, v]}`);
    }
  });
}

test('dblclick and contextmenu reach the mesh, and preventDefault carries over', async () => {
  const prepare = (page) =>
    page.evaluateOnNewDocument(
      `addEventListener('contextmenu', (event) => { if (event.isTrusted) window.real = event; }, true)`,
    );
  const { page, take } = await open(undefined, { prepare });
  await page.evaluate(`listen(document, 'dblclick contextmenu'); b.oncontextmenu = () => false`);
  await page.mouse.click(...A, { count: 2 });
  await page.mouse.click(...B, { button: 'right' });
  assert.deepEqual(await take(), ['dblclick a', 'contextmenu b']);
  assert.equal(await page.evaluate('real.defaultPrevented'), true);
  await page.mouse.click(...A, { button: 'right' });
  assert.equal(await page.evaluate('real.defaultPrevented'), false);
});

test('a label around the canvas acts once, unless the mesh prevents it', async () => {
  const { page } = await open(`<label><input id="box" type="checkbox">${canvasWith(PAIR)}</label>`);
  await page.evaluate('b.onclick = () => false');
  for (const place of [A, B]) {
    await page.mouse.click(...place);
    assert.equal(await page.evaluate('box.checked'), true);
  }
});

test('over, out, enter and leave come in the order that they do for HTML, with the cursor', async () => {
  const { page, take } = await open();
  const cursor = () => page.evaluate(`getComputedStyle(canvas.shadowRoot.querySelector('canvas')).cursor`);
  await page.mouse.move(...EMPTY);
  await page.evaluate(
    `listen(document, 'pointerover pointerout'); for (const each of [a, b, group, canvas]) listen(each, 'pointerenter pointerleave')`,
  );
  await hoverOver(page, A);
  assert.deepEqual(await take(), [
    'pointerout canvas',
    'pointerover a',
    'pointerenter group',
    'pointerenter a',
  ]);
  assert.equal(await cursor(), 'help');
  await page.mouse.move(...B);
  assert.deepEqual(await take(), ['pointerout a', 'pointerleave a', 'pointerover b', 'pointerenter b']);
  assert.equal(await cursor(), 'auto');
  await page.mouse.move(...OUTSIDE);
  assert.deepEqual(await take(), [
    'pointerout b',
    'pointerleave b',
    'pointerleave group',
    'pointerleave canvas',
    'pointerover ',
  ]);
});

test('moves are picked at most once a frame, and the last one is not lost', async () => {
  const { page, take } = await open();
  await hoverOver(page, A);
  await take();
  // Frames are held back, as they are on a busy page.
  await page.evaluate(
    `listen(document, 'pointermove'); held = []; realFrame = requestAnimationFrame; requestAnimationFrame = (run) => held.push(run); 0`,
  );
  await page.mouse.move(...B, { steps: 8 });
  assert.deepEqual(await page.evaluate('log.splice(0)'), ['pointermove a']);
  await page.evaluate('requestAnimationFrame = realFrame; held.forEach((run) => run())');
  assert.deepEqual(await take(), ['pointermove b']);
});

test('a drag is no click on a mesh, even if it comes back, but a slip is', async () => {
  const { page, take } = await open();
  await page.evaluate(`listen(group, 'click')`);
  for (const [distance, wanted] of [
    [20, []],
    [2, ['click a']],
  ]) {
    await page.mouse.move(...A);
    await page.mouse.down();
    await page.mouse.move(A[0] + distance, A[1]);
    await page.mouse.move(...A);
    await page.mouse.up();
    assert.deepEqual(await take(), wanted);
  }
});

test('a drag that starts on a mesh turns the camera, and a click on it is still a click', async () => {
  const { page, take } = await open(
    canvasWith(
      '<gl-camera position="0 0 3" controls></gl-camera><gl-mesh id="ball" shape="sphere"></gl-mesh>',
    ),
  );
  await page.evaluate(`listen(ball, 'click')`);
  await page.mouse.click(120, 120);
  assert.deepEqual(await take(), ['click ball']);
  await page.mouse.down();
  await page.mouse.move(130, 120);
  await page.mouse.move(250, 120);
  await page.mouse.up();
  await page.waitForFunction('canvas.pick(100, 100).point[0] < -0.4');
  assert.deepEqual(await take(), []);
});

test('the first tap on a touch screen works', async () => {
  const { page, take } = await open(undefined, { hasTouch: true });
  await page.evaluate(
    `listen(b, 'pointerover pointerenter pointerdown pointerup pointerout pointerleave'); listen(document, 'click')`,
  );
  await page.touchscreen.tap(...B);
  await page.waitForFunction(`log.includes('click b')`);
  assert.deepEqual(await take(), [
    'pointerover b',
    'pointerenter b',
    'pointerdown b',
    'pointerup b',
    'pointerout b',
    'pointerleave b',
    'click b',
  ]);
});

test('scripted events pick nothing, and pointer-events: none lets real ones through', async () => {
  const { page, take } = await open(
    canvasWith(PAIR + square('position="0 0 1" scale="2" style="pointer-events: none"')),
  );
  await page.evaluate(`listen(document, 'click');
    canvas.shadowRoot.querySelector('canvas').dispatchEvent(new MouseEvent('click', { clientX: 80, clientY: 120, bubbles: true, composed: true }))`);
  await page.mouse.click(...A);
  assert.deepEqual(await take(), ['click canvas', 'click a']);
});

test('events work in a closed shadow root, scaled by CSS', async () => {
  const { page, take } = await open(
    '<div id="host" style="position: fixed; inset: 0; scale: .5; transform-origin: 0 0"></div>',
  );
  await page.evaluate((markup) => {
    const root = document.querySelector('#host').attachShadow({ mode: 'closed' });
    root.innerHTML = markup;
    window.listen(root, 'click');
    return root.firstChild.drawn();
  }, canvasWith(PAIR));
  await page.mouse.click(B[0] / 2, B[1] / 2);
  assert.deepEqual(await take(), ['click b']);
});

test('a hover over a huge mesh lets tasks run while it is sorted, and then arrives by itself', async () => {
  const { page } = await open(
    canvasWith(
      `<gl-mesh id="cloud" mode="points" point-size="3"></gl-mesh>${square('scale=".2" position="0 .9"')}`,
    ),
  );
  await hoverOver(page, EMPTY);
  await page.evaluate(() => {
    const canvas = document.querySelector('gl-canvas');
    canvas.firstChild.vertices = new Float32Array(1.5e6).map((_, i) => Math.sin(i * i) / 2);
    return canvas.drawn();
  });
  await page.evaluate(`moved = undefined; tasks = 0;
    addEventListener('pointermove', function count() { if (!moved) setTimeout(count); tasks++; }, { once: true })`);
  await page.mouse.move(120, 120);
  await page.waitForFunction('moved');
  assert.equal(await page.evaluate('moved.target.id'), 'cloud');
  assert.ok((await page.evaluate('tasks')) > 2);
});

test('an event on a mesh has the offsets that it would have on the canvas', async () => {
  const { page, take } = await open();
  await page.evaluate(
    `canvas.onclick = (event) => log.push([event.target.id, event.offsetX, event.offsetY].join())`,
  );
  await page.mouse.click(...A);
  await page.mouse.click(...EMPTY);
  assert.deepEqual(await take(), ['a,70,110', 'canvas,110,20']);
});

test('a click goes to the mesh that was pressed, not to what is there by the release', async () => {
  const { page, take } = await open();
  await page.evaluate(
    `listen(canvas, 'click'); a.onpointerdown = () => ([a.position, b.position] = [b.position, a.position])`,
  );
  await page.mouse.click(...A);
  await page.evaluate(`a.position = b.position; b.onpointerdown = () => b.remove()`);
  await page.mouse.click(...A);
  assert.deepEqual(await take(), ['click a', 'click canvas']);
});

test('a labelled mesh takes focus as soon as it is added, and its group hears of that', async () => {
  const { page, take } = await open(canvasWith(PAIR.replace('id="a"', 'id="a" label="A"')));
  await page.evaluate(`listen(group, 'focusin focusout'); a.focus();
    group.append(Object.assign(document.createElement('gl-mesh'), { id: 'c', label: 'C', shape: 'box' })); c.focus()`);
  assert.deepEqual(await take(), ['focusin a', 'focusout a', 'focusin c']);
});

test('a mesh that captures the pointer is dragged off the canvas with its hit, and the camera stays', async () => {
  const { page, take } = await open(
    canvasWith(`<gl-camera position="0 0 2.414" controls></gl-camera>${PAIR}`),
  );
  await page.evaluate(`
    a.onpointerdown = ({ pointerId }) => a.setPointerCapture(pointerId);
    for (const type of ['pointermove', 'pointerup', 'click'])
      group.addEventListener(type, ({ target, point, buttons }) => {
        if (buttons || type !== 'pointermove') log.push(type + ' ' + target.id + ' ' + point?.[0].toFixed(1));
      });`);
  await page.mouse.click(...A);
  assert.deepEqual(await take(), ['pointerup a -0.4', 'click a -0.4']);
  await page.mouse.down();
  for (const place of [B, OUTSIDE]) {
    await page.mouse.move(...place);
    assert.deepEqual(await take(), ['pointermove a -0.4']);
  }
  await page.mouse.up();
  assert.equal((await take())[0], 'pointerup a -0.4');
  await page.mouse.click(...B);
  assert.deepEqual(await take(), ['pointerup b 0.4', 'click b 0.4']);
});
