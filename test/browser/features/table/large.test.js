import { expect } from 'chai';
import { CsvReader } from '../../../../src/features/table/csv/csv-reader.ts';
import { Packed } from '../../../../src/features/table/packed.ts';
import { textPieces } from '../../../../src/features/table/text-pieces.ts';
import { serveFile } from '../../support/files.js';
import { record, stage, takeWarnings } from '../../support/harness.js';
import { hitAt } from './support.js';

const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('a large table', () => {
  it('streams in with progress, and gives the right row in every part', async () => {
    const COUNT = 60_000;
    const MARKED = [1, 8191, 8192, 30_001, COUNT - 1];
    // All but the marked rows lie in one corner. Only the second half has quotes.
    const place = (i) => (MARKED.includes(i) ? [MARKED.indexOf(i) / 4 - 0.5, 0.5] : [-0.9, -0.9]);
    const name = (i) => (i < COUNT / 2 ? `né ${i}` : `né,\n${i}`);
    const rows = range(
      COUNT,
      (i) => `${i % 10 ? place(i) : ','},${i / 8},${i < COUNT / 2 ? name(i) : `"${name(i)}"`}`,
    );
    const url = await serveFile('large.csv', `x,y,n,name\r\n${rows.join('\r\n')}`);
    const canvas = stage(`<gl-canvas width="64" height="64" antialias="off">
      <gl-mesh mode="points"><gl-buffer src="${url}"></gl-buffer></gl-mesh></gl-canvas>`).firstChild;
    const events = record(canvas, 'gl-progress');
    await canvas.drawn();
    const shares = events.map(({ detail }) => detail.progress);
    expect(shares).to.deep.equal(shares.toSorted());
    expect(shares[0]).to.be.below(1);
    expect(events.at(-1).detail).to.include({ progress: 1, loaded: (await (await fetch(url)).blob()).size });
    expect(takeWarnings().join()).to.include('6000 rows of 60000');
    for (const i of MARKED) {
      const [x, y] = place(i);
      expect(hitAt(canvas, [x, y, 0]).row).to.deep.equal({ x, y, n: i / 8, name: name(i) });
    }
  });

  it('is read the same wherever its bytes are cut', async () => {
    const text = `x;name\r\n${range(3000, (i) => `${i},5;${i % 7 ? 'é€' : '"a\r\n;b"'}${i % 7 ? i : ''}`).join('\r\n')}`;
    const windows = Uint8Array.from(text.replaceAll('€', '\x80'), (character) => character.charCodeAt(0));
    const utf16 = new Uint8Array(
      Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0)).buffer,
    );
    for (const bytes of [new TextEncoder().encode(text), windows, utf16]) {
      async function* cut() {
        for (let at = 0, step = 1; at < bytes.length; at += step, step = (step % 11) + 1)
          yield bytes.subarray(at, at + step);
      }
      const reader = new CsvReader();
      for await (const piece of textPieces(cut())) reader.add(piece);
      const table = reader.finish();
      expect([...table.columns[0].values(0)]).to.deep.equal(range(3000, (i) => i + 0.5));
      expect([2989, 2999].map((row) => table.rowAt(0, row).name)).to.deep.equal(['a\n;b', 'é€2999']);
      expect(table.placeOf(0, 2999)).to.equal(`line ${3001 + Math.ceil(2999 / 7)}`);
    }
  });

  it('keeps its numbers exactly, in less room than their vertices', () => {
    const allocated = [];
    const { ArrayBuffer } = window;
    const columns = [
      [3, (i) => +Math.sin(i).toFixed(6)],
      [3, (i) => (i % 9 ? +(5412300 + 500 * Math.sin(i)).toFixed(3) : NaN)],
      [3, (i) => 1.7e12 + 1000 * i],
      [1, (i) => i % 200],
      [0, () => -2.5],
    ];
    window.ArrayBuffer = new Proxy(ArrayBuffer, {
      construct: (_, [bytes]) => (allocated.push(bytes), new ArrayBuffer(bytes)),
    });
    try {
      for (const make of [...columns.map(([, make]) => make), (i) => Math.sin(i) * 10 ** (i % 30)]) {
        const values = Float64Array.from(range(4000, make));
        expect([...new Packed(values).unpack()].join()).to.equal([...values].join());
      }
    } finally {
      window.ArrayBuffer = ArrayBuffer;
    }
    expect(allocated.map((bytes) => Math.round(bytes / 4000))).to.deep.equal(columns.map(([bytes]) => bytes));
  });

  it('keeps far fractions to a millimetre when they are shortened, and whole numbers exactly', () => {
    const far = Float64Array.from(range(1000, (i) => 5412300 + 500 * Math.sin(i)));
    const ids = Float64Array.from(range(1000, (i) => i * 9e12 + 1));
    const [shortFar, shortIds] = [far, ids].map((values) => {
      const packed = new Packed(values);
      packed.shorten();
      return packed.unpack();
    });
    expect(Math.max(...far.map((value, i) => Math.abs(value - shortFar[i])))).to.be.within(1e-9, 1e-3);
    expect(shortIds).to.deep.equal(ids);
  });
});
