import { expect } from 'chai';
import { liveContexts, loseContext, recordCalls } from '../../support/gl-spy.js';
import { frames, mount, record, takeError } from '../../support/harness.js';
import { countPixels, expectSamePicture, pictureOf, readPixels } from '../../support/pixels.js';
import { COLORED } from '../../support/web-font.js';
import { addFont, drawn2d, expectLike, HEIGHT, pixelScene, WIDTH, write } from './support.js';

const text = (content, attributes = '') =>
  `<gl-text vertical-align="baseline" ${attributes}>${content}</gl-text>`;

async function oneText(content, attributes) {
  const canvas = await pixelScene(text(content, attributes));
  return [canvas, canvas.querySelector('gl-text')];
}

describe('<gl-text> against a 2D canvas', () => {
  it('is as sharp from 8 px to far larger than the canvas', async () => {
    const [canvas, element] = await oneText('Hamburg8fonts');
    for (const size of [8, 12, 20, 48, 150, 900, 5000]) {
      const at = (y, times) => drawn2d((pen) => write(pen, 'Hamburg8fonts', size, { x: 0.3, y }), times);
      const hasEdge = (y) => [0, 255].every((level) => countPixels(at(y), (red) => red === level) > 1000);
      // Only a little of a huge letter is in view, and which parts have an edge depends on the machine's font.
      let y = 0;
      if (size > 100) for (y = -Math.round(size / 2); y < size && !hasEdge(y);) y += HEIGHT / 2;
      Object.assign(element, { size, position: [0.3, y, 0] });
      expectLike(await pictureOf(canvas), at(y, 4), { mean: size < 100 ? 16 : 6 }, `${size} px`);
    }
  });

  it('shapes, kerns and orders as the browser does', async () => {
    const [canvas, element] = await oneText('', 'size="22"');
    const samples = [
      'AVATAR office',
      'مرحبا بالعالم',
      'abc שלום 12!',
      'हिन्दी 日本語 👩‍👩‍👧',
      'e\u0301\u0323 Z\u0351\u0308',
    ];
    for (const direction of ['ltr', 'rtl']) {
      element.dir = direction;
      for (const sample of samples) {
        element.textContent = sample;
        const wanted = drawn2d((pen) => write(Object.assign(pen, { direction }), sample, 22), 4);
        // A missing glyph's box has hairlines, whose weight depends on the size that it is drawn at.
        if (sample.includes('日') && !hasGlyphs('ह日👩')) continue;
        expectLike(await pictureOf(canvas), wanted, {}, `${sample} ${direction}`);
      }
    }
  });

  it('colours letters and outlines, and leaves coloured glyphs their colours', async () => {
    await addFont('Colours', { hasColors: true });
    await addFont('Plain');
    const [canvas, element] = await oneText('', 'size="48" color="lime"');
    for (const [family, sample, outline] of [
      ['Colours', `b${COLORED}c`],
      ['Colours', 'Abc'],
      ['Plain', 'abc', '3 orange'],
      ['Plain', 'abc', 'rgb(255 165 0) .0625em'],
    ]) {
      Object.assign(element, { font: family, textContent: sample, outline });
      const font = `100px ${family}`;
      const wanted = drawn2d((pen) => {
        Object.assign(pen, { fillStyle: 'lime', strokeStyle: 'orange', lineWidth: 12.5, lineJoin: 'round' });
        if (outline) write(pen, sample, 48, { font, how: 'strokeText' });
        write(pen, sample, 48, { font });
      }, 4);
      expectLike(await pictureOf(canvas), wanted, { mean: 10 }, sample);
    }
  });

  it('is sharp near and far, on a floor that passes under the camera', async () => {
    await addFont('Rings');
    const line = 'abcdefghijklmnopqrstuvwxyz';
    // A rasteriser may round corners to 1/16 px, which shifts all that is on a floor. The rectangle reaches 0.89 ems
    // above the first baseline, so this puts its far edge 12 away, and exactly 4 px below the horizon.
    const [lines, baseline] = [30, 11.11];
    const canvas =
      await mount(`<gl-canvas width="${WIDTH}" height="${HEIGHT}" background="black" antialias="off">
      <gl-camera position="0 1 0" target="0 1 -1" fov="90" near=".01" far="100"></gl-camera>
      ${text(Array(lines).fill(line).join('<br>'), `font="1em/1 Rings" color="white" size="1" position="0 0 -${baseline}" rotation="-90 0 0"`)}
      </gl-canvas>`);
    // Brute force: each of 6 × 6 rays in a pixel meets the floor, and looks there at a large picture of a line.
    const [em, side] = [130, 17 * 130];
    const flat = drawn2d((pen) => write(pen, line, em, { y: -0.3 * em, font: '100px Rings' }), 1, [side, em]);
    const wanted = { data: new Float32Array(4 * WIDTH * HEIGHT) };
    for (let row = 3 * HEIGHT; row < 6 * HEIGHT; row++) {
      const far = (3 * HEIGHT) / (row + 0.5 - 3 * HEIGHT);
      for (let column = 0; column < 6 * WIDTH; column++) {
        const x = Math.floor(side / 2 + (em * far * (column + 0.5 - 3 * WIDTH)) / (3 * HEIGHT));
        const y = Math.floor((baseline + 0.8 - far) * em);
        if (x < 0 || x >= side || y < 0) continue;
        const at = 4 * (Math.floor(row / 6) * WIDTH + Math.floor(column / 6));
        for (let i = 0; i < 3; i++) wanted.data[at + i] += flat.data[4 * ((y % em) * side + x)] / 36;
      }
    }
    expectLike(await pictureOf(canvas), wanted, {}, 'floor');
  });

  it('is written again for an export, is read by effects, and outlives its context', async () => {
    const [canvas] = await oneText('Export', 'size="30"');
    const before = await pictureOf(canvas);
    const large = readPixels(await createImageBitmap(await canvas.toBlob({ width: 4 * WIDTH })));
    const wanted = drawn2d((pen) => write(pen, 'Export', 120), 2, [4 * WIDTH, 4 * HEIGHT]);
    expectLike(large, wanted, { mean: 8 }, 'export');

    loseContext(liveContexts()[0]);
    expectSamePicture(await pictureOf(canvas), before, { tolerance: 1 });

    canvas.insertAdjacentHTML(
      'beforeend',
      `<gl-effect><gl-shader>uniform sampler2D u_source; varying vec2 vUv;
        void main() { gl_FragColor = texture2D(u_source, vUv) * vec4(1, 0, 0, 1); }</gl-shader></gl-effect>`,
    );
    const red = drawn2d((pen) => write(Object.assign(pen, { fillStyle: 'red' }), 'Export', 30), 4);
    expectLike(await pictureOf(canvas), red, {}, 'effect');
  });

  it('is fogged, is clipped, and glows', async () => {
    const canvas =
      await mount(`<gl-canvas width="${WIDTH}" height="${HEIGHT}" background="black" antialias="off">
      <gl-camera position="0 0 48" target="0 0 0" fov="90"></gl-camera>
      ${text('Glowing', 'size="30" color="white" font="sans-serif"')}
      <gl-fog color="red" near="1" far="2"></gl-fog><gl-clip normal="1 0 0"></gl-clip></gl-canvas>`);
    const rightHalf = drawn2d((pen) => {
      write(Object.assign(pen, { fillStyle: 'red' }), 'Glowing', 30);
      pen.clearRect(-WIDTH / 2, -HEIGHT / 2, WIDTH / 2, HEIGHT);
    }, 4);
    expectLike(await pictureOf(canvas), rightHalf, {}, 'fog and clip');

    canvas.querySelector('gl-fog').remove();
    canvas.insertAdjacentHTML('beforeend', '<gl-effect type="bloom"></gl-effect>');
    const element = Object.assign(canvas.querySelector('gl-text'), { color: 'black', emissive: 'lime' });
    const greens = async (emissiveIntensity) => {
      Object.assign(element, { emissiveIntensity });
      return countPixels(await pictureOf(canvas), (red, green) => green > red + 8);
    };
    const letters = countPixels(rightHalf, (red) => red > 16);
    expect(await greens(0.5)).to.be.closeTo(letters, 0.2 * letters);
    expect(await greens(8)).to.be.above(3 * letters);
  });

  it('faces the camera as a billboard, under any turn of its parent', async () => {
    const canvas =
      await mount(`<gl-canvas width="${WIDTH}" height="${HEIGHT}" background="black" antialias="off">
      <gl-camera position="0 0 48" target="0 0 0" fov="90"></gl-camera>
      <gl-group rotation="40 100 20" scale="2">${text('Facing', 'billboard size="15" color="white" font="sans-serif"')}</gl-group>
      </gl-canvas>`);
    const wanted = drawn2d((pen) => write(pen, 'Facing', 30), 4);
    expectLike(await pictureOf(canvas), wanted, {}, 'billboard');
    canvas.querySelector('gl-camera').position = '32 32 -16';
    expectLike(await pictureOf(canvas), wanted, {}, 'billboard from behind');
    expect(canvas.pick(WIDTH / 2 + 30, HEIGHT / 2 - 8)?.element.localName).to.equal('gl-text');
  });

  it("extrudes the browser's outlines, with their holes, and follows them under an author's shader", async () => {
    const [canvas, element] = await oneText(
      'B&amp;e8',
      'size="64" depth="10" position="0 -20" shading="unlit"',
    );
    const wanted = drawn2d((pen) => write(pen, 'B&e8', 64, { y: -20 }), 4);
    const expectOutlines = async () => {
      const { data } = await pictureOf(canvas);
      expect(countPixels({ data }, (red) => red)).to.be.above(1000);
      // Without antialiasing, a pixel is drawn if its centre is in a letter.
      const wrong = data.filter((value, i) => i % 4 === 0 && Math.abs(value - wanted.data[i]) > 200);
      expect(wrong.length).to.equal(0);
    };
    await expectOutlines();
    expect(element.getBounds().size[2]).to.be.closeTo(0.1, 1e-6);

    Object.assign(element, { shading: null, bevel: 2 });
    const { data } = await pictureOf(canvas);
    expect(new Set(data).size, 'shades on a lit bevel').to.be.above(20);

    Object.assign(element, { depth: 0, bevel: 0 });
    element.insertAdjacentHTML(
      'beforeend',
      '<gl-shader>void main() { gl_FragColor = vec4(1, 0, 0, 1); }</gl-shader>',
    );
    await expectOutlines();
    expect(countPixels(await pictureOf(canvas), (red, green) => green)).to.equal(0);

    element.textContent = 'x'.repeat(1001);
    element.depth = 1;
    await canvas.drawn();
    takeError('limit-exceeded', '1001 characters to extrude');
  });

  it('casts the shadow that its extruded twin casts', async () => {
    await addFont('Rings');
    const canvas = await mount(`<gl-canvas width="96" height="96" background="black" antialias="off">
      <gl-camera position="0 0 2" target="0 0 0"></gl-camera><gl-light position="0 4 4" intensity="3" shadows></gl-light>
      <gl-mesh shape="plane" scale="3"></gl-mesh>${text('ab', 'font="Rings" size="1" position="0 1.2 1.4"')}</gl-canvas>`);
    const isDark = async () => {
      const reds = (await pictureOf(canvas)).data.filter((_, i) => i % 4 === 0);
      const middle = (Math.min(...reds) + Math.max(...reds)) / 2;
      return reds.map((red) => red < middle);
    };
    const flat = await isDark();
    canvas.querySelector('gl-text').depth = 0.001;
    const solid = await isDark();
    const shadowed = solid.filter(Boolean).length;
    expect(shadowed).to.be.within(400, 3000);
    expect(flat.filter((dark, i) => dark !== solid[i]).length).to.be.below(0.15 * shadowed);
  });
});

