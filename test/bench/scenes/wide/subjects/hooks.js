// Lit balls that ripple and have slits, each by its own amount. three gets the same GLSL through `onBeforeCompile`.
import { addMesh, eyeAt, fitting, lens, scatter, sphere, standard, waveAt } from '../cloud.js';
import { canvasNode, node } from '../tree.js';

export { lens };

const SEGMENTS = 12;
const ripple = (position) =>
  `${position} *= 1. + .4 * swell * sin(9. * ${position}.y); height = ${position}.y;`;
const SLITS = 'if (fract(height * 2.) < .1) discard;';
const DECLARED = 'uniform float swell; varying float height;';

const items = scatter(() => ({ scale: 1.5 * fitting }));

export function withElements(set, way) {
  const material = `${DECLARED}
    void displace(inout vec3 position, inout vec3 normal) { ${ripple('position')} }
    void surface(inout Material material) { ${SLITS} }`;
  const inMarkup = way === 'attributes';
  const camera = node('gl-camera', { ...lens });
  const balls = items.map((item) => {
    const props = { shape: 'sphere', segments: SEGMENTS, side: 'both', ...item };
    return inMarkup
      ? node('gl-mesh', props, [node('gl-uniform', { name: 'swell', value: 0 })])
      : node('gl-mesh', { ...props, uniforms: { swell: 0 } });
  });
  const setSwell = (ball, swell) =>
    inMarkup ? set(ball.children[0], 'value', swell) : set(ball, 'uniforms', { swell });
  return {
    tree: canvasNode([camera, node('gl-shader', { material }), ...balls]),
    actions: {
      changeAll: (frame) => balls.forEach((ball, index) => setSwell(ball, waveAt(index, frame))),
      orbit: (frame) => set(camera, 'position', eyeAt(frame)),
    },
  };
}

export function withThree(THREE, { scene, moveCamera }) {
  const geometry = sphere(THREE, SEGMENTS);
  const added = (source, after, code) => `${DECLARED}\n${source.replace(after, `$&\n${code}`)}`;
  const swells = items.map((item) => {
    const swell = { value: 0 };
    const material = standard(THREE, item, { side: THREE.DoubleSide });
    material.onBeforeCompile = (shader) => {
      shader.uniforms.swell = swell;
      shader.vertexShader = added(shader.vertexShader, '#include <begin_vertex>', ripple('transformed'));
      shader.fragmentShader = added(shader.fragmentShader, '#include <color_fragment>', SLITS);
    };
    addMesh(THREE, scene, geometry, material, item);
    return swell;
  });
  return {
    changeAll: (frame) => swells.forEach((swell, index) => (swell.value = waveAt(index, frame))),
    orbit: (frame) => moveCamera(eyeAt(frame)),
  };
}
