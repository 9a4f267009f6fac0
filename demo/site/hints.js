// Help for markup that is legal, but is not what its author meant. Each hint has the `changes` that mend it.
import { inside } from './outline.js';

const ROUND_OR_SOLID = /^(sphere|box|cube|cylinder|cone|torus|circle)$/i;

/** GLSL with no markup around it, as it is copied from Shadertoy. */
export const isBareShader = (text) =>
  /\bvoid\s+main(Image)?\s*\(/.test(text) && !/<(gl-[a-z]|script\b)/i.test(text);

function wrapShader(text) {
  const before = `<gl-canvas width="640" height="360" aria-label="A shader">
<gl-shader>
<script type="x-shader/x-fragment">\n`;
  const after = '\n</script>\n</gl-shader>\n</gl-canvas>\n';
  return {
    message: 'This is a shader with no markup around it.',
    label: 'Wrap it and run',
    changes: [
      { from: 0, insert: before },
      { from: text.length, insert: after },
    ],
  };
}

function lacksCamera(canvas, elements) {
  const contents = inside(elements, canvas);
  const has = (wanted) => contents.some(({ name }) => name === wanted);
  const placesVertices = ({ attributes }) =>
    attributes.has('vertex') || attributes.has('vertex-src') || /vert/i.test(attributes.get('type')?.value);
  if (has('gl-camera') || contents.some(placesVertices)) return false;
  const [width, height] = ['width', 'height'].map((side) => canvas.attributes.get(side)?.value);
  const isSquare = width && width === height;
  const isStretched = ({ attributes }) =>
    !isSquare && ROUND_OR_SOLID.test(attributes.get('shape')?.value.trim());
  return has('gl-model') || contents.some(isStretched);
}

const addCamera = ({ start }) => ({
  message: 'With no camera, x and y run from −1 to 1 across the canvas, so shapes stretch with it.',
  label: 'Add a camera',
  changes: [{ from: start, insert: '\n  <gl-camera></gl-camera>' }],
});

export function hintsFor(markup, elements) {
  if (isBareShader(markup)) return [wrapShader(markup)];
  return elements
    .filter((element) => element.name === 'gl-canvas' && lacksCamera(element, elements))
    .map(addCamera);
}
