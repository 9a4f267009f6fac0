import { expect } from 'chai';
import { scene, stage, takeError, takeWarnings } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  imageUrl,
  pictureOf,
  RED,
  WHITE,
} from '../../support/pixels.js';

const verdict = (condition) => `(${condition}) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)`;
const expectGreen = async (contents, attributes) =>
  expectColor(await colorAt(await scene(contents, attributes)), GREEN);
const GREEN_MAIN = 'void main() { gl_FragColor = vec4(0, 1, 0, 1); }';

describe('where source comes from', () => {
  for (const [where, markup] of Object.entries({
    'bare text': `<gl-shader>${GREEN_MAIN}<gl-uniform name="x" value="1"></gl-uniform></gl-shader>`,
    'an attribute': `<gl-shader fragment="${GREEN_MAIN}"></gl-shader>`,
    'an id': `<gl-shader fragment-src="#fs"></gl-shader><script id="fs" type="x-shader/x-fragment">${GREEN_MAIN}</script>`,
    'a URL': `<gl-shader fragment-src="data:text/plain,${encodeURIComponent(GREEN_MAIN)}"></gl-shader>`,
  })) {
    it(where, () => expectGreen(markup));
  }

  it('follows edits to a text node', async () => {
    const canvas = await scene(`<gl-shader>${GREEN_MAIN}</gl-shader>`);
    canvas.firstChild.firstChild.data = GREEN_MAIN.replace('0, 1, 0', '0, 0, 1');
    expectColor(await colorAt(canvas), BLUE);
  });

  it('takes a "<" that HTML leaves alone', () =>
    expectGreen(`<gl-shader>void main() { gl_FragColor = ${verdict('1 < 2 && 2 <3')}; }</gl-shader>`));

  for (const [code, fragment] of [
    ['for (int i = 0; i<n; i++) {}', '"<n'],
    ['int k = m&region;', '"®"'],
  ]) {
    it(`recognises ${code} mangled by HTML, and gives the fix`, async () => {
      await stage(
        `<gl-canvas><gl-shader>void main() {\n ${code}\n }</gl-shader></gl-canvas>`,
      ).firstChild.drawn();
      expect(takeError('shader-mangled', fragment, '<script type="x-shader/x-fragment">').line).to.equal(2);
    });
  }
});

