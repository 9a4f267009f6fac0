import { expect } from 'chai';
import { contextOf, innerCanvas } from '../../support/canvases.js';
import { blobOf, isRed, mountFigure, numberIn, points, tabled, textsOf } from '../../support/figures.js';
import { liveObjects, loseContext, recordCalls } from '../../support/gl-spy.js';
import { mount, takeError, until } from '../../support/harness.js';
import { expectSamePicture, pictureOf, pixelAt } from '../../support/pixels.js';

const CAMERA = 'position="1.5 1 2" target="0 0 0"';
const UNIT = [
  [0, 0, 0],
  [1, 1, 1],
  [0.31, 0.77, 0.12],
  [0.9, 0.23, 0.58],
];

const expectNear = (actual, wanted, tolerance = 1e-4) =>
  wanted.forEach((value, axis) =>
    expect(actual[axis], `${actual} against ${wanted}`).to.be.closeTo(value, tolerance),
  );

/** The picture of the same meshes, written in world space with no axes. */
const plainPicture = async (contents) =>
  pictureOf(
    await mount(
      `<gl-canvas width="400" height="300" max-pixel-ratio="1"><gl-camera ${CAMERA}></gl-camera>${contents}</gl-canvas>`,
    ),
  );

/** Holds a figure's opaque red pixels to those of a plain scene, in place and in shade. */
function expectSameReds(ours, theirs) {
  let [compared, wrong] = [0, 0];
  for (let at = 0; at < ours.data.length; at += 4) {
    const [a, b] = [ours, theirs].map(({ data }) => data.subarray(at, at + 4));
    if (![a, b].some((pixel) => pixel[3] === 255 && isRed(pixel))) continue;
    compared++;
    if (a.some((level, i) => Math.abs(level - b[i]) > 3)) wrong++;
  }
  expect(compared).to.be.above(300);
  expect(wrong / compared).to.be.below(0.02);
}

