// Adreno drivers keep the members of a struct at 16 bits whatever their precision, which bands highlights and
// shadows. No software rasteriser does that, so the text that reaches the driver is what can be checked.

import { expect } from 'chai';
import { recordCalls } from '../../support/gl-spy.js';
import { Gltf, SQUARE } from '../../support/gltf-files.js';
import { scene } from '../../support/harness.js';
import { fileUrl, radianceFile, room } from '../../support/radiance.js';

function layeredModel() {
  const file = new Gltf();
  const extensions = {
    KHR_materials_clearcoat: { clearcoatFactor: 1 },
    KHR_materials_sheen: { sheenColorFactor: [1, 1, 1] },
    KHR_materials_specular: { specularFactor: 0.5 },
    KHR_materials_transmission: { transmissionFactor: 1 },
  };
  file.node({ mesh: file.mesh({ ...SQUARE, material: file.material({}, { extensions }) }) });
  return `<gl-model src="${fileUrl(file.glb())}"></gl-model>`;
}

describe('the built-in shaders', () => {
  const LIGHTS = {
    'the studio light': '',
    'every type of light': `<gl-light shadows></gl-light><gl-light type="point" shadows></gl-light>
      <gl-light type="spot"></gl-light><gl-light type="ambient"></gl-light><gl-light type="environment"></gl-light>
      <gl-light type="environment" skybox src="${fileUrl(radianceFile(32, 16, room))}"></gl-light>`,
  };

  for (const [name, lights] of Object.entries(LIGHTS)) {
    it(`use no struct under ${name}`, async () => {
      const { named } = await recordCalls(() =>
        scene(`<gl-camera></gl-camera>${lights}<gl-mesh shape="sphere"></gl-mesh>${layeredModel()}`),
      );
      const texts = named(/^shaderSource$/).map(({ args }) => args[1]);
      expect(texts.filter((text) => text.includes('shade(')).length, 'lit shaders').to.be.at.least(2);
      expect(texts.flatMap((text) => text.match(/\bstruct\b.*/g) ?? [])).to.deep.equal([]);
    });
  }
});
