import { expect } from 'chai';
import fc from 'fast-check';
import { Diagnostic } from '../../../src/diagnostics/diagnostic.ts';
import { color } from '../../../src/values/color.ts';
import { layout } from '../../../src/features/geometry/layout-parser.ts';
import { colorList, numberList, numbersOrBytes } from '../../../src/values/lists.ts';
import { readNumberText } from '../../../src/values/number-text.ts';
import { angles, factors, keyword, number, point } from '../../../src/values/parsers.ts';
import { wrapModes } from '../../../src/values/sampling.ts';
import { uniformValue, uniformValues } from '../../../src/values/uniform-value.ts';
import '../support/harness.js';

const settings = { seed: 1, numRuns: 400 };
const anyNumber = fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0 || 0);

describe('number lists', () => {
  for (const [text, size] of [
    ['0 1, 2 3, 4 5', 2],
    ['0,1 2,3 4,5', 2],
    ['0, 1; 2, 3; 4, 5;', 2],
    ['[[0, 1], [2, 3], [4, 5]]', 2],
    ['(0,1) (2,3) (4,5)', 2],
    ['0 1\r\n2 3\r\n4 5\r\n', 2],
    ['\n 0.0f, 1.0f, // first\n 2.0f, 3.0f, /* 9, 9 */\n 4.0f, 5.0f,\n', 2],
    ['\ufeff0\t1\n2\t3\n4\u00a05', 2],
    ['0,1, 2,3, 4,5', 2],
    ['0 1 2, 3 4 5', 3],
    ['0 1 2 3 4 5', undefined],
    ['[0, 1, 2, 3, 4, 5]', undefined],
    ['0 1, 2 3 4, 5', undefined],
  ]) {
    it(`reads ${JSON.stringify(text)}`, () => {
      expect(readNumberText(text)).to.deep.equal({ numbers: [0, 1, 2, 3, 4, 5], tupleSize: size });
    });
  }

  it('reads every way to write a number', () => {
    expect(readNumberText('−1 +2 .5 5. 1e-3 1E2 2.5F').numbers).to.deep.equal([
      -1, 2, 0.5, 5, 0.001, 100, 2.5,
    ]);
  });

  for (const token of ['abc', '1.2.3', '1-2', '0x10', 'NaN', 'Infinity', '1e99', '2px', '１']) {
    it(`names the token ${token}`, () =>
      expect(() => readNumberText(`0 ${token} 1`)).to.throw(Diagnostic, `"${token}"`));
  }

  it('refuses a missing number', () => expect(() => readNumberText('1,,2')).to.throw(Diagnostic, '1,,2'));

  it('gives back any tuples, in any punctuation', () => {
    const styles = fc.constantFrom(
      [' ', ', '],
      [',', ' '],
      [', ', '; '],
      [', ', ',\n'],
      ['\t', '\r\n'],
      [', ', '], ['],
      [' ', ' // 7, 8\n'],
    );
    const tuples = fc
      .integer({ min: 2, max: 4 })
      .chain((size) => fc.array(fc.array(anyNumber, { minLength: size, maxLength: size }), { minLength: 1 }));
    fc.assert(
      fc.property(
        tuples,
        styles,
        fc.constantFrom('', 'f'),
        fc.constantFrom('-', '−'),
        (list, [inner, outer], suffix, minus) => {
          const text = list
            .map((tuple) => tuple.map((value) => `${value}${suffix}`.replace(/^-/, minus)).join(inner))
            .join(outer);
          expect(readNumberText(text)).to.deep.equal({ numbers: list.flat(), tupleSize: list[0].length });
        },
      ),
      settings,
    );
  });

  it('takes time in proportion to a hostile input', () => {
    for (const unit of ['1', '/*', '/', ' ', '(', '1e', ',']) {
      expect(() => readNumberText(`${unit.repeat(500_000)}x,,`.replace(/^/, 'x '))).to.throw(Diagnostic);
    }
    expect(() => readNumberText(`${'1'.repeat(500_000)}x`)).to.throw(Diagnostic);
  });
});

