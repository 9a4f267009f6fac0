import { expect } from 'chai';
import { scene, takeError, takeWarnings } from '../../support/harness.js';
import { paint, shader } from '../../support/markup.js';
import {
  BLACK,
  BLUE,
  colorAt,
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
  pixelAtClip,
  readPixels,
  RED,
  WHITE,
} from '../../support/pixels.js';

/** White on black, drawn with nothing but WebGL. */
function drawRaw(mode, points) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const gl = canvas.getContext('webgl2', { antialias: false, alpha: false });
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, 'attribute vec4 p; void main() { gl_Position = p; gl_PointSize = 4.; }'],
    [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(1); }'],
  ]) {
    const stage = gl.createShader(type);
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(points.flat()), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl[mode.toUpperCase().replace('-', '_')], 0, points.length);
  const picture = readPixels(canvas);
  gl.getExtension('WEBGL_lose_context').loseContext();
  return picture;
}

const isLit = (red) => red > 0;

describe('draw modes', () => {
  const points = [
    [-0.8, -0.7],
    [-0.6, 0.6],
    [-0.1, -0.4],
    [0.2, 0.8],
    [0.7, 0.3],
    [0.6, -0.8],
  ];

  for (const mode of [
    'triangles',
    'triangle-strip',
    'triangle-fan',
    'lines',
    'line-strip',
    'line-loop',
    'points',
  ]) {
    it(`${mode} match raw WebGL, with and without indices`, async () => {
      const raw = drawRaw(mode, points);
      expect(countPixels(raw, isLit)).to.be.above(50);
      const canvas = await scene(
        `<gl-mesh mode="${mode}" point-size="4" vertices="${points.join(' ')}"></gl-mesh>`,
      );
      expectSamePicture(await pictureOf(canvas), raw);
      Object.assign(canvas.firstChild, { vertices: points.toReversed(), indices: [5, 4, 3, 2, 1, 0] });
      expectSamePicture(await pictureOf(canvas), raw);
    });
  }
});

describe('shapes', () => {
  const solids = {
    box: (x, y, z) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 0.5,
    sphere: (x, y, z) => Math.hypot(x, y, z) <= 0.5,
    cylinder: (x, y, z) => Math.abs(y) <= 0.5 && Math.hypot(x, z) <= 0.5,
    cone: (x, y, z) => y >= -0.5 && Math.hypot(x, z) <= (0.5 - y) / 2,
    torus: (x, y, z) => Math.hypot(Math.hypot(x, y) - 0.35, z) <= 0.15,
    plane: (x, y, z) => Math.abs(z) < 0.003 && Math.max(Math.abs(x), Math.abs(y)) <= 0.5,
    circle: (x, y, z) => Math.abs(z) < 0.003 && Math.hypot(x, y) <= 0.5,
  };

  for (const [shape, contains] of Object.entries(solids)) {
    for (const [rx, ry, rz] of [
      [25, -35, 15],
      [-60, 150, 0],
    ]) {
      it(`${shape} turned by ${rx} ${ry} ${rz} has the depth of a ray march`, async () => {
        const depth = paint('vec4(v_position.z * .5 + .5, 0, 0, 1)', 'varying vec3 v_position;');
        const picture = await pictureOf(
          await scene(`<gl-mesh shape="${shape}" rotation="${rx} ${ry} ${rz}">${depth}</gl-mesh>`),
        );
        const toShape = new DOMMatrix(`rotateX(${rx}deg) rotateY(${ry}deg) rotateZ(${rz}deg)`)
          .inverse()
          .toFloat64Array();
        let hits = 0;
        let wrong = 0;
        for (let pixel = 0; pixel < 64 * 64; pixel++) {
          const [x, y] = [((pixel % 64) + 0.5) / 32 - 1, 1 - (Math.floor(pixel / 64) + 0.5) / 32];
          const local = (z, row) => toShape[row] * x + toShape[4 + row] * y + toShape[8 + row] * z;
          let z = 0.9;
          while (z > -0.9 && !contains(local(z, 0), local(z, 1), local(z, 2))) z -= 0.002;
          if (z > -0.9) hits++;
          if (Math.abs(picture.data[4 * pixel] - (z > -0.9 ? (z + 1) * 127.5 : 0)) > 4) wrong++;
        }
        expect(hits).to.be.above(250);
        expect(wrong / hits).to.be.below(0.03);
      });
    }

    it(`${shape} has normals that agree with its faces`, async () => {
      const agreement = paint(
        'vec4(step(.95, dot(normalize(v_normal), normalize(cross(dFdx(v_position), dFdy(v_position))))), 0, 1, 1)',
        'varying vec3 v_position, v_normal;',
      );
      const picture = await pictureOf(
        await scene(`<gl-mesh shape="${shape}" rotation="-30 20 0" scale="1.6 1 1.2">${agreement}</gl-mesh>`),
      );
      expect(countPixels(picture, isLit) / countPixels(picture, (r, g, blue) => blue > 0)).to.be.above(0.99);
    });
  }

  for (const shape of ['box', 'plane', 'circle', 'sphere', 'cylinder', 'screen']) {
    it(`${shape} has u to the right and v up`, async () => {
      const picture = await pictureOf(
        await scene(
          `<gl-mesh shape="${shape}">${paint('vec4(step(.5, vUv), 1, 1)', 'varying vec2 vUv;')}</gl-mesh>`,
        ),
      );
      expectColor(pixelAtClip(picture, 0.2, -0.2), [255, 0, 255]);
      expectColor(pixelAtClip(picture, -0.2, 0.2), [0, 255, 255]);
    });
  }

  it('a box in a line mode is its twelve edges', async () => {
    const canvas = await scene('<gl-mesh shape="box" mode="lines" position=".01 .01"></gl-mesh>');
    expect(countPixels(await pictureOf(canvas), isLit)).to.be.closeTo(4 * 32, 4);
  });

  it("face-colors runs over a box's front, right, top, left, bottom and back", async () => {
    const canvas = await scene(
      '<gl-mesh shape="box" shading="unlit" face-colors="#100 #200 #300 #400 #500 #600"></gl-mesh>',
    );
    for (const [face, rotation] of ['0 0 0', '0 -90 0', '90 0 0', '0 90 0', '-90 0 0', '0 180 0'].entries()) {
      canvas.firstChild.rotation = rotation;
      expectColor(await colorAt(canvas), [17 * (face + 1), 0, 0]);
    }
  });

  it('face-colors splits the shared vertices of a strip', async () => {
    const canvas = await scene(
      '<gl-mesh mode="triangle-strip" vertices="-1 1, -1 -1, 1 1, 1 -1" face-colors="1 0 0, 0 0 1" side="front"></gl-mesh>',
    );
    expectColor(await colorAt(canvas, -0.1, 0.1), RED);
    expectColor(await colorAt(canvas, 0.1, -0.1), BLUE);
  });
});

