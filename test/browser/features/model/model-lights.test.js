// The lights that a glTF file brings.

import { expect } from 'chai';
import { serveFile } from '../../support/files.js';
import { Gltf } from '../../support/gltf-files.js';
import { scene } from '../../support/harness.js';
import { BLACK, colorAt, expectColor } from '../../support/pixels.js';
import { square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

const DARK = '<gl-light type="environment" intensity="0"></gl-light>';
/** What Blender exports for its default lamp of 1000 W, and for a sun of strength 1. */
const LAMP = { type: 'point', intensity: 54351 };
const SUN = { type: 'directional', intensity: 683 };

/** A matt red square, with any light 4 in front of it, under the node "rig". */
function litSquare(light, addMore) {
  const file = new Gltf();
  const material = file.material({ baseColorFactor: [0.5, 0.1, 0.1, 1], metallicFactor: 0 });
  file.node({ name: 'square', mesh: file.mesh(square(0.5, { material })) });
  if (light) {
    file.json.extensions = { KHR_lights_punctual: { lights: [light] } };
    const extensions = { KHR_lights_punctual: { light: 0 } };
    file.node({
      name: 'rig',
      children: [file.node({ name: 'Key Light', translation: [0, 0, 4], extensions })],
    });
  }
  addMore?.(file, material);
  return file.glb();
}

const middleOf = async (bytes, options) => colorAt(await showSource(bytes, options));

/** Brighter than without the light, and still the same red. */
async function expectOwnColor(color) {
  const plain = await middleOf(litSquare());
  expect(color[0], 'what the light adds').to.be.above(plain[0] + 5);
  expectColor(color, plain, 25);
}

describe("a file's lights in photometric units leave the model its colours", () => {
  for (const light of [LAMP, SUN, { ...LAMP, type: 'spot', spot: {} }])
    it(`a ${light.type} light`, async () => expectOwnColor(await middleOf(litSquare(light))));

  it('before a backdrop that is far larger than the subject', async () => {
    const backdrop = (file, material) =>
      file.node({ mesh: file.mesh(square(200, { material })), translation: [0, 0, -0.5] });
    await expectOwnColor(await middleOf(litSquare(LAMP, backdrop)));
  });

  it('when the page scales the model', async () => {
    await expectOwnColor(await middleOf(litSquare(LAMP), { model: 'scale=".1"' }));
  });

  it('in many copies', async () => {
    const url = await serveFile('sun.glb', litSquare(SUN));
    await expectOwnColor(await colorAt(await scene(`<gl-model src="${url}"></gl-model>`.repeat(8))));
  });
});

describe("a file's light", () => {
  const KEY = { type: 'directional', intensity: 3 };

  it("that suits the page's scale shines as the same <gl-light> does", async () => {
    const same = '<gl-light position="0 0 4" intensity="3"></gl-light>';
    expectColor(
      await middleOf(litSquare(KEY), { beside: DARK }),
      await middleOf(litSquare(), { beside: same }),
    );
  });

  for (const name of ['Key Light', 'rig']) {
    it(`is hidden by the part "${name}", and comes back`, async () => {
      const lit = await middleOf(litSquare(KEY), { beside: DARK });
      const inside = `<gl-part name="${name}" hidden></gl-part>`;
      const canvas = await showSource(litSquare(KEY), { beside: DARK, inside });
      expectColor(await colorAt(canvas), BLACK);
      const part = canvas.querySelector('gl-part');
      part.hidden = false;
      expectColor(await colorAt(canvas), lit);
      part.rotation = '0 180 0';
      expectColor(await colorAt(canvas), BLACK);
      part.remove();
      expectColor(await colorAt(canvas), lit);
    });
  }

  it('is moved and recoloured by a part, as a <gl-light> is by its attributes', async () => {
    const same = '<gl-light type="point" position="1 0 2" intensity="20" color="#48f"></gl-light>';
    const expected = await middleOf(litSquare(), { beside: same });
    const canvas = await showSource(litSquare({ type: 'point', intensity: 20 }), {
      beside: DARK,
      inside: '<gl-part name="key light" position="1 0 -2"></gl-part>',
    });
    canvas.querySelector('gl-part').color = '#48f';
    expectColor(await colorAt(canvas), expected);
  });

  it('keeps its colour under a part that paints meshes', async () => {
    const underAll = (file) => file.node({ name: 'all', children: [0, 2] });
    const options = { beside: DARK, inside: '<gl-part name="all" color="#888"></gl-part>' };
    expectColor(
      await middleOf(litSquare(KEY, underAll), options),
      await middleOf(litSquare(KEY), { beside: DARK, model: 'color="#888"' }),
    );
  });

  it('goes by its own name where its node has none', async () => {
    const source = litSquare({ ...KEY, name: 'Sun' }, (file) => delete file.json.nodes[1].name);
    const canvas = await showSource(source, {
      beside: DARK,
      inside: '<gl-part name="Sun" hidden></gl-part>',
    });
    expect(canvas.firstChild.contents.lights).to.deep.equal([{ name: 'Sun', type: 'directional' }]);
    expectColor(await colorAt(canvas), BLACK);
  });

  it('is gone with lights="off", and with "on" is alone and undimmed', async () => {
    const canvas = await showSource(litSquare({ ...KEY, intensity: 6 }), { model: 'lights="off"' });
    expectColor(await colorAt(canvas), await middleOf(litSquare()));
    canvas.firstChild.lights = 'on';
    const same = '<gl-light position="0 0 4" intensity="6"></gl-light>';
    expectColor(await colorAt(canvas), await middleOf(litSquare(), { beside: same }));
    canvas.firstChild.lights = null;
    await expectOwnColor(await colorAt(canvas));
  });
});
