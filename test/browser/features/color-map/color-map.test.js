import { expect } from 'chai';
import * as d3 from 'd3-scale-chromatic';
import { legendOf } from '../../../../src/features/color-map/legend.ts';
import { contextOf } from '../../support/canvases.js';
import { serveFile } from '../../support/files.js';
import { loseContext, recordCalls } from '../../support/gl-spy.js';
import { frames, scene, takeError, takeWarnings } from '../../support/harness.js';
import {
  colorAt,
  expectColor,
  expectSamePicture,
  pictureOf,
  pixelAt,
  RED,
  WHITE,
} from '../../support/pixels.js';

const bytes = (text) =>
  text.startsWith('#') ? text.match(/\w\w/g).map((hex) => parseInt(hex, 16)) : text.match(/\d+/g).map(Number);
const viridis = (share) => bytes(d3.interpolateViridis(share));

/** Up to 16 points in a row, each 4 pixels wide. */
const rowsOf = (values) => values.map((value, i) => [(i + 0.5) / 8 - 1, 0, value]);
const points = (values, attributes = '', inside = '') =>
  `<gl-mesh mode="points" point-size="4" ${attributes}>
    <gl-buffer layout="position:2 value:1">${rowsOf(values).join(' ')}</gl-buffer>${inside}</gl-mesh>`;

async function expectPoints(canvas, colors, tolerance = 0) {
  const picture = await pictureOf(canvas);
  const at = (pixel) => Math.floor((pixel * picture.width) / 64);
  colors.forEach((color, i) => expectColor(pixelAt(picture, at(4 * i + 2), at(32)), color, tolerance));
}

const SHARES = [0, 0.013, 0.1, 0.21, 0.333, 0.41, 0.502, 0.61, 0.72, 0.8, 0.93, 0.99, 1];

