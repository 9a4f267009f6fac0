// Each of these animates by itself, so `animate` has nothing to do. `freeze` stops its clock for the picture.
import { glElements, rawWebGL, shaderDoodle } from '../libraries.js';
import { FROZEN_TIME } from './passes.js';

function passMarkup({ source, target }) {
  const shader = `<gl-shader><script type="x-shader/x-fragment">${source}</script></gl-shader>`;
  return target ? `<gl-texture name="${target}">${shader}</gl-texture>` : shader;
}

export const withGlElements = (passes) => ({
  id: glElements.id,
  name: glElements.name,
  way: 'attributes',
  html: ({ size }) => `${glElements.tag}
    <gl-canvas width="${size}" height="${size}" antialias="off">${passes.map(passMarkup).join('')}</gl-canvas>
    <script>
      const canvas = document.querySelector('gl-canvas');
      const freeze = () => Object.assign(canvas, { paused: true, time: ${FROZEN_TIME} });
      bench.enter({ actions: { animate() {}, freeze }, drawn: canvas.drawn() });
    </script>`,
});

export const withRawWebGL = (passes) => ({
  id: rawWebGL.id,
  name: rawWebGL.name,
  isReference: true,
  html: ({ size }) => `<canvas width="${size}" height="${size}"></canvas>
    <script type="application/json" id="passes">${JSON.stringify({ passes, frozenTime: FROZEN_TIME })}</script>
    <script src="/test/bench/scenes/shaders/raw-webgl.js"></script>`,
});

export const withShaderDoodle = ({ body }) => ({
  id: shaderDoodle.id,
  name: shaderDoodle.name,
  html: ({ size }) => `${shaderDoodle.tag}
    <shader-doodle style="width: ${size}px; height: ${size}px">${body}</shader-doodle>
    <script>
      const doodle = document.querySelector('shader-doodle');
      const freeze = () => (doodle.updateTimeUniforms = () => (doodle.uniforms.time.value = ${FROZEN_TIME}));
      bench.enter({ actions: { animate() {}, freeze } });
    </script>`,
});