describe('source as people write it', () => {
  const modern = 'out vec4 result; void main() { result = vec4(0, 1, 0, 1); }';
  const raw = 'void main() { gl_Position = vec4(position * 2., 1); }';

  for (const [what, fragment, vertex] of [
    ['a BOM, CRLF and non-ASCII comments', `\ufeff// größer ≥ 0\r\n/* 日本語 */\r\n${GREEN_MAIN}\r\n`],
    ['no-break spaces and a real minus', 'void\u00a0main() { gl_FragColor = vec4(0, 2. − 1., 0, 1); }'],
    ['an indent, a blank line and a comment before #version', `\n  // hello\n  #version 300 es\n${modern}`],
    [
      '#version 100 with a guarded precision',
      `#version 100\n#ifdef GL_ES\nprecision mediump float;\n#endif\n${GREEN_MAIN}`,
    ],
    [
      'a laid-out vec3 output',
      '#version 300 es\nlayout(location = 0) out vec3 o; void main() { o = vec3(0, 1, 0); }',
    ],
    ['gl_FragData', 'void main() { gl_FragData[0] = vec4(0, 1, 0, 1); }'],
    [
      '1.00 derivatives',
      `#extension GL_OES_standard_derivatives : enable\n#ifdef GL_OES_standard_derivatives\nvoid main() { gl_FragColor = ${verdict('fwidth(gl_FragCoord.x) == 1.')}; }\n#endif`,
    ],
    [
      '1.00 functions that 3.00 has built in',
      `float round(float x) { return 7.; } mat2 inverse(mat2 m) { return m; } void main() { float sample = round(1.), smooth = inverse(mat2(2))[0][0]; gl_FragColor = ${verdict('sample == 7. && smooth == 2.')}; }`.replace(
        'smooth =',
        'a = 0.; float smooth =',
      ),
    ],
    [
      'globals that start from uniforms',
      `uniform vec2 resolution;\nfloat half_ = resolution.x / 2., b, twice = half_ * 4.;\n#if 0\nfloat gone = half_;\n#endif\nvoid main() { gl_FragColor = ${verdict('twice == 128.')}; }`,
    ],
    [
      'macros with the names of swizzles and of our helpers',
      `#define a 1.\n#define x 0.\n#define rgb 3\n#define texel 4\n#define world 4\nvoid main() { gl_FragColor = vec4(x, a, x, a); }`,
    ],
    [
      'a 1.00 vertex stage with a 3.00 fragment stage',
      '#version 300 es\nprecision mediump float; in float g; out vec4 o; void main() { o = vec4(0, g, 0, 1); }',
      `varying float g; ${raw.replace('{', '{ g = 1.;')}`,
    ],
    [
      'a 3.00 vertex stage with a 1.00 fragment stage',
      'varying float g; void main() { gl_FragColor = vec4(0, g, 0, 1); }',
      `#version 300 es\nout float g; ${raw.replace('{', '{ g = 1.;')}`,
    ],
    [
      'one uniform at two precisions',
      `precision mediump float; uniform vec2 u_resolution; void main() { gl_FragColor = ${verdict('u_resolution.x == 64.')}; }`,
      `uniform vec2 u_resolution; ${raw.replace('2.', 'u_resolution.x')}`,
    ],
    ['__LINE__ as the author counts it', `\n\nvoid main() { gl_FragColor = ${verdict('__LINE__ == 3')}; }`],
  ]) {
    it(what, async () => {
      const canvas = await scene(square('', '<gl-shader></gl-shader>'));
      Object.assign(canvas.querySelector('gl-shader'), { vertex, fragment });
      expectColor(await colorAt(canvas), GREEN);
    });
  }

  it('1.00 texture LOD, with a sampler called "texture"', async () => {
    const fragment = `#extension GL_EXT_shader_texture_lod : enable
      uniform sampler2D texture; void main() { gl_FragColor = texture2DLodEXT(texture, vec2(.1), 1.); }`;
    const image = imageUrl([
      ['red', 'blue'],
      ['red', 'blue'],
    ]);
    expectColor(
      await colorAt(
        await scene(`${shader({ fragment })}<gl-texture name="texture" src="${image}"></gl-texture>`),
      ),
      [128, 0, 128],
    );
  });
});

