import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { takeError, takeWarnings } from '../../support/harness.js';
import { countPixels, pictureOf } from '../../support/pixels.js';
import { cloud, expectPoints, hitAt, points, POINTS, table } from './support.js';

const numbered = (cells, row) => [row, ...cells].join();
const decimalCommas = (cells) => cells.map((cell) => String(+cell).replace('.', ','));
const records = POINTS.map(([x, y, z]) => ({ name: 'a', z: +z, y: +y, x: +x }));
const perColumn = (make) =>
  JSON.stringify(Object.fromEntries([...'xyz'].map((name) => [name, make(records.map((row) => row[name]))])));
const utf16 = (text) => Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0));
const latin = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

const LAYOUT = 'layout="position:3"';
const XYZ = 'columns="x y z"';

/** One canvas reads many files in turn, since making a canvas costs far more than reading one. */
async function reader(attributes = LAYOUT) {
  const canvas = await points(`<gl-buffer ${attributes}></gl-buffer>`);
  const buffer = canvas.querySelector('gl-buffer');
  async function read(body) {
    buffer.src = await serveFile('table.csv', body);
    await canvas.drawn();
    return buffer;
  }
  return { canvas, read };
}

describe('a table gives the same picture', () => {
  for (const [what, body, ...rest] of [
    ['an index that the layout skips', table(',x,y,z', numbered), 'layout="_:1 position:3"'],
    [
      'text and gaps in a column that the layout skips',
      table('name,x,y,z', (cells, row) => `${row % 2 ? '"Oslo, ""N""\nside"' : ''},${cells}`),
      'layout="_:1 position:3"',
    ],
    ['a last column of text', table('x,y,z,kind', (cells) => `${cells},A`), 'layout="position:3 _:1"'],
    ["pandas' index", table(',a,b,c', numbered)],
    ["pandas' index and its numbers for names", table(',0,1,2', numbered), 'columns="0 1 2"'],
    ["R's row names", table('"a" "b" "c"', (cells, row) => `"${row + 1}" ${cells.join(' ')}`)],
    ['a column to spare', table('x,y,z,i', (cells) => `${cells},.9`)],
    ['a text column to spare', table('name,a,b,c', (cells) => `Oslo,${cells}`)],
    ['its axes in another order, and no layout', table('Z,Y,X', (cells) => cells.toReversed().join()), ''],
    ['a title above its header', `Survey 2024,,\nRows,6,\n,,\n${table('x (m),y (m),z (m)')}`, XYZ],
    ['units below its header', table('x,y,z\nm,m,km'), XYZ],
    ['years for names', table('land,2020,2021,2022', (cells) => `Peru,${cells}`), 'columns="2020 2021 2022"'],
    ["NumPy's header", table('# x,y,z'), XYZ],
    [
      "NumPy's savetxt",
      table('# x y z', (cells) => cells.map((cell) => (+cell).toExponential(18)).join(' ')),
      XYZ,
      'out.txt',
    ],
    ["Excel's line that names the delimiter", `sep=;\n${table('x;y;z', (cells) => cells.join(';'))}`],
    ['semicolons and decimal commas', table('x;y;z', (cells) => decimalCommas(cells).join(';'))],
    ['decimal commas and no header', table('', (cells) => decimalCommas(cells).join(';'))],
    ['decimal commas in quotes', table('x,y,z', (cells) => `"${decimalCommas(cells).join('","')}"`)],
    ['semicolons in a text column', table('x,y,z,tags', (cells) => `${cells},a;b`)],
    ['spaces before its quotes', table('"a b", x, y, z', (cells) => `"1, a", "${cells.join('" , "')}"`), XYZ],
    ['empty text between spaces', table('a x y z b', (cells) => `"" ${cells.join(' ')} 9`), XYZ],
    [
      'quoted text that starts as a comment does',
      table('a,x,y,z', (cells, row) => `"${row % 2 ? '# 1' : '//a'}",${cells}`),
    ],
    ['spaces between its columns', table('x y z', (cells) => `  ${cells.join('  ')} `)],
    [
      'empty rows and columns, and old line breaks',
      table('x,,y,z,', ([x, y, z]) => `${x},,${y},${z},\r,,,,\r`),
    ],
    [
      'UTF-16 and tabs',
      utf16(table('é\ty\tz', (cells) => cells.join('\t')).replaceAll('\n', '\r\n')),
      'columns="É y z"',
    ],
    ['Windows-1252', latin(table('Höhe,y,z')), 'columns="höhe y z"'],
    ['a byte-order mark', `\ufeff${table('x,y,z')}`, XYZ],
    ['names with spaces', table('Sepal Length,petal_width,a.b'), `columns="'sepal length' PetalWidth 2"`],
    ['names that are CSS colours too', table('field,mark,context'), 'columns="field mark context"'],
    ['names between commas', table('a b,c d,e'), 'columns="a b, c d, e"'],
    ['all its numbers on one line', POINTS.join()],
    ['one number on each line', POINTS.flat().join('\n')],
    ['the type that Windows gives it', table('x,y,z'), LAYOUT, 'a', { type: 'application/vnd.ms-excel' }],
    ['no type at all', table('x,y,z'), XYZ, 'a.dat', { type: 'application/octet-stream' }],
    ['JSON records', JSON.stringify(records), LAYOUT, 'a.json'],
    ['JSON records in an object', JSON.stringify({ count: 6, rows: records }), XYZ, 'a.json'],
    ['JSON lines', records.map((row) => JSON.stringify(row)).join('\n'), XYZ, 'a.jsonl'],
    ['JSON columns', perColumn((column) => column), XYZ, 'a.json'],
    ["pandas' JSON", perColumn((column) => ({ ...column })), XYZ, 'a.json'],
    ['JSON arrays under a header', JSON.stringify([[...'xyz'], ...POINTS]), XYZ, 'a.json'],
  ]) {
    it(`with ${what}`, async () => expectPoints(await cloud(body, ...rest)));
  }

  it('as the text of its element', async () => {
    const indented = table('name,x,y,z', (cells) => `a b,${cells}`).replace(/^/gm, '\t\t');
    await expectPoints(await points(`<gl-buffer>\n${indented}\n\t</gl-buffer>`));
    await expectPoints(await points(`<gl-buffer ${LAYOUT}>${JSON.stringify(records)}</gl-buffer>`));
  });
});

