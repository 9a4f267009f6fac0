import { canvasNode, node, whenDrawn } from '../wide/tree.js';
import { count, em, eyeAt, FONT_URL, lens, placeOf, textOf } from './layout.js';

const textNode = (i, text) =>
  node('gl-text', { size: em, color: 'black', verticalAlign: 'baseline', position: placeOf(i) }, text);

document.fonts.add(new FontFace('Rings', `url(${FONT_URL})`));
document.body.style.fontFamily = 'Rings';

export function withElements(set) {
  const camera = node('gl-camera', { ...lens, target: [0, 0, 0] });
  // Two texts are there from the start, so that code, fonts and shaders are ready before the clock starts.
  const group = node('gl-group', {}, [textNode(0, 'Ready'), textNode(1, 'Ready')]);
  const tree = canvasNode([camera, group]);
  let texts;
  let round = 0;
  return {
    tree,
    actions: {
      appear() {
        texts = Array.from({ length: count }, (_, i) => textNode(i, textOf(i, 0)));
        set(group, 'children', texts);
        return whenDrawn(tree);
      },
      change() {
        round++;
        texts.forEach((text, i) => set(text, 'children', textOf(i, round)));
        return whenDrawn(tree);
      },
      moveCamera: (frame) => set(camera, 'position', eyeAt(frame)),
    },
  };
}