describe('the preprocessor', () => {
  const GREEN_TOY = 'void mainImage(out vec4 O, vec2 U) { O = vec4(0, 1, 0, 1); }';
  const RED_TOY = 'void mainImage(out vec4 O, vec2 U) { O = vec4(1, 0, 0, 1); }';

  for (const [what, lines] of Object.entries({
    'a mainImage wrapped through a macro': [
      'void inner(out vec4 O, vec2 U);',
      'void mainImage(out vec4 O, vec2 U) { inner(O, U); O = O.grba; }',
      '#define mainImage inner',
      RED_TOY,
    ],
    'a mainImage that is a macro': ['#define mainImage(O, U) O = vec4(0, 1, 0, 1)'],
    'an input redefined from itself': [
      '#define iResolution (iResolution.xy * .5)',
      `void mainImage(out vec4 O, vec2 U) { O = ${verdict('iResolution == vec2(32)')}; }`,
    ],
    'a main() and an input for another host': [
      '#ifdef STANDALONE',
      'uniform vec3 iResolution;',
      'void main() {}',
      '#endif',
      GREEN_TOY.replace('1, 0', 'iResolution.z, 0'),
    ],
    'a polyfill for older versions': [
      '#if __VERSION__ < 300 || !defined(GL_ES)',
      'float round(float x) { return 0.; }',
      '#endif',
      'void main() { gl_FragColor = vec4(0, round(.8), 0, 1); }',
    ],
    'declarations and braces that differ by branch': [
      '#define MODE (1 + 1)',
      '#if MODE == 1',
      'uniform vec3 u_color; out vec4 c; void main() {',
      '#elif MODE * 2 > 3',
      'uniform vec4 u_color; void main() {',
      '#else',
      'oops {',
      '#endif',
      'gl_FragColor = u_color * vec4(0, 1, 0, 1); }',
    ],
    'a condition that only the compiler can work out': [
      '#define IS(x) (x & 1)',
      '#if IS(3)',
      '#define G 1.',
      '#else',
      '#define G 0.',
      '#endif',
      'void main() { gl_FragColor = vec4(0, G, 0, 1); }',
    ],
    'an include that is skipped': [
      '#if 0',
      '#include "/no-such-file.glsl"',
      '#include <common>',
      '#endif',
      GREEN_MAIN,
    ],
    'macros for qualifiers and types': [
      '#define IN varying',
      '#define HP highp',
      '#define CF const float',
      'IN HP vec2 vUv; uniform HP vec4 u_color; CF k = .5; CF j = k * 2.;',
      'void main() { gl_FragColor = vec4(0, j * u_color.g + 0. * vUv.x, 0, 1); }',
    ],
    'a comment of several lines in a macro': [
      '#define SHADE vec4(0, /* one',
      'two */ 1, 0, 1)',
      'void main() { gl_FragColor = SHADE; }',
    ],
    "1.00's overloads of built-ins": [
      'const float ONE = max(0., 1.);',
      'float max(float a, float b, float c) { return max(a, max(b, c)); }',
      'float distance(vec3 p) { return distance(p, vec3(0)); }',
      'void main() { float a = 0., smooth = distance(vec3(0, ONE, 0)); gl_FragColor = vec4(0, max(a, -1., smooth), 0, 1); }',
    ],
    'the output at location 0, of two': [
      '#version 300 es',
      'layout(location = 1) out vec4 n; layout(location = 0) out vec4 c;',
      'void main() { n = vec4(1); c = vec4(0, 1, 0, 1); }',
    ],
  })) {
    it(`copes with ${what}`, () => expectGreen(shader({ fragment: lines.join('\n') })));
  }
});