describe('the fit of <gl-axes>', () => {
  it('draws, picks and bounds data of any size and offset where the same data in a unit cube is', async () => {
    const { canvas, axes, mesh } = await mountFigure(points(), { camera: CAMERA });
    for (const [starts, lengths] of [
      [
        [0, 0, 0],
        [1e-9, 1e-9, 1e-9],
      ],
      [
        [0, 0, -1e12],
        [1e-9, 1, 1e12],
      ],
      [
        [512_000, 0, 5_200_000],
        [10, 1e6, 1],
      ],
      [
        [1.7e12, 47.6, -122.3],
        [1000, 1e-4, 1e-3],
      ],
    ]) {
      const data = UNIT.map((unit) => unit.map((x, axis) => starts[axis] + x * lengths[axis]));
      mesh.vertices = data.flat();
      const picture = await pictureOf(canvas);
      expectNear(mesh.getBounds().min, [-0.5, -0.5, -0.5]);
      expectNear(axes.getBounds().max, [0.5, 0.5, 0.5]);
      UNIT.forEach((unit, index) => {
        const world = unit.map((x) => x - 0.5);
        const { x, y } = canvas.project(world);
        const drawn = blobOf(picture, (pixel, px, py) => isRed(pixel) && Math.hypot(px - x, py - y) < 9);
        expectNear([drawn.x, drawn.y], [x, y], 1);
        const hit = canvas.pick(x, y);
        expect(hit?.index, `${starts}`).to.equal(index);
        expectNear(hit.point, world);
        expectNear(axes.toWorld(data[index]), world);
        expectNear(
          axes.toData(world).map((value, axis) => (value - starts[axis]) / lengths[axis]),
          unit,
        );
      });
    }
  });

  it("keeps a table's digits on each axis", async () => {
    const rows = UNIT.map(([x, y, z]) => [1.7e12 + 1000 * x, 1e6 * y, 47.6 + z / 1e4, x].join());
    const { canvas } = await mountFigure(tabled(`t,y,lat,v\n${rows.join('\n')}`, 't y lat v'), {
      camera: CAMERA,
    });
    for (const unit of UNIT) {
      const world = unit.map((x) => x - 0.5);
      const { x, y } = canvas.project(world);
      expectNear(canvas.pick(x, y).point, world);
    }
  });

  it('gives the row of a marker, also in a table with a constant column', async () => {
    const { canvas, axes } = await mountFigure(`<gl-mesh shape="sphere" size=".1">
      <gl-buffer per="instance" layout="offset:3" src="data:text/csv,a,b,c,name%0A0,5,0,ash%0A1,5,900,elm"></gl-buffer>
    </gl-mesh>`);
    const { x, y } = canvas.project(axes.toWorld([1, 5, 900]));
    expect(canvas.pick(x, y).row).to.include({ c: 900, name: 'elm' });
  });

  it('shows constant data, one point, flat data and none', async () => {
    const { canvas, axes, mesh } = await mountFigure(points('7 7e-9 -3e8'));
    expectNear(mesh.getBounds().center, [0, 0, 0]);
    expect(textsOf(canvas).map((text) => numberIn(text))).to.include.members([7, 7e-9, -3e8]);
    expect(blobOf(await pictureOf(canvas), isRed).count).to.be.within(16, 36);
    mesh.vertices = '0 5 0, 1 5 1';
    expectNear(mesh.getBounds().size, [1, 0, 1]);
    expect(textsOf(canvas)).to.include.members(['x', 'y', 'z']);
    mesh.vertices = '0 0 0, 4 8 0';
    expect(textsOf(canvas)).to.include.members(['x', 'y', '4', '8']).and.not.to.include('z');
    const [start, right] = [
      [0, 0, 0],
      [4, 0, 0],
    ].map((data) => canvas.project(axes.toWorld(data)));
    expect(right.y).to.be.closeTo(start.y, 0.01);
    expect(right.x).to.be.above(start.x + 150);
    mesh.remove();
    expect(textsOf(canvas)).to.include.members(['x', 'y', 'z']);
    expect(axes.getBounds()).to.equal(null);
  });

  it('keeps proportions with equal, and follows its own transform', async () => {
    const { axes, mesh } = await mountFigure(points('0 0 0, 10 5 2'), { axes: 'equal' });
    expectNear(mesh.getBounds().size, [1, 0.5, 0.2]);
    Object.assign(axes, { equal: false, scale: '2 1 1', position: '0 3 0', rotation: '0 90 0' });
    expectNear(mesh.getBounds().size, [1, 1, 2]);
    expectNear(mesh.getBounds().center, [0, 3, 0]);
  });

  it('lights stretched meshes, and keeps markers round, as a plain scene does', async () => {
    // The ranges are 1, 10 and 100, so a marker's unit is a tenth of the box.
    const { canvas, axes } = await mountFigure(
      `<gl-mesh shape="box" color="red" position=".8 2 20" scale=".2 4 20"></gl-mesh>
      <gl-group position=".2 7 0"><gl-mesh shape="sphere" color="red" position="0 0 70" scale="3"></gl-mesh></gl-group>
      <gl-mesh shape="sphere" color="red"><gl-buffer per="instance" layout="offset:3 scale:1" data=".5 5 50 1  .8 8 80 2"></gl-buffer></gl-mesh>`,
      { camera: CAMERA, axes: 'x-range="0 1" y-range="0 10" z-range="0 100" grid="off"' },
    );
    const plain = (sign) =>
      plainPicture(`<gl-mesh shape="box" color="red" position=".3 ${-0.3 * sign} -.3" scale=".2 .4 .2"></gl-mesh>
        <gl-mesh shape="sphere" color="red" position="-.3 ${0.2 * sign} .2" scale=".3"></gl-mesh>
        <gl-mesh shape="sphere" color="red" scale=".1"></gl-mesh>
        <gl-mesh shape="sphere" color="red" position=".3 ${0.3 * sign} .3" scale=".2"></gl-mesh>`);
    expectSameReds(await pictureOf(canvas), await plain(1));
    const [, ball, instances] = canvas.querySelectorAll('gl-mesh');
    expectNear(ball.getBounds().size, [0.3, 0.3, 0.3], 2e-3);
    const { x, y } = canvas.project([0.3, 0.39, 0.3]);
    expect(canvas.pick(x, y)).to.include({ element: instances, instance: 1 });
    axes.yRange = '10 0';
    expectSameReds(await pictureOf(canvas), await plain(-1));

    canvas.append(ball.parentElement, instances);
    expectNear(ball.getBounds().size, [3, 3, 3], 0.02);
    expectNear(instances.getBounds().max, [1.8, 9, 81], 0.02);
  });

  it('turns arrows so that they still point along the data', async () => {
    const arrow = (data) =>
      `<gl-mesh shape="arrow" color="red"><gl-buffer per="instance" layout="offset:3 direction:3 scale:1" data="${data}"></gl-buffer></gl-mesh>`;
    const { canvas } = await mountFigure(arrow('.3 3 50  1 10 0  6'), {
      camera: CAMERA,
      axes: 'x-range="0 1" y-range="0 10" z-range="0 100" grid="off"',
    });
    expectSameReds(await pictureOf(canvas), await plainPicture(arrow('-.2 -.2 0  1 1 0  .6')));
  });

  it('cuts off, and does not pick, what is out of range; and keeps the last good range', async () => {
    const { canvas, axes } = await mountFigure(points('0 0 0, 5 5 5, 6 10 10'), {
      camera: CAMERA,
      axes: 'x-range="auto 5"',
    });
    const isShown = async (data) => {
      const { x, y } = canvas.project(axes.toWorld(data));
      const isDrawn = isRed(pixelAt(await pictureOf(canvas), Math.floor(x), Math.floor(y)));
      expect(!!canvas.pick(x, y)).to.equal(isDrawn);
      return isDrawn;
    };
    expect([await isShown([5, 5, 5]), await isShown([6, 10, 10])]).to.deep.equal([true, false]);
    axes.xRange = '3 3';
    expect(await isShown([6, 10, 10])).to.equal(false);
    takeError('invalid-value', 'x-range="3 3"', 'different');
    axes.xRange = null;
    expect(await isShown([6, 10, 10])).to.equal(true);
  });

  it('is framed with the meshes beside it, and lets the camera frame a part of its data', async () => {
    const { canvas, camera } = await mountFigure(
      `${points('0 0 0, 1e6 1 1e-3')}<gl-mesh id="bar" shape="box" position="2e5 .8 5e-4" scale="1e5 .1 1e-4"></gl-mesh>`,
      { camera: 'yaw="20"', after: '<gl-mesh shape="box" position="2 0 0"></gl-mesh>' },
    );
    const expectFramed = (element) => {
      const { min, max } = element.getBounds();
      const places = [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
        canvas.project(min.map((low, axis) => ((i >> axis) & 1 ? max[axis] : low))),
      );
      expect(places.every(({ visible }) => visible)).to.equal(true);
      expect(Math.max(...places.map(({ x }) => x)) - Math.min(...places.map(({ x }) => x))).to.be.above(150);
    };
    expectFramed(canvas);
    camera.frame = '#bar';
    expectFramed(canvas.querySelector('#bar'));
  });

  it('animates a range, and pins a label in the units of the data', async () => {
    const { canvas, axes } = await mountFigure(
      `${points()}<gl-animate attribute="x-range" from="0 10" to="0 30" duration="2s"></gl-animate>`,
      {
        axes: 'id="figure"',
        canvas: 'paused time="1"',
        after: '<gl-label for="figure" position="4 50 2">a</gl-label>',
      },
    );
    expectNear(axes.toWorld([10, 0, 0]), [0, -0.5, -0.5]);
    const [label, box] = [canvas.querySelector('gl-label'), canvas].map((element) =>
      element.getBoundingClientRect(),
    );
    const { x, y } = canvas.project(axes.toWorld([4, 50, 2]));
    expectNear([label.x + label.width / 2 - box.x, label.y + label.height / 2 - box.y], [x, y], 1);
  });

  it('draws the grid on the far walls only, hidden by other meshes in front and never picked', async () => {
    const { canvas, axes } = await mountFigure(points(), { camera: CAMERA });
    const alphaAt = async (data) => {
      const { x, y } = canvas.project(axes.toWorld(data));
      expect(canvas.pick(x, y)?.element.mode).not.to.equal('points');
      return pixelAt(await pictureOf(canvas), Math.floor(x), Math.floor(y));
    };
    const [onLine, between] = [
      [0, 100, 2.75],
      [0, 125, 2.75],
    ];
    expect((await alphaAt(onLine))[3]).to.be.above((await alphaAt(between))[3] + 10);
    canvas.insertAdjacentHTML(
      'beforeend',
      '<gl-mesh shape="plane" shading="unlit" position="0 0 -1" scale="9"></gl-mesh>',
    );
    expect((await alphaAt(onLine))[0]).to.be.below((await alphaAt(between))[0] - 10);
    canvas.lastElementChild.position = '0 0 .6';
    expect([...(await alphaAt(onLine))]).to.deep.equal([255, 255, 255, 255]);
  });

  it('uploads no texture as the camera goes round again, survives a lost context, and frees all', async () => {
    const { canvas, camera, axes } = await mountFigure(points(undefined, 'color-map="viridis"'), {
      camera: 'yaw="30"',
    });
    const first = await pictureOf(canvas);
    const circle = async () => {
      for (const yaw of [120, 210, 30]) await Object.assign(camera, { yaw }).parentElement.drawn();
    };
    await circle();
    const { count } = await recordCalls(circle);
    expect(count(/^drawArrays$/)).to.be.above(0);
    expect(count(/tex(Sub)?Image|createBuffer|linkProgram/)).to.equal(0);
    const lost = contextOf(canvas);
    loseContext(lost);
    await until(() => innerCanvas(canvas) && contextOf(canvas) !== lost);
    expectSamePicture(await pictureOf(canvas), first);
    axes.remove();
    expect(blobOf(await pictureOf(canvas), (pixel) => pixel[3]).count).to.equal(0);
    expect(liveObjects()).to.deep.equal({});
  });
});
