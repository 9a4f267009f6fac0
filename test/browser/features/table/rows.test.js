import { expect } from 'chai';
import { requestLog, serveFile } from '../../support/files.js';
import { record, scene, takeError, takeWarnings } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';
import { cloud, expectPoints, hitAt, points, POINTS, table } from './support.js';

const objects = () => POINTS.map(([x, y, z], id) => ({ id, x: +x, y: +y, z }));

describe('columns', () => {
  it('follow each change without a new request, and keep the last good picture', async () => {
    const canvas = await cloud(
      table(',x,y,z', (cells, row) => [row, ...cells].join()),
      'columns="x y z"',
    );
    const buffer = canvas.querySelector('gl-buffer');
    const loads = record(buffer, 'gl-load');
    const swapped = POINTS.map(([x, y, z]) => [y, x, z]);
    buffer.columns = 'Y 1 z';
    await expectPoints(canvas, swapped);
    for (const [change, ...causes] of [
      [{ columns: 'x y zz' }, 'no column "zz"', 'x, y, z', 'nearest is "z"'],
      [{ columns: 'x y z', layout: 'position:2' }, 'lists 3 columns', 'takes 2'],
      [{ layout: 'position:3:u8' }, 'line 2', 'column "x"', 'u8'],
    ]) {
      Object.assign(buffer, change);
      await expectPoints(canvas, swapped);
      takeError('load-failed', ...causes);
    }
    buffer.layout = null;
    await expectPoints(canvas);
    expect(loads).to.have.length(0);
    expect((await requestLog(buffer.src)).requests).to.equal(1);
  });

  it('may be an array, and come and go with the layout without a new request', async () => {
    const canvas = await cloud(table('x,y,"it\'s, z"'), '');
    const buffer = canvas.querySelector('gl-buffer');
    const swapped = POINTS.map(([x, y, z]) => [y, x, z]);
    for (const [change, wanted] of [
      [{ columns: ['Y', 0, "it's, z"] }, swapped],
      [{ columns: [], layout: 'position:3' }, POINTS],
      [{ columns: [1, 0, 2], layout: null }, swapped],
      [{ columns: null, layout: 'position:3' }, POINTS],
    ]) {
      Object.assign(buffer, change);
      await expectPoints(canvas, wanted);
    }
    expect((await requestLog(buffer.src)).requests).to.equal(1);
  });

  it('number a text column by first appearance, and colour as those numbers would', async () => {
    const kinds = ['b', 'a', 'b', '7', 'None', 'a'];
    const mapped = (buffer) =>
      scene(`<gl-mesh mode="points" point-size="5" color-map="red blue">${buffer}</gl-mesh>`);
    const canvas = await mapped(
      `<gl-buffer columns="x y z kind">${table('kind,x,y,z', (cells, row) => `${kinds[row]},${cells}`)}</gl-buffer>`,
    );
    const { table: info } = canvas.querySelector('gl-buffer').node;
    expect(info.columnsOf('value')).to.deep.equal([
      { name: 'kind', kind: 'category', categories: ['b', 'a', '7', 'None'], min: 0, max: 3, origin: 0 },
    ]);
    const numbers = POINTS.map((cells, row) => [...cells, [0, 1, 0, 2, 3, 1][row]]).join(' ');
    const written = await mapped(`<gl-buffer layout="position:3 value:1" data="${numbers}"></gl-buffer>`);
    expectSamePicture(await pictureOf(canvas), await pictureOf(written), { tolerance: 1 });
  });

  it('keep times apart that 32 bits cannot', async () => {
    const mapped = (value) =>
      points(
        `<gl-buffer columns="x y z t">${table('x,y,z,t', (cells, row) => `${cells},${value(row)}`)}</gl-buffer>`,
      );
    const times = await mapped((row) => `2024-05-01T12:00:0${row}Z`);
    expectSamePicture(await pictureOf(times), await pictureOf(await mapped((row) => row)), { tolerance: 1 });
  });
});

