import { expect } from 'chai';
import { contextOf, repeat, untilShown, untilStill } from '../../support/canvases.js';
import { liveObjects, loseContext, recordCalls } from '../../support/gl-spy.js';
import { scene, takeError, takeWarnings } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import {
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  RED,
} from '../../support/pixels.js';
import { drawRaw } from '../../support/raw-screen.js';

const HEAD = '#version 300 es\nprecision highp float; precision highp int;\n';

/** Far more vectors than a phone allows as plain uniforms, and within the 16,384 bytes that every block may have. */
const COUNT = 900;

const SHARED = `struct Lamp { vec3 color; float power; mat2 turn; };
layout(std140) uniform Scene { // In both stages.
  float gain, unusedPadding;
  mat3 shear;
  Lamp lamps[3];
  layout(row_major) mat2x3 wide;
  ivec2 cell; uint mask; bool isOn;
  float steps[3];
};`;

const VERTEX = `${HEAD}${SHARED}
in vec2 corner; out vec2 place;
void main() { place = lamps[2].turn * corner; gl_Position = vec4((shear * vec3(corner, 1)).xy * gain, 0, 1); }`;

const FRAGMENT = `${HEAD}${SHARED}
uniform Table
{
  vec4 rows[${COUNT}];
} table;
uniform Pair { vec3 shade; } pairs[2];
in vec2 place; out vec4 result;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec3 light = table.rows[(at.y * 64 + at.x) % ${COUNT}].gba;
  if (at.y < 16) light = lamps[at.x % 3].color * lamps[at.x % 3].power;
  else if (at.y < 24) light = wide * place;
  else if (at.y < 28) light = vec3(vec2(cell + 10) / 20., isOn ? float(mask) / 8. : 0.);
  else if (at.y < 32) light = steps[at.x % 3] * (at.x < 32 ? pairs[0].shade : pairs[1].shade);
  result = vec4(light, 1);
}`;

const ROWS = Float32Array.from({ length: 4 * COUNT }, (_, i) => ((i * 37) % 101) / 100);

/** The block Scene, laid out by hand by std140's rules. */
function sceneWords(gain) {
  // prettier-ignore
  const words = Float32Array.of(
    gain, 0, 0, 0,
    1, 0.1, 0, 0,   -0.05, 1, 0, 0,   0.1, 0, 1, 0,
    1, 0, 0, 0.5,   0, 0, 0, 0,   0, 0, 0, 0,
    0, 0.2, 1, 1,   0, 0, 0, 0,   0, 0, 0, 0,
    0.2, 1, 0.4, 0.8,   0, 1, 0, 0,   -1, 0.5, 0, 0,
    0.1, 0.4, 0, 0,   0.2, 0.5, 0, 0,   0.3, 0.6, 0, 0,
    0, 0, 0, 0,
    0.25, 0, 0, 0,   0.5, 0, 0, 0,   1, 0, 0, 0,
  );
  new Int32Array(words.buffer).set([-4, 7, 5, 1], 64);
  return words;
}

const oracle = (gain) =>
  drawRaw(64, (gl, use) => {
    const program = use(FRAGMENT, VERTEX);
    Object.entries({
      Scene: sceneWords(gain),
      Table: ROWS,
      'Pair[0]': Float32Array.of(1, 0.5, 0, 0),
      'Pair[1]': Float32Array.of(0, 1, 1, 0),
    }).forEach(([name, words], point) => {
      gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), point);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, point, gl.createBuffer());
      gl.bufferData(gl.UNIFORM_BUFFER, words, gl.STATIC_DRAW);
    });
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  });

const quad = (inside) =>
  `<gl-mesh mode="triangle-strip" side="both"><gl-buffer layout="corner:2" data="-1 -1 1 -1 -1 1 1 1"></gl-buffer>
  ${shader({ vertex: VERTEX, fragment: FRAGMENT, inside })}</gl-mesh>`;

const uniform = (name, value) => `<gl-uniform name="${name}" value="${value}"></gl-uniform>`;