describe('a cell', () => {
  it('is read as the number that its writer meant', async () => {
    const { canvas, read } = await reader('layout="position:2 point-size:1" columns="x y y"');
    for (const [cells, value] of [
      [['"1,234.5"', '1'], 1234.5],
      [['"1,234"', '0.5'], 1234],
      [['"1,234"', '"0,5"'], 1.234],
      [['1.234', '"1.000,5"'], 1234],
      [['"1 234,5"', '1'], 1234.5],
      [["1'234'567", '1'], 1234567],
      [['"$1,200.50"', '1'], 1200.5],
      [['(12)', '1'], -12],
      [['−3', '1'], -3],
      [['12.5%', '1'], 0.125],
      [['1.5D+02', '1'], 150],
      [['0.30000000000000004', '1'], 0.1 + 0.2],
      [['2024-02-29', '2024-03-01'], new Date('2024-02-29T00:00Z')],
      [['2024-02-29 13:05:09.25', '2024-03-01'], new Date('2024-02-29T13:05:09.250Z')],
      [['2024-02-29T13:05-03:30', '2024-03-01'], new Date('2024-02-29T13:05-03:30')],
      [['1/2/2024 1:05 PM', '1/13/2024'], new Date('2024-01-02T13:05Z')],
      [['1/2/2024', '13/1/2024'], new Date('2024-02-01T00:00Z')],
      [['01.02.2024', '02.02.2024'], new Date('2024-02-01T00:00Z')],
      [['"Jan 5, 2024"', '5-Feb-2024'], new Date('2024-01-05T00:00Z')],
      [['02134', '10001'], '02134'],
      [['12345678901234567891', '1'], '12345678901234567891'],
      [['NA', '1'], null],
    ]) {
      await read(`x,y,cell\n0,0,${cells[0]}\n1,1,${cells[1]}`);
      expect(hitAt(canvas, [0, 0, 0])?.row.cell, cells.join()).to.deep.equal(value);
    }
  });
});

