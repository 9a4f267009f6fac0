import { expect } from 'chai';
import { mount } from '../../support/harness.js';
import { fontBytes } from '../../support/web-font.js';

export const [WIDTH, HEIGHT] = [192, 96];

/** A canvas in which one unit is one pixel, with the origin in the middle. */
export const pixelScene = (contents, attributes = '') =>
  mount(`<gl-canvas ${attributes} width="${WIDTH}" height="${HEIGHT}" background="black" antialias="off"
    style="color: white; font-family: sans-serif"><gl-group scale="${2 / WIDTH} ${2 / HEIGHT} .01">${contents}</gl-group></gl-canvas>`);

/** What a 2D canvas draws about its middle. With `times`, it is drawn so many times as large and then averaged. */
export function drawn2d(draw, times = 1, [width, height] = [WIDTH, HEIGHT]) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: width * times,
    height: height * times,
  });
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(times, 0, 0, times, canvas.width / 2, canvas.height / 2);
  draw(Object.assign(pen, { fillStyle: 'white', textAlign: 'center', textRendering: 'geometricPrecision' }));
  const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
  const sums = new Float32Array(4 * width * height);
  for (let y = 0, at = 0; y < canvas.height; y++)
    for (let x = 0; x < canvas.width; x++)
      for (let channel = 0; channel < 4; channel++)
        sums[4 * (Math.floor(y / times) * width + Math.floor(x / times)) + channel] +=
          data[at++] / times ** 2;
  return { width, height, data: sums };
}

/** Writes a line whose baseline is at x and y, with y up. A shear too slight to see keeps browsers from hinting it. */
export function write(pen, text, size, { x = 0, y = 0, font = '100px sans-serif', how = 'fillText' } = {}) {
  pen.save();
  pen.font = font;
  pen.transform(size / 100, 0, 0.001 / pen.getTransform().a, size / 100, x, -y);
  pen[how](text, 0, 0);
  pen.restore();
}

/** Over the pixels that either picture has ink in, the mean and the worst difference, from 0 to 255. */
export function difference(a, b) {
  let [sum, worst, inked] = [0, 0, 0];
  for (let at = 0; at < a.data.length; at += 4) {
    const channels = [at, at + 1, at + 2];
    if (!channels.some((i) => a.data[i] || b.data[i])) continue;
    const gap = Math.max(...channels.map((i) => Math.abs(a.data[i] - b.data[i])));
    [sum, worst, inked] = [sum + gap, Math.max(worst, gap), inked + 1];
  }
  return { mean: sum / inked, worst, inked };
}

/** A shift by half a pixel gives a worst difference of about 128, and a missing stroke one of 255. */
export function expectLike(actual, wanted, { mean = 16, worst = 100 } = {}, what = '') {
  const found = difference(actual, wanted);
  expect(found.inked, `${what}: pixels with ink`).to.be.above(20);
  expect(found.mean, `${what}: mean difference`).to.be.below(mean);
  expect(found.worst, `${what}: worst difference`).to.be.below(worst);
}

const faces = [];

/** Adds a web font to the page until the test ends. With `isLate`, it has a URL and is loaded on first use. */
export async function addFont(family, { isLate, ...options } = {}) {
  const bytes = fontBytes(options);
  const face = new FontFace(family, isLate ? `url(${URL.createObjectURL(new Blob([bytes]))})` : bytes);
  if (!isLate) await face.load();
  document.fonts.add(face);
  faces.push(face);
  return face;
}

afterEach(() => faces.splice(0).forEach((face) => document.fonts.delete(face)));
