import { count, em, eyeAt, FONT_URL, lens, placeOf, size, textOf } from './layout.js';

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

const createText = (i, textContent) =>
  create('gl-text', {
    size: em,
    color: 'black',
    verticalAlign: 'baseline',
    position: placeOf(i),
    textContent,
  });

const face = new FontFace('Rings', `url(${FONT_URL})`);
document.fonts.add(face);
const canvas = create('gl-canvas', { width: size, height: size, antialias: 'off' });
const camera = create('gl-camera', { ...lens, target: [0, 0, 0] });
// Two texts are there from the start, so that code, fonts and shaders are ready before the clock starts.
const first = [0, 1].map((i) => createText(i, 'Ready'));
canvas.style.fontFamily = 'Rings';
canvas.append(camera, ...first);
document.body.append(canvas);

let texts;
let round = 0;

bench.enter({
  drawn: canvas.drawn(),
  actions: {
    appear() {
      texts = Array.from({ length: count }, (_, i) => createText(i, textOf(i, 0)));
      canvas.replaceChildren(camera, ...texts);
      return canvas.drawn();
    },
    change() {
      round++;
      texts.forEach((text, i) => (text.textContent = textOf(i, round)));
      return canvas.drawn();
    },
    moveCamera: (frame) => (camera.position = eyeAt(frame)),
  },
});