describe('uniform types', () => {
  const series = (count) => Array.from({ length: count }, (_, i) => i + 1).join(', ');
  const cases = [
    ['float', '1.5'],
    ['int', '-3'],
    ['uint', '4000000000', 'uint(4000000000u)'],
    ['bool', 'true'],
    ['bvec3', 'true, false, true'],
    ...[2, 3, 4].flatMap((size) => ['vec', 'ivec', 'uvec'].map((kind) => [kind + size, series(size)])),
    ...[2, 3, 4].flatMap((columns) =>
      [2, 3, 4].map((rows) => [`mat${columns}x${rows}`, series(columns * rows)]),
    ),
    ['vec3', 'blue', 'vec3(0, 0, 1)'],
    ['vec4', 'rgb(255 0 0 / 0)', 'vec4(1, 0, 0, 0)'],
    ['vec4', '1 0 0', 'vec4(1, 0, 0, 1)'],
  ];

  it('scalars, vectors, matrices and colours', async () => {
    const canvas = await scene(`${paint('vec4(1)')}<gl-uniform name="u"></gl-uniform>`);
    for (const [type, value, expected = `${type}(${value})`] of cases) {
      canvas.firstChild.fragment = `uniform ${type} u; void main() { gl_FragColor = ${verdict(`u == ${expected}`)}; }`;
      canvas.lastChild.value = value;
      expect(await colorAt(canvas), `${type} ${value}`).to.deep.equal([...GREEN, 255]);
    }
  });

  it('arrays, whole and by element, and lists of colours', () =>
    expectGreen(
      paint(
        verdict('w[0] == 1. && w[1] == 9. && w[2] == 3. && w[3] == 0. && c[1] == vec3(0, 0, 1)'),
        'uniform float w[4]; uniform vec3 c[2];',
        '<gl-uniform name="w" value="1 2 3"></gl-uniform><gl-uniform name="w[1]" value="9"></gl-uniform><gl-uniform name="c" value="red, blue"></gl-uniform>',
      ),
    ));

  it('struct fields, from markup and from objects', async () => {
    const declarations = 'struct Lamp { vec3 color; float power; }; uniform Lamp lamps[2];';
    const canvas = stage(
      `<gl-canvas>${paint('vec4(lamps[0].color * lamps[0].power + lamps[1].color * lamps[1].power, 1)', declarations, '<gl-uniform name="lamps[1].power" value="1"></gl-uniform>')}</gl-canvas>`,
    ).firstChild;
    canvas.firstChild.uniforms = { lamps: [{ color: 'red', power: 0.5 }, { color: [0, 0, 1] }] };
    expectColor(await colorAt(canvas), [128, 0, 255]);
  });

  it('a value that does not fit is named, and the last good one stays', async () => {
    const canvas = await scene(
      paint('vec4(u, 0, 1)', 'uniform vec2 u;', '<gl-uniform name="u" value="1 0"></gl-uniform>'),
    );
    const uniform = canvas.querySelector('gl-uniform');
    uniform.value = '0 1 0';
    expectColor(await colorAt(canvas), RED);
    expect(takeError('uniform-mismatch', 'vec2 u', 'expected 2 numbers', '0 1 0').element).to.equal(uniform);
    uniform.value = '0 1';
    expectColor(await colorAt(canvas), GREEN);
  });

  it('an unfed uniform reads zero and an unfed sampler black, with warnings', async () => {
    const fragment = paint(
      'texture2D(u_noise, vec2(0)) + vec4(0, 1. + u_speed, 0, 0)',
      'uniform float u_speed; uniform sampler2D u_noise;',
    );
    await expectGreen(`${fragment}<gl-uniform name="u_sped" value="-1"></gl-uniform>`);
    const warnings = takeWarnings().sort();
    expect(warnings).to.have.length(2);
    expect(warnings[0]).to.include('Did you mean "u_sped"?').and.include('time');
    expect(warnings[1]).to.include('u_noise');
  });
});