describe('vertex data', () => {
  for (const count of [255, 256, 257, 65_535, 65_536, 65_537, 700_000]) {
    it(`indices reach the last of ${count} vertices`, async () => {
      const canvas = await scene('<gl-mesh vertex-size="2"></gl-mesh>');
      const vertices = new Float32Array(2 * count);
      vertices.set([0, 1, -1, -1, 1, -1], 2 * count - 6);
      Object.assign(canvas.firstChild, { vertices, indices: [count - 3, count - 2, count - 1] });
      expectColor(await colorAt(canvas), WHITE);
    });
  }

  it('a flat list of colours is RGB or RGBA, whichever fits', async () => {
    const quad = (colors) =>
      `<gl-mesh mode="triangle-fan" vertices="-1 -1, 1 -1, 1 1, -1 1" colors="${colors}"></gl-mesh>`;
    expectColor(await colorAt(await scene(quad('1 0 0 '.repeat(4)))), RED);
    expectColor(
      await colorAt(
        await scene(`<gl-mesh vertices="0 1, -1 -1, 1 -1" colors="${'1 0 0 .5 '.repeat(3)}"></gl-mesh>`),
      ),
      [128, 0, 0],
    );
  });

  it('takes colours as bytes', async () => {
    const canvas = await scene('<gl-mesh vertices="0 1, -1 -1, 1 -1"></gl-mesh>');
    canvas.firstChild.colors = Uint8Array.of(0, 100, 0, 0, 100, 0, 0, 100, 0);
    expectColor(await colorAt(canvas), [0, 100, 0]);
  });

  it('reads an interleaved, typed and padded buffer from text and from bytes', async () => {
    const corners = [
      [0, 1],
      [-1, -1],
      [1, -1],
    ];
    const text = corners.map((corner) => `${corner} 99 10 20 30`).join('\n');
    const canvas = await scene(
      `<gl-mesh><gl-buffer layout="position:2 _:1 color:3:u8n">${text}</gl-buffer></gl-mesh>`,
    );
    expectColor(await colorAt(canvas), [10, 20, 30], 0);

    const bytes = new DataView(new ArrayBuffer(3 * 8));
    corners.forEach(([x, y], i) => {
      bytes.setInt16(8 * i, x * 32767, true);
      bytes.setInt16(8 * i + 2, y * 32767, true);
      bytes.setUint32(8 * i + 4, 0x405060ff);
    });
    Object.assign(canvas.querySelector('gl-buffer'), {
      layout: 'a_Position:2:i16n a_Color:4:u8n',
      data: bytes.buffer,
    });
    expectColor(await colorAt(canvas), [0x40, 0x50, 0x60], 0);
  });

  it('draws once for each entry of a per-instance buffer, under the transform of each mesh', async () => {
    const mesh = (y) => `<gl-mesh shape="plane" shading="unlit" scale=".5" position="0 ${y}">
      <gl-buffer per="instance" layout="offset:2 color:3">-1 0 1 0 0, 1 0 0 0 1</gl-buffer></gl-mesh>`;
    const picture = await pictureOf(await scene(mesh(0.5) + mesh(-0.5)));
    for (const y of [0.5, -0.5])
      [RED, BLACK, BLUE].forEach((color, i) => expectColor(pixelAtClip(picture, (i - 1) / 2, y), color));
  });

  it('feeds matrix and integer attributes', async () => {
    const code = shader({
      vertex: `#version 300 es
        in vec4 position; in mat4 place; in uint shade; out float grey;
        void main() { gl_Position = place * position; grey = float(shade) / 255.; }`,
      fragment: 'varying float grey; void main() { gl_FragColor = vec4(grey, 0, 0, 1); }',
    });
    const canvas = await scene(`<gl-mesh shape="plane">${code}
      <gl-buffer per="instance" layout="a_place:16 shade:1:u8">1 0 0 0 0 1 0 0 0 0 1 0 .5 .5 0 1 77</gl-buffer></gl-mesh>`);
    expectColor(await colorAt(canvas, 0.8, 0.8), [77, 0, 0], 0);
    expectColor(await colorAt(canvas, -0.2, -0.2), BLACK);
  });

  it('draws from gl_VertexID with no data at all', async () => {
    const code = shader({
      vertex: 'void main() { gl_Position = vec4((float(gl_VertexID) * 2. + .5) / 32. - 1., .01, 0, 1); }',
    });
    const picture = await pictureOf(
      await scene(`<gl-mesh mode="points" count="20" color="lime">${code}</gl-mesh>`),
    );
    expect(countPixels(picture, (red, green) => green > 0)).to.equal(20);
    expectColor(pixelAt(picture, 38, 31), GREEN);
  });

  it("takes another mesh's geometry, and follows it", async () => {
    const canvas = await scene(
      '<gl-mesh geometry="#kite" color="red"></gl-mesh><gl-defs><gl-mesh id="kite" vertices="0 1, -1 -1, 1 -1"></gl-mesh></gl-defs>',
    );
    expectColor(await colorAt(canvas), RED);
    canvas.querySelector('#kite').vertices = '.5 1, .5 -1, 1 -1';
    expectColor(await colorAt(canvas), BLACK);
    expectColor(await colorAt(canvas, 0.6, -0.5), RED);
  });
});