describe('color-map', () => {
  it("gives points d3's colours, and changes map and range with no upload and no compile", async () => {
    const canvas = await scene(points(SHARES.map((share) => 10 + 20 * share)));
    const mesh = canvas.querySelector('gl-mesh');
    await expectPoints(canvas, SHARES.map(viridis));
    const { count } = await recordCalls(async () => {
      const tables = ['Viridis', 'Magma', 'Inferno', 'Plasma'];
      const curves = 'Cividis Turbo Blues Greens Reds YlOrRd RdBu RdYlBu BrBG PiYG PuOr Spectral'.split(' ');
      for (const name of [...tables, ...curves]) {
        mesh.colorMap = name.toLowerCase();
        const expected = SHARES.map((share) => bytes(d3[`interpolate${name}`](share)));
        await expectPoints(canvas, expected, tables.includes(name) ? 0 : 1);
      }
      for (const name of ['viridis reverse', 'viridis_r']) {
        mesh.setAttribute('color-map', name);
        await expectPoints(
          canvas,
          SHARES.map((share) => viridis(1 - share)),
        );
      }
      mesh.colorMap = 'grey';
      for (const [range, shareOf] of [
        ['0 40', (share) => 0.25 + share / 2],
        [[30, 10], (share) => 1 - share],
        ['auto, 20', (share) => Math.min(2 * share, 1)],
        ['50 auto', () => 0.5],
        [null, (share) => share],
      ]) {
        mesh.colorRange = range;
        await expectPoints(
          canvas,
          SHARES.map((share) => Array(3).fill(255 * shareOf(share))),
          1,
        );
      }
      for (const list of ['red, rgb(0 0 255), #0f0', ['red', 'blue', 'lime']]) {
        mesh.colorMap = list;
        const blend = (t) => [1 - 2 * t, 2 * t - 1, 1 - Math.abs(2 * t - 1)].map((x) => 255 * Math.max(x, 0));
        await expectPoints(canvas, SHARES.map(blend), 1);
      }
      mesh.colorMap = null;
      await expectPoints(canvas, SHARES.map(viridis));
    });
    expect(count(/^draw/)).to.be.above(20);
    expect(count(/^(buffer(Sub)?Data|compileShader|linkProgram)$/)).to.equal(0);
  });

  it('copes with NaN, infinity, constant data and timestamps, and follows the data', async () => {
    const canvas = await scene(points([0]));
    const [mesh, buffer] = canvas.querySelectorAll('gl-mesh, gl-buffer');
    buffer.data = new Float32Array(rowsOf([2, NaN, 4, Infinity, -Infinity]).flat());
    await expectPoints(canvas, [viridis(0), [153, 153, 153], viridis(1), viridis(1), viridis(0)]);
    buffer.data[2] = 6;
    buffer.invalidate(0, 1);
    await expectPoints(canvas, [viridis(1), [153, 153, 153], viridis(0)]);
    buffer.data = rowsOf([0.1, 0.1]);
    await expectPoints(canvas, [viridis(0.5), viridis(0.5)]);
    const start = Date.UTC(2024, 0, 1);
    buffer.data = rowsOf(SHARES.map((share) => start + 1000 * share));
    await expectPoints(canvas, SHARES.map(viridis));
    for (const range of ['2024-01-01 2024-01-01T00:00:02', [new Date(start), start + 2000]]) {
      mesh.colorRange = range;
      await expectPoints(
        canvas,
        SHARES.map((share) => viridis(share / 2)),
      );
      expect(legendOf(mesh.node).range).to.deep.equal([start, start + 2000]);
    }
    mesh.colorRange = null;
    buffer.layout = 'position:2 value:1:u32';
    buffer.data = rowsOf(SHARES.map((share) => Math.round(start / 1000 + 1000 * share)));
    await expectPoints(canvas, SHARES.map(viridis));
  });

  for (const [what, attributes, data] of [
    ['triangles', 'mode="triangle-strip"', '-1 -1 0, 1 -1 1, -1 1 0, 1 1 1'],
    ['wide lines', 'mode="lines" line-width="8"', '-1 0 0, 1 0 1'],
    ['lines', 'mode="lines"', '-1 -.001 0, 1 -.001 1'],
  ]) {
    it(`interpolates the value across ${what}, and then maps it`, async () => {
      const canvas = await scene(`<gl-mesh ${attributes} color-map="turbo">
        <gl-buffer layout="position:2 value:1">${data}</gl-buffer></gl-mesh>`);
      const picture = await pictureOf(canvas);
      for (let x = 1; x < picture.width - 1; x++) {
        const expected = bytes(d3.interpolateTurbo((x + 0.5) / picture.width));
        expectColor(pixelAt(picture, x, picture.height / 2), expected, 2);
      }
    });
  }

  it('lights instances as meshes of those colours, and keeps the map from the meshes inside', async () => {
    const rows = [0, 0.3, 1].map((share, i) => [i - 1, share]);
    const child = '<gl-mesh shape="sphere" position="0 1"></gl-mesh>';
    const camera = '<gl-camera position="0 0 5"></gl-camera>';
    const mapped = await scene(`${camera}<gl-mesh shape="sphere">${child}
      <gl-buffer per="instance" layout="offset:1 value:1">${rows.join(' ')}</gl-buffer></gl-mesh>`);
    const mesh = ([x, share]) =>
      `<gl-mesh shape="sphere" position="${x} 0" color="${d3.interpolateViridis(share)}"></gl-mesh>`;
    const separate = await scene(camera + child + rows.map(mesh).join(''));
    expectSamePicture(await pictureOf(mapped), await pictureOf(separate), { tolerance: 1, share: 0.999 });
  });

  it('gives each mesh its own map and range, and blends a map with alpha', async () => {
    const canvas = await scene(
      points([0, 1], 'color-map="transparent red" color-range="-1 1"') +
        points([0, 1], 'color-map="magma" position=".25 0"'),
    );
    await expectPoints(canvas, [[128, 0, 0], RED, ...[0, 1].map((t) => bytes(d3.interpolateMagma(t)))], 1);
  });

  it('follows var() and <gl-animate>, and survives a lost context', async () => {
    const animation = '<gl-animate attribute="color-range" from="0 1" to="0 3" duration="2s"></gl-animate>';
    const canvas = await scene(
      points([0, 1], 'color-map="black var(--high)"', animation),
      'style="--high: red" paused',
    );
    canvas.time = 1;
    await expectPoints(
      canvas,
      [
        [0, 0, 0],
        [128, 0, 0],
      ],
      1,
    );
    canvas.style.setProperty('--high', 'lime');
    await frames(2);
    await expectPoints(
      canvas,
      [
        [0, 0, 0],
        [0, 128, 0],
      ],
      1,
    );
    const before = await pictureOf(canvas);
    loseContext(contextOf(canvas));
    expectSamePicture(await pictureOf(canvas), before);
  });

  it("leaves the field to the page's own shader, and to vertex colours", async () => {
    const shader = `<gl-shader vertex="attribute vec2 position; attribute float a_value;
      void main() { gl_Position = vec4(position.x, a_value, 0, 1); gl_PointSize = 8.; }"></gl-shader>`;
    const canvas = await scene(`<gl-group>${points([0.5, 0])}</gl-group>`, 'debug');
    const [group, mesh] = canvas.querySelectorAll('gl-group, gl-mesh');
    group.insertAdjacentHTML('beforeend', shader);
    expectColor(await colorAt(canvas, -0.94, 0.5), WHITE);
    expect(legendOf(mesh.node)).to.equal(undefined);
    group.lastElementChild.remove();
    await expectPoints(canvas, [viridis(1), viridis(0)]);
    mesh.colors = 'red red';
    await expectPoints(canvas, [RED, RED]);
    expect(takeWarnings().join()).to.include('"value", since it has colours');
  });

  it('gives categories distinct colours, and a legend that changes only with its contents', async () => {
    const kinds = ['oak', 'elm', 'oak', 'ash', ...'abcdefghijk'];
    const table = (count) => serveFile('trees.csv', `x,y,Kind\n${rowsOf(kinds.slice(0, count)).join('\n')}`);
    const canvas = await scene(`<gl-mesh mode="points" point-size="4">
      <gl-buffer layout="position:2 value:1" columns="x y kind" src="${await table(4)}"></gl-buffer></gl-mesh>`);
    const [mesh, buffer] = canvas.querySelectorAll('gl-mesh, gl-buffer');
    const colors = d3.schemeTableau10.slice(0, 3).map(bytes);
    await expectPoints(
      canvas,
      [0, 1, 0, 2].map((i) => colors[i]),
    );
    const legend = legendOf(mesh.node);
    expect(legend).to.deep.include({
      title: 'Kind',
      kind: 'category',
      categories: ['oak', 'elm', 'ash'],
      colors,
    });
    Object.assign(mesh, { pointSize: 4.01, pointShape: 'square', side: 'both' });
    await canvas.drawn();
    expect(legendOf(mesh.node)).to.equal(legend);
    mesh.colorMap = 'red lime blue white';
    await expectPoints(canvas, [RED, [0, 255, 0], RED, [0, 0, 255]]);
    mesh.colorMap = null;
    buffer.src = await table(15);
    await canvas.drawn();
    const many = legendOf(mesh.node).colors;
    expect(new Set(many.map(String)).size).to.equal(14);
    await expectPoints(canvas, [many[0], many[1], many[0], ...many.slice(2)]);
  });

  it("maps a table's dates to the second, and the length of its vectors", async () => {
    const dates = [0, 1, 3].map((second) => `2024-03-01T12:00:0${second}Z`);
    const src = await serveFile('log.csv', `x,y,When\n${rowsOf(dates).join('\n')}`);
    const canvas = await scene(`<gl-mesh mode="points" point-size="4" color-map="viridis">
      <gl-buffer layout="position:2 value:1" src="${src}"></gl-buffer></gl-mesh>`);
    const [mesh, buffer] = canvas.querySelectorAll('gl-mesh, gl-buffer');
    await expectPoints(canvas, [0, 1 / 3, 1].map(viridis));
    expect(legendOf(mesh.node)).to.deep.include({
      kind: 'date',
      range: [dates[0], dates[2]].map(Date.parse),
    });
    mesh.vertices = '0 0 0';
    const data = rowsOf([
      [3, 4],
      [0, -8],
      [-9, 12],
    ]).map(([x, y, [u, v]]) => ({ x, y, u, v }));
    Object.assign(buffer, { per: 'instance', layout: 'offset:2 direction:2', data });
    await expectPoints(canvas, [0, 0.3, 1].map(viridis));
  });

  it('names a mistake, and keeps the last good value', async () => {
    const canvas = await scene(points([0, 1], 'color-map="red blue"'));
    const mesh = canvas.querySelector('gl-mesh');
    for (const [name, value, fragment] of [
      ['color-map', 'virdis', 'Did you mean "viridis"?'],
      ['color-map', 'red bleu', '"bleu"'],
      ['color-range', '1', 'two numbers'],
      ['color-range', '1 x', '"x"'],
    ]) {
      mesh.setAttribute(name, value);
      await expectPoints(canvas, [RED, [0, 0, 255]]);
      takeError('invalid-value', `${name}="${value}"`, fragment);
    }
    await scene('<gl-mesh shape="box" shading="unlit" color-map="magma"></gl-mesh>', 'debug');
    expect(takeWarnings().join()).to.include('color-map has no values');
  });
});
