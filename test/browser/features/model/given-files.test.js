import { Gltf, imageFile, SQUARE } from '../../support/gltf-files.js';
import { scene, takeError } from '../../support/harness.js';
import { BLUE, colorAt, expectColor, RED, WHITE } from '../../support/pixels.js';

const image = async (path, color) => new File([await imageFile([[color]])], path);

/** A .gltf of two squares side by side, each with the image at one URI. */
function pair(path, ...uris) {
  const file = new Gltf();
  for (const [index, uri] of uris.entries()) {
    const material = file.unlit([1, 1, 1, 1], { index: file.texture(uri) });
    file.node({ mesh: file.mesh({ ...SQUARE, material }), translation: [2 * index - 1, 0, 0] });
  }
  return new File([file.gltf()], path);
}

async function expectSides(source, left, right) {
  const canvas = await scene('<gl-model></gl-model>', 'paused');
  canvas.firstChild.source = source;
  expectColor(await colorAt(canvas, -0.5, 0), left);
  expectColor(await colorAt(canvas, 0.5, 0), right);
}

describe('the files of a model’s source', () => {
  it('are looked for from the model’s own folder', async () => {
    const images = [await image('kit/a/map.png', 'red'), await image('kit/b/map.png', 'blue')];
    await expectSides([...images, pair('kit/b/model.gltf', 'map.png', '../a/map.png')], BLUE, RED);
  });

  it('are told apart by case when nothing else differs', async () => {
    const images = [await image('map.png', 'red'), await image('Map.png', 'blue')];
    await expectSides([...images, pair('model.gltf', 'Map.png', 'map.png')], BLUE, RED);
  });

  it('do not include macOS’s "._" files', async () => {
    const files = [new File(['\0\x05\x16\x07'], '._model.gltf'), await image('map.png', 'red')];
    await expectSides([...files, pair('model.gltf', 'map.png', 'map.png')], RED, RED);
  });

  it('never stand in for a missing file of the same name in another folder', async () => {
    const files = [pair('kit/model.gltf', 'a/map.png', 'b/map.png'), await image('kit/a/map.png', 'red')];
    await expectSides(files, RED, WHITE);
    takeError('load-failed', 'b/map.png', 'which file is meant');
  });
});