describe('many texts', () => {
  const placeOf = (i) => ({ x: (i % 20) * 9.5 - 90, y: Math.floor(i / 20) * 6 - 45 });
  const labels = (count) =>
    Array.from({ length: count }, (_, i) =>
      text(i, `size="4" position="${placeOf(i).x} ${placeOf(i).y}"`),
    ).join('');

  it('take one draw call, change, and then rest', async () => {
    const canvas = await pixelScene(labels(300));
    const elements = canvas.querySelectorAll('gl-text');
    // Enough rounds to fill the atlas, and have it start again.
    for (let round = 1; round <= 6; round++) {
      elements.forEach((element, i) => (element.firstChild.data = (i + 100 * round) % 1000));
      await canvas.drawn();
    }
    const wanted = drawn2d(
      (pen) => elements.forEach((_, i) => write(pen, (i + 600) % 1000, 4, placeOf(i))),
      6,
    );
    expectLike(await pictureOf(canvas), wanted, {}, 'labels');
    expect(canvas.stats.drawCalls).to.equal(1);
    const drawn = record(canvas, 'gl-frame');
    await frames(5);
    expect(drawn).to.have.length(0);
  });

  it('paint nothing again for a move or a new colour, and give memory back', async () => {
    const canvas = await pixelScene(labels(3));
    const [first] = canvas.querySelectorAll('gl-text');
    const uploads = async (edit) => {
      const { calls } = await recordCalls(() => (edit(), canvas.drawn()));
      return {
        painted: calls.filter(({ args }) => args.at(-1) instanceof HTMLCanvasElement).length,
        texels: calls
          .filter(({ name, args }) => name === 'texImage2D' && args[8] === null)
          .map(({ args }) => args[3] * args[4]),
      };
    };
    expect(await uploads(() => Object.assign(first, { color: 'red', position: '3 3' }))).to.deep.equal({
      painted: 0,
      texels: [],
    });
    const large = await uploads(() => Object.assign(first, { size: 1000, textContent: '█'.repeat(200) }));
    // At this size the whole line would take 250 million texels.
    expect(large.texels[0]).to.be.within(2e5, 8e6);
    const small = await uploads(() => first.remove());
    expect(small.texels[0]).to.be.below(1e5);
  });
});

/** Whether the machine has a font for each of the characters: if not, it looks as a character with no glyph does. */
function hasGlyphs(characters) {
  const pen = document.createElement('canvas').getContext('2d');
  return [...characters].every(
    (character) =>
      pen.measureText(character).width !==
      pen.measureText(character > '\uffff' ? '\u{10fffd}' : '\u0378').width,
  );
}
