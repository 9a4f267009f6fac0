// An image that is past the GPU's size limit keeps its numbers when it is scaled down.

import { isWebKit } from '../../support/browser.js';
import { serveFile } from '../../support/files.js';
import { clearStage, scene, stage } from '../../support/harness.js';
import { png, swatches, turnedJpeg } from '../../support/media-files.js';
import { BLUE, colorAt, expectColor, GREEN, pictureOf, RED, YELLOW } from '../../support/pixels.js';
import { oneSquare } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';
import { limitGpu } from '../../support/small-gpu.js';
import { expectQuarters, QUARTERS, sampling, textured } from '../../support/textures.js';

const COLORS = [
  [128, 128, 255],
  [30, 200, 90],
  [220, 60, 128],
  [90, 10, 40],
];
const LINEAR = { gAMA: [0, 1, 0x86, 0xa0] };

/** A PNG with one of `COLORS` in each quarter. */
function quarters(width, height, { alpha = 255, chunks } = {}) {
  const half = (color) => Array(width / 2).fill([...color, alpha]);
  const [top, bottom] = [0, 2].map((i) => [...half(COLORS[i]), ...half(COLORS[i + 1])].flat());
  return png({
    width,
    rows: Array.from({ length: height }, (_, y) => (y < height / 2 ? top : bottom)),
    chunks,
  });
}

const read = async (src) =>
  pictureOf(
    await scene(
      `<gl-texture name="image" src="${src}"></gl-texture>${sampling('vec4(texture2D(image, uv).rgb, 1)')}`,
    ),
  );

function onGpuOf(largestSide) {
  let undo;
  beforeEach(() => void (undo = limitGpu({ largestSide })));
  afterEach(async () => (await clearStage(), undo()));
}

describe('an image past the size limit', () => {
  onGpuOf(128);

  for (const [width, height] of [
    [200, 100],
    [302, 530],
  ]) {
    it(`of ${width} × ${height} gives a shader the numbers in the file, whatever its colour profile`, async () => {
      const url = await serveFile('a.png', await quarters(width, height, { chunks: LINEAR }));
      stage(`<img id="tagged" src="${url}">`);
      for (const src of [url, '#tagged']) expectQuarters(await read(src), COLORS, 0);
    });
  }

  it('keeps the colour of clear texels', async () =>
    expectQuarters(await read(await serveFile('a.png', await quarters(200, 200, { alpha: 0 }))), COLORS, 0));

  it('does so as the faces of a cube', async () => {
    const url = await serveFile('a.png', await quarters(200, 200, { chunks: LINEAR }));
    const canvas = await scene(`<gl-texture name="sky" type="cube" src="${`${url} `.repeat(6)}"></gl-texture>
      ${sampling('textureCube(sky, vec3(2. * uv - 1., 1))', 'uniform samplerCube sky;')}`);
    expectQuarters(await pictureOf(canvas), COLORS, 0);
  });

  it('is averaged, so that fine lines neither vanish nor take over', async () => {
    const row = Array.from({ length: 1024 }, (_, x) => (x % 8 ? 0 : 240));
    const url = await serveFile('a.png', await png({ width: 1024, rows: Array(16).fill(row), colorType: 0 }));
    expectQuarters(await read(url), Array(4).fill([30, 30, 30]));
  });

  it('is turned as its EXIF says', async () => {
    const wide = swatches(
      QUARTERS.map((row) => row.flatMap((color) => [color, color])),
      80,
    );
    const url = await serveFile('a.jpg', await turnedJpeg(wide, 6));
    expectQuarters(await read(url), [BLUE, RED, YELLOW, GREEN], 4);
  });

  it('still shows as in an <img> as a colour map', async () => {
    const shownAt = async (side) =>
      colorAt(
        await textured(`src="${await serveFile('a.png', await quarters(side, side, { chunks: LINEAR }))}"`),
        0.5,
        0.5,
      );
    expectColor(await shownAt(200), await shownAt(100));
  });
});

describe("a model's map past a phone's size limit", () => {
  onGpuOf(4096);

  it('keeps the colour of texels whose alpha an opaque material ignores', async function () {
    // WebKitGTK's createImageBitmap() premultiplies and applies the profile whatever it is told, at any size.
    if (isWebKit) this.skip();
    const image = new Uint8Array(
      await (await quarters(4200, 16, { alpha: 0, chunks: LINEAR })).arrayBuffer(),
    );
    const file = await oneSquare((file) => ({
      material: file.unlit([1, 1, 1, 1], { index: file.texture(image) }),
    }));
    expectQuarters(await pictureOf(await showSource(file, { model: 'scale="2"' })), COLORS);
  });
});

describe("an image past the real GPU's size limit", () => {
  let width;
  before(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    width = gl.getParameter(gl.MAX_TEXTURE_SIZE) + 64;
    gl.getExtension('WEBGL_lose_context').loseContext();
  });

  for (const [what, sourceOf] of [
    ['a file', (bytes) => serveFile('a.png', bytes)],
    ['a bitmap', (bytes) => createImageBitmap(new Blob([bytes]))],
  ]) {
    it(`reaches a shader from ${what}`, async () => {
      const canvas = await scene(
        `<gl-texture name="image" filter="nearest"></gl-texture>${sampling('texture2D(image, uv)')}`,
      );
      const source = await sourceOf(await quarters(width, 8));
      canvas.firstChild[typeof source === 'string' ? 'src' : 'source'] = source;
      expectQuarters(await pictureOf(canvas), COLORS, 0);
    });
  }
});
