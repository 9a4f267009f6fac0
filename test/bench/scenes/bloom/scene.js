import { brightness } from '../../likeness.js';
import { contender, glElements, moduleScript, three } from '../libraries.js';
import { boxes, lens, MATT, NEON } from './layout.js';

const shown = NEON.map((light) => (1.055 * light ** (1 / 2.4) - 0.055).toFixed(4));

const meshes = (shining) =>
  boxes
    .filter(({ shines }) => shines === shining)
    .map(
      ({ position, scale }) =>
        `<gl-mesh shape="box" color="${MATT}" scale="${scale}" position="${position.join(' ')}"></gl-mesh>`,
    )
    .join('');

const markup = ({ size }) => `<gl-canvas width="${size}" height="${size}" antialias="off" background="black">
    <gl-camera position="${lens.position.join(' ')}" fov="${lens.fov}"></gl-camera>
    <gl-group>
      ${meshes(false)}
      <gl-group>${meshes(true)}<gl-shader>void main() { gl_FragColor = vec4(${shown}, 1); }</gl-shader></gl-group>
    </gl-group>
    <gl-effect type="bloom"></gl-effect>
  </gl-canvas>
  <script type="module">
    import { turnAt } from '/test/bench/scenes/bloom/layout.js';
    const turn = (frame) => (document.querySelector('gl-group').rotation = [0, 0, turnAt(frame)]);
    bench.enter({ actions: { turn, rest: () => turn(0) }, drawn: document.querySelector('gl-canvas').drawn() });
  </script>`;

export const bloom = {
  name: 'bloom',
  title: ({ size }) => `Bloom on a ring of boxes, ${size}²`,
  defaults: { size: 512, rounds: 3, frames: 15 },
  firstPictureLabel: 'Cold page to first picture, ms',
  likeness: brightness,
  contenders: [
    contender(glElements, markup),
    contender(three, moduleScript('bloom/three.js'), {
      name: `${three.name}, UnrealBloomPass`,
      isReference: true,
    }),
  ],
  cases: [
    { action: 'turn', label: 'Turning' },
    { action: 'rest', picture: 'at rest' },
  ],
  targets: [{ name: 'Bloom: whole frame', figure: 'Turning: whole frame, ms', peer: 'three', lead: 1 }],
};
