import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { scene, takeError } from '../../support/harness.js';
import { countPixels, expectSamePicture, pictureOf } from '../../support/pixels.js';

const POINTS = '-.5 -.5 .25, .5 -.5 .25, .5 .5 .75, -.75 .5 .5, .25 .125 .5, -.25 .75 .125'
  .split(', ')
  .map((point) => point.split(' '));

const table = (header, write = (cells) => cells.join()) => [header, ...POINTS.map(write)].join('\n');
const numbered = (cells, row) => [row, ...cells].join();
const decimalCommas = (cells) => cells.map((cell) => String(+cell).replace('.', ','));

async function cloud(text, layout = 'position:3', name = 'points.csv', options) {
  const buffer = `<gl-buffer layout="${layout}" src="${await serveFile(name, text, options)}"></gl-buffer>`;
  return scene(`<gl-mesh mode="points" point-size="3">${buffer}</gl-mesh>`);
}

async function expectPoints(canvas) {
  const written = await scene(
    `<gl-mesh mode="points" point-size="3" vertices="${POINTS.flat().join(' ')}"></gl-mesh>`,
  );
  expectSamePicture(await pictureOf(canvas), await pictureOf(written));
}

describe('a CSV file', () => {
  for (const [what, text, ...rest] of [
    ['an index that the layout skips', table(',x,y,z', numbered), '_:1 position:3'],
    [
      'text and gaps in a column that the layout skips',
      table('name,x,y,z', (cells, row) => `${row % 2 ? '"Oslo, ""N""\nside"' : ''},${cells}`),
      '_:1 position:3',
    ],
    ['a last column of text', table('x,y,z,kind', (cells) => `${cells},A`), 'position:3 _:1'],
    ['a title above its header', `Survey 2024,,\n,,\n${table('x (m),y (m),z (m)')}`],
    ['a comment for a header', table('# x,y,z')],
    ["Excel's line that names the delimiter", `sep=;\n${table('x;y;z', (cells) => cells.join(';'))}`],
    ['semicolons and decimal commas', table('x;y;z', (cells) => decimalCommas(cells).join(';'))],
    ['spaces between its columns', table('x y z', (cells) => cells.join('  '))],
    ['all its numbers on one line', POINTS.join()],
    ['one number on each line', POINTS.flat().join('\n')],
    [
      'the type that Windows gives it',
      table('x,y,z'),
      'position:3',
      'a',
      { type: 'application/vnd.ms-excel' },
    ],
  ]) {
    it(`is read with ${what}`, async () => expectPoints(await cloud(text, ...rest)));
  }

  for (const [what, text, ...causes] of [
    ["pandas' index", table(',x,y,z', numbered), 'line 2', 'row numbers', 'layout="_:1 position:3"'],
    [
      "pandas' index and as many columns as the layout",
      table(',x,y', ([x, y], row) => numbered([x, y], row)),
      'line 2',
      'row numbers',
    ],
    ["pandas' numbers for names", table('0,1,2'), 'line 1', 'names of columns'],
    [
      'a column too many',
      table('x,y,z,i', (cells) => `${cells},.9`),
      'line 2 has 4 columns',
      'x, y, z, i',
      '_:1',
    ],
    ['a column too few', table('x,y', ([x, y]) => [x, y].join()), 'line 2 has 2 columns', 'takes 3'],
    ['twice the columns', table('', (cells) => `${cells},1,0,0`), 'line 2 has 6 columns'],
    ['a short row and a long one', 'x,y,z\n0,0,0\n1,1\n2,2,2,2', 'line 3 has 2 columns', 'line 2 has 3'],
    ['a word for a number', 'x,y,z\n\n0,0,0\n1,NA,1', 'line 4', '"NA"', 'column 2'],
    ['a first row of missing values', 'NA,NA,NA\n0,0,0\n1,1,1', 'line 1', '"NA"'],
    ['commas that may mark thousands', 'x;y;z\n1,234;0;0\n2,345;1;1', 'line 2', '"1,234"'],
    ['decimal commas and points', 'x;y;z\n1,5;0;0\n1.234;1;1', 'line 2', '"1,5"'],
    ['a quote that is never closed', 'x,y,z\n0,0,0\n1,"1,1\n2,2,2', 'line 3'],
    ['its axes in another order', table('z,y,x'), 'line 1', 'z, y, x'],
    ['a row of totals', `${table('n,x,y,z', numbered)}\nTotal,1,2,3`, 'line 8', 'totals'],
    ['nothing but a header', 'x,y,z\n', 'no numbers'],
  ]) {
    it(`is refused with ${what}`, async () => {
      const canvas = await cloud(text);
      takeError('load-failed', ...causes);
      expect(countPixels(await pictureOf(canvas), (red) => red)).to.equal(0);
    });
  }

  it('is checked against each new layout', async () => {
    const canvas = await cloud(table(',x,y,z', numbered));
    takeError('load-failed');
    canvas.querySelector('gl-buffer').layout = '_:1 position:3';
    await expectPoints(canvas);
    canvas.querySelector('gl-buffer').layout = '_:1 position:2';
    await canvas.drawn();
    takeError('load-failed', '4 columns');
    await expectPoints(canvas);
  });
});