describe('two tables in one mesh', () => {
  const MESH = 'mode="points" point-size="5" color-map="red blue" color-range="0 5"';
  const places = (gap) => table('x,y,z', (cells, row) => (row === gap ? 'NA,0,0' : cells.join()));
  const values = (gap) => table('value', (_, row) => (row === gap ? 'NA' : row));
  const buffer = (layout, text) => `<gl-buffer layout="${layout}">${text}</gl-buffer>`;

  /** Compares a canvas with the points less some rows, each coloured by its row's number. */
  async function expectWithout(canvas, ...gaps) {
    const picture = await pictureOf(canvas);
    const rows = POINTS.map((cells, row) => [...cells, row]).filter((_, row) => !gaps.includes(row));
    const written = await scene(`<gl-mesh ${MESH}>${buffer('position:3 value:1', rows.join())}</gl-mesh>`);
    expectSamePicture(picture, await pictureOf(written), { tolerance: 1 });
    written.remove();
  }

  it('leave out the same rows, as they change, hide and go', async () => {
    const canvas = await scene(`<gl-mesh ${MESH}>
      <gl-buffer layout="position:3" src="${await serveFile('places.csv', places(1))}"></gl-buffer>
      <gl-buffer layout="value:1" src="${await serveFile('values.csv', values(4))}"></gl-buffer></gl-mesh>`);
    const [first, second] = canvas.querySelectorAll('gl-buffer');
    await expectWithout(canvas, 1, 4);
    expect(takeWarnings().join()).to.include('places.csv').and.include('values.csv');
    for (const value of [0, 2, 3, 5]) expect(hitAt(canvas, POINTS[value]).row).to.deep.equal({ value });
    second.src = await serveFile('other.csv', values(2));
    await expectWithout(canvas, 1, 2);
    second.columns = 'wrong';
    await expectWithout(canvas, 1, 2);
    takeError('load-failed', 'no column "wrong"');
    second.columns = null;
    first.data = POINTS.map(([x, y, z]) => ({ x, y, z }));
    await expectWithout(canvas, 2);
    for (const [change, isDrawn] of [
      [() => (second.hidden = true), true],
      [() => (second.hidden = false), false],
      [() => second.remove(), true],
    ]) {
      change();
      await canvas.drawn();
      expect(!!hitAt(canvas, POINTS[2]), `${change}`).to.equal(isDrawn);
    }
    takeWarnings();
  });

  it('leave out the same rows of one large file', async () => {
    const COUNT = 40_000;
    const marked = [3, 9001, 20_001, COUNT - 2];
    const place = (i) => (marked.includes(i) ? [marked.indexOf(i) / 4 - 0.5, 0.5] : [-0.9, -0.9]);
    const rows = Array.from(
      { length: COUNT },
      (_, i) => `${i % 10 ? place(i) : ','},${i % 10 === 5 ? '' : i}`,
    );
    const url = await serveFile('large.csv', `x,y,n\n${rows.join('\n')}`);
    const canvas = await scene(`<gl-mesh mode="points"><gl-buffer columns="x y" src="${url}"></gl-buffer>
      <gl-buffer layout="value:1" columns="n" src="${url}"></gl-buffer></gl-mesh>`);
    takeWarnings();
    for (const i of marked) expect(hitAt(canvas, [...place(i), 0]).row.n).to.equal(i);
  });

  it('name the cause where their rows cannot be paired', async () => {
    const both = (first, second) => buffer('position:3', first) + buffer('value:1', second);
    for (const [markup, cause] of [
      [`<gl-mesh ${MESH}>${both(places(), `${values(2)}\n6`)}</gl-mesh>`, 'of 6 rows and of 7'],
      [
        `<gl-mesh ${MESH}>${both(places(1).replace('NA,0,0', ',,'), values(4).replace('NA', '""'))}</gl-mesh>`,
        'empty rows in different places',
      ],
      [
        `<gl-mesh id="places" mode="points">${buffer('position:3', places(1))}</gl-mesh>
        <gl-mesh ${MESH} geometry="#places">${buffer('value:1', values(4))}</gl-mesh>`,
        'leave out different rows',
      ],
    ]) {
      await scene(markup);
      takeWarnings();
      takeError('buffer-length', 'position and value', cause);
    }
  });
});

