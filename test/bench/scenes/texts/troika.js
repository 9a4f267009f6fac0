// Each text as a mesh of its own, or all in troika's `BatchedText`.
import { Group, Scene } from 'three';
import { BatchedText, configureTextBuilder, Text } from 'troika-three-text';
import { drawingAfter } from '../support/on-demand.js';
import { createView } from '../support/three-view.js';
import { count, em, eyeAt, FONT_URL, lens, placeOf, size, textOf } from './layout.js';

// The font has every character. Were one missing, troika would otherwise ask a CDN.
configureTextBuilder({ defaultFontURL: FONT_URL, unicodeFontsURL: `${location.origin}/texts/none` });

const { renderer, camera, moveCamera } = createView(size, lens);
const holder = bench.settings.isBatched ? new BatchedText() : new Group();
const scene = new Scene().add(holder);
const draw = () => renderer.render(scene, camera);

function createText(i, content) {
  const text = Object.assign(new Text(), { text: content, fontSize: em, color: 'black' });
  Object.assign(text, { anchorX: 'center', anchorY: 'top-baseline' }).position.fromArray(placeOf(i));
  holder.add(text);
  return text;
}

let texts = [0, 1].map((i) => createText(i, 'Ready'));
let round = 0;

async function show() {
  await Promise.all((holder.sync ? [holder] : texts).map((text) => new Promise((done) => text.sync(done))));
  await new Promise(requestAnimationFrame);
  draw();
}

bench.enter({
  drawn: show(),
  actions: {
    appear() {
      holder.remove(...texts);
      texts = Array.from({ length: count }, (_, i) => createText(i, textOf(i, 0)));
      return show();
    },
    change() {
      round++;
      texts.forEach((text, i) => (text.text = textOf(i, round)));
      return show();
    },
    ...drawingAfter({ moveCamera: (frame) => moveCamera(eyeAt(frame)) }, draw),
  },
});