describe('shared vertex data', () => {
  it("a mesh's own shape and colours win over those of the mesh that it names, however each gives them", async () => {
    const named =
      '<gl-defs><gl-mesh id="a" vertices="0 1, -1 -1, 1 -1" face-colors="red"></gl-mesh><gl-mesh id="b"><gl-buffer layout="position:2 color:3">0 1 1 0 0, -1 -1 1 0 0, 1 -1 1 0 0</gl-buffer></gl-mesh></gl-defs>';
    const canvas = await scene(`<gl-mesh geometry="#a" colors="lime lime lime"></gl-mesh>${named}`);
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.geometry = '#b';
    expectColor(await colorAt(canvas), GREEN);
    Object.assign(canvas.firstChild, { geometry: '#a', colors: null, shape: 'plane', shading: 'unlit' });
    expectColor(await colorAt(canvas), RED);
    expectColor(await colorAt(canvas, 0, -0.8), BLACK);
  });

  it('an array changed in place redraws every canvas that has it', async () => {
    const data = new Float32Array(6);
    const canvases = [
      await scene('<gl-mesh><gl-buffer layout="position:2"></gl-buffer></gl-mesh>'),
      await scene('<gl-mesh vertex-size="2"></gl-mesh>'),
    ];
    canvases[0].querySelector('gl-buffer').data = canvases[1].firstChild.vertices = data;
    for (const canvas of canvases) expectColor(await colorAt(canvas), BLACK);
    data.set([0, 1, -1, -1, 1, -1]);
    canvases[0].querySelector('gl-buffer').invalidate(0, 3);
    for (const canvas of canvases) expectColor(await colorAt(canvas), WHITE);
  });

  it('a misspelt field is pointed out', async () => {
    await scene(
      '<gl-mesh vertices="0 1, -1 -1, 1 -1"><gl-buffer layout="colr:3">1 0 0 1 0 0 1 0 0</gl-buffer></gl-mesh>',
      'debug',
    );
    expect(takeWarnings().join()).to.include('Did you mean "color"?');
  });
});