describe('supplied names', () => {
  const camera = '<gl-camera position="1 2 3"></gl-camera>';
  const cubes = (
    inside,
  ) => `${camera}${inside}<gl-group rotation="0 30 10"><gl-mesh shape="box" position=".4 0 0" color="red" shading="unlit"></gl-mesh>
    <gl-mesh shape="box" scale=".5 1.5 .5" position="-.6 0 0" color="blue" shading="unlit"></gl-mesh></gl-group>`;

  for (const [declarations, product] of [
    ['attribute vec4 a_Position; uniform mat4 u_MvpMatrix;', 'u_MvpMatrix * a_Position'],
    ['attribute vec4 a_position; uniform mat4 u_matrix;', 'u_matrix * a_position'],
    ['in vec4 inPosition; uniform mat4 u_worldViewProjection;', 'u_worldViewProjection * inPosition'],
    [
      'attribute vec3 aVertexPosition; uniform mat4 uMVMatrix,\n uPMatrix;',
      'uPMatrix * uMVMatrix * vec4(aVertexPosition, 1)',
    ],
    [
      'attribute vec4 aPos; uniform highp mat4 u_ProjMatrix, u_ModelMatrix, viewMatrix;',
      'u_ProjMatrix * viewMatrix * u_ModelMatrix * aPos',
    ],
    [
      'attribute vec4 POSITION; uniform mat4 u_world; uniform mat4 u_viewProjection;',
      'u_viewProjection * u_world * POSITION',
    ],
    ['', 'projectionMatrix * modelViewMatrix * vec4(position, 1)'],
  ]) {
    it(`${product} places meshes as the built-in shader does, in one call`, async () => {
      const vertex = `${declarations} void main() { gl_Position = ${product}; }`;
      const canvas = await scene(
        cubes(
          shader({
            vertex,
            fragment: 'uniform vec4 u_FragColor; void main() { gl_FragColor = u_FragColor; }',
          }),
        ),
      );
      expectSamePicture(await pictureOf(canvas), await pictureOf(await scene(cubes(''))), { share: 0.999 });
      expect(canvas.stats.drawCalls).to.equal(1);
    });
  }

  it('normalMatrix is in view space, and u_NormalMatrix in the world', async () => {
    const vertex = `uniform mat4 u_NormalMatrix; varying float ok;
      void main() {
        ok = step(.999, normalize(normalMatrix * normal).z) * step(.999, normalize((u_NormalMatrix * vec4(normal, 0)).xyz).x) * step(distance(cameraPosition, vec3(3, 0, 0)), .001);
        gl_Position = projectionMatrix * viewMatrix * modelMatrix * vec4(position, 1);
      }`;
    const code = shader({
      vertex,
      fragment: `varying float ok; void main() { gl_FragColor = ${verdict('ok > .5 && !isOrthographic')}; }`,
    });
    await expectGreen(
      `<gl-camera position="3 0 0"></gl-camera>${square('rotation="0 90 0" scale="1 2 3"', code)}`,
    );
  });

  it('an explicit uniform wins, and source names a supplied value', () =>
    expectGreen(
      paint(
        verdict('u_time == 5. && u_color.r == .25 && size == vec2(64)'),
        'uniform float u_time; uniform vec3 u_color; uniform vec2 size;',
        '<gl-uniform name="u_time" value="5"></gl-uniform><gl-uniform name="u_color" value=".25 0 0"></gl-uniform><gl-uniform name="size" source="resolution"></gl-uniform>',
      ),
    ));

  it('an attribute that nothing feeds is named, with what is on offer', async () => {
    const code = shader({ vertex: 'attribute vec4 a_place; void main() { gl_Position = a_place; }' });
    expectColor(await colorAt(await scene(square('', code))), BLACK);
    takeError('unfed-attribute', 'a_place', 'layout="a_place:4"', 'position, color, normal, uv');
  });

  it('an edit that leaves an attribute unfed keeps the last good code drawing, until it is fed', async () => {
    const canvas = await scene(
      square('color="red"', shader({ vertex: 'void main() { gl_Position = vec4(position, 1); }' })),
    );
    canvas.querySelector('gl-shader').vertex =
      'attribute vec3 shift; void main() { gl_Position = vec4(position + shift, 1); }';
    expectColor(await colorAt(canvas), RED);
    takeError('unfed-attribute', 'shift');
    canvas.firstChild.insertAdjacentHTML(
      'beforeend',
      '<gl-buffer per="instance" layout="shift:3">.7 0 0</gl-buffer>',
    );
    expectColor(await colorAt(canvas), BLACK);
    expectColor(await colorAt(canvas, 0.7, 0), RED);
  });

  it('model-view with no projection under a camera is reported', async () => {
    const vertex =
      'attribute vec4 a_Position; uniform mat4 u_ModelViewMatrix; void main() { gl_Position = u_ModelViewMatrix * a_Position; }';
    await scene(camera + square('', shader({ vertex })));
    expect(takeWarnings().join()).to.include('source="model-view-projection"');
  });

  it('a vertex stage with no mesh to draw is reported, and draws once there is one', async () => {
    const vertex = 'void main() { gl_Position = vec4(position, 1); }';
    const canvas = await scene(
      shader({ vertex, fragment: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }' }),
      'debug',
    );
    expect(takeWarnings().join()).to.include('Add a <gl-mesh>');
    canvas.insertAdjacentHTML('beforeend', square());
    expectColor(await colorAt(canvas), RED);
    expect(canvas.shadowRoot.querySelector('pre').textContent).to.equal('');
  });

  it('a supplied fragment stage takes the colour that the vertex stage hands on', async () => {
    const vertex =
      'varying vec3 vColor; void main() { vColor = color.bgr; gl_Position = vec4(position, 1); }';
    expectColor(await colorAt(await scene(square('color="red"', shader({ vertex })))), BLUE);
  });
});

describe('dialects', () => {
  const still = 'paused time="2.5"';

  it('glslCanvas', () =>
    expectGreen(
      paint(
        verdict('u_time == 2.5 && u_resolution == vec2(64) && u_mouse == vec2(0)'),
        'uniform float u_time; uniform vec2 u_resolution, u_mouse;',
      ),
      still,
    ));

  it('GLSL Sandbox', () =>
    expectGreen(
      paint(
        verdict('time == 2.5 && resolution == vec2(64) && mouse == vec2(0) && length(surfacePosition) < .03'),
        'uniform float time; uniform vec2 resolution; uniform vec2 mouse; varying vec2 surfacePosition;',
      ),
      still,
    ));

  it('Shadertoy, with opaque output and black channels', async () => {
    const facts = `iResolution == vec3(64, 64, 1) && iTime == 2.5 && iFrame == 0 && iTimeDelta > 0. && abs(iFrameRate * iTimeDelta - 1.) < .001
      && iMouse == vec4(0) && iDate.x == ${new Date().getFullYear()}. && iSampleRate == 44100. && iChannelTime[3] == 0.
      && iChannelResolution[1] == vec3(2, 1, 1) && texture(iChannel1, vec2(0)).b == 1. && texture(iChannel2, at).rgb == vec3(0)
      && at == gl_FragCoord.xy && (1 << 2) == 4`;
    const fragment = `void mainImage(out vec4 color, in vec2 at) { color = ${verdict(facts)}; color.a = 0.; }`;
    await expectGreen(
      `${shader({ fragment })}<gl-texture name="iChannel1" src="${imageUrl([['blue', 'blue']])}"></gl-texture>`,
      still,
    );
  });

  it("Shadertoy code may use the other dialects' names, and ours, for itself", () =>
    expectGreen(
      shader({
        fragment: `float time = 1., iFrame = 3.; vec3 cameraPosition() { return vec3(0, time, 0); }
          void mainImage(out vec4 o, vec2 position) { vec3 color = cameraPosition(); o = vec4(color * (iFrame - 2.), 1); }`,
      }),
    ));

  it('Shadertoy code may test HW_PERFORMANCE, or set it', async () => {
    const isSetTo = (value) => `#if HW_PERFORMANCE == ${value}
      void mainImage(out vec4 o, vec2 p) { o = vec4(0, 1, 0, 1); }
      #endif`;
    await expectGreen(shader({ fragment: isSetTo(1) }));
    await expectGreen(shader({ fragment: `#define HW_PERFORMANCE 0\n${isSetTo(0)}` }));
  });

  it('Shadertoy code on a mesh is mapped over its surface', async () => {
    const canvas = await scene(
      square(
        'position=".5 .5"',
        shader({
          fragment: 'void mainImage(out vec4 o, vec2 p) { o = vec4(step(.5, p / iResolution.xy), 1, 1); }',
        }),
      ),
    );
    expectColor(await colorAt(canvas, 0.2, 0.2), BLUE);
    expectColor(await colorAt(canvas, 0.8, 0.8), WHITE);
  });
});

describe('includes', () => {
  const library = (id, code) => `<script id="${id}" type="x-shader/x-fragment">${code}</script>`;
  const url = (code) => `data:text/plain,${encodeURIComponent(code)}`;

  it('share code by id and by URL, once each, and follow edits', async () => {
    const code = `#include "#base"\n// #include "#absent"\n#include "${url('#include "#base"\nvec4 shade() { return BASE; }')}" // again`;
    const canvas = await scene(
      library('base', 'const vec4 BASE = vec4(0, 1, 0, 1);') + paint('shade()', code),
    );
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.textContent = 'const vec4 BASE = vec4(0, 0, 1, 1);';
    expectColor(await colorAt(canvas), BLUE);
  });

  it('locate an error in the right file, and keep the numbers of the lines after them', async () => {
    const canvas = await scene(
      library('noise', 'float a;\nfloat b = oops;\nfloat c;') + paint('vec4(wrong)', '#include "#noise"'),
    );
    expect(takeError('shader-compile', 'line 2 of #noise', 'float b = oops;').line).to.equal(2);
    canvas.firstChild.textContent = '\n\n\n\n';
    await canvas.drawn();
    expect(takeError('shader-compile', 'line 2:', 'vec4(wrong)').line).to.equal(2);
  });

  it('report a cycle', async () => {
    await scene(
      library('a', '#include "#b"') + library('b', '#include "#a"') + paint('vec4(1)', '#include "#a"'),
    );
    takeError('reference-cycle', '#a → #b → #a');
  });
});

describe('a shader that does not compile', () => {
  for (const [dialect, stage, lines] of [
    [
      '1.00',
      'fragment',
      [
        '/* two',
        'lines */ uniform float u_time;',
        'float t = u_time;',
        'void main() {',
        '  gl_FragColor = nope;',
        '}',
      ],
    ],
    ['3.00', 'fragment', ['', '#version 300 es', 'out', 'vec4 o; void main() {', '  o = nope;', '}']],
    [
      'Shadertoy',
      'fragment',
      ['', '', 'void mainImage(out vec4 o, vec2 p) {', '  o = vec4(iTime);', '  o = nope;', '}'],
    ],
    [
      '1.00',
      'vertex',
      ['uniform mat4 uMVMatrix,', '  uPMatrix;', '', 'void main() {', '  gl_Position = nope;', '}'],
    ],
  ]) {
    it(`gives the stage, line and text: ${dialect} ${stage}`, async () => {
      const canvas = await scene(square('', shader({ [stage]: lines.join('\n') })));
      const { line, element } = takeError(
        'shader-compile',
        `${stage} stage, line 5`,
        lines[4].trim(),
        'nope',
      );
      expect([line, element]).to.deep.equal([5, canvas.querySelector('gl-shader')]);
    });
  }

  for (const [stages, code, fragment] of [
    [{ fragment: 'void main() {\n gl_FragColor = vec4(1);\n' }, 'shader-compile', '"}"'],
    [{ fragment: 'vec2 mainSound(int i, float t) { return vec2(0); }' }, 'unsupported', 'mainSound'],
    [{ fragment: 'float x;' }, 'shader-compile', 'no main()'],
    [
      { fragment: 'varying float v_heat; void main() { gl_FragColor = vec4(v_heat); }' },
      'shader-link',
      'v_heat',
    ],
    [
      {
        fragment:
          '#version 300 es\nuniform highp sampler2DShadow s; out vec4 o; void main() { o = vec4(texture(s, vec3(0))); }',
      },
      'unsupported',
      'sampler s',
    ],
  ]) {
    it(`says "${fragment}", and costs that mesh alone`, async () => {
      expectColor(await colorAt(await scene(square('color="blue"') + square('', shader(stages)))), BLUE);
      expect(takeError(code, fragment).message).to.not.include('gle_');
    });
  }

  it('leaves the last good program drawing, and recovers when mended', async () => {
    const canvas = await scene(square('', `<gl-shader fragment="${GREEN_MAIN}"></gl-shader>`));
    const element = canvas.querySelector('gl-shader');
    for (const broken of ['void main() { oops }', 'void main() { again }']) {
      element.fragment = broken;
      expectColor(await colorAt(canvas), GREEN);
      takeError('shader-compile');
    }
    canvas.firstChild.position = '.5 0';
    expectColor(await colorAt(canvas, 0.9, 0), GREEN);
    element.fragment = GREEN_MAIN.replace('0, 1, 0', '1, 0, 0');
    expectColor(await colorAt(canvas, 0.9, 0), RED);
  });
});
