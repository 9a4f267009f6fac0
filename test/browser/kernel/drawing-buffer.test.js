// A browser may give a canvas a smaller drawing buffer than its width and height ask for, and stretch that.

import { expect } from 'chai';
import { drawAll, repeat } from '../support/canvases.js';
import { stage } from '../support/harness.js';
import { square } from '../support/markup.js';
import { BLUE, expectColor, GREEN, pixelAtClip, readPixels, RED, shown } from '../support/pixels.js';

const LARGEST = { width: 100, height: 80 };

/** Holds each side of every WebGL canvas to `LARGEST`, while the canvas says that it has what was asked for. */
function limitDrawingBuffers() {
  const { prototype } = HTMLCanvasElement;
  const before = Object.getOwnPropertyDescriptors(prototype);
  const asked = new WeakMap();
  const limit = { resizes: 0, end: () => Object.defineProperties(prototype, before) };
  prototype.getContext = function (kind, ...rest) {
    if (kind === 'webgl2') asked.set(this, {});
    return before.getContext.value.call(this, kind, ...rest);
  };
  for (const side in LARGEST) {
    const { get, set } = before[side];
    Object.defineProperty(prototype, side, {
      get() {
        return asked.get(this)?.[side] ?? get.call(this);
      },
      set(value) {
        const sides = asked.get(this);
        set.call(this, sides ? Math.min(value, LARGEST[side]) : value);
        if (!sides) return;
        limit.resizes++;
        sides[side] = value;
      },
    });
  }
  return limit;
}

const CANVAS = `<gl-canvas width="160" height="80" background="blue">
  ${square('color="red" scale=".4" position=".8 .8"')}${square('color="lime" scale=".4" position="-.8 -.8"')}
</gl-canvas>`;

describe('a drawing buffer that is smaller than was asked for', () => {
  let limit;
  afterEach(() => limit.end());

  function expectWhole(picture, reference) {
    for (let x = -0.95; x < 1; x += 0.1)
      for (let y = -0.9; y < 1; y += 0.2)
        expectColor(pixelAtClip(picture, x, y), pixelAtClip(reference, x, y));
  }

  it('shows the whole picture, in a context of its own, in a shared one and in an export', async () => {
    const whole = stage(CANVAS).firstChild;
    await whole.drawn();
    const reference = shown(whole);
    const colors = new Set();
    for (let i = 0; i < reference.data.length; i += 4) colors.add(reference.data.slice(i, i + 3).join());
    expect([...colors]).to.include.members([RED, GREEN, BLUE].map(String));

    limit = limitDrawingBuffers();
    const canvases = [...stage(repeat(6, () => CANVAS)).children];
    await drawAll(canvases);
    expect(new Set(canvases.map(({ stats }) => stats.context))).to.have.keys('own', 'shared');
    for (const canvas of canvases) expectWhole(shown(canvas), reference);

    limit.resizes = 0;
    for (const canvas of canvases) await canvas.step();
    expect(limit.resizes).to.equal(0);

    const exported = readPixels(await createImageBitmap(await canvases[0].toBlob({ width: 320 })));
    expect([exported.width, exported.height]).to.deep.equal([320, 160]);
    expectWhole(exported, reference);
  });
});