describe('wrong geometry', () => {
  const triangle = 'vertices="0 1, -1 -1, 1 -1"';

  for (const [attributes, inside, code, ...fragments] of [
    [`${triangle} indices="0 1 3"`, '', 'index-out-of-range', 'has 3', '0 to 2'],
    [`${triangle} indices="0 1 -1"`, '', 'index-out-of-range', 'has -1'],
    [`${triangle} indices="0 1 1.5"`, '', 'index-out-of-range', 'has 1.5'],
    [`${triangle} colors="red lime"`, '', 'buffer-length', 'colors', '2 vertices', 'has 3'],
    [`${triangle} colors="255 0 0, 0 255 0, 0 0 255"`, '', 'invalid-value', 'above 1'],
    [`${triangle} uvs="0 0 1"`, '', 'buffer-length', 'uvs'],
    [`${triangle} face-colors="red lime"`, '', 'buffer-length', 'face-colors'],
    [`${triangle} mode="lines"`, '', 'vertex-count', 'mode="lines"', 'there are 3'],
    ['vertices="0 1, -1 -1, 1 -1, 1 1"', '', 'vertex-count', 'multiple of 3'],
    ['vertices="0 1, -1 -1, 1 oops"', '', 'invalid-value', '"oops"'],
    [triangle, '<gl-buffer layout="size:1">1 2</gl-buffer>', 'buffer-length', 'size', '2 vertices'],
    ['', '<gl-buffer layout="position:2">0 1 -1 -1 1</gl-buffer>', 'buffer-length', '5 numbers'],
    ['', '<gl-buffer layout="position">0 1 -1 -1 1 -1</gl-buffer>', 'invalid-value', '"position:3"'],
    ['', '<gl-buffer layout="position:2:u8">0 1 -1 -1 1 -1</gl-buffer>', 'invalid-value', 'fits u8'],
    ['', '<gl-buffer layout="place:2">0 1 -1 -1 1 -1</gl-buffer>', 'unfed-attribute', 'no positions'],
    ['id="self" geometry="#self"', '', 'reference-cycle', '#self'],
    ['count="1e12"', '', 'limit-exceeded', 'limit of'],
    ['segments="1e9"', '', 'limit-exceeded', 'limit of 1024'],
  ]) {
    it(`${attributes}${inside} is named, and costs that mesh alone`, async () => {
      const canvas = await scene(
        `<gl-mesh shape="screen" color="blue"></gl-mesh><gl-mesh ${attributes}>${inside}</gl-mesh>`,
      );
      takeError(code, ...fragments);
      expectColor(await colorAt(canvas), BLUE);
    });
  }

  it('keeps the last good geometry until it is mended', async () => {
    const canvas = await scene(`<gl-mesh ${triangle} colors="red red red"></gl-mesh>`);
    canvas.firstChild.colors = 'lime lime';
    expectColor(await colorAt(canvas), RED);
    takeError('buffer-length');
    canvas.firstChild.colors = 'lime lime lime';
    expectColor(await colorAt(canvas), GREEN);
  });

  it('warns of a texture with no uvs to place it', async () => {
    const canvas = await scene(
      `<gl-mesh ${triangle}><gl-texture>${paint('vec4(1, 0, 0, 1)')}</gl-texture></gl-mesh>`,
    );
    expectColor(await colorAt(canvas), WHITE);
    expect(takeWarnings().join()).to.include('no uvs');
  });
});

describe('size', () => {
  it('refuses nesting past the limit, and draws what is within it', async () => {
    const canvas = await scene('');
    const nest = (depth) => {
      let inner = Object.assign(document.createElement('gl-mesh'), { shape: 'plane', shading: 'unlit' });
      for (let level = 1; level < depth; level++) {
        const outer = document.createElement('gl-group');
        outer.append(inner);
        inner = outer;
      }
      canvas.replaceChildren(inner);
    };
    nest(400);
    expectColor(await colorAt(canvas), WHITE);
    nest(900);
    expectColor(await colorAt(canvas), BLACK);
    takeError('limit-exceeded', '400');
  });
});