describe('uniform blocks', () => {
  it('match a real uniform buffer, member by member and as a whole, and upload only what changes', async () => {
    const canvas = await scene('');
    canvas.style.setProperty('--gain', '.9');
    canvas.innerHTML = quad(
      uniform('gain', 'var(--gain)') +
        uniform('Scene.shear', '1 .1 0  -.05 1 0  .1 0 1') +
        uniform('steps', '.25 .5') +
        uniform('steps[2]', '1') +
        uniform('pairs[0].shade', '1 .5 0') +
        uniform('Pair[1].shade', 'cyan'),
    );
    const [mesh] = canvas.children;
    mesh.uniforms = {
      lamps: [
        { color: 'red', power: 0.5 },
        { color: [0, 0.2, 1], power: 1 },
        { color: [0.2, 1, 0.4], power: 0.8, turn: [0, 1, -1, 0.5] },
      ],
      wide: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6],
      cell: [-4, 7],
      mask: 5,
      isOn: true,
      table: { rows: ROWS },
    };
    expectSamePicture(await pictureOf(canvas), oracle(0.9));

    const smaller = oracle(0.7);
    const calls = await recordCalls(() => (canvas.style.setProperty('--gain', '.7'), canvas.drawn()));
    expectSamePicture(await pictureOf(canvas), smaller);
    const uploads = calls.named(/^buffer(Sub)?Data/).filter(({ gl, args }) => args[0] === gl.UNIFORM_BUFFER);
    expect(uploads.map(({ args }) => [args[1], args[4]])).to.deep.equal([[0, 1]]);

    for (const element of [...canvas.querySelectorAll('gl-uniform')].slice(0, 4)) element.remove();
    mesh.uniforms = { Scene: sceneWords(0.7), table: ROWS };
    expectSamePicture(await pictureOf(canvas), smaller);
    mesh.uniforms = { Scene: sceneWords(0.9).subarray(0, 70), table: ROWS };
    expectSamePicture(await pictureOf(canvas), smaller);
    takeError('uniform-mismatch', 'block Scene', '80 numbers', 'has 70');
  });

  const FRAGMENT_END = 'out vec4 o; void main() { o = vec4(tint.rgb * (.5 + .5 * n), 1); }';
  const stages = (camera, object, prefix, tint) => ({
    vertex: `${HEAD}${camera}\n${object}\nout vec3 n;
      void main() { n = mat3(${prefix}model) * normal; gl_Position = projectionMatrix * viewMatrix * ${prefix}model * vec4(position, 1); }`,
    fragment: `${HEAD}${object}\nin vec3 n;${FRAGMENT_END.replace('tint', tint)}`,
  });
  const boxes = (glsl, inside = '') =>
    scene(`<gl-camera position="1 2 4"></gl-camera>${shader({ ...glsl, inside })}
      <gl-mesh shape="box" color="orange" position="-1 0 0" rotation="10 30 0"></gl-mesh>
      <gl-mesh shape="box" color="violet" position="1 0 0"></gl-mesh>`);

  it('get supplied values by name and by source, for each mesh, in one draw call', async () => {
    const CAMERA = 'uniform Camera { mat4 projectionMatrix, viewMatrix; float time; };';
    const plain = await pictureOf(
      await boxes(stages('', 'uniform mat4 model; uniform vec4 u_color;', '', 'u_color')),
    );
    for (const canvas of [
      await boxes(stages(CAMERA, 'uniform Object { mat4 model; vec4 u_color; };', '', 'u_color')),
      await boxes(
        stages(
          CAMERA,
          'layout(std140, binding = 1) uniform Object { mat4 model; vec4 paint; } it;',
          'it.',
          'it.paint',
        ),
        '<gl-uniform name="it.paint" source="color"></gl-uniform>',
      ),
    ]) {
      expectSamePicture(await pictureOf(canvas), plain, { tolerance: 1 });
      expect(canvas.stats.drawCalls).to.equal(1);
      // Nothing reads `time`.
      await untilStill(canvas);
    }
  });

  const TINTED = paint('vec4(look.tint, 1)', 'uniform Look { vec3 tint; } look;');

  it('differ from mesh to mesh, survive a lost context, and are freed', async () => {
    const tinted = (i) => square(`position="${i - 0.5} 0"`, uniform('look.tint', ['red', 'blue'][i]));
    const canvas = await scene(TINTED + repeat(2, tinted));
    loseContext(contextOf(canvas));
    expectColor(await colorAt(canvas, -0.5), RED);
    expectColor(await colorAt(canvas, 0.5), BLUE);
    const before = liveObjects().WebGLBuffer;
    canvas.lastChild.remove();
    await canvas.drawn();
    expect(liveObjects().WebGLBuffer).to.be.below(before);
    canvas.lastChild.position = '0 0';
    canvas.querySelector('gl-uniform').value = 'lime';
    await untilShown(canvas, GREEN);
  });

  it('work in shaders that add to the lit material, which may share one', async () => {
    const adding = (statement) =>
      `<gl-shader>uniform Look { vec3 tint; float share; }; void surface(inout Material m) { ${statement}; }</gl-shader>`;
    const canvas = await scene(
      uniform('tint', 'lime') +
        uniform('share', '1') +
        adding('m.color.rgb = tint') +
        square('', adding('m.color.rgb *= share')),
    );
    expectColor(await colorAt(canvas), GREEN);
  });

  it('warn of a member that is read and not fed, and name a value that does not fit', async () => {
    const canvas = await scene(TINTED + uniform('look.tnt', 'red'));
    const warnings = takeWarnings();
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('"vec3 look.tint"').and.include('"look.tnt"');
    Object.assign(canvas.lastChild, { name: 'tint', value: '1 2' });
    await canvas.drawn();
    expect(takeError('uniform-mismatch', '3 numbers').element).to.equal(canvas.lastChild);
  });

  it("keep the author's lines", async () => {
    await scene(paint('vec4(look\n.color) + nope', 'uniform Look {\n vec4 color;\n} look;'));
    expect(takeError('shader-compile', 'nope').line).to.equal(5);
  });

  it('may be spelt by a macro', async () => {
    const canvas = await scene(
      paint('c', '#define BLOCK(name) uniform name\nBLOCK(Look) { vec4 c; };', uniform('c', 'lime')),
    );
    expectColor(await colorAt(canvas), GREEN);
  });
});