describe('a row with a missing value', () => {
  it('is left out, and counted in one warning', async () => {
    const gaps = ['NA', 'NaN', 'null', '', '#N/A', 'inf', '""'].map((cell) => `0,${cell},0`);
    const canvas = await cloud(`${table('x,y,z\nNA,NA,NA')}\n${gaps.join('\n')}\n0,0\nSource: made up`);
    await expectPoints(canvas);
    const [warning, ...others] = takeWarnings();
    expect(others).to.deep.equal([]);
    for (const part of ['points.csv', '10 rows of 16', 'line 2', 'column "x"'])
      expect(warning).to.include(part);
  });

  it('is counted when the first of the columns in JSON is short', async () => {
    await cloud('{"x": [0], "y": [0, 1], "z": [0, 1]}', XYZ, 'a.json');
    expect(takeWarnings().join()).to.include('1 row of 2');
  });
});

describe('a table that cannot be read for sure', () => {
  it('is refused with its file, line and column', async () => {
    const { canvas, read } = await reader();
    for (const [text, ...causes] of [
      [table(',x,y', ([x, y], row) => numbered([x, y], row)), 'line 2 has 2 columns', 'takes 3'],
      [table('0,1,2'), 'line 1', 'names of columns'],
      [table('a,b,c,d', (cells) => `${cells},.9`), 'line 2 has 4 columns', 'a, b, c, d', 'columns="a b c"'],
      [table('', (cells) => `${cells},1,0,0`), 'line 2 has 6 columns', 'columns="0 1 2"'],
      [table('x,y,z', (cells) => decimalCommas(cells).join()), 'line 2 has 6 columns'],
      [table('name,a,b', ([x, y]) => `Oslo,${x},${y}`), 'does not fit the layout'],
      ['x,y,z\n0,0,0\n1,1,1\n2,2,2,2', 'line 4', 'column 4', '3 columns'],
      ['x,y,z,note\n\n0,0,0,"a\nb"\n1,one,1,\n2,2,2,', 'line 5', '"one"', 'column "y"'],
      ['x,y,z\n1,1e39,1', 'line 2', 'column "y"'],
      ['x;y;z\n1,234;0;0\n2,345;1;1', 'line 2', '"1,234"', 'column "x"', 'thousands'],
      ['x;y;z\n1,5;0;0\n1.234;1;1', 'line 3', '"1.234"'],
      ['x,y,z\n1/2/2024,0,0\n3/4/2024,1,1', 'line 2', '"1/2/2024"', 'day or its month'],
      ['x,y,z\n12.5 km,0,0\n3 km,1,1', 'line 2', '"12.5 km"'],
      ['x,y,z\n0,0,0\n1,"1,1\n2,2,2', 'line 3', 'quote'],
      [`${table('n,x,y,z', numbered)}\nTotal,1,2,3`, 'line 8', 'totals'],
      ['x,y,z\n"0,5",0,0\n1.234,1,1', 'line 3', '"1.234"'],
      ['x y z n\n0 0 0 5\n1   1 6\n2 2 2 7', 'line 3', '3 cells between spaces'],
      ['Site no x y z\n1 0 0 0\n5 1 1 1', 'line 2', 'in quotes'],
      ['x,y,z\n', 'no rows'],
      ['[{"x": 1},]', 'not valid JSON'],
    ]) {
      await read(text);
      takeError('load-failed', 'table.csv', ...causes);
      expect(countPixels(await pictureOf(canvas), (red) => red)).to.equal(0);
    }
  });

  it('is refused at once past a limit', async () => {
    const { read } = await reader();
    await read(`${'a,'.repeat(17_000)}a\n${'1,'.repeat(17_000)}1`);
    takeError('limit-exceeded', 'table.csv', 'columns');
    await read(`x,y,z\n0,0,0\n"${'1,1,1\n'.repeat(200_000)}`);
    takeError('load-failed', 'line 3', 'never closed');
  });
});