describe('an array of objects', () => {
  it('is read again when it is assigned again, or invalidated', async () => {
    const canvas = await points('<gl-buffer></gl-buffer>');
    const buffer = canvas.querySelector('gl-buffer');
    const rows = (buffer.data = objects());
    await expectPoints(canvas);
    expect(buffer.data).to.equal(rows);
    rows.pop();
    buffer.data = rows;
    await expectPoints(canvas, POINTS.slice(0, -1));
    rows.shift();
    buffer.invalidate();
    await expectPoints(canvas, POINTS.slice(1, -1));
    buffer.data = [];
    await canvas.drawn();
    expect(hitAt(canvas, POINTS[1])).to.equal(null);
    buffer.data = null;
    for (const empty of ['[]', '{"rows": []}']) {
      buffer.src = await serveFile('empty.json', empty);
      await canvas.drawn();
      expect(hitAt(canvas, POINTS[1])).to.equal(null);
    }
    Object.assign(buffer, { columns: '1 2 3', data: POINTS.map((cells) => [9, ...cells.map(Number)]) });
    await expectPoints(canvas);
    buffer.data = [...rows, 5];
    await canvas.drawn();
    takeError('invalid-value', 'row 5');
  });
});

describe('a hit gives its row', () => {
  const NAMES = ['Åre', 'a, "b"', '<b>', 'd', 'e', '__proto__'];
  const named = table(
    'name,x,y,z,__proto__\ngone,,0,0,',
    (cells, row) => `"${NAMES[row].replaceAll('"', '""')}",${cells},${row}\ngone,NA,0,0,`,
  );

  for (const [what, mesh, per] of [
    ['points', 'mode="points" point-size="3"', 'vertex'],
    ['thick lines', 'mode="line-strip" line-width="3"', 'vertex'],
    ['instances', 'shape="plane" size=".1 .1"', 'instance'],
  ]) {
    it(`for ${what}, after rows were left out`, async () => {
      const url = await serveFile('named.csv', named);
      const canvas = await scene(
        `<gl-mesh ${mesh}><gl-buffer per="${per}" src="${url}"></gl-buffer></gl-mesh>`,
      );
      expect(takeWarnings().join()).to.include('7 rows of 13');
      POINTS.forEach(([x, y, z], row) =>
        expect(Object.entries(hitAt(canvas, [x, y, z]).row)).to.deep.equal([
          ['name', NAMES[row]],
          ['x', +x],
          ['y', +y],
          ['z', +z],
          ['__proto__', row],
        ]),
      );
    });
  }

  it('for the nearest corner of a painted face', async () => {
    const canvas = await scene(
      '<gl-mesh indices="2 0 1" face-colors="red"><gl-buffer>x,y,n\n-1,-1,a\n1,-1,b\n0,1,c</gl-buffer></gl-mesh>',
    );
    expect(
      [
        [-0.7, -0.8],
        [0.7, -0.8],
        [0, 0.7],
      ].map((point) => hitAt(canvas, [...point, 0]).row.n),
    ).to.deep.equal([...'abc']);
  });

  it('as the object that was given, and none without a table', async () => {
    const canvas = await points('<gl-buffer layout="position:3"></gl-buffer>');
    const buffer = canvas.querySelector('gl-buffer');
    const rows = (buffer.data = [{ x: null }, ...objects()]);
    await canvas.drawn();
    expect(takeWarnings().join()).to.include('row 1');
    expect(hitAt(canvas, POINTS[2]).row).to.equal(rows[3]);
    buffer.data = POINTS.flat().map(Number);
    expect(hitAt(canvas, POINTS[2])).not.to.have.property('row');
  });
});
