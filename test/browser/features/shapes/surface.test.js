import { expect } from 'chai';
import { interpolateTurbo } from 'd3-scale-chromatic';
import { legendOf } from '../../../../src/features/color-map/legend.ts';
import { serveFile } from '../../support/files.js';
import { scene, takeError, takeWarnings } from '../../support/harness.js';
import { countPixels, expectColor, expectSamePicture, pictureOf, pixelAt } from '../../support/pixels.js';

const CAMERA = '<gl-camera position="2 5 5" target="0 0 0"></gl-camera>';
const ROWS = [
  [0, 0.5, 1, 0.25],
  [1, 0, 0.5, -1],
  [0.5, 1, 0, 0.75],
];

const join = (cell, row, rows = ROWS) => rows.map((cells) => cells.join(cell)).join(row);
const grid = (columns, rows, heightAt) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => heightAt(column, row)),
  );

/** The hit on the surface at a point that should be on it. */
function hitAt(canvas, point) {
  const { x, y } = canvas.project(point);
  return canvas.pick(x, y);
}

function expectClose(actual, expected, tolerance = 1e-3) {
  expected.forEach((value, i) => expect(actual[i]).to.be.closeTo(value, tolerance));
}

describe('a surface from heights', () => {
  it('is the same from every way of writing or saving the grid', async () => {
    const canvas = await scene(`${CAMERA}<gl-mesh size="3 2" heights="${join(' ', ', ')}"></gl-mesh>`);
    const mesh = canvas.querySelector('gl-mesh');
    const expected = await pictureOf(canvas);
    const { min, max } = mesh.getBounds();
    expectClose([...min, ...max], [-1.5, -1, -1, 1.5, 1, 1]);
    const expectSame = async (values) => {
      Object.assign(mesh, { heights: '0 0, 0 0' });
      await canvas.drawn();
      Object.assign(mesh, { heights: null }, values);
      expectSamePicture(await pictureOf(canvas), expected);
    };
    for (const heights of [
      ...[
        [' ', '\n\t\t'],
        [', ', ',\n'],
        [',', ';'],
        [' ', ',\n'],
        ['\t', '\r\n'],
        [' ', ' '],
        [',', ','],
      ].map((marks) => join(...marks)),
      JSON.stringify(ROWS, null, 1),
      `[[${join(' ', ']\n [')}]]`,
      ROWS,
      ROWS.map((row) => Float32Array.from(row)),
      Float32Array.from(ROWS.flat()),
    ])
      await expectSame({ heights });
    const indexed = (label) => ROWS.map((row, i) => [label(i), ...row]);
    for (const text of [
      `${join(',', '\r\n')}\r\n`,
      `\ufeffsep=;\n${join(';', '\n').replaceAll('.', ',')}`,
      `# heights\n${join(' ', '\n')}`,
      `#heights\n${join(' | ', '\r')}`,
      `a b c d\n${join(' ', '\n').replaceAll('.', ',').replace('-', '−')}`,
      `${join(',', ';\n')};`,
      `"${join('","', '"\n"').replaceAll('.', ',')}"`,
      `"a, [m]",b [m],c,d\n${join(',', '\n')}`,
      Uint16Array.from(`\ufeff${join('\t', '\r\n')}`, (character) => character.charCodeAt(0)),
      `0,1,2,3\n${join(',', '\n')}`,
      `,0,1,2,3\n${join(
        ',',
        '\n',
        indexed((i) => i),
      )}`,
      `"","V1","V2","V3","V4"\n${join(
        ',',
        '\n',
        indexed((i) => `"${i + 1}"`),
      )}`,
      JSON.stringify(ROWS),
    ])
      await expectSame({ shape: 'surface', src: await serveFile('heights.csv', text) });
    const points = ROWS.flatMap((row, z) => row.map((y, x) => [x - 1.5, y, z - 1])).sort(
      (a, b) => a[1] - b[1],
    );
    mesh.innerHTML = `<gl-buffer layout="position:3" src="${await serveFile('points.csv', `x,y,z\n${points.join('\n')}`)}"></gl-buffer>`;
    await expectSame({ src: null, size: null });
  });

  it("has a function's own heights and normals, from above and below, and follows an array that changes", async () => {
    const canvas = await scene(`${CAMERA}<gl-mesh id="saddle" size="4 2"></gl-mesh>`);
    const [camera, mesh] = canvas.children;
    const heights = new Float32Array(41 * 21);
    for (const [bend, side] of [
      [0.1, 1],
      [-0.15, -1],
    ]) {
      const heightAt = (x, z) => bend * (x * x - z * z) + 0.1 * z;
      heights.set(grid(41, 21, (column, row) => heightAt(column / 10 - 2, row / 10 - 1)).flat());
      mesh.heights = heights;
      camera.position = [2, 5 * side, 5];
      const picture = await pictureOf(canvas);
      expect(pixelAt(picture, picture.width / 2, picture.height / 2)[0]).to.be.above(100);
      for (const [x, z] of [
        [0.33, 0.21],
        [-1.52, 0.77],
        [1.26, -0.64],
      ]) {
        const { point, normal } = hitAt(canvas, [x, heightAt(x, z), z]);
        const slope = [-2 * bend * x, 1, 2 * bend * z - 0.1];
        expectClose(point, [x, heightAt(x, z), z], 2e-3);
        expectClose(
          normal,
          slope.map((part) => (side * part) / Math.hypot(...slope)),
          2e-3,
        );
      }
    }
  });

  it('counts columns and rows from 0 without a size, takes coordinates from a file, and leaves holes', async () => {
    const canvas = await scene(
      '<gl-camera position="2 9 3" target="2 0 2"></gl-camera><gl-mesh id="holed"></gl-mesh>',
    );
    const mesh = canvas.querySelector('gl-mesh');
    const rows = grid(5, 5, (column, row) => (column === 1 && row === 2 ? null : 0));
    for (const heights of [rows, JSON.stringify(rows).replace('null', 'NaN'), join(',', '\n', rows)]) {
      mesh.heights = heights;
      await canvas.drawn();
      expectClose(mesh.getBounds().max, [4, 0, 4]);
      for (const [dx, dz] of [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]) {
        expect(hitAt(canvas, [1 + 0.4 * dx, 0, 2 + 0.4 * dz])).to.equal(null);
        expectClose(hitAt(canvas, [1 + 0.6 * dx, 0, 2 + 0.6 * dz]).normal, [0, 1, 0]);
      }
    }
    Object.assign(mesh, { heights: null, shape: 'surface', side: 'front' });
    mesh.src = await serveFile('pivot.csv', 'lat,1,2,4\n3,0,0,0\n1.5,0,0,0');
    await canvas.drawn();
    const { min, max } = mesh.getBounds();
    expectClose([...min, ...max, ...hitAt(canvas, [3, 0, 2]).normal], [1, 0, 1.5, 4, 0, 3, 0, 1, 0]);
  });

  it('reads a large file in slices, and loses no row between them', async () => {
    const rows = grid(120, 120, (column, row) => `${row},${column % 2 ? 25 : 75}`);
    const src = await serveFile('large.csv', join(';', '\r\n', rows));
    const canvas = await scene(`<gl-mesh shape="surface" src="${src}"></gl-mesh>`);
    const { min, max } = canvas.querySelector('gl-mesh').getBounds();
    expectClose([...min, ...max], [0, 0.25, 0, 119, 119.75, 119]);
  });

  it('keeps the normal of a slope at the tips that holes leave', async () => {
    const canvas = await scene(`${CAMERA}<gl-mesh size="2" heights="0 NaN 2, 1 2 3, 2 3 NaN"></gl-mesh>`);
    const normal = [-1, 1, -1].map((part) => part / Math.sqrt(3));
    canvas.firstElementChild.position = [-4, 9, -3];
    const picture = await pictureOf(canvas);
    for (const x of [-0.9, 0.9]) expectClose(hitAt(canvas, [x, x + 1.2, -0.8]).normal, normal);
    const lit = countPixels(picture, (red) => red > 0);
    canvas.querySelector('gl-mesh').shading = 'unlit';
    expect(countPixels(await pictureOf(canvas), (red) => red > 0)).to.equal(lit);
  });

  it('is coloured by height under color-map, even far from 0', async () => {
    const canvas = await scene(
      '<gl-mesh id="ramp" size="2" rotation="90 0 0" shading="unlit" color-map="turbo"></gl-mesh>',
    );
    const mesh = canvas.querySelector('gl-mesh');
    for (const base of [0, 1e7]) {
      Object.assign(mesh, { heights: grid(2, 2, (column) => base + column / 2), position: [0, 0, -base] });
      const picture = await pictureOf(canvas);
      for (let x = 0; x < picture.width; x += 3)
        expectColor(
          pixelAt(picture, x, 9),
          interpolateTurbo((x + 0.5) / picture.width)
            .match(/\d+/g)
            .map(Number),
          2,
        );
    }
  });

  it("takes a table's points far from the origin, and names its heights in the legend", async () => {
    const points = ROWS.flatMap((row, z) => row.map((y, x) => [5e6 + x, 4e6 + z, y]));
    const src = await serveFile('survey.csv', `East,North,Level\n${points.join('\n')}`);
    const camera = (x, z) => `<gl-camera position="${x + 2} 5 ${z + 5}" target="${x} 0 ${z}"></gl-camera>`;
    const canvas = await scene(`${camera(5e6, 4e6)}<gl-mesh shape="surface" color-map="magma">
      <gl-buffer layout="position:3" columns="east level north" src="${src}"></gl-buffer></gl-mesh>`);
    const expected = await scene(
      `${camera(0, 0)}<gl-mesh heights="${join(' ', ';')}" color-map="magma"></gl-mesh>`,
    );
    expectSamePicture(await pictureOf(canvas), await pictureOf(expected), { tolerance: 2, share: 0.998 });
    expect(legendOf(canvas.querySelector('gl-mesh').node)).to.deep.include({
      title: 'Level',
      range: [-1, 1],
    });
  });

  it('draws its grid as lines', async () => {
    const canvas = await scene(
      `${CAMERA}<gl-mesh mode="lines" line-width="2" size="2" heights="0 0, 0 1"></gl-mesh>`,
    );
    const expected = await scene(
      `${CAMERA}<gl-mesh mode="line-loop" line-width="2" vertices="-1 0 -1, 1 0 -1, 1 1 1, -1 0 1"></gl-mesh>`,
    );
    expectSamePicture(await pictureOf(canvas), await pictureOf(expected), { share: 0.998 });
  });

  it('names a mistake, and keeps the last good surface', async () => {
    const canvas = await scene(`${CAMERA}<gl-mesh size="4 1" heights="${join(' ', ', ')}"></gl-mesh>`);
    const mesh = canvas.querySelector('gl-mesh');
    const before = await pictureOf(canvas);
    const rows = grid(3, 20, (column, row) => row * column).join('\n');
    for (const [values, code, fragment] of [
      [{ heights: '1 2 3\n4 5' }, 'invalid-value', 'row 2 has 2 and row 1 has 3'],
      [{ heights: '1 2, 3 x' }, 'invalid-value', 'row 2, column 2 is "x"'],
      [{ heights: '1,200\t900\n950\t1,100' }, 'invalid-value', 'row 1, column 1 is "1,200"'],
      [{ heights: '1 2 3 4 5 6 7' }, 'buffer-length', '7 numbers make no grid'],
      [{ heights: new Float32Array(64) }, 'buffer-length', 'could be rows of 8 or 16'],
      [{ heights: new Float32Array(3e6) }, 'limit-exceeded', 'vertices'],
      [
        { heights: null, shape: 'surface', src: await serveFile('a.csv', `x,y,z\n${rows}`) },
        'load-failed',
        '<gl-buffer>',
      ],
      [
        {
          src: await serveFile(
            'b.txt',
            grid(3, 3, (x, z) => `${x} ${z} .5`)
              .flat()
              .join('\n'),
          ),
        },
        'load-failed',
        '<gl-buffer>',
      ],
      [{ src: await serveFile('c.csv', '0,1,2\n1,2,3\n2,3,4') }, 'load-failed', 'may be a header'],
      [{ src: await serveFile('d.csv', '1;2\n3;1,234') }, 'load-failed', 'line 2 has "1,234"'],
    ]) {
      Object.assign(mesh, values);
      expectSamePicture(await pictureOf(canvas), before);
      takeError(code, fragment);
    }
    const scattered = Array.from({ length: 30 }, (_, i) => [i, i * i, Math.sin(i)]).join(' ');
    await scene(`<gl-mesh shape="surface"><gl-buffer layout="position:3">${scattered}</gl-buffer></gl-mesh>`);
    takeError('invalid-value', 'do not lie on a grid');
    await scene('<gl-mesh shape="box" size="2" shading="unlit"></gl-mesh>', 'debug');
    expect(takeWarnings().join()).to.include('To set a size, use scale.');
  });
});
