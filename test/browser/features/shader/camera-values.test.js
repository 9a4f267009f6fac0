import { expect } from 'chai';
import * as THREE from 'three';
import { scene } from '../../support/harness.js';
import { paint, shader } from '../../support/markup.js';
import { colorAt, expectColor, GREEN, pictureOf, pixelAt } from '../../support/pixels.js';

const EYE = [1, 2, 5];

function matricesOf(isOrthographic, size) {
  const half = size * Math.hypot(...EYE) * Math.tan(Math.PI / 8);
  const camera = isOrthographic
    ? new THREE.OrthographicCamera(-half, half, half, -half, size / 2, 20 * size)
    : new THREE.PerspectiveCamera(45, 1, size / 2, 20 * size);
  camera.position.fromArray(EYE).multiplyScalar(size);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const model = new THREE.Matrix4()
    .makeRotationZ(Math.PI / 6)
    .scale(new THREE.Vector3(20, 30, 2))
    .setPosition(0.1, 0.2, 0.3);
  const [view, projection] = [camera.matrixWorldInverse, camera.projectionMatrix];
  const inverse = (...factors) =>
    factors.reduce((all, next) => all.multiply(next), new THREE.Matrix4()).invert().elements;
  return {
    u_worldInverse: inverse(model),
    u_viewInverse: inverse(view),
    cameraMatrixWorld: inverse(view),
    invView: inverse(view),
    uInverseViewMatrix: inverse(view),
    projectionMatrixInverse: inverse(projection),
    cameraInverseProjectionMatrix: inverse(projection),
    u_invProj: inverse(projection),
    inverseModelViewMatrix: inverse(view, model),
    u_viewProjectionInverse: inverse(projection, view),
    u_invMvp: inverse(projection, view, model),
    u_viewDirectionProjectionInverse: inverse(projection, view.clone().setPosition(0, 0, 0)),
  };
}

/** A shader whose nth column of pixels is green if the nth matrix has the values given for it. */
function checker(matrices) {
  const names = Object.keys(matrices);
  const fragment = `${names.map((name) => `uniform mat4 ${name}, wanted_${name};`).join('\n')}
    float near(mat4 a, mat4 b) {
      vec4 point = vec4(.3, -.5, .7, 1);
      return step(distance(a * point, b * point), 1e-3 * length(b * point));
    }
    void main() {
      float right = ${names.map((name, i) => `float(int(gl_FragCoord.x) == ${i}) * near(${name}, wanted_${name})`).join(' + ')};
      gl_FragColor = vec4(0, right, 0, 1.);
    }`;
  const inside = names.map(
    (name) => `<gl-uniform name="wanted_${name}" value="${matrices[name].join(' ')}"></gl-uniform>`,
  );
  return shader({ fragment, inside: inside.join('') });
}

async function wrongOf(canvas, matrices) {
  const picture = await pictureOf(canvas);
  return Object.keys(matrices).filter((name, i) => pixelAt(picture, i, 32)[1] !== 255);
}

const cameraFor = (isOrthographic, size = 1) =>
  `<gl-camera position="${EYE.map((part) => part * size)}" near="${size / 2}" far="${20 * size}"
    projection="${isOrthographic ? 'orthographic' : 'perspective'}"></gl-camera>`;

const FLOOR = '<gl-mesh shape="plane" position=".1 .2 .3" rotation="0 0 30" scale="20 30 2"></gl-mesh>';

const planesCheck = (near, far, names = ['u_near', 'u_far']) =>
  paint(
    `vec4(0, ${names[0]} == float(${near}) && ${names[1]} == float(${far}), 0, 1.)`,
    `uniform float ${names};`,
  );

describe('inverse matrices', () => {
  for (const isOrthographic of [false, true]) {
    it(`equal those of three.js, by their usual names, ${isOrthographic ? 'without' : 'in'} perspective`, async () => {
      const matrices = matricesOf(isOrthographic, 1);
      const canvas = await scene(cameraFor(isOrthographic) + FLOOR + checker(matrices));
      expect(await wrongOf(canvas, matrices)).to.deep.equal([]);
      canvas.querySelector('gl-camera').fov = 30;
      expect(await wrongOf(canvas, matrices))
        .to.include('u_invProj')
        .and.not.include('invView');
    });
  }

  it('are the scene’s in an effect, however large the scene', async () => {
    const { u_invProj, u_viewProjectionInverse, cameraMatrixWorld } = matricesOf(true, 1e4);
    const matrices = { u_invProj, u_viewProjectionInverse, cameraMatrixWorld };
    const canvas = await scene(`${cameraFor(true, 1e4)}${FLOOR}<gl-effect>${checker(matrices)}</gl-effect>`);
    expect(await wrongOf(canvas, matrices)).to.deep.equal([]);
  });

  it('can be named by source, in a shader with no mesh', async () => {
    const source = '<gl-uniform name="m" source="inverse-model-view"></gl-uniform>';
    const canvas = await scene(
      cameraFor(false) + paint('vec4(m[3].xyz / 5., 1.)', 'uniform mat4 m;', source),
    );
    expectColor(await colorAt(canvas), [51, 102, 255]);
  });
});

describe('near and far', () => {
  it('are exactly the camera’s, also in an effect', async () => {
    const camera = '<gl-camera position="0 0 3" near=".015625" far="10000"></gl-camera>';
    const check = planesCheck(0.015625, 10000, ['cameraNear', 'cameraFar']);
    expectColor(await colorAt(await scene(camera + FLOOR + check)), GREEN);
    expectColor(await colorAt(await scene(`${camera}${FLOOR}<gl-effect>${check}</gl-effect>`)), GREEN);
  });

  it('turn depth into distance where the library has fitted them', async () => {
    const distance = paint(
      'vec4(0, (u_orthographic ? mix(u_near, u_far, gl_FragCoord.z) : u_near * u_far / mix(u_far, u_near, gl_FragCoord.z)) / 5., 0, 1.)',
      'uniform float u_near, u_far; uniform bool u_orthographic;',
    );
    const canvas = await scene(
      `<gl-camera position="0 0 3"></gl-camera><gl-mesh shape="box" scale="2"></gl-mesh>${distance}`,
    );
    expectColor(await colorAt(canvas), [0, 102, 0]);
    canvas.querySelector('gl-camera').projection = 'orthographic';
    expectColor(await colorAt(canvas), [0, 102, 0]);
  });
});