describe('colours', () => {
  const bytes = (input) => color(input).map((channel) => Math.round(channel * 255));

  for (const input of [
    'orange',
    ' ORANGE ',
    '#ffa500',
    'rgb(255 165 0)',
    'hsl(38.8, 100%, 50%)',
    '1 .647 0',
    '[1, .647, 0, 1]',
    [1, 0.647, 0],
  ]) {
    it(`reads ${input}`, () => expect(bytes(input)).to.deep.equal([255, 165, 0, 255]));
  }

  it('keeps the channels of a clear colour', () =>
    expect(bytes('rgb(255 0 0 / 0)')).to.deep.equal([255, 0, 0, 0]));

  it('agrees with what the browser paints, in any colour space', () => {
    const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    const share = fc.integer({ min: 0, max: 100 });
    const colors = fc.oneof(
      fc.tuple(share, share, share).map(([h, s, l]) => `hsl(${h * 3.6} ${s}% ${l}%)`),
      fc.tuple(share, share).map(([l, h]) => `oklch(${50 + l / 5}% 0.08 ${h * 3.6})`),
      fc
        .tuple(share, share)
        .map(([a, b]) => `color-mix(in srgb, red ${a + 1 - (a > 0)}%, hwb(200 ${b}% 0%))`),
    );
    fc.assert(
      fc.property(colors, (text) => {
        context.fillStyle = text;
        context.fillRect(0, 0, 1, 1);
        const painted = context.getImageData(0, 0, 1, 1).data;
        color(text).forEach((channel, i) => expect(channel * 255).to.be.closeTo(painted[i], 1));
      }),
      settings,
    );
  });

  for (const input of ['reddish', '255 0 0', '1 0', '#12', 'rgb(']) {
    it(`refuses ${input}`, () => expect(() => color(input)).to.throw(Diagnostic, 'CSS colour'));
  }

  it('reads lists of them in any punctuation', () => {
    for (const input of [
      'red, rgb(0, 255, 0), #00f',
      'red lime\nblue',
      '["red", "lime", "blue"]',
      ['red', [0, 1, 0], '#00f'],
    ]) {
      expect([...colorList(input).array]).to.deep.equal([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1]);
    }
  });
});

describe('every parser', () => {
  const parsers = {
    color,
    colorList,
    numberList,
    numbersOrBytes,
    layout,
    point,
    factors,
    angles,
    wrapModes,
    uniformValue,
    uniformValues,
    number: number(0, 1),
    keyword: keyword('a'),
  };
  const nearMisses = fc
    .array(fc.constantFrom(...'01.,;: \n-e[]()#fa_/*', 'red', 'rgb(', 'u8n'))
    .map((parts) => parts.join(''));

  for (const [name, parse] of Object.entries(parsers)) {
    it(`${name} gives finite numbers or a clear problem, whatever it is given`, () => {
      fc.assert(
        fc.property(
          fc.oneof(nearMisses, fc.string({ unit: 'binary' }), fc.jsonValue(), fc.double()),
          (input) => {
            let value;
            try {
              value = parse(input);
            } catch (problem) {
              expect(problem).to.be.instanceOf(Diagnostic);
              expect(problem.message).to.include('expected');
              return;
            }
            const numbers = [value]
              .flat()
              .map((each) => each.value ?? each)
              .flatMap((each) => [...(each.array ?? each.numbers ?? [each].flat())]);
            expect(
              numbers.filter((each) => typeof each === 'number' && !Number.isFinite(each)),
            ).to.deep.equal([]);
          },
        ),
        settings,
      );
    });
  }
});

describe('a decimal in a list', () => {
  it('is the very number that JavaScript reads', () => {
    const decimal = fc.stringMatching(/^-?(\d{1,9}\.?\d{0,9}|\.\d{1,16})$/);
    fc.assert(
      fc.property(decimal, (text) => void expect(readNumberText(text).numbers).to.deep.equal([Number(text)])),
      { numRuns: 5000, seed: 1 },
    );
  });
});
