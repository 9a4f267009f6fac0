import { expect } from 'chai';
import { blobOf, mountFigure, numberIn, points, sheetOf, tabled, textsOf } from '../../support/figures.js';
import { frames, until } from '../../support/harness.js';
import { expectColor, pictureOf, pixelAt, readPixels } from '../../support/pixels.js';

const TITLES = 'x-title="Easting in metres" y-title="Mass (kg)" z-title="Year"';
const AWKWARD = points('512000 0 1990, 512900 3e-9 2020', 'color-map="viridis"');
const TABLE = `when,east,north,kind
2021-01-10,0,0,oak
2021-11-20,10,5,ash
2021-06-01,4,2,<b>elm</b>`;

function seeded(seed) {
  return (low, high) => low + ((high - low) * (seed = (seed * 16807) % 2147483647)) / 2147483647;
}

const holds = ({ x, y, width, height }, px, py, slack) =>
  Math.abs(px - x) <= width / 2 + slack && Math.abs(py - y) <= height / 2 + slack;

/** What is wrong with a sheet, by brute force. */
function faultsOf({ labels, swatches, width, height }) {
  const all = [...labels, ...swatches];
  return all.flatMap((a, i) => [
    ...(a.x - a.width / 2 >= 0 &&
    a.x + a.width / 2 <= width &&
    a.y - a.height / 2 >= 0 &&
    a.y + a.height / 2 <= height
      ? []
      : [`${a.text} is outside`]),
    ...all
      .slice(0, i)
      .filter(
        (b) =>
          Math.abs(a.x - b.x) < (a.width + b.width) / 2 - 1e-6 &&
          Math.abs(a.y - b.y) < (a.height + b.height) / 2 - 1e-6,
      )
      .map((b) => `${a.text} overlaps ${b.text}`),
  ]);
}

const resize = (canvas, width, height) =>
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });

describe('the numbers and titles of <gl-axes>', () => {
  it('never overlap or leave the canvas, in 700 random views and sizes', async () => {
    const names = Array.from({ length: 30 }, (_, i) => `${i},${i % 7},${i % 3},kind number ${i}`);
    const { canvas, camera } = await mountFigure(AWKWARD, {
      axes: TITLES,
      camera: 'controls yaw="0"',
      after: `<gl-axes position="1.5 0 0" scale="1 .5 2">${tabled(`a,b,c,d\n${names.join('\n')}`, 'a b c d')}</gl-axes>`,
    });
    const second = canvas.lastElementChild;
    const random = seeded(1);
    let written = 0;
    for (let view = 0; view < 700; view++) {
      if (view % 25 === 0) resize(canvas, Math.round(random(60, 900)), Math.round(random(60, 700)));
      if (view % 100 === 0) second.hidden = view % 300 > 0;
      Object.assign(camera, {
        yaw: view % 5 ? random(-180, 180) : 90 * Math.round(random(0, 4)),
        pitch: view % 7 ? random(-90, 90) : 90 * Math.round(random(-1, 1)),
        distance: view % 3 ? null : 10 ** random(-0.7, 1.3),
        projection: view % 4 ? 'perspective' : 'orthographic',
        up: view % 11 ? null : '0 0 1',
      });
      const sheet = sheetOf(canvas);
      expect(faultsOf(sheet), `view ${view}`).to.deep.equal([]);
      written += sheet.labels.length;
    }
    expect(written).to.be.above(700 * 8);
  });

  it('are each beside the place that project() gives for their value', async () => {
    const ranges = [
      [0, 10],
      [200, 100],
      [-3000, -1000],
    ];
    const given = ranges.map((range, axis) => `${'xyz'[axis]}-range="${range.join(' ')}"`).join(' ');
    const { canvas, camera, axes } = await mountFigure(points('5 150 -2000'), {
      axes: given,
      camera: 'yaw="0"',
    });
    const random = seeded(2);
    for (let view = 0; view < 60; view++) {
      Object.assign(camera, { yaw: random(15, 75) + 90 * view, pitch: random(10, 45) * (view % 3 ? 1 : -1) });
      camera.projection = view % 2 ? 'perspective' : 'orthographic';
      const { labels, strokes } = sheetOf(canvas);
      const counts = [0, 0, 0];
      for (const label of labels.filter(({ isTitle }) => !isTitle)) {
        const value = numberIn(label.text);
        const axis = ranges.findIndex(([a, b]) => (value - a) * (value - b) <= 0);
        const places = [0, 1, 2, 3].map((edge) => {
          const data = ranges.map((range, i) =>
            i === axis ? value : range[(edge >> ((i - axis + 2) % 3)) & 1],
          );
          return canvas.project(axes.toWorld(data));
        });
        const isMarked = ({ x, y }) =>
          holds(label, x, y, 14) && strokes.some(({ from }) => Math.hypot(from[0] - x, from[1] - y) < 0.05);
        expect(places.some(isMarked), `${label.text} in view ${view}`).to.equal(true);
        counts[axis]++;
      }
      expect(Math.min(...counts), `the fewest numbers on an axis in view ${view}`).to.be.at.least(1);
    }
  });

  it('are all in the first view, with the whole box and the bar, on a desktop and on a phone', async () => {
    const { canvas, axes } = await mountFigure(points(undefined, 'color-map="magma"'), {
      axes: `${TITLES} color-title="Heat"`,
    });
    for (const [width, height] of [
      [400, 300],
      [900, 300],
      [340, 340],
      [320, 560],
    ]) {
      resize(canvas, width, height);
      const { labels, swatches } = sheetOf(canvas);
      expect(labels.map(({ text }) => text)).to.include.members([
        'Easting in metres',
        'Mass (kg)',
        'Year',
        'Heat',
      ]);
      expect(labels.length).to.be.at.least(4 + 4 * 2);
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
        canvas.project(axes.toWorld([10 * (i & 1), 100 * (i & 2), 0.75 * (i & 4)])),
      );
      expect(corners.every(({ visible, x, y }) => visible && !holds(swatches[0], x, y, 0))).to.equal(true);
      const span = (key) =>
        Math.max(...corners.map((at) => at[key])) - Math.min(...corners.map((at) => at[key]));
      expect(Math.max(span('x') / width, span('y') / height)).to.be.above(0.55);
    }
  });

  for (const [ratio, effect] of [
    [1, ''],
    [2.5, ''],
    [1, '<gl-fog></gl-fog><gl-effect type="depth-of-field" intensity="3"></gl-effect>'],
  ])
    it(`are exported at ${ratio} times the size as a 2D canvas writes them${effect && ', under fog and an effect'}`, async () => {
      const { canvas } = await mountFigure(points(), {
        axes: `${TITLES} grid="off"`,
        after: effect,
      });
      const picture = readPixels(await createImageBitmap(await canvas.toBlob({ width: 400 * ratio })));
      const { labels } = sheetOf(canvas);
      expect(labels.filter(({ isTurned }) => isTurned).map(({ text }) => text)).to.deep.equal(['Mass (kg)']);
      const pen = Object.assign(document.createElement('canvas'), {
        width: picture.width,
        height: picture.height,
      }).getContext('2d', { willReadFrequently: true });
      for (const label of labels) {
        const { text, x, y, isTitle, isTurned } = label;
        pen.reset();
        const size = (isTitle ? 13.5 : 12) * ratio;
        Object.assign(pen, {
          font: '100px sans-serif',
          textAlign: 'center',
          textRendering: 'geometricPrecision',
        });
        pen.translate(x * ratio, y * ratio);
        pen.rotate(isTurned ? -Math.PI / 2 : 0);
        pen.scale(size / 100, size / 100);
        pen.fillText(text, 0, 35);
        const isInk = (least) => (pixel, px, py) =>
          pixel[3] > least && holds(label, (px + 0.5) / ratio, (py + 0.5) / ratio, 0.5);
        const rows = [-1, 1].map((side) => Math.max(0, (y + side * label.height) * ratio));
        const [ours, theirs] = [
          blobOf(picture, isInk(64), rows),
          blobOf(pen.getImageData(0, 0, picture.width, picture.height), isInk(isTitle ? 64 : 80), rows),
        ];
        for (const key of ['x', 'y', 'width', 'height'])
          expect(ours[key], `${key} of ${text}`).to.be.closeTo(theirs[key], 2);
        expect(ours.count / theirs.count, `the ink of ${text}`).to.be.within(0.7, 1.4);
      }
    });

  it('are round and distinct at any magnitude', async () => {
    const { canvas, axes } = await mountFigure('', {
      axes: 'y-range="0 1" z-range="0 1" x-title="" y-title="" z-title=""',
    });
    for (const [range, wanted] of [
      ['0 4e-9', ['0', '2e−9', '4e−9']],
      ['-.4 .4', ['−0.4', '0', '0.4']],
      ['1990 2030', ['2000', '2020']],
      ['5200000 5200400', ['5,200,000', '5,200,400']],
      ['0 6e12', ['2e12', '4e12']],
    ]) {
      resize(canvas, 700, 500);
      axes.xRange = range;
      expect(textsOf(canvas), range).to.include.members(wanted);
    }
    axes.lang = 'de';
    axes.xRange = '0 .4';
    await until(() => textsOf(canvas).includes('0,4'));
  });

  it("take a table's names, dates and categories, and list the categories in their colours", async () => {
    const { canvas, axes } = await mountFigure(tabled(TABLE, 'when east north kind'), {
      canvas: 'style="width: 640px; height: 480px"',
    });
    expect(textsOf(canvas)).to.include.members([
      'when (2021)',
      'Apr',
      'Jul',
      'east',
      'north',
      'kind',
      'oak',
      '<b>elm</b>',
    ]);
    const picture = await pictureOf(canvas);
    const { swatches } = sheetOf(canvas);
    [
      [Date.UTC(2021, 0, 10), 0, 0],
      [Date.UTC(2021, 10, 20), 10, 5],
      [Date.UTC(2021, 5, 1), 4, 2],
    ].forEach((data, i) => {
      const at = ({ x, y }) => pixelAt(picture, Math.floor(x), Math.floor(y));
      expectColor(at(swatches[i]), at(canvas.project(axes.toWorld(data))));
    });
    canvas.querySelector('gl-buffer').columns = 'kind east north when';
    await canvas.drawn();
    expect(textsOf(canvas)).to.include.members(['kind', 'ash', 'when (2021)', 'Jul']);
  });

  it('give the bar, at each tick, the colour of a point of that value', async () => {
    const values = [0, 50, 100, 150, 200];
    const { canvas, axes, mesh } = await mountFigure(
      points(values.map((y, i) => `${i} ${y} ${i % 2}`).join(), 'color-map="turbo"'),
    );
    for (const [width, height, range] of [
      [500, 380, '-10 210'],
      [380, 380, '210 -10'],
    ]) {
      resize(canvas, width, height);
      mesh.colorRange = range;
      const picture = await pictureOf(canvas);
      const {
        labels,
        swatches: [bar],
      } = sheetOf(canvas);
      const beside = labels.filter(
        (label) => !label.isTitle && holds(bar, label.x, label.y, 24) && values.includes(+label.text),
      );
      expect(beside.length).to.be.at.least(3);
      for (const { text, x, y } of beside) {
        const i = values.indexOf(+text);
        const point = canvas.project(axes.toWorld([i, +text, i % 2]));
        const onBar = width > height ? [bar.x, y] : [x, bar.y];
        // Turbo changes by up to 8 levels along one pixel of the bar.
        expectColor(
          pixelAt(picture, ...onBar.map(Math.floor)),
          pixelAt(picture, Math.floor(point.x), Math.floor(point.y)),
          8,
        );
      }
    }
    axes.legend = 'off';
    expect(sheetOf(canvas).swatches).to.have.length(0);
  });

  it("follow the page's colour and font size, as do the texts inside, and then rest", async () => {
    const { canvas, axes } = await mountFigure(
      `${points()}<gl-text position="5 100 1" size="6" billboard>H</gl-text>`,
    );
    const count = async (test) => blobOf(await pictureOf(canvas), test).count;
    const isGreen = ([r, g, b, a]) => a > 200 && g > 200 && r + b < 30;
    const isBlack = ([r, g, b, a]) => a > 200 && r + g + b < 30;
    expect(await count(isGreen)).to.equal(0);
    canvas.parentElement.style.color = 'lime';
    expect(await count(isGreen)).to.be.above(100);
    expect(await count(isBlack)).to.equal(0);
    axes.style.cssText = 'color: black; font-size: 24px';
    expect(await count(isGreen)).to.equal(0);
    expect(sheetOf(canvas).labels.at(-1).height).to.be.closeTo(1.2 * 18, 1e-6);
    canvas.background = 'black';
    expect(await count(([r, g, b]) => Math.min(r, g, b) > 150)).to.be.above(100);
    await frames(3);
    const drawn = canvas.stats.frames;
    await frames(6);
    expect(canvas.stats.frames).to.equal(drawn);
  });

  it('are summed up for screen readers', async () => {
    const { canvas } = await mountFigure(tabled(TABLE, 'when east north kind'), {
      canvas: 'aria-label="Trees"',
    });
    await until(() => canvas.shadowRoot.textContent.includes('3 points'));
    expect(canvas.shadowRoot.querySelector('p').textContent).to.equal(
      'A 3D figure of 3 points. when: Jan 10, 2021 to Nov 20, 2021. east: 0 to 10. north: 0 to 5. Colour, kind: oak, ash, <b>elm</b>.',
    );
    expect(canvas.role).to.equal('group');
  });
});
