import { expect } from 'chai';
import { Gltf } from '../../support/gltf-files.js';
import { square } from '../../support/sample-models.js';
import { showSource } from '../../support/show-model.js';

describe('contents', () => {
  it("lists a file's cameras, lights, morph targets and material values", async () => {
    const file = new Gltf();
    const material = file.add('materials', {
      name: 'brass',
      pbrMetallicRoughness: {
        baseColorFactor: [0.2140411, 1, 0, 1],
        metallicFactor: 0.75,
        roughnessFactor: 0.25,
      },
    });
    const mesh = file.mesh(square(0.5, { material, targets: [{ POSITION: Array(12).fill(0.1) }] }));
    Object.assign(file.json.meshes[mesh], { weights: [0.5], extras: { targetNames: ['smile'] } });
    file.node({ name: 'face', mesh });
    file.node({ name: 'wide', camera: file.add('cameras', { perspective: { yfov: Math.PI / 2 } }) });
    file.node({ name: 'plan', camera: file.add('cameras', { orthographic: {} }) });
    file.node({ name: 'a camera that the file lacks', camera: 7 });
    file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point' }] } };
    file.node({ name: 'bulb', extensions: { KHR_lights_punctual: { light: 0 } } });

    const { cameras, lights, morphTargets, materialValues } = (await showSource(file.glb())).firstChild
      .contents;
    expect(cameras).to.deep.equal([
      { name: 'wide', fov: 90 },
      { name: 'plan', fov: undefined },
    ]);
    expect(lights).to.deep.equal([{ name: 'bulb', type: 'point' }]);
    expect(morphTargets).to.deep.equal([{ part: 'face', names: ['smile'], weights: [0.5] }]);
    expect(materialValues.brass).to.include({ metalness: 0.75, roughness: 0.25 });
    expect(materialValues.brass.color[0]).to.be.closeTo(0.5, 1e-4);
  });
});
